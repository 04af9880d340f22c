"""Running sums over the board, from which any box's worth is four look-ups."""

from pysheet.games.kernels import compiled
from pysheet.games.moles.kernel.board import colour_at, column_of
from pysheet.games.moles.kernel.records import MARGIN, ROWS, STRIDE, SUMS, Rules, Table
from pysheet.games.moles.prices import GREEDY


@compiled
def whole_blocks(count: int) -> int:
    """The processor takes 32 items at a time, and is slow to finish a loop that has some over."""
    return (count + 31) & 0xFE0


@compiled
def sum_board(rules: Rules, table: Table, bot: int) -> None:
    """What each square is worth, and the sum over all squares above it and to its left.

    The sums carry on beyond the board, so that no box need be cut off at the edge.
    """
    width, height = column_of(rules.width), rules.height & ROWS - 1
    beyond = whole_blocks(rules.reach_east + 1)
    for row in range(1, height + 1):
        moles, so_far = table.occupied[row], 0
        first = (MARGIN + row) * SUMS + MARGIN
        for column in range(width):
            worth = moles & 1
            if bot != GREEDY:
                worth *= table.worths[colour_at(table, row, column)]
            moles >>= 1
            table.worth_at[row * STRIDE + column] = worth
            so_far += worth
            table.sums[first + column] = table.sums[first - SUMS + column] + so_far
    for row in range(1, height + 1):
        edge = table.sums[(MARGIN + row) * SUMS + MARGIN + width - 1 :]
        whole_row = edge[0]
        for column in range(beyond):
            edge[column] = whole_row
    last_row = table.sums[(MARGIN + height) * SUMS + MARGIN :]
    across = whole_blocks(width + rules.reach_east)
    for row in range(rules.reach_south & ROWS - 1):
        copy = last_row[(row + 1) * SUMS :]
        for column in range(across):
            copy[column] = last_row[column]
