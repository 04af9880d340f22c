"""Searching a grid for settings that meet targets."""

import math
import re
import warnings
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

import optuna

from pysheet.core.errors import TableError
from pysheet.core.language import _, listed
from pysheet.core.parse_text import nearest, quoted, tidy
from pysheet.core.study import Figures
from pysheet.lab.findings import caption, written
from pysheet.lab.grid import Grid, check_size
from pysheet.lab.simulation import Plan, Run, simulate
from pysheet.lab.workers import WorkerPool

MAX_TRIALS = 2000
CONFIRMING = 4
"""The answer is confirmed on this many times the games of a trial."""


class Target(NamedTuple):
    metric: str
    relation: str
    value: float

    def miss(self, figures: Figures) -> float:
        """How far off the figure is, as a part of the value."""
        if self.metric not in figures:
            return math.inf
        over = (figures[self.metric].mean - self.value) / (abs(self.value) or 1)
        return {"=": abs(over), ">=": max(-over, 0), "<=": max(over, 0)}[self.relation]

    def is_met(self, figures: Figures, tolerance: float) -> bool:
        return self.miss(figures) <= (tolerance if self.relation == "=" else 0)

    def __str__(self) -> str:
        return f"{self.metric}{self.relation}{self.value:g}"


def read_targets(plan: Plan, texts: Sequence[str]) -> list[Target]:
    """From `METRIC=VALUE`, with `>=` or `<=` for a bound. `win_share` means every seat's."""
    measures = [measure for measure in plan.measures if measure.look != "map"]
    known = {metric: [metric] for measure in measures for metric in measure.metrics}
    known |= {measure.name: measure.metrics for measure in measures}
    targets: list[Target] = []
    for text in texts:
        pattern = r"(.+?) ?(>=|<=|=) ?(-?\d{0,12}\.?\d{1,12}) ?(%?)"
        if not (match := re.fullmatch(pattern, tidy(text))):
            raise TableError(
                _(
                    "--target: write {typed} as METRIC=NUMBER, METRIC>=NUMBER or METRIC<=NUMBER.",
                    typed=quoted(text),
                )
            )
        name, relation, number, percent = match.groups()
        if name not in known:
            raise TableError(
                _(
                    "--target: there is no metric {typed}. Did you mean {nearest}? "
                    "The metrics are: {choices}.",
                    typed=quoted(name),
                    nearest=nearest(name, known),
                    choices=listed(
                        it.name + (f"[.{next(iter(it.parts))}…]" if it.parts else "")
                        for it in measures
                    ),
                )
            )
        value = float(number) / (100 if percent else 1)
        targets += (Target(metric, relation, value) for metric in known[name])
    return targets


def first_plan(grid: Grid) -> Plan:
    """A variant that the rules allow. A search steps round those that they forbid."""
    for settings in islice(grid.variants(), MAX_TRIALS):
        with suppress(TableError):
            return grid.plan(settings)
    return grid.plan(next(grid.variants()))


class Search:
    def __init__(self, grid: Grid, targets: Sequence[str], trials: int, tolerance: float) -> None:
        self.tolerance, self.games = tolerance, 0
        self.trials = min(trials, grid.size)
        check_size(self.trials, MAX_TRIALS, grid.games)
        self._first = first_plan(grid)
        self._grid = replace(grid, bots=self._first.lineup.bots)
        self.targets = read_targets(self._first, targets)
        self._skill = any(target.metric.startswith("skill.") for target in self.targets)
        self.losses: dict[tuple[str, ...], float] = {}

    @property
    def all_games(self) -> int:
        trial = self._first.all_games if self._skill else self._first.games
        return self.trials * trial + self._confirming(self._first).all_games

    def run(self, pool: WorkerPool) -> Run:
        """Search, and then play the best settings afresh: the best of many was partly lucky."""
        optuna.logging.set_verbosity(optuna.logging.ERROR)
        with warnings.catch_warnings(action="ignore"):
            sampler = optuna.samplers.TPESampler(seed=self._first.lineup.key % 2**32)
        search = optuna.create_study(sampler=sampler)
        untried = (it for it in self._grid.variants() if tuple(it.values()) not in self.losses)
        self._try(pool, self._first.settings)
        while len(self.losses) < self.trials and not pool.stopped:
            trial = search.ask()
            settings = {key: _suggest(trial, key, it) for key, it in self._grid.axes.items()}
            if tuple(settings.values()) in self.losses:
                self._try(pool, next(untried))  # so that a small grid is searched to the end
            search.tell(trial, self._try(pool, settings))
        best = min(self.losses, key=self.losses.__getitem__)
        plan = self._grid.plan(dict(zip(self._grid.axes, best, strict=True)))
        return simulate(pool, self._confirming(plan))

    def verdicts(self, run: Run) -> list[str]:
        best = _(
            "The best of {trials} tried: {settings}",
            trials=len(self.losses),
            settings=run.plan.label,
        )
        if not run.games:
            return [best]
        measures = {metric: it for it in self._first.measures for metric in it.metrics}
        lines = [best, _("Confirmed on fresh games. {run}", run=caption(run))]
        for target in self.targets:
            figure = run.figures.get(target.metric, [math.nan] * 3)
            mean, low, high = (written(measures[target.metric], it) for it in figure)
            met = target.is_met(run.figures, self.tolerance)
            verdict = _("met") if met else _("missed")
            lines.append(f"{target}: {verdict}, {mean} ({low} - {high})")
        return lines

    def as_json(self, run: Run) -> dict[str, Any]:
        met = {str(target): target.is_met(run.figures, self.tolerance) for target in self.targets}
        return run.as_json() | {
            "trials": len(self.losses),
            "targets": met,
            "met": all(met.values()),
        }

    def _try(self, pool: WorkerPool, settings: Mapping[str, str]) -> float:
        values = tuple(settings.values())
        if values not in self.losses:
            self.losses[values] = math.inf
            try:
                plan = self._grid.plan(settings)
            except TableError:
                return math.inf
            run = simulate(pool, plan, skill=self._skill)
            self.games += run.games
            if not pool.stopped:
                self.losses[values] = sum(target.miss(run.figures) ** 2 for target in self.targets)
        return self.losses[values]

    @staticmethod
    def _confirming(plan: Plan) -> Plan:
        fresh = plan.lineup._replace(seed=plan.lineup.seed + 1)
        return replace(plan, lineup=fresh, games=plan.games * CONFIRMING)


def _suggest(trial: optuna.Trial, key: str, values: Sequence[str]) -> str:
    """Numbers have neighbours, which tells the search where to look next."""
    if all(value.isdecimal() for value in values):
        return sorted(values, key=int)[trial.suggest_int(key, 0, len(values) - 1)]
    return trial.suggest_categorical(key, values)
