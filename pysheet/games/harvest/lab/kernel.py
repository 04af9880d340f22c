"""A compiled engine that plays whole games for the lab. Tests replay them in the plain engine."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeAlias

import numpy as np

from pysheet.core.study import Counts
from pysheet.games.harvest.lab.hands import BASE
from pysheet.games.harvest.lab.solver import Strategy
from pysheet.games.harvest.rules.in_force import HarvestRules
from pysheet.games.harvest.rules.settings import MAX_DICE, SIDES
from pysheet.games.kernels import below, compiled, entry_point, fingerprint, reseed

Table: TypeAlias = Any

RANDOM, NEVER, CAUTIOUS, OPTIMAL = range(4)
KEEP = 0
"""A choice is a bit for each die to reroll. The log lists choices and faces as they come."""

_SEATS, _LOG, _ANY_NUMBER = 8, 32_768, 2**31
_CODE_OF_FACE = BASE ** np.arange(SIDES + 1) // BASE
_RULES = "rounds chips dice set_aside limit excess_over lowest_pays_too"
_TABLE = np.dtype(
    [
        *((name, "i8") for name in f"{_RULES} seats rerolls by_rank logging logged".split()),
        ("luck", "u8"),
        ("rank_pay", "i8", 3),
        ("bots", "i8", _SEATS),
        ("purses", "i8", _SEATS),
        ("crops", "i8", _SEATS),
        ("prices", "i8", _SEATS),
        ("faces", "i8", MAX_DICE),
        ("log", "u1", _LOG),
    ],
    align=True,
)


def new_table(rules: HarvestRules, bots: list[int], logging: bool) -> Table:
    table = np.zeros(1, _TABLE)
    for name in _RULES.split():
        table[name] = getattr(rules, name)
    table["seats"], table["logging"], table["bots"][0, : len(bots)] = len(bots), logging, bots
    table["rerolls"] = _ANY_NUMBER if rules.rerolls is None else rules.rerolls
    table["by_rank"], table["rank_pay"] = bool(rules.pay_by_rank), rules.pay_by_rank or 0
    return table


class Policy(NamedTuple):
    """The solver's `Strategy` as arrays. The rows of `best` for a round begin at `first_purse`."""

    best: Counts
    first_purse: Counts
    levels: Counts
    codes: Counts
    places: Counts
    shifts: Counts

    @classmethod
    def of(cls, strategy: Strategy) -> Self:
        hands, purses = strategy.hands, np.cumsum([0, *map(len, strategy.policy)])
        best, levels = np.concatenate(strategy.policy), np.array(strategy.levels)
        return cls(best, purses, levels, hands.codes, hands.index, hands.shifts)

    @classmethod
    def unused(cls) -> Self:
        wide, narrow = np.zeros(2, np.int64), np.zeros((1, 1, 1), np.int16)
        return cls(narrow, wide, wide, wide, narrow.ravel(), wide)


class Results(NamedTuple):
    """What the kernel fills in. Each array has a row for each game."""

    standings: Counts
    gluts: Counts
    first_roll_gluts: Counts
    spent: Counts
    rerolling_turns: Counts

    @classmethod
    def blank(cls, rules: HarvestRules, games: int) -> Self:
        standings = np.zeros((games, rules.rounds, len(rules.players)), np.int64)
        return cls(standings, *np.zeros((4, games), np.int64))


@compiled
def _note(table: Table, entry: int) -> None:
    if table.logging:
        table.log[table.logged] = entry
        table.logged += 1


@compiled
def _roll(table: Table, dice: int) -> int:
    """Roll some of the dice, and give the crop."""
    crop = 0
    for die in range(table.dice):
        if dice >> die & 1:
            table.faces[die] = below(table, SIDES) + 1
            _note(table, table.faces[die])
        crop += table.faces[die]
    return crop


@compiled
def _count(dice: int) -> int:
    count = 0
    for die in range(MAX_DICE):
        count += dice >> die & 1
    return count


@compiled
def _random(table: Table, free: int, most: int) -> int:
    while True:
        choice: int = below(table, 1 << table.dice) & free
        if _count(choice) <= most:
            return choice


