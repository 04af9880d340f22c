"""Squares as bits: what is on them, whacking them, and the log of what happened."""

from typing import Any

from pysheet.games.kernels import compiled
from pysheet.games.moles.lab.kernel.records import ROWS, SHIFT, SQUARES, Rules, Table


@compiled
def row_of(square: int) -> int:
    # The masks also tell the compiler that no index is negative, which saves it a test.
    return square >> SHIFT & ROWS - 1


@compiled
def column_of(square: int) -> int:
    return square & 63


@compiled
def offset(origin: int, square: int) -> int:
    return (SQUARES + square - origin) & 2 * SQUARES - 1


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
def lowest_bit(bits: int) -> int:
    return count_bits(~bits & bits - 1) & 63


@compiled
def colour_at(table: Table, row: int, column: int) -> Any:
    bits, colour = table.colour_bits[table.side & 1], 0
    for bit in range(3):
        colour |= (bits[bit, row] >> column & 1) << bit
    return colour


@compiled
def strike(table: Table, struck: int, row: int, columns: int) -> int:
    """Add the moles in some columns of a row to the `struck` rows that `whack` will clear."""
    moles = table.occupied[row] & columns
    table.hit_rows[struck], table.hit_columns[struck] = row, moles
    table.occupied[row] ^= moles
    return struck + int(moles != 0)


@compiled
def whack(table: Table, struck: int, heat: Any) -> int:
    """Take the struck moles, and say how many they were. One loop is easier to predict than two."""
    whacked, tally = 0, table.whacked[table.seat]
    while struck > 0:
        row, columns = table.hit_rows[struck - 1], table.hit_columns[struck - 1]
        column = lowest_bit(columns)
        tally[colour_at(table, row, column)] += 1
        heat[row - 1, column] += 1
        for bit in range(3):
            table.colour_bits[table.side & 1, bit, row] &= ~(1 << column)
        table.hit_columns[struck - 1] = columns = columns & columns - 1
        struck -= columns == 0
        whacked += 1
    table.moles -= whacked
    return whacked


@compiled
def mark_zones(rules: Rules, table: Table) -> None:
    """Work out which squares are open to moles, now that the pawns stand where they do."""
    whole_row = span(0, rules.width)
    for row in range(1, rules.height + 1):
        table.open[row] = whole_row
    for seat in range(rules.seats):
        row, zone = row_of(table.pawns[seat]), 7 << column_of(table.pawns[seat]) >> 1
        for near in range(row - 1, row + 2):
            table.open[near] &= ~zone


@compiled
def note(table: Table, log: Any, kind: int, first: int, second: int, third: int) -> None:
    """Add a line to the log. Most games are played with an empty one, which records nothing."""
    if len(log):
        line = log[table.logged]
        line[0], line[1], line[2], line[3] = kind, first, second, third
        table.logged += 1
