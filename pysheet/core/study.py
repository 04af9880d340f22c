"""What the lab measures in a game.

`Study` plays any game through its plain engine. A game subclasses it to play faster, to count
things of its own, or to be solved.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pysheet.core.errors import TableError
from pysheet.core.game import AnyGame
from pysheet.core.language import _
from pysheet.core.match import AnyMatch, Match
from pysheet.core.view import Listing

MAX_STEPS = 100_000

Counts: TypeAlias = NDArray[Any]
"""Whole numbers, with a row for each game. Their sums are exact, in whatever order they come."""


@dataclass(frozen=True)
class Measure:
    """Something that the lab reports: one figure, or one for each of `parts`.

    `parts` gives the label of each part by its key, so `score` and `seat0` make `score.seat0`.
    The parts of a map are its squares in reading order, `width` to a row.
    """

    name: str
    title: str
    parts: Mapping[str, str] = field(default_factory=dict)
    share: bool = False
    look: Literal["columns", "line", "map"] = "columns"
    width: int = 0

    @property
    def metrics(self) -> list[str]:
        return [f"{self.name}.{key}" for key in self.parts] or [self.name]


class Ratio(NamedTuple):
    """A measure's figure is the sum of `amount` over all games, divided by the sum of `per`."""

    amount: Counts
    per: Counts | int = 1


class Estimate(NamedTuple):
    """A figure and its 95% interval, whose ends are infinite if the games were too few to tell."""

    mean: float
    low: float
    high: float


Figures: TypeAlias = Mapping[str, Estimate]


class Lineup(NamedTuple):
    """Who plays a run of games. Unless it is `thorough`, measures that cost time are left out."""

    bots: tuple[str, ...]
    seed: int
    thorough: bool = True

    @property
    def key(self) -> int:
        """The seed, however long it is, as 63 bits for a kernel."""
        return int(np.random.SeedSequence(self.seed).generate_state(1, np.uint64)[0]) >> 1

    def seed_of(self, index: int) -> int:
        return self.key ^ index


class Played(NamedTuple):
    """`standings[game, round, seat]` are scores as each round ends; `won[game, seat]` is 0 or 1."""

    standings: Counts
    won: Counts
    ratios: Mapping[str, Ratio]


class Solution(NamedTuple):
    """Exact `figures` by name, what they mean in words, and the way to play."""

    figures: Mapping[str, object]
    sentences: Sequence[str]
    strategy: Listing


def study_of(game: AnyGame) -> "Study":
    study: Study | None = game.study()
    return study or Study(game)


class Study:
    def __init__(self, game: AnyGame) -> None:
        self.game = game

    @property
    def usual_bot(self) -> str:
        return list(self.game.bots)[-1]

    def objection(self, bot: str) -> str:
        """Why the lab cannot seat a bot under these rules, if it cannot."""
        return ""

    def measures(self, thorough: bool) -> list[Measure]:
        """What `play` counts, beyond what the lab works out from standings and winners."""
        return []

    def findings(self, figures: Figures) -> list[str]:
        """What the figures of a thorough run say, in sentences that a designer would use."""
        return []

    def play(self, lineup: Lineup, games: range) -> Played:
        """Play the games with these indices. Each depends on the lineup and its index alone."""
        tables, won = [], np.zeros((len(games), len(lineup.bots)), np.int64)
        for row, index in enumerate(games):
            match, standings = self._play_out(lineup, index)
            tables.append(standings)
            won[row, self.game.winners(match.state)] = 1
        rounds = max(map(len, tables))
        level = [table + table[-1:] * (rounds - len(table)) for table in tables]
        return Played(np.array(level, np.int64), won, {})

    def steps(self, lineup: Lineup, index: int) -> list[Any]:
        """Every step of one of the games that `play` plays, the set-up included."""
        return self._play_out(lineup, index)[0].steps

    def solve(self) -> Solution:
        raise TableError(
            _("{game} has no exact solver. Use pysheet simulate instead.", game=self.game.name)
        )

    def _play_out(self, lineup: Lineup, index: int) -> tuple[AnyMatch, list[list[int]]]:
        match, standings = Match(self.game, lineup.seed_of(index)), {}
        while not match.is_over:
            if len(match.steps) == MAX_STEPS:
                raise TableError(
                    _(
                        "A game had not ended after {most:,} steps. Try other rules or other bots.",
                        most=MAX_STEPS,
                    )
                )
            turn = match.turn
            match.advance(self.game.bots[lineup.bots[turn.seat]])
            standings[max(turn.round, 1)] = list(self.game.scores(match.state))
        return match, list(standings.values()) or [list(self.game.scores(match.state))]
