"""A run: many games under one set of rules, and the figures that they give."""

import math
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

from pysheet.core.errors import TableError
from pysheet.core.study import Estimate, Lineup, Measure, Study
from pysheet.lab.measures import challengers, measures_of
from pysheet.lab.tally import Tally
from pysheet.lab.workers import Job, WorkerPool

MAX_SKILL_GAMES = 4000


@dataclass(frozen=True)
class Plan:
    """A run that is yet to be played. `label` tells it from the others in a report."""

    study: Study
    lineup: Lineup
    games: int
    label: str = ""
    settings: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, study: Study, bots: Sequence[str], seed: int, games: int, thorough: bool) -> Self:
        """With no `bots`, the game's usual one takes every seat."""
        seated = tuple(bots) or (study.usual_bot,) * len(study.game.players)
        for bot in seated:
            if objection := study.objection(bot):
                raise TableError(objection)
        return cls(study, Lineup(seated, seed, thorough), games)

    @cached_property
    def measures(self) -> list[Measure]:
        return measures_of(self.study, self.lineup)

    @property
    def skill_games(self) -> int:
        """How many further games each challenger plays in each seat."""
        return math.ceil(min(self.games, MAX_SKILL_GAMES) / len(self.lineup.bots))

    @property
    def all_games(self) -> int:
        visits = len(challengers(self.study, self.lineup)) * len(self.lineup.bots)
        return self.games + visits * self.skill_games


@dataclass(frozen=True)
class Run:
    """`seconds` are those that `games` took. The games that measure skill come on top."""

    plan: Plan
    games: int
    seconds: float
    figures: Mapping[str, Estimate]
    skill_games: int

    def as_json(self) -> dict[str, Any]:
        listed = (m for each in self.plan.measures if each.look != "map" for m in each.metrics)
        return {
            "settings": self.plan.settings,
            "games": self.games,
            "seconds": self.seconds,
            "bots": self.plan.lineup.bots,
            "seed": self.plan.lineup.seed,
            "skill_games": self.skill_games,
            "metrics": {
                metric: {
                    name: number if math.isfinite(number) else None
                    for name, number in self.figures[metric]._asdict().items()
                }
                for metric in listed
                if metric in self.figures
            },
        }


def simulate(pool: WorkerPool, plan: Plan, seconds: float = math.inf, skill: bool = True) -> Run:
    """Play a plan, or as much as fits in `seconds`. Measuring skill takes as long again."""
    job = Job.of(plan.study.game, plan.lineup)
    pool.warm_up(job)
    began = time.perf_counter()
    tally = pool.play(job, range(plan.games), seconds)
    took = time.perf_counter() - began
    figures, skill_games = tally.figures(plan.measures), 0
    rivals = challengers(plan.study, plan.lineup) if skill else []
    for bot in rivals:
        wins = _challenge(pool, plan, bot, seconds / len(rivals))
        if not pool.stopped:
            figures |= wins.figures([Measure(f"skill.{bot}", "", share=True)])
            skill_games += wins.games
    return Run(plan, tally.games, took, figures, skill_games)


def _challenge(pool: WorkerPool, plan: Plan, bot: str, seconds: float) -> Tally:
    """The wins of a bot that takes each seat in turn, for as many games in each."""
    wins, bots, games = Tally(), plan.lineup.bots, plan.skill_games
    for seat in range(len(bots)):
        lineup = Lineup((*bots[:seat], bot, *bots[seat + 1 :]), plan.lineup.seed, thorough=False)
        first = seat * plan.skill_games
        # Only the first seat is timed. The others match it, or a good seat would count for more.
        limit = math.inf if seat else seconds / len(bots)
        tally = pool.play(Job.of(plan.study.game, lineup), range(first, first + games), limit)
        if games := tally.games:
            wins += Tally(games, {f"skill.{bot}": tally.sums["win_share"][[seat]]})
    return wins
