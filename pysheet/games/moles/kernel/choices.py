"""Phases C and D: where the player may go, what may be fired, and doing both."""

from typing import Any

from pysheet.games.kernels import compiled
from pysheet.games.moles.kernel.board import (
    clipped,
    column_of,
    mark_zones,
    note,
    row_of,
    span,
    whack,
)
from pysheet.games.moles.kernel.records import (
    ATTACK,
    CARDS,
    MOVE,
    NO_ROUTE,
    PASS,
    ROUTES,
    SQUARES,
    STRIDE,
    Rules,
    Table,
)
from pysheet.games.moles.prices import DECK


@compiled
def _put_move(table: Table, move: int, card: int, route: int, to: int) -> None:
    table.move_card[move], table.move_route[move], table.move_to[move] = card, route, to


@compiled
def list_moves(rules: Rules, table: Table) -> None:
    """Fill in the legal moves. Staying is legal only if nothing else is."""
    hand, here, moves = table.hands[table.seat], table.pawns[table.seat], 0
    row, column = row_of(here), column_of(here)
    for card in range(1, DECK):
        if not hand[card]:
            continue
        for route in range(rules.first_route[card], rules.first_route[card + 1]):
            to = (here + rules.route_offset[route]) & SQUARES - 1
            fits = rules.route_rows[route] >> row & rules.route_columns[route] >> column
            _put_move(table, moves & ROUTES - 1, card, route, to)
            moves += fits & ~table.has_pawn[to] & 1
    for other in range(rules.seats if hand[rules.swap_card] else 0):
        _put_move(table, moves, rules.swap_card, NO_ROUTE, table.pawns[other])
        moves += other != table.seat
    for card in range(1, 1 if moves else DECK):
        _put_move(table, moves, card, NO_ROUTE, here)
        moves += hand[card] > 0
    table.moves = moves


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
def make_move(rules: Rules, table: Table, move: int, heat: Any) -> int:
    """Play one of the listed moves, and say how many moles it whacked."""
    seat, here = table.seat, table.pawns[table.seat]
    card, route, to = table.move_card[move], table.move_route[move], table.move_to[move]
    note(table, MOVE, card, route, to)
    whacked = 0
    for step in range(rules.first_entered[route], rules.first_entered[route + 1]):
        square = here + rules.entered[step]
        whacked += whack(table, row_of(square), 1 << column_of(square), heat)
    table.has_pawn[here], table.has_pawn[to] = table.has_pawn[to], 1
    for other in range(rules.seats):
        if table.pawns[other] == to:
            table.pawns[other] = here
    table.pawns[seat] = to
    table.hands[seat, card] -= 1
    mark_zones(rules, table)
    return whacked


@compiled
def fire(rules: Rules, table: Table, card: int, shot: int, heat: Any) -> int:
    """Spend a weapon on a shot or on a PASS, and say how many moles it whacked."""
    note(table, ATTACK, card, shot, 0)
    table.hands[table.seat, card] -= 1
    whacked = 0
    if shot != PASS:
        for box in range(rules.first_box[shot], rules.first_box[shot + 1]):
            top, bottom, left, right = clipped(rules, box, table.pawns[table.seat])
            for row in range(top, bottom):
                whacked += whack(table, row & 63, span(left, right), heat)
    return whacked
