"""Phase A: moles come up."""

from typing import Any

import numpy as np

from pysheet.games.kernels import compiled, compiled_apart, draw, roll
from pysheet.games.moles.lab.kernel.board import column_of, count_bits, note, row_of
from pysheet.games.moles.lab.kernel.records import (
    ATTEMPT,
    NO_HOME,
    ROLLS,
    SPAWNED,
    SQUARES,
    STRIDE,
    Rules,
    State,
)

_HALF = 2**32 - 1
# For each bit of each colour, a word that is all that bit.
_COLOUR_WORDS = -(np.arange(8)[:, None] >> np.arange(4) & 1)
_SIDESTEPS = np.array([[0, 0, 0, 0], [-STRIDE, 1, STRIDE, -1]])


@compiled
def _is_free(state: State, square: int) -> Any:
    row = row_of(square)
    return (state.open[row] & ~state.occupied[row]) >> column_of(square) & 1


@compiled
def _colour_roll(rules: Rules, bits: int) -> Any:
    scaled = bits * rules.rolls
    rolled = (rules.lowest_roll + (scaled >> 32)) & ROLLS - 1
    is_kept = (scaled & _HALF) >> 8 < rules.keep[rolled]
    return rules.alias[rolled] + is_kept * (rolled - rules.alias[rolled])


@compiled_apart
def spawn(rules: Rules, state: State, dice: Any, log: Any) -> None:
    count = roll(state, dice)
    if rules.on_free_squares:
        free = 0
        for row in range(1, rules.height + 1):
            free += count_bits(state.open[row] & ~state.occupied[row])
        count = min(count, free)
    colour_bits, landed = state.colour_bits[state.side & 1], 0
    while count:
        bits = draw(state)  # half of them give the square and the sidestep, and half the colour
        drawn = (bits & _HALF) * 4 * rules.squares >> 32
        square: Any = np.int64(rules.square_at[drawn >> 2 & 4095])
        way = drawn & 3
        if rules.on_free_squares and not _is_free(state, square):
            continue
        count -= 1
        rolled = _colour_roll(rules, bits >> 32 & _HALF)
        note(state, log, ATTEMPT, square, way, rolled)
        # No branch depends on luck, since the processor would guess it wrong.
        row = row_of(square)
        crowded = (state.open[row] & state.occupied[row]) >> column_of(square) & 1
        square += _SIDESTEPS[crowded, way]
        row, colour = row_of(square), rules.colour_of_roll[rolled & ROLLS - 1]
        if rules.has_homes and rules.home_at[square & SQUARES - 1] != NO_HOME:
            colour = rules.home_at[square & SQUARES - 1]
        mole = 1 << column_of(square) & state.open[row] & ~state.occupied[row]
        state.occupied[row] |= mole
        for bit in range(3):
            colour_bits[bit, row] ^= mole & (colour_bits[bit, row] ^ _COLOUR_WORDS[colour & 7, bit])
        landed += mole != 0
    state.moles += landed
    note(state, log, SPAWNED, 0, 0, 0)
