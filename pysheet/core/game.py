"""What a game must provide. Workbook, buttons, log, print and lab all follow from this."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, TypeAlias, TypeVar

from pysheet.core.dice import Luck
from pysheet.core.errors import IllegalError, about
from pysheet.core.language import _
from pysheet.core.parse_text import Cell, bare, name_of, quoted
from pysheet.core.settings import Rules, Setting, read_values, spell
from pysheet.core.squares import Square
from pysheet.core.view import Cutout, Layout, Listing, Value, View

if TYPE_CHECKING:
    from pysheet.core.match import Match
    from pysheet.core.study import Study

State = TypeVar("State")
Step = TypeVar("Step")

OVER = "over"

Bot: TypeAlias = Callable[[Any, Any, Luck], Any]
"""Takes a game, a state that has legal choices, and luck of its own; returns one of the choices."""


class Turn(NamedTuple):
    """Rounds count from 1, with 0 for the set-up. Seats count from 0."""

    round: int
    seat: int
    phase: str


@dataclass(frozen=True)
class Click:
    """A button, what is in the input cells, and the square that is selected, if one is."""

    button: str
    cells: Mapping[str, Cell]
    selected: Square | None = None


def random_bot(game: "AnyGame", state: object, luck: Luck) -> Any:
    return luck.pick(game.legal(state))


class Game(ABC, Generic[State, Step]):
    """One game under one set of rules, for named players: pure functions of an immutable state.

    A step is a player's choice, or the raw rolls of a chance phase.
    """

    name: ClassVar[str]
    seats: ClassVar[range]
    bots: ClassVar[Mapping[str, Bot]] = {"random": random_bot}
    """From the weakest to the best, which is the one that Hint asks."""

    def __init__(self, given: Mapping[str, Cell], players: Sequence[Cell]) -> None:
        self.players = self._seat(players)
        self.values = read_values(self.settings(), given)
        self.rules: Rules = {key: spell(value) for key, value in self.values.items()}

    def _seat(self, players: Sequence[Cell]) -> tuple[str, ...]:
        with about("players"):
            if len(players) not in self.seats:
                raise IllegalError(
                    _(
                        "this game is for {fewest} to {most} players, not {count}.",
                        fewest=self.seats[0],
                        most=self.seats[-1],
                        count=len(players),
                    )
                )
            names = tuple(map(name_of, players))
            for seat, name in enumerate(names):
                if not name:
                    raise IllegalError(_("player {number} has no name.", number=seat + 1))
                if bare(name) in map(bare, names[:seat]):
                    raise IllegalError(
                        _("two players are called {name}. Rename one.", name=quoted(name))
                    )
        return names

    @classmethod
    def usual_seats(cls) -> int:
        return min(cls.seats, key=lambda seats: abs(seats - 4))

    @classmethod
    def settings(cls) -> Sequence[Setting]:
        return ()

    @classmethod
    def presets(cls) -> dict[str, Path]:
        """The TOML files in the folder `presets`, beside the game's source."""
        folder = Path(inspect.getfile(cls)).with_name("presets")
        return {path.stem: path for path in sorted(folder.glob("*.toml"))}

    # The rules

    @abstractmethod
    def start(self) -> State: ...

    @abstractmethod
    def turn(self, state: State) -> Turn:
        """Whose step it is. At the end the phase is `OVER`."""

    @abstractmethod
    def legal(self, state: State) -> Sequence[Step]:
        """The player's choices: none in a chance phase, and none at the end."""

    def roll(self, state: State, luck: Luck) -> Step:
        """The step of a chance phase."""
        raise NotImplementedError

    @abstractmethod
    def apply(self, state: State, step: Step) -> State:
        """The state after a step. Raises IllegalError if the rules forbid it."""

    @abstractmethod
    def scores(self, state: State) -> Sequence[int]: ...

    def winners(self, state: State) -> list[int]:
        """The seats that would win if the game ended now."""
        scores = self.scores(state)
        return [seat for seat, score in enumerate(scores) if score == max(scores)]

    # The log

    @abstractmethod
    def notate(self, step: Step) -> str:
        """A step as one line of text, which is the same in every language and every release."""

    @abstractmethod
    def parse(self, text: str) -> Step:
        """The step that `notate` wrote. Raises ValueError for anything else."""

    def describe(self, before: State, step: Step, after: State) -> tuple[str, str]:
        """What was chosen or rolled, and what came of it, for people to read."""
        return self.notate(step), ""

    def phase_of(self, state: State, step: Step) -> str:
        """The phase under which the Log lists a step."""
        return self.turn(state).phase

    # The table

    @classmethod
    @abstractmethod
    def layout(cls) -> Layout: ...

    @abstractmethod
    def view(self, state: State) -> View: ...

    @abstractmethod
    def press(self, match: "Match[State, Step]", click: Click) -> None:
        """Play the steps that one of the game's own buttons stands for."""

    @abstractmethod
    def click_for(self, state: State, choice: Step | None) -> tuple[str, dict[str, Value]]:
        """The button and cells that make a choice or, given None, that roll a chance phase."""

    def preview(self, state: State, click: Click) -> tuple[str, View]:
        """For a game with a `preview` button: what the cells would do, in words and as a view."""
        raise NotImplementedError

    def advice(self, state: State) -> str:
        """What Hint says beyond the best bot's choice."""
        return ""

    def summary(self, state: State) -> Sequence[Listing]:
        """The tables of the Summary sheet."""
        return [self.view(state).scores]

    def cutouts(self) -> Sequence[Cutout]:
        return ()

    def details(self, state: State) -> dict[str, Any]:
        """What a snapshot holds besides the game's name, the turn and the winners."""
        scored = zip(self.players, self.scores(state), strict=True)
        return {"players": [{"name": name, "score": score} for name, score in scored]}

    def study(self) -> "Study":
        """What the lab measures in this game."""
        from pysheet.core.study import Study

        return Study(self)


AnyGame: TypeAlias = Game[Any, Any]
