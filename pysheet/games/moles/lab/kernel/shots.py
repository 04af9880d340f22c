"""Phase D: what may be fired, and firing it."""

from typing import Any

from pysheet.games.kernels import compiled
from pysheet.games.moles.lab.bot_weights import DECK
from pysheet.games.moles.lab.kernel.board import column_of, offset, row_of, span, strike, whack
from pysheet.games.moles.lab.kernel.records import CARDS, PASS, ROWS, STRIDE, Rules, Table


@compiled
def shots_in_hand(rules: Rules, table: Table) -> int:
    """A bit for each way to fire the weapons that the player has left, blocked or not."""
    shots = 0
    for card in range(DECK, CARDS):
        shots |= rules.shots_of_card[card] if table.hands[table.seat, card] else 0
    return shots


@compiled
def blocked_shots(rules: Rules, table: Table, to: int) -> int:
    """A bit for each shot that another pawn would block, once the player had moved to `to`."""
    blocked, reach, here = 0, rules.block_distance, table.pawns[table.seat]
    for other in range(rules.seats):
        if other == table.seat:
            continue
        pawn = here if table.pawns[other] == to else table.pawns[other]
        row, column = row_of(pawn), column_of(pawn)
        if not reach or (
            reach < row <= rules.height - reach and reach <= column < rules.width - reach
        ):
            blocked |= rules.blocking[offset(to, pawn)]
            continue
        # By the edge, the part of an area that is cut off must not count as near.
        for down in range(max(row - reach, 1), min(row + reach, rules.height) + 1):
            for right in range(max(column - reach, 0), min(column + reach + 1, rules.width)):
                blocked |= rules.covering[offset(to, down * STRIDE + right)]
    return blocked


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
