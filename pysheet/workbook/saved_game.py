"""A match together with its log, and the rows that tell people about it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any, NamedTuple, Self

from pysheet.core.errors import IllegalError, TableError, UnreadableError, naming
from pysheet.core.game import AnyGame
from pysheet.core.language import _, speaking
from pysheet.core.log import BEGINS, GOES_ON, REDO, UNDO, Log, Setup
from pysheet.core.match import AnyMatch, Match
from pysheet.core.typed import quoted
from pysheet.games import find_game
from pysheet.workbook.records import Record


class Row(NamedTuple):
    """The columns of the Log that are for reading."""

    step: int
    round: int | None
    player: str | None
    phase: str
    choice: str
    result: str


class UnplayableError(Exception):
    """Line `number` of a log cannot be played."""

    def __init__(self, number: int) -> None:
        self.number = number


class SavedGame:
    """`fresh` are the rows, for the last of `records`, that the workbook does not have yet."""

    def __init__(self, setup: Setup, game: AnyGame) -> None:
        self.setup = setup
        self.log = Log([str(setup)])
        self.match: AnyMatch = Match(game, setup.seed)
        self.records: list[Record] = []
        self.fresh: list[Row] = []

    @classmethod
    def begin(cls, game: AnyGame, seed: int, language: str, serial: int = 1) -> Self:
        saved = cls(Setup(game.name, language, seed, game.players, game.rules, serial), game)
        with speaking(language):
            saved._keep(Row(0, None, None, _("set-up"), _("New game"), _("seed {seed}", seed=seed)))
        return saved

    @classmethod
    def replay(cls, records: Sequence[Record]) -> Self:
        try:
            setup = Setup.parse(records[0].line)
        except (ValueError, RecursionError):
            raise UnplayableError(0) from None
        with naming():
            saved = cls(setup, _installed(setup.game)(setup.rules, setup.players))
        saved.records = list(records)
        for record in records[1:]:
            with _playing(record.number):
                saved.log.add(record.line)
        saved._replay()
        return saved

    def _replay(self) -> None:
        game = self.match.game
        self.match = Match(game, self.setup.seed)
        for number in self.log.standing():
            with _playing(number):
                self.match.play(game.parse(self.log.notation(number)))

    @contextmanager
    def press(self, goes_on: bool = False) -> Iterator[AnyMatch]:
        """Log what is played inside as one press, or as more of the last."""
        match = self.match
        before, already = match.state, len(match.steps)
        yield match
        for index, step in enumerate(match.steps[already:]):
            after = match.game.apply(before, step)
            self.log.add((GOES_ON if index or goes_on else BEGINS) + match.game.notate(step))
            self._keep(self._row(len(self.records), before, step, after))
            before = after

    def undo(self) -> None:
        self.log.add(UNDO)
        with speaking(self.setup.language):
            self._retrace(_("Undo"), _("takes back {steps}", steps=_steps(self.log.undone[-1])))

    def redo(self) -> None:
        self.log.add(REDO)
        with speaking(self.setup.language):
            self._retrace(_("Redo"), _("brings back {steps}", steps=_steps(self.log.played[-1])))

    def follow(self, line: str) -> None:
        """Play a line of another workbook's log."""
        with _playing(len(self.records)):
            if line == UNDO:
                self.undo()
            elif line == REDO:
                self.redo()
            else:
                with self.press(goes_on=line.startswith(GOES_ON)) as match:
                    match.play(match.game.parse(line[len(BEGINS) :]))

    def _retrace(self, choice: str, result: str) -> None:
        self._keep(Row(len(self.records), None, None, "", choice, result))
        self._replay()

    def _keep(self, row: Row) -> None:
        previous = self.records[-1] if self.records else None
        self.records.append(Record.after(previous, self.log.lines[-1], row.choice))
        self.fresh.append(row)

    def _row(self, number: int, before: Any, step: Any, after: Any) -> Row:
        game = self.match.game
        turn = game.turn(before)
        with speaking(self.setup.language):
            words = game.describe(before, step, after)
            if turn.round == 0:
                return Row(number, None, None, _("set-up"), *words)
            phase = game.phase_of(before, step)
            return Row(
                number, turn.round, game.players[turn.seat], self._phases.get(phase, phase), *words
            )

    @cached_property
    def _phases(self) -> Mapping[str, str]:
        return self.match.game.layout().phases

    def standing_rows(self) -> list[Row]:
        """A row for each step of the game as it is now."""
        history = zip(self.log.standing(), self.match.history(), strict=True)
        return [self._row(number, *played) for number, played in history]


def _installed(game: str) -> type[AnyGame]:
    try:
        return find_game(game)
    except UnreadableError:
        raise TableError(
            _(
                "This workbook's game, {game}, is not installed. Install its package.",
                game=quoted(game),
            )
        ) from None


@contextmanager
def _playing(number: int) -> Iterator[None]:
    try:
        yield
    except (ValueError, IllegalError):
        raise UnplayableError(number) from None


def _steps(numbers: list[int]) -> str:
    if len(numbers) == 1:
        return _("step {number}", number=numbers[0])
    return _("steps {first} to {last}", first=numbers[0], last=numbers[-1])
