"""Phase B: every mole tries one step."""

from typing import Any

from pysheet.games.kernels import compiled, compiled_apart, draw
from pysheet.games.moles.lab.kernel.board import column_of, note, row_of
from pysheet.games.moles.lab.kernel.records import (
    ROW,
    ROWS,
    SCURRIED,
    Rules,
    State,
)
from pysheet.games.moles.rules.mole_moves import FLEE_DISTANCE


@compiled
def _roll_directions(rules: Rules, state: State, log: Any) -> None:
    """Two random bits give a mole its direction: sideways or not, and forwards (east or south)."""
    sideways, forwards = state.directions[0], state.directions[1]
    beyond = (rules.height + 1) & ROWS - 1
    for row in range(1, beyond):
        sideways[row] = bits = draw(state)
        forwards[row] = bits >> 32
    if rules.width > 32:
        for row in range(1, beyond):
            forwards[row] = draw(state)
    if len(log):
        for row in range(1, beyond):
            note(state, log, ROW, state.occupied[row], sideways[row], forwards[row])


@compiled
def _flee(rules: Rules, state: State) -> None:
    """Turn the moles near the player's pawn away from it."""
    pawn = state.pawns[state.seat]
    for down in range(-FLEE_DISTANCE, FLEE_DISTANCE + 1):
        pattern, row = rules.fleeing[FLEE_DISTANCE + down], (row_of(pawn) + down) & ROWS - 1
        for bit in range(2):
            state.directions[bit, row] &= ~(pattern[0] << column_of(pawn) >> FLEE_DISTANCE)
            state.directions[bit, row] |= pattern[1 + bit] << column_of(pawn) >> FLEE_DISTANCE


@compiled_apart
def scurry(rules: Rules, state: State, log: Any) -> None:
    """Move a whole row of moles at once, to where they would get one at a time."""
    if not rules.moles_move:
        note(state, log, SCURRIED, 0, 0, 0)
        return
    _roll_directions(rules, state, log)
    if rules.moles_flee:
        _flee(rules, state)
    occupied = state.occupied
    movers, arrived, room_above = occupied[1], 0, 0
    for row in range(1, (rules.height + 1) & ROWS - 1):
        sideways, forwards = state.directions[0, row], state.directions[1, row]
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
        staying = movers ^ north ^ east ^ south ^ west
        for way, stepping in enumerate((north, east, south, west, staying)):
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
    # The rows beyond the board are empty, so going on to a multiple of 8 changes nothing.
    for row in range(1, 1 + ((rules.height + 7) & ROWS - 8)):
        for bit in range(3):
            old = before[bit]
            after[bit, row] = (
                old[row] & stepping[4, row]
                | old[row + 1] & north[row + 1]
                | old[row - 1] & south[row - 1]
                | (old[row] & east[row]) << 1
                | (old[row] & west[row]) >> 1
            )
