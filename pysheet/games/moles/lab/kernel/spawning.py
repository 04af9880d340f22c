"""Phases A and B: moles come up, and moles move."""

from typing import Any

import numpy as np

from pysheet.games.kernels import below, compiled, draw, roll
from pysheet.games.moles.lab.kernel.board import column_of, count_bits, note, row_of
from pysheet.games.moles.lab.kernel.records import (
    ATTEMPT,
    NO_HOME,
    ROLLS,
    ROW,
    ROWS,
    SCURRIED,
    SPAWNED,
    SQUARES,
    STRIDE,
    Rules,
    State,
)
from pysheet.games.moles.rules.mole_moves import FLEE_DISTANCE

_SIDESTEPS = np.array([[0, 0, 0, 0], [-STRIDE, 1, STRIDE, -1]])


@compiled
def _is_free(state: State, square: int) -> Any:
    row = row_of(square)
    return (state.open[row] & ~state.occupied[row]) >> column_of(square) & 1


@compiled
def spawn(rules: Rules, state: State, dice: Any, log: Any) -> None:
    count = roll(state, dice)
    if rules.on_free_squares:
        free = 0
        for row in range(1, rules.height + 1):
            free += count_bits(state.open[row] & ~state.occupied[row])
        count = min(count, free)
    colour_bits, landed = state.colour_bits[state.side & 1], 0
    while count:
        drawn = below(state, 4 * rules.squares)
        square: Any = np.int64(rules.square_at[drawn >> 2 & 4095])
        way = drawn & 3
        if rules.on_free_squares and not _is_free(state, square):
            continue
        count -= 1
        rolled = roll(state, rules.colour_dice)
        note(state, log, ATTEMPT, square, way, rolled)
        # No branch depends on luck, since the processor would guess it wrong.
        row = row_of(square)
        crowded = (state.open[row] & state.occupied[row]) >> column_of(square) & 1
        square += _SIDESTEPS[crowded, way]
        row, home = row_of(square), rules.home_at[square & SQUARES - 1]
        colour = rules.colour_of_roll[rolled & ROLLS - 1] if home == NO_HOME else home
        mole = 1 << column_of(square) & state.open[row] & ~state.occupied[row]
        state.occupied[row] |= mole
        for bit in range(3):
            colour_bits[bit, row] |= mole & -(colour >> bit & 1)
        landed += mole != 0
    state.moles += landed
    note(state, log, SPAWNED, 0, 0, 0)


@compiled
def _flee(rules: Rules, state: State, row: int, sideways: int, forwards: int) -> tuple[Any, Any]:
    """A row's directions, with those of the moles near the player's pawn turned away from it."""
    pawn = state.pawns[state.seat]
    down, column = row - row_of(pawn), column_of(pawn)
    if abs(down) > FLEE_DISTANCE:
        return sideways, forwards
    pattern = rules.fleeing[FLEE_DISTANCE + down]
    calm = ~(pattern[0] << column >> FLEE_DISTANCE)
    return (
        sideways & calm | pattern[1] << column >> FLEE_DISTANCE,
        forwards & calm | pattern[2] << column >> FLEE_DISTANCE,
    )


@compiled
def scurry(rules: Rules, state: State, log: Any) -> None:
    """Move a whole row of moles at once, to where they would get one at a time.

    Two random bits give a mole its direction: `sideways` or not, and `forwards` (east or south).
    """
    if not rules.moles_move:
        note(state, log, SCURRIED, 0, 0, 0)
        return
    occupied, narrow = state.occupied, rules.width <= 32
    movers, arrived, room_above = occupied[1], 0, 0
    for row in range(1, (rules.height + 1) & ROWS - 1):
        sideways = draw(state)
        forwards = sideways >> 32 if narrow else draw(state)
        note(state, log, ROW, movers, sideways, forwards)
        if rules.moles_flee:
            sideways, forwards = _flee(rules, state, row, sideways, forwards)
        here, waiting, open_ = movers | arrived, occupied[row + 1], state.open[row]
        north = movers & ~sideways & ~forwards & room_above
        south = movers & ~sideways & forwards & state.open[row + 1] & ~waiting
        east = movers & sideways & forwards & (open_ & ~here) >> 1
        # The mole to the west has had its step already, so a whole queue can follow its head.
        # Adding one at the head carries along the queue, and clears exactly those bits.
        queues = movers & sideways & ~forwards & open_ << 1
        taken = here ^ north ^ south ^ east | east << 1
        west = queues & ~(queues + (queues & ~taken << 1))
        occupied[row - 1] |= north
        occupied[row] = settled = taken ^ west | west >> 1
        for way, stepping in enumerate((north, east, south, west)):
            state.stepping[way, row] = stepping
        movers, arrived, room_above = waiting, south, open_ & ~settled
    _carry_colours(rules, state)
    note(state, log, SCURRIED, 0, 0, 0)


@compiled
def _carry_colours(rules: Rules, state: State) -> None:
    """Rows no longer depend on each other here, so the processor takes several at a time."""
    stepping = state.stepping
    north, east, south, west = stepping[0], stepping[1], stepping[2], stepping[3]
    before, after = state.colour_bits[state.side & 1], state.colour_bits[~state.side & 1]
    state.side += 1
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
