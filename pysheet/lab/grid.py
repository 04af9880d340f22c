"""The settings that a sweep or a search varies."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product

from pysheet.core.errors import TableError, about, prefix_location
from pysheet.core.game import AnyGame
from pysheet.core.language import _
from pysheet.core.parse_text import Cell, split_list, tidy
from pysheet.core.rules_file import split_assignment
from pysheet.core.settings import key_finder, spell
from pysheet.core.study import study_of
from pysheet.lab.seating import seat_bots
from pysheet.lab.simulation import Plan

MAX_VALUES = 1000
MAX_VARIANTS = 200
MAX_GAMES = 100_000_000


@dataclass(frozen=True)
class Grid:
    """`axes` gives the values to try by key, and the rest is common to every variant."""

    kind: type[AnyGame]
    given: Mapping[str, Cell]
    axes: Mapping[str, Sequence[str]]
    bots: Sequence[str]
    seed: int
    games: int
    thorough: bool

    @property
    def size(self) -> int:
        return math.prod(map(len, self.axes.values()))

    def variants(self) -> Iterator[dict[str, str]]:
        for values in product(*self.axes.values()):
            yield dict(zip(self.axes, values, strict=True))

    def plan(self, settings: Mapping[str, str]) -> Plan:
        """A variant's run. A refusal says which variant it is about."""
        label = " ".join(f"{key}={value}" for key, value in settings.items())
        try:
            study = study_of(seat_bots(self.kind, {**self.given, **settings}, self.bots))
            plan = Plan.of(study, self.bots, self.seed, self.games, self.thorough)
        except TableError as error:
            if not settings:
                raise
            raise TableError(_("With {settings}: {reason}", settings=label, reason=error)) from None
        return replace(plan, label=label, settings=settings)

    def plans(self) -> list[Plan]:
        """Every variant, checked before any is played."""
        check_size(self.size, MAX_VARIANTS, self.games)
        plans = [self.plan(settings) for settings in self.variants()]
        # If the usual bot cannot play some variant, its stand-in plays all, or none would compare.
        weakest = min((plan.lineup for plan in plans), key=lambda it: self._rank(it.bots[0]))
        return [replace(plan, lineup=weakest) for plan in plans]

    def _rank(self, bot: str) -> int:
        return list(self.kind.bots).index(bot)


def check_size(variants: int, most: int, games: int) -> None:
    if variants > most or variants * games > MAX_GAMES:
        raise TableError(
            _(
                "{variants:,} variants of {games:,} games each are too many. The limits are "
                "{most:,} variants and {total:,} games in all. Try fewer values, or fewer --games.",
                variants=variants,
                games=games,
                most=most,
                total=MAX_GAMES,
            )
        )


def read_axes(kind: type[AnyGame], assignments: Sequence[str]) -> dict[str, list[str]]:
    """From `KEY=A,B,C`, where `3..6` stands for 3,4,5,6. Each value gets its one spelling."""
    settings = {setting.key: setting for setting in kind.settings()}
    find, axes = key_finder(settings.values()), {}
    for typed, values in map(split_assignment, assignments):
        key = find(typed)
        with prefix_location(), about(key):
            if key in axes:
                raise TableError(_("it is varied twice. Put all of its values in one --vary."))
            cells = (cell for item in split_list(values) for cell in _spread(item))
            axes[key] = list(dict.fromkeys(spell(settings[key].read(cell)) for cell in cells))
    return axes


def _spread(item: str) -> list[str]:
    if not (match := re.fullmatch(r"(\d{1,9}) ?\.\. ?(\d{1,9})", tidy(item))):
        return [item]
    low, high = sorted(map(int, match.groups()))
    if high - low >= MAX_VALUES:
        raise TableError(_("a range can have at most {most:,} values.", most=MAX_VALUES))
    return [str(number) for number in range(low, high + 1)]
