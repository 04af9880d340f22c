"""Squares as bits: what is on them, whacking them, and the log of what happened."""

from typing import Any

from pysheet.games.kernels import compiled
from pysheet.games.moles.lab.kernel.records import ROWS, SHIFT, SQUARES, Rules, State


@compiled
def row_of(square: int) -> int:
    # The masks also tell the compiler that no index is negative, which saves it a test.
    return square >> SHIFT & ROWS - 1


@compiled
def column_of(square: int) -> int:
    return square & 63


@compiled
def offset(origin: int, square: int) -> int:
    """Where a square lies from an origin, as an index that rises as the origin goes east."""
    return (SQUARES + origin - square) & 2 * SQUARES - 1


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
def colour_at(bits: Any, row: int, column: int) -> Any:
    colour = 0
    for bit in range(3):
        colour |= (bits[bit, row] >> column & 1) << bit
    return colour


@compiled
def strike(state: State, struck: int, row: int, columns: int) -> int:
    """Add the moles in some columns of a row to the `struck` rows that `whack` will clear."""
    moles = state.occupied[row] & columns
    state.hit_rows[struck], state.hit_columns[struck] = row, moles
    state.occupied[row] ^= moles
    return struck + int(moles != 0)


@compiled
def whack(state: State, struck: int) -> int:
    """Take the struck moles, and say how many they were. One loop is easier to predict than two."""
    whacked, tally = 0, state.whacked[state.seat]
    colour_bits = state.colour_bits[state.side & 1]
    while struck > 0:
        row, columns = state.hit_rows[struck - 1], state.hit_columns[struck - 1]
        column = lowest_bit(columns)
        tally[colour_at(colour_bits, row, column)] += 1
        state.heat[row, column] += 1
        state.hit_columns[struck - 1] = columns = columns & columns - 1
        struck -= columns == 0
        whacked += 1
    state.moles -= whacked
    return whacked


@compiled
def mark_zones(rules: Rules, state: State) -> None:
    """Work out which squares are open to moles, now that the pawns stand where they do."""
    for row in range(1, (rules.height + 1) & ROWS - 1):
        state.open[row] = rules.ground[row]
    for seat in range(rules.seats):
        row, zone = row_of(state.pawns[seat]), 7 << column_of(state.pawns[seat]) >> 1
        for near in range(row - 1, row + 2):
            state.open[near] &= ~zone


@compiled
def spend(rules: Rules, state: State, card: int) -> None:
    state.hands[state.hand, card] -= 1
    used_up = state.hands[state.hand, card] == 0
    state.moves_held[state.hand] &= ~(used_up << card)
    state.shots_held[state.hand] &= ~(used_up * rules.shots_of_card[card])


@compiled
def note(state: State, log: Any, kind: int, first: int, second: int, third: int) -> None:
    """Add a line to the log. Most games are played with an empty one, which records nothing."""
    if len(log):
        line = log[state.logged]
        line[0], line[1], line[2], line[3] = kind, first, second, third
        state.logged += 1
