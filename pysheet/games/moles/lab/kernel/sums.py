"""Running sums over the board, from which any box's worth is four look-ups."""

from typing import Any

import numpy as np

from pysheet.games.kernels import compiled, compiled_apart
from pysheet.games.moles.lab.bot_weights import GREEDY
from pysheet.games.moles.lab.kernel.board import colour_at, lowest_bit
from pysheet.games.moles.lab.kernel.lanes import LANES, load, running_sums, spread, store
from pysheet.games.moles.lab.kernel.records import MARGIN, ROWS, STRIDE, SUMS, Rules, State

# For each way that moles can lie on LANES squares: a 1 for each mole, and their running sums.
_MOLES = (np.arange(2**LANES)[:, None] >> np.arange(LANES) & 1).astype(np.int8)
_MOLES_SO_FAR = _MOLES.cumsum(axis=1, dtype=np.int8)
_ABOVE_THE_BOARD = MARGIN * SUMS + MARGIN


@compiled
def _weigh_squares(rules: Rules, state: State) -> None:
    colour_bits = state.colour_bits[state.side & 1]
    for row in range(1, (rules.height + 1) & ROWS - 1):
        for column in range(0, rules.width, LANES):
            store(state.worth_at, row * STRIDE + column, spread(0))
        moles = state.occupied[row]
        while moles:
            column = lowest_bit(moles)
            moles &= moles - 1
            state.worth_at[row * STRIDE + column] = int(
                state.worths[colour_at(colour_bits, row, column)]
            )


@compiled
def _carry_on(state: State, at: int, within_lanes: Any) -> None:
    store(state.sums, at, within_lanes + spread(state.sums[np.uint64(at - 1)]))


@compiled_apart
def sum_board(rules: Rules, state: State, bot: int, shots: int) -> None:
    """Fill in what each square is worth to a bot, and the sum of all squares above it and to its
    left, itself included. The sums carry on beyond the board, as far as these shots can reach, so
    that no box need be cut off at the edge."""
    width, beyond, south, east = rules.width, (rules.height + 1) & ROWS - 1, 0, 0
    while shots:
        reach = rules.shot_reach[lowest_bit(shots)]
        south, east, shots = max(south, reach[0]), max(east, reach[1]), shots & shots - 1
    if bot != GREEDY:
        _weigh_squares(rules, state)
    for column in range(0, width + east, LANES):
        first, above = _ABOVE_THE_BOARD + column, spread(0)
        if column >= width:
            for row in range(1, beyond):
                _carry_on(state, first + row * SUMS, above)
        elif bot == GREEDY:  # every mole is worth 1, so the sums can be looked up
            for row in range(1, beyond):
                moles = (state.occupied[row] >> column & 2**LANES - 1) * LANES
                store(state.worth_at, row * STRIDE + column, load(_MOLES, moles))
                above = above + load(_MOLES_SO_FAR, moles)
                _carry_on(state, first + row * SUMS, above)
        else:
            for row in range(1, beyond):
                above = above + running_sums(load(state.worth_at, row * STRIDE + column))
                _carry_on(state, first + row * SUMS, above)
        last = load(state.sums, first + (beyond - 1) * SUMS)
        for row in range(beyond, beyond + south):
            store(state.sums, first + row * SUMS, last)
