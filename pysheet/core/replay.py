"""Replaying a log without starting over each time, since a live table does it at every click."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from pysheet.core.errors import IllegalError
from pysheet.core.game import AnyGame
from pysheet.core.match import Match

# Enough for Undo to find its state even after a round of bots.
STATES_KEPT = 40


class UnplayableError(Exception):
    """The line with this `number` cannot be played."""

    def __init__(self, number: int) -> None:
        self.number = number


class TableMatch(Match[Any, Any]):
    """A match that notes each step between its two states, so that none is applied twice."""

    def __init__(self, game: AnyGame, seed: int) -> None:
        super().__init__(game, seed)
        self.played: list[tuple[Any, Any, Any]] = []

    def play(self, step: Any) -> None:
        before = self.state
        super().play(step)
        self.played.append((before, step, self.state))


class Replayer:
    """Remembers its last replay of a game, and goes on from where the next one agrees with it."""

    def __init__(self, game: AnyGame, seed: int) -> None:
        self.game = game
        self.seed = seed
        self._last: tuple[Sequence[str], Sequence[Any], dict[int, Any]] = (), (), {}

    def replay(self, notations: Mapping[int, str]) -> TableMatch:
        """`notations` are the steps, by the numbers of their lines."""
        texts, (known, steps, states) = list(notations.values()), self._last
        states = {count: state for count, state in states.items() if texts[:count] == known[:count]}
        match = TableMatch(self.game, self.seed)
        if resumed := max(states, default=0):
            match.state, match.steps = states[resumed], list(steps[:resumed])
        for number in list(notations)[resumed:]:
            with playing(number):
                match.play(self.game.parse(notations[number]))
            match.played.clear()
            states[len(match.steps)] = match.state
            states.pop(len(match.steps) - STATES_KEPT, None)
        self._last = texts, list(match.steps), states
        return match


@contextmanager
def playing(number: int) -> Iterator[None]:
    try:
        yield
    except (ValueError, IllegalError):
        raise UnplayableError(number) from None
