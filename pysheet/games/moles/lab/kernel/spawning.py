"""Phases A and B: moles come up, and moles move."""

from typing import Any

import numpy as np

from pysheet.games.kernels import below, compiled, draw
from pysheet.games.moles.lab.kernel.board import column_of, count_bits, note, row_of
from pysheet.games.moles.lab.kernel.records import (
    ATTEMPT,
    ROW,
    ROWS,
    SCURRIED,
    SPAWNED,
    STRIDE,
    Rules,
    Table,
)

_SIDESTEPS = np.array([[0, 0, 0, 0], [-STRIDE, 1, STRIDE, -1]])


@compiled
def _roll(table: Table, dice: Any) -> Any:
    total = dice[0] + dice[2]
    for _die in range(dice[0]):
        total += below(table, dice[1])
    return total


@compiled
def _is_free(table: Table, square: int) -> Any:
    row = row_of(square)
    return (table.open[row] & ~table.occupied[row]) >> column_of(square) & 1


@compiled
def spawn(rules: Rules, table: Table, log: Any) -> None:
    count = _roll(table, rules.spawn_dice)
    if rules.on_free_squares:
        free = 0
        for row in range(1, rules.height + 1):
            free += count_bits(table.open[row] & ~table.occupied[row])
        count = min(count, free)
    colour_bits, landed = table.colour_bits[table.side & 1], 0
    while count:
        drawn = below(table, 4 * rules.squares)
        square: Any = np.int64(rules.square_at[drawn >> 2 & 4095])
        way = drawn & 3
        if rules.on_free_squares and not _is_free(table, square):
            continue
        count -= 1
        roll = _roll(table, rules.colour_dice)
        note(table, log, ATTEMPT, square, way, roll)
        # No branch depends on luck, since the processor would guess it wrong.
        row = row_of(square)
        crowded = (table.open[row] & table.occupied[row]) >> column_of(square) & 1
        square += _SIDESTEPS[crowded, way]
        row, colour = row_of(square), rules.colour_of_roll[roll & 511]
        mole = 1 << column_of(square) & table.open[row] & ~table.occupied[row]
        table.occupied[row] |= mole
        for bit in range(3):
            colour_bits[bit, row] |= mole & -(colour >> bit & 1)
        landed += mole != 0
    table.moles += landed
    note(table, log, SPAWNED, 0, 0, 0)


@compiled
def scurry(rules: Rules, table: Table, log: Any) -> None:
    """Move a whole row of moles at once, to where they would get one at a time."""
    occupied, narrow = table.occupied, rules.width <= 32
    movers, arrived, room_above = occupied[1], 0, 0
    for row in range(1, (rules.height + 1) & ROWS - 1):
        sideways = draw(table)
        forwards = sideways >> 32 if narrow else draw(table)
        note(table, log, ROW, movers, sideways, forwards)
        here, waiting, open_ = movers | arrived, occupied[row + 1], table.open[row]
        north = movers & ~sideways & ~forwards & room_above
        south = movers & ~sideways & forwards & table.open[row + 1] & ~waiting
        east = movers & sideways & forwards & (open_ & ~here) >> 1
        # The mole to the west has had its step already, so a whole queue can follow its head.
        # Adding one at the head carries along the queue, and clears exactly those bits.
        queues = movers & sideways & ~forwards & open_ << 1
        taken = here ^ north ^ south ^ east | east << 1
        west = queues & ~(queues + (queues & ~taken << 1))
        occupied[row - 1] |= north
        occupied[row] = settled = taken ^ west | west >> 1
        for way, stepping in enumerate((north, east, south, west)):
            table.stepping[way, row] = stepping
        movers, arrived, room_above = waiting, south, open_ & ~settled
    _carry_colours(rules, table)
    note(table, log, SCURRIED, 0, 0, 0)


@compiled
def _carry_colours(rules: Rules, table: Table) -> None:
    """Rows no longer depend on each other here, so the processor takes several at a time."""
    stepping = table.stepping
    north, east, south, west = stepping[0], stepping[1], stepping[2], stepping[3]
    before, after = table.colour_bits[table.side & 1], table.colour_bits[~table.side & 1]
    table.side += 1
    for row in range(1, (rules.height + 1) & ROWS - 1):
        for bit in range(3):
            old = before[bit]
            after[bit, row] = (
                old[row] & ~(north[row] | east[row] | south[row] | west[row])
                | old[row + 1] & north[row + 1]
                | old[row - 1] & south[row - 1]
                | (old[row] & east[row]) << 1
                | (old[row] & west[row]) >> 1
            )