@compiled
def _cautious(table: Table, free: int, most: int, crop: int) -> int:
    excess, choice = crop - table.limit, KEEP
    for face in range(SIDES, 0, -1):
        for die in range(table.dice):
            if excess > 0 and free >> die & 1 and table.faces[die] == face:
                choice |= 1 << die
                excess -= face - 1
    return choice if excess <= 0 and _count(choice) <= most else KEEP


@compiled
def _optimal(table: Table, free: int, best: Any, policy: Policy) -> int:
    whole = loose = 0
    for die in range(table.dice):
        whole += _CODE_OF_FACE[table.faces[die]]
        loose += _CODE_OF_FACE[table.faces[die]] * (free >> die & 1)
    position = policy.shifts[policy.places[whole - loose]] + policy.places[loose]
    unwanted, choice = whole - policy.codes[best[position]], KEEP
    for die in range(table.dice if unwanted else 0):
        code = _CODE_OF_FACE[table.faces[die]]
        if free >> die & 1 and unwanted // code % BASE:
            choice |= 1 << die
            unwanted -= code
    return choice


@compiled
def _take_turn(table: Table, policy: Policy, round_: int, seat: int) -> tuple[bool, int]:
    """Roll and reroll. Gives whether the first roll was a glut, and the chips spent."""
    free, level, bot = (1 << table.dice) - 1, len(policy.levels) - 1, table.bots[seat]
    crop, chips = _roll(table, free), table.purses[seat]
    began_with_glut = crop > table.limit
    for _reroll in range(0 if bot == NEVER else table.rerolls):
        most = min(chips, _count(free) - table.set_aside)
        if bot == OPTIMAL:
            best = policy.best[policy.first_purse[round_] + chips, level]
            choice, level = _optimal(table, free, best, policy), policy.levels[level]
        elif bot == CAUTIOUS:
            choice = _cautious(table, free, most, crop)
        else:
            choice = _random(table, free, most)
        if choice == KEEP:
            break
        _note(table, choice)
        crop, chips = _roll(table, choice), chips - _count(choice)
        free = choice if table.set_aside else free
    _note(table, KEEP)
    lowest, highest = SIDES, 1
    for die in range(table.dice):
        lowest, highest = min(lowest, table.faces[die]), max(highest, table.faces[die])
    spent = table.purses[seat] - chips
    table.purses[seat], table.crops[seat] = chips, crop
    table.prices[seat] = highest + lowest * table.lowest_pays_too
    return began_with_glut, spent


@compiled
def _pay(table: Table, seat: int) -> Any:
    crop = table.crops[seat]
    if crop > table.limit:
        return (table.prices[seat] + 1) // 2 - max(crop - table.excess_over, 0)
    if not table.by_rank:
        return table.prices[seat]
    closer = 0
    for other in range(table.seats):
        closer += crop < table.crops[other] <= table.limit
    return table.rank_pay[min(closer, 2)]


@compiled
def _play_game(table: Table, policy: Policy, out: Results, game: int) -> None:
    for seat in range(table.seats):
        table.purses[seat] = table.chips
    for round_ in range(table.rounds):
        for seat in range(table.seats):
            began_with_glut, spent = _take_turn(table, policy, round_, seat)
            out.first_roll_gluts[game] += began_with_glut
            out.gluts[game] += table.crops[seat] > table.limit
            out.spent[game] += spent
            out.rerolling_turns[game] += spent > 0
        # No bot looks at another's chips, so being paid at once comes to the same as this.
        for seat in range(table.seats):
            table.purses[seat] = max(table.purses[seat] + _pay(table, seat), 0)
            out.standings[game, round_, seat] = table.purses[seat]


def _compile(version: int) -> Callable[..., int]:
    @entry_point
    def play(table: Table, policy: Policy, key: int, first: int, out: Results) -> int:
        for game in range(len(out.standings)):
            reseed(table[0], key, first + game)
            _play_game(table[0], policy, out, game)
        return version

    return play


play = _compile(fingerprint(*Path(__file__).parent.parent.rglob("*.py")))
