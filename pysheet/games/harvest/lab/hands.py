"""Every position within a turn, every option there, and where the dice may lead.

The order of the dice does not matter, so a handful is one number: a die that shows `face` adds
`BASE ** (face - 1)` to it. Putting two handfuls together is then adding them.
"""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import combinations_with_replacement
from math import comb, factorial, prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pysheet.games.harvest.rules.settings import MAX_DICE, SIDES

BASE = MAX_DICE + 1


def code_of(dice: Iterable[int]) -> int:
    return sum(BASE ** (face - 1) for face in dice)


def count_options(dice: int, set_aside: bool) -> int:
    """How many options there are, at most, without the work of listing them."""
    kinds = (3 if set_aside else 2) * SIDES  # a die is kept, rerolled or already set aside
    return comb(dice + kinds - 1, dice)


@cache
def handfuls(size: int) -> list[tuple[int, ...]]:
    return list(combinations_with_replacement(range(1, SIDES + 1), size))


@cache
def _codes(size: int) -> NDArray[np.int64]:
    return np.array([code_of(dice) for dice in handfuls(size)])


@cache
def _odds(size: int) -> NDArray[np.float64]:
    repeats = [prod(map(factorial, Counter(dice).values())) for dice in handfuls(size)]
    return np.array([factorial(size) / same / SIDES**size for same in repeats])


class Hands:
    """An option is named by the handful that it holds on to. Holding every die is Keep.

    `handfuls` go from no dice to all of them. A position is the dice that are set aside for good,
    which are none unless the rules say so, and the dice that are still free.
    """

    def __init__(self, dice: int, set_aside: bool) -> None:
        self.dice, self.set_aside = dice, set_aside
        self.handfuls = [held for size in range(dice + 1) for held in handfuls(size)]
        self.codes = np.array([code_of(held) for held in self.handfuls])
        self.costs = np.array([dice - len(held) for held in self.handfuls])
        self.whole = handfuls(dice)
        self.partial = len(self.handfuls) - len(self.whole)
        self.index = np.zeros(BASE**SIDES, np.int16)
        self.index[self.codes] = range(len(self.codes))
        # The positions that share their set-aside dice come together, in the order of the free.
        self.shifts = np.zeros(self.partial, np.int64)
        self.positions = 0
        for aside in range(self.partial if set_aside else 1):
            free = self.costs[aside]
            self.shifts[aside] = self.positions - self.index[_codes(free)[0]]
            self.positions += len(_codes(free))
        self._list_rolls()
        self._list_options()

    def position(self, aside: Any, free: Any) -> Any:
        """The position with these handfuls, or an array of them for arrays of codes."""
        return self.shifts[self.index[aside]] + self.index[free]

    def _list_rolls(self) -> None:
        """For each partial handful in turn: the positions that a roll leads to, and their odds."""
        rolls = [
            self.position(held, _codes(cost))
            if self.set_aside
            else self.position(0, held + _codes(cost))
            for held, cost in zip(self.codes[: self.partial], self.costs, strict=False)
        ]
        self.rolled = np.concatenate(rolls)
        self.odds = np.concatenate([_odds(cost) for cost in self.costs[: self.partial]])
        self.roller = np.repeat(range(self.partial), [len(roll) for roll in rolls])
        self.first_roll = np.searchsorted(self.roller, range(self.partial))

    def _list_options(self) -> None:
        """For each position in turn: its options, from the fewest dice rerolled to the most."""
        positions, options = [], []
        for rerolled in range(self.dice + 1):
            held = self.dice - rerolled
            for aside in range(held if self.set_aside else 1):
                old, new, rest = np.meshgrid(_codes(aside), _codes(held - aside), _codes(rerolled))
                positions.append(self.position(old, new + rest).ravel())
                options.append(self.index[old + new].ravel())
        order = np.argsort(np.concatenate(positions), kind="stable")
        self.options = np.concatenate(options)[order].astype(np.int64)
        self.chooser = np.concatenate(positions)[order]
        self.first_option = np.searchsorted(self.chooser, range(self.positions))
