"""Phase B: every mole tries one step."""

from pysheet.core.dice import Luck
from pysheet.core.squares import Square
from pysheet.games.moles.rules.board import random_directions
from pysheet.games.moles.rules.in_force import MoleRules
from pysheet.games.moles.rules.state import Scurry, State
from pysheet.games.moles.rules.zones import zones


def roll_scurry(state: State, luck: Luck) -> Scurry:
    return Scurry(random_directions(luck, len(state.moles)))


def scurried(rules: MoleRules, state: State, scurry: Scurry) -> dict[Square, str]:
    """The moles after each has tried its step, one at a time."""
    moles, zone, neighbours = dict(state.moles), zones(rules, state), rules.board.neighbours
    for square, direction in zip(sorted(state.moles), scurry.directions, strict=True):
        ahead = neighbours[direction].get(square)
        if ahead and ahead not in moles and ahead not in zone:
            moles[ahead] = moles.pop(square)
    return moles
