"""Phase C: where the player may go, what that gains, and going there."""

from typing import Any

from pysheet.games.kernels import compiled
from pysheet.games.moles.lab.bot_weights import DECK
from pysheet.games.moles.lab.kernel.board import (
    column_of,
    lowest_bit,
    mark_zones,
    offset,
    row_of,
    strike,
    whack,
)
from pysheet.games.moles.lab.kernel.records import LOWEST, ROUTES, SQUARES, Rules, Table


@compiled
def moves_in_hand(table: Table) -> int:
    """A bit for each move card that the player has left."""
    hand = 0
    for card in range(DECK):
        hand |= (table.hands[table.seat, card] > 0) << card
    return hand


@compiled
def fitting_routes(rules: Rules, here: int, word: int) -> Any:
    """Of 64 routes, those that stay on the board."""
    return (
        rules.routes_from_row[row_of(here), word] & rules.routes_from_column[column_of(here), word]
    )


@compiled
def _reached(rules: Rules, here: int, route: int) -> Any:
    return (here + rules.route_offset[route]) & SQUARES - 1


@compiled
def _last_whacked(rules: Rules, here: int, route: int) -> Any:
    return (here + rules.last_whacked[route]) & SQUARES - 1


@compiled
def end_of(rules: Rules, table: Table, route: int) -> Any:
    if route >= rules.first_swap:
        return table.pawns[route - rules.first_swap]
    return _reached(rules, table.pawns[table.seat], route)


@compiled
def route_of(rank: int) -> int:
    return -rank & ROUTES - 1


@compiled
def _put(rules: Rules, table: Table, move: int, route: int, gain: int) -> Any:
    rank = (gain + table.best_yield[rules.stop_of_route[route]]) * ROUTES - route
    table.gains[route], table.ranks[move & ROUTES - 1] = gain, rank
    return rank


@compiled
def list_moves(rules: Rules, table: Table, hand: int) -> int:
    """Fill in a rank for each legal move, and give the highest.

    A rank is ROUTES times the most that the move and a shot could gain, less the move's route.
    Without a survey, only the route is to be trusted.
    """
    here, gains, moves, top = table.pawns[table.seat], table.gains, 0, LOWEST * ROUTES
    for card in range(DECK):
        gains[card] = -table.charges[card]
    for word in range(rules.first_swap // 64 + 1):
        routes = rules.routes_of_hand[hand, word] & fitting_routes(rules, here, word)
        while routes:
            route = (64 * word + lowest_bit(routes)) & ROUTES - 1
            routes &= routes - 1
            worth = table.worth_at[_last_whacked(rules, here, route)]
            gains[route] = gain = gains[rules.route_before[route]] + worth
            if not table.has_pawn[_reached(rules, here, route)]:
                top, moves = max(top, _put(rules, table, moves, route, gain)), moves + 1
    for other in range(rules.seats):
        if hand >> rules.swap_card & 1 and other != table.seat:
            rank = _put(rules, table, moves, rules.first_swap + other, gains[rules.swap_card])
            top, moves = max(top, rank), moves + 1
    if not moves:  # only then is staying legal
        for card in range(DECK):
            if hand >> card & 1:
                top, moves = max(top, _put(rules, table, moves, card, gains[card])), moves + 1
    table.moves = moves
    return top


@compiled
def counted_twice(rules: Rules, table: Table, route: int, to: int, shot: int) -> int:
    """The worth of the moles in a shot's area that the move would have whacked already."""
    here, worth = table.pawns[table.seat], 0
    while route >= DECK:
        square, route = _last_whacked(rules, here, route), rules.route_before[route]
        worth += table.worth_at[square] * (rules.covering[offset(to, square)] >> shot & 1)
    return worth


@compiled
def make_move(rules: Rules, table: Table, route: int, to: int, heat: Any) -> int:
    """Play a move, and say how many moles it whacked."""
    seat, here, struck = table.seat, table.pawns[table.seat], 0
    table.hands[seat, rules.card_of_route[route]] -= 1
    while route >= DECK:
        square, route = _last_whacked(rules, here, route), rules.route_before[route]
        struck = strike(table, struck, row_of(square), 1 << column_of(square))
    table.has_pawn[here], table.has_pawn[to] = table.has_pawn[to], 1
    for other in range(rules.seats):
        if table.pawns[other] == to:
            table.pawns[other] = here
    table.pawns[seat] = to
    mark_zones(rules, table)
    return whack(table, struck, heat)
