"""Phase D: what may be fired, and firing it."""

from typing import Any

from pysheet.games.kernels import compiled
from pysheet.games.moles.lab.kernel.board import (
    column_of,
    offset,
    row_of,
    span,
    spend,
    strike,
    whack,
)
from pysheet.games.moles.lab.kernel.records import PASS, ROWS, STRIDE, Rules, State
from pysheet.games.moles.rules.stealing import steal_from

_steal_from = compiled(steal_from)


@compiled
def shots_near(rules: Rules, state: State, to: int, other: int) -> Any:
    """A bit for each shot that another seat's pawn is in the way of, after a move to `to`."""
    pawn = state.pawns[state.seat] if state.pawns[other] == to else state.pawns[other]
    row, column, reach = row_of(pawn), column_of(pawn), rules.block_distance
    if not reach or (reach < row <= rules.height - reach and reach <= column < rules.width - reach):
        return rules.blocking[offset(to, pawn)]
    # By the edge, the part of an area that is cut off must not count as near.
    shots = 0
    for down in range(max(row - reach, 1), min(row + reach, rules.height) + 1):
        for right in range(max(column - reach, 0), min(column + reach + 1, rules.width)):
            shots |= rules.covering[offset(to, down * STRIDE + right)]
    return shots


@compiled
def blocked_shots(rules: Rules, state: State, to: int) -> int:
    """A bit for each shot that another pawn would block, once the player had moved to `to`."""
    blocked = 0
    for other in range(0 if rules.stealing else rules.seats):
        if other != state.seat:
            blocked |= shots_near(rules, state, to, other)
    return blocked


@compiled
def list_loot(rules: Rules, state: State) -> None:
    """What the player would steal from each other seat."""
    for other in range(rules.seats):
        count = rules.steal_count * (other != state.seat)
        _steal_from(state.whacked[other], rules.colours, count, state.loot[other])


@compiled
def steal(rules: Rules, state: State, shot: int) -> int:
    """Take the loot of each pawn in the way of a shot, and say how many moles that was."""
    stolen = 0
    for other in range(rules.seats):
        if shots_near(rules, state, state.pawns[state.seat], other) >> shot & 1:
            for colour in range(rules.colours):
                state.whacked[other, colour] -= state.loot[other, colour]
                state.whacked[state.seat, colour] += state.loot[other, colour]
                stolen += state.loot[other, colour]
    return stolen


@compiled
def fire(rules: Rules, state: State, card: int, shot: int) -> int:
    """Spend a weapon on a shot or on a PASS, and say how many moles it whacked."""
    spend(rules, state, card)
    if shot == PASS:
        return 0
    row, column, struck = row_of(state.pawns[state.seat]), column_of(state.pawns[state.seat]), 0
    for box in range(rules.first_box[shot], rules.first_box[shot + 1]):
        edges = rules.boxes[box]
        left, right = column + edges[2], column + edges[3]
        across = span(min(max(left, 0), rules.width), min(max(right, 0), rules.width))
        for down in range(max(row + edges[0], 1), min(row + edges[1], rules.height + 1)):
            struck = strike(state, struck, down & ROWS - 1, across)
    return whack(state, struck)
