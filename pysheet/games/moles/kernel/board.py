"""Squares as bits: what is on them, whacking them, and the log of what happened."""

from typing import Any

from numba.cpython.unsafe.numbers import trailing_zeros

from pysheet.games.kernels import compiled
from pysheet.games.moles.kernel.records import ROWS, SHIFT, Rules, Table


@compiled
def row_of(square: int) -> int:
    # The masks also tell the compiler that no index is negative, which saves it a test.
    return square >> SHIFT & ROWS - 1


@compiled
def column_of(square: int) -> int:
    return square & 63


@compiled
def span(first: int, beyond: int) -> int:
    return (1 << beyond) - (1 << first)


@compiled
def count_bits(bits: int) -> int:
    count = 0
    while bits:  # LLVM knows this loop, and makes it one instruction
        bits &= bits - 1
        count += 1
    return count


@compiled
def colour_at(table: Table, row: int, column: int) -> Any:
    words = table.rows[row]
    return (words[1] >> column & 1) | (words[2] >> column & 1) << 1 | (words[3] >> column & 1) << 2


@compiled
def clipped(rules: Rules, box: int, square: int) -> tuple[int, int, int, int]:
    """One box of a shot that is fired from `square`, cut off at the board's edge."""
    row, column, edges = row_of(square), column_of(square), rules.boxes[box]
    return (
        max(min(row + edges[0], rules.height + 1), 1),
        max(min(row + edges[1], rules.height + 1), 1),
        max(min(column + edges[2], rules.width), 0),
        max(min(column + edges[3], rules.width), 0),
    )


@compiled
def whack(table: Table, row: int, columns: int, heat: Any) -> int:
    """Whack the moles in some columns of a row, and say how many they were."""
    hit = left = table.rows[row, 0] & columns
    while left:
        column = trailing_zeros(left) & 63
        table.whacked[table.seat, colour_at(table, row, column)] += 1
        heat[row - 1, column] += 1
        left &= left - 1
    for word in range(4):
        table.rows[row, word] &= ~hit
    table.moles -= count_bits(hit)
    return count_bits(hit)


@compiled
def mark_zones(rules: Rules, table: Table) -> None:
    """Work out which squares are open to moles, now that the pawns stand where they do."""
    for row in range(1, rules.height + 1):
        table.open[row] = span(0, rules.width)
    for seat in range(rules.seats):
        row, zone = row_of(table.pawns[seat]), 7 << column_of(table.pawns[seat]) >> 1
        for near in range(row - 1, row + 2):
            table.open[near] &= ~zone


@compiled
def note(table: Table, kind: int, first: int, second: int, third: int) -> None:
    if table.logging:
        line = table.log[table.logged]
        line[0], line[1], line[2], line[3] = kind, first, second, third
        table.logged += 1
