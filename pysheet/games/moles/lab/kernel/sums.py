"""Running sums over the board, from which any box's worth is four look-ups."""

import numpy as np

from pysheet.games.kernels import compiled
from pysheet.games.moles.lab.bot_weights import GREEDY
from pysheet.games.moles.lab.kernel.board import colour_at, lowest_bit
from pysheet.games.moles.lab.kernel.lanes import LANES, load, running_sums, spread, store
from pysheet.games.moles.lab.kernel.records import MARGIN, ROWS, STRIDE, SUMS, Rules, State

_LANE_NUMBERS = np.arange(LANES, dtype=np.int32)


@compiled
def weigh_squares(rules: Rules, state: State, bot: int) -> None:
    """What the mole on each square is worth to a bot."""
    beyond = (rules.height + 1) & ROWS - 1
    for column in range(0, rules.width, LANES):
        for row in range(1, beyond):
            moles = spread(state.occupied[row] >> column) >> load(_LANE_NUMBERS, 0) & spread(1)
            store(state.worth_at, row * STRIDE + column, moles)
    if bot != GREEDY:
        for row in range(1, beyond):
            moles = state.occupied[row]
            while moles:
                column = lowest_bit(moles)
                moles &= moles - 1
                state.worth_at[row * STRIDE + column] = int(
                    state.worths[colour_at(state, row, column)]
                )


@compiled
def sum_board(rules: Rules, state: State) -> None:
    """For each square, the worth of all squares above it and to its left, itself included.

    The sums carry on beyond the board, so that no box need be cut off at the edge.
    """
    width, height, south = rules.width, rules.height, rules.reach_south
    for column in range(0, width + rules.reach_east, LANES):
        at, above = MARGIN * SUMS + MARGIN + column, spread(0)
        for row in range(1, height + 1):
            at += SUMS
            if column < width:
                above = above + running_sums(load(state.worth_at, row * STRIDE + column))
            to_the_left = state.sums[(at - 1) & 0xFFFF]  # the mask saves a test, as in `row_of`
            store(state.sums, at, above + spread(to_the_left))
        last = load(state.sums, at)
        for _row in range(south):
            at += SUMS
            store(state.sums, at, last)
