"""Phases A and B: moles come up, and moles move."""

from typing import Any

from pysheet.games.kernels import below, compiled, draw
from pysheet.games.moles.kernel.board import column_of, count_bits, note, row_of
from pysheet.games.moles.kernel.records import ATTEMPT, ROW, SCURRIED, SPAWNED, STRIDE, Rules, Table

_SIDESTEPS = (-STRIDE, 1, STRIDE, -1)


@compiled
def _roll(table: Table, dice: Any) -> Any:
    total = dice[0] + dice[2]
    for _die in range(dice[0]):
        total += below(table, dice[1])
    return total


@compiled
def _is_free(table: Table, square: int) -> Any:
    row = row_of(square)
    return (table.open[row] & ~table.rows[row, 0]) >> column_of(square) & 1


@compiled
def spawn(rules: Rules, table: Table) -> None:
    count = _roll(table, rules.spawn_dice)
    if rules.on_free_squares:
        free = 0
        for row in range(1, rules.height + 1):
            free += count_bits(table.open[row] & ~table.rows[row, 0])
        count = min(count, free)
    while count:
        drawn = below(table, 4 * rules.squares)
        square, way = rules.square_at[drawn >> 2], drawn & 3
        if rules.on_free_squares and not _is_free(table, square):
            continue
        count -= 1
        roll = _roll(table, rules.colour_dice)
        note(table, ATTEMPT, square, way, roll)
        # No branch depends on luck, since the processor would guess it wrong.
        row = row_of(square)
        crowded = (table.open[row] & table.rows[row, 0]) >> column_of(square) & 1
        square += _SIDESTEPS[way] * crowded
        lands, words = _is_free(table, square), rules.colour_of_roll[roll] << 1 | 1
        for word in range(4):
            table.rows[row_of(square), word] |= (words >> word & lands) << column_of(square)
        table.moles += lands
    note(table, SPAWNED, 0, 0, 0)


@compiled
def scurry(rules: Rules, table: Table) -> None:
    """Move a whole row of moles at once, to where they would get one at a time."""
    rows, arrived = table.rows, 0
    for under in range(2, rules.height + 2):
        row, above = (under - 1) & 63, (under - 2) & 63
        sideways, forwards = draw(table), draw(table)
        here = rows[row, 0]
        movers = here & ~arrived
        note(table, ROW, movers, sideways, forwards)
        north = movers & ~sideways & ~forwards & table.open[above] & ~rows[above, 0]
        south = movers & ~sideways & forwards & table.open[under] & ~rows[under, 0]
        east = movers & sideways & forwards & (table.open[row] & ~here) >> 1
        # The mole to the west has had its step already, so a whole queue can follow its head.
        # Adding one at the head carries along the queue, and clears exactly those bits.
        queues = movers & sideways & ~forwards & table.open[row] << 1
        taken = here ^ north ^ south ^ east | east << 1
        west = queues & ~(queues + (queues & ~taken << 1))
        for word in range(4):
            bits = rows[row, word]
            rows[above, word] |= bits & north
            rows[under, word] |= bits & south
            staying = bits & ~(north | south | east | west)
            rows[row, word] = staying | (bits & east) << 1 | (bits & west) >> 1
        arrived = south
    note(table, SCURRIED, 0, 0, 0)
