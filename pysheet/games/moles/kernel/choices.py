"""Phases C and D: where the player may go, what may be fired, and doing both."""

from typing import Any

from pysheet.games.kernels import compiled
from pysheet.games.moles.kernel.board import (
    column_of,
    lowest_bit,
    mark_zones,
    row_of,
    span,
    strike,
    whack,
)
from pysheet.games.moles.kernel.records import (
    CARDS,
    PASS,
    ROUTES,
    ROWS,
    SQUARES,
    STRIDE,
    Rules,
    Table,
)
from pysheet.games.moles.prices import DECK


@compiled
def fitting_routes(rules: Rules, here: int, word: int) -> Any:
    """Of 64 routes, those that stay on the board."""
    return (
        rules.routes_from_row[row_of(here), word] & rules.routes_from_column[column_of(here), word]
    )


@compiled
def end_of(rules: Rules, here: int, route: int) -> Any:
    return (here + rules.route_offset[route]) & SQUARES - 1


@compiled
def _put(table: Table, move: int, stop: int, route: int, to: int) -> None:
    """Write a move down. Its stop counts only if the caller then moves on to the next."""
    table.move_route[move & ROUTES - 1], table.move_to[move & ROUTES - 1] = route, to
    table.stop_at[stop & ROUTES - 1] = to


@compiled
def list_moves(rules: Rules, table: Table) -> None:
    """Fill in the legal moves, and the squares where they stop, mostly once each."""
    here, hand, moves, stops = table.pawns[table.seat], 0, 0, 0
    for card in range(DECK):
        hand |= (table.hands[table.seat, card] > 0) << card
    for word in range(rules.first_route[DECK] // 64 + 1):
        routes = echoes = 0
        for card in range(DECK):
            routes |= rules.routes_of_card[card, word] * (hand >> card & 1)
            echoes |= rules.echoes_of_card[card, word] * (hand >> card & 1)
        routes &= fitting_routes(rules, here, word)
        while routes:
            bit = lowest_bit(routes)
            routes &= routes - 1
            to = end_of(rules, here, 64 * word + bit)
            if not table.has_pawn[to]:
                _put(table, moves, stops, 64 * word + bit, to)
                moves, stops = moves + 1, stops + (~echoes >> bit & 1)
    for other in range(rules.seats):
        if hand >> rules.swap_card & 1 and other != table.seat:
            _put(table, moves, stops, rules.swap_card, table.pawns[other])
            moves, stops = moves + 1, stops + 1
    if not moves:  # only then is staying legal
        for card in range(DECK):
            _put(table, moves, 0, card, here)
            moves, stops = moves + (hand >> card & 1), 1
    table.moves, table.stops = moves, stops


@compiled
def shots_in_hand(rules: Rules, table: Table) -> int:
    """A bit for each way to fire the weapons that the player has left, blocked or not."""
    shots = 0
    for card in range(DECK, CARDS):
        shots |= rules.shots_of_card[card] if table.hands[table.seat, card] else 0
    return shots


@compiled
def offset(origin: int, square: int) -> int:
    return (SQUARES + square - origin) & 2 * SQUARES - 1


@compiled
def blocked_shots(rules: Rules, table: Table, to: int) -> int:
    """A bit for each shot that another pawn would block, once the player had moved to `to`."""
    blocked, reach = 0, rules.block_distance
    for other in range(rules.seats):
        if other == table.seat:
            continue
        pawn = table.pawns[table.seat if table.pawns[other] == to else other]
        row, column = row_of(pawn), column_of(pawn)
        if reach < row <= rules.height - reach and reach <= column < rules.width - reach:
            blocked |= rules.blocking[offset(to, pawn)]
            continue
        # By the edge, the part of an area that is cut off must not count as near.
        for down in range(max(row - reach, 1), min(row + reach, rules.height) + 1):
            for right in range(max(column - reach, 0), min(column + reach + 1, rules.width)):
                blocked |= rules.covering[offset(to, down * STRIDE + right)]
    return blocked


@compiled
def make_move(rules: Rules, table: Table, route: int, to: int, heat: Any) -> int:
    """Play a move, and say how many moles it whacked."""
    seat, here = table.seat, table.pawns[table.seat]
    card = rules.card_of_route[route]
    struck = 0
    for step in range(rules.first_entered[route], rules.first_entered[route + 1]):
        square = here + rules.entered[step]
        struck = strike(table, struck, row_of(square), 1 << column_of(square))
    table.has_pawn[here], table.has_pawn[to] = table.has_pawn[to], 1
    for other in range(rules.seats):
        if table.pawns[other] == to:
            table.pawns[other] = here
    table.pawns[seat] = to
    table.hands[seat, card] -= 1
    mark_zones(rules, table)
    return whack(table, struck, heat)


@compiled
def fire(rules: Rules, table: Table, card: int, shot: int, heat: Any) -> int:
    """Spend a weapon on a shot or on a PASS, and say how many moles it whacked."""
    table.hands[table.seat, card] -= 1
    if shot == PASS:
        return 0
    row, column, struck = row_of(table.pawns[table.seat]), column_of(table.pawns[table.seat]), 0
    for box in range(rules.first_box[shot], rules.first_box[shot + 1]):
        edges = rules.boxes[box]
        left, right = column + edges[2], column + edges[3]
        across = span(min(max(left, 0), rules.width), min(max(right, 0), rules.width))
        for down in range(max(row + edges[0], 1), min(row + edges[1], rules.height + 1)):
            struck = strike(table, struck, down & ROWS - 1, across)
    return whack(table, struck, heat)
