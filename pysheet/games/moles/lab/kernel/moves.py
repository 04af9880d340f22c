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
    spend,
    strike,
    whack,
)
from pysheet.games.moles.lab.kernel.records import LOWEST, ROUTES, SQUARES, Rules, State


@compiled
def _reached(rules: Rules, here: int, route: int) -> Any:
    return (here + rules.route_offset[route]) & SQUARES - 1


@compiled
def _last_whacked(rules: Rules, here: int, route: int) -> Any:
    return (here + rules.last_whacked[route]) & SQUARES - 1


@compiled
def end_of(rules: Rules, state: State, route: int) -> Any:
    if route >= rules.first_swap:
        return state.pawns[route - rules.first_swap]
    return _reached(rules, state.pawns[state.seat], route)


@compiled
def route_of(rank: int) -> int:
    return -rank & ROUTES - 1


@compiled
def _put(rules: Rules, state: State, move: int, route: int, gain: int) -> Any:
    rank = (gain + state.best_yield[rules.landing_of_route[route]]) * ROUTES - route
    state.gains[route], state.ranks[move & ROUTES - 1] = gain, rank
    return rank


@compiled
def list_moves(rules: Rules, state: State, hand: int) -> int:
    """Fill in a rank for each legal move, and give the highest.

    A rank packs two things into one number that sorts: the most that the move and a shot could
    gain (times ROUTES), and the move's route (taken off). The gain needs `score_shots` first.
    """
    here, gains, moves, top = state.pawns[state.seat], state.gains, 0, LOWEST * ROUTES
    for card in range(DECK):
        gains[card] = -state.charges[card]
    for word in range(rules.first_swap // 64 + 1):
        routes = rules.routes_of_hand[hand, word] & rules.routes_from[word, here & SQUARES - 1]
        while routes:
            route = (64 * word + lowest_bit(routes)) & ROUTES - 1
            routes &= routes - 1
            # A penalty on the way is left out, since a shot's yield may have it already.
            worth = max(state.worth_at[_last_whacked(rules, here, route)], 0)
            gains[route] = gain = gains[rules.route_before[route]] + worth
            if not state.has_pawn[_reached(rules, here, route)]:
                top, moves = max(top, _put(rules, state, moves, route, gain)), moves + 1
    for other in range(rules.seats):
        if hand >> rules.swap_card & 1 and other != state.seat:
            # Their pawn comes here, where a shot may rob it.
            gain = gains[rules.swap_card] + max(state.loot_worth[other], 0)
            rank = _put(rules, state, moves, rules.first_swap + other, gain)
            top, moves = max(top, rank), moves + 1
    if not moves:  # only then is staying legal
        for card in range(DECK):
            if hand >> card & 1:
                top, moves = max(top, _put(rules, state, moves, card, gains[card])), moves + 1
    state.moves = moves
    return top


@compiled
def worth_on_the_way(rules: Rules, state: State, route: int, to: int, shots: Any) -> Any:
    """What a move whacks outside the areas of `shots`, less the charge for its card."""
    here, worth = state.pawns[state.seat], -state.charges[rules.card_of_route[route]]
    while route >= DECK:
        square, route = _last_whacked(rules, here, route), rules.route_before[route]
        worth += state.worth_at[square] * (rules.covering[offset(to, square)] & shots == 0)
    return worth


@compiled
def make_move(rules: Rules, state: State, route: int, to: int, heat: Any) -> int:
    """Play a move, and say how many moles it whacked."""
    seat, here, struck = state.seat, state.pawns[state.seat], 0
    spend(rules, state, rules.card_of_route[route])
    while route >= DECK:
        square, route = _last_whacked(rules, here, route), rules.route_before[route]
        struck = strike(state, struck, row_of(square), 1 << column_of(square))
    state.has_pawn[here], state.has_pawn[to] = state.has_pawn[to], 1
    for other in range(rules.seats):
        if state.pawns[other] == to:
            state.pawns[other] = here
    state.pawns[seat] = to
    mark_zones(rules, state)
    return whack(state, struck, heat)
