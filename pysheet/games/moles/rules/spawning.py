"""Phases A and B: moles come up, and moles move."""

from pysheet.core.dice import Luck
from pysheet.core.squares import Square
from pysheet.games.moles.rules.board import COMPASS
from pysheet.games.moles.rules.in_force import MoleRules
from pysheet.games.moles.rules.state import Attempt, Scurry, Spawn, State


def zones(rules: MoleRules, state: State) -> set[Square]:
    return {square for pawn in state.pawns for square in rules.board.around(pawn)}


def _directions(luck: Luck, count: int) -> str:
    return "".join("NESW"[way] for way in luck.below(len(COMPASS), count))


def roll_spawn(rules: MoleRules, state: State, luck: Luck) -> Spawn:
    count, squares = rules.spawn_count.roll(luck), rules.board.squares
    if rules.spawn_on_free_squares:
        taken = zones(rules, state) | state.moles.keys()
        drawn = luck.sample([square for square in squares if square not in taken], count)
    else:
        drawn = [squares[index] for index in luck.below(len(squares), count)]
    rolls = [rules.colour_dice.roll(luck) for _ in drawn]
    return Spawn(tuple(map(Attempt, drawn, _directions(luck, len(drawn)), rolls)))


def roll_scurry(state: State, luck: Luck) -> Scurry:
    return Scurry(_directions(luck, len(state.moles)))


def spawned(rules: MoleRules, state: State, spawn: Spawn) -> dict[Square, str]:
    """The moles after a spawn."""
    moles, zone = dict(state.moles), zones(rules, state)
    for square, sidestep, roll in spawn.attempts:
        hole = rules.board.neighbours[sidestep].get(square) if square in moles else square
        if hole and hole not in moles and zone.isdisjoint((square, hole)):
            moles[hole] = rules.colour_of_roll[roll]
    return moles


def scurried(rules: MoleRules, state: State, scurry: Scurry) -> dict[Square, str]:
    """The moles after each has tried its step, one at a time."""
    moles, zone, neighbours = dict(state.moles), zones(rules, state), rules.board.neighbours
    for square, direction in zip(sorted(state.moles), scurry.directions, strict=True):
        ahead = neighbours[direction].get(square)
        if ahead and ahead not in moles and ahead not in zone:
            moles[ahead] = moles.pop(square)
    return moles
