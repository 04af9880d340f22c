"""Phase A: moles come up."""

from pysheet.core.dice import Luck
from pysheet.core.squares import Square
from pysheet.games.moles.rules.board import random_directions
from pysheet.games.moles.rules.in_force import MoleRules
from pysheet.games.moles.rules.state import Attempt, Spawn, State
from pysheet.games.moles.rules.zones import zones


def roll_spawn(rules: MoleRules, state: State, luck: Luck) -> Spawn:
    count, squares = rules.spawn_count.roll(luck), rules.board.squares
    if rules.spawn_on_free_squares:
        taken = zones(rules, state) | state.moles.keys()
        drawn = luck.sample([square for square in squares if square not in taken], count)
    else:
        drawn = [squares[index] for index in luck.below(len(squares), count)]
    rolls = [rules.colour_dice.roll(luck) for _ in drawn]
    return Spawn(tuple(map(Attempt, drawn, random_directions(luck, len(drawn)), rolls)))


def spawned(rules: MoleRules, state: State, spawn: Spawn) -> dict[Square, str]:
    """The moles after a spawn."""
    moles, zone = dict(state.moles), zones(rules, state)
    for square, sidestep, roll in spawn.attempts:
        hole = rules.board.neighbours[sidestep].get(square) if square in moles else square
        if hole and hole not in moles and zone.isdisjoint((square, hole)):
            moles[hole] = rules.colour_of_roll[roll]
    return moles
