"""One visit to a workbook: read it, replay its log, and, if all goes well, write it once."""

from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pysheet.core.banner import sentence
from pysheet.core.errors import TableError, prefix_location
from pysheet.core.game import AnyGame, Click
from pysheet.core.language import current_language, use_language
from pysheet.core.view import Value, View
from pysheet.hosts.base import Block, Fitting, Host
from pysheet.workbook import board_sheet, drawing, log_sheet, names, rules_sheet
from pysheet.workbook.book import Book
from pysheet.workbook.layouts import layout_of
from pysheet.workbook.saved_game import SavedGame

STATUS_LENGTH = 220
_DESIGNERS_STATUS = (names.RULES_STATUS, names.CARDS_STATUS)


@dataclass(frozen=True)
class Outcome:
    """What to tell the players, a file to open for them, and a view other than the usual."""

    message: str
    file: Path | None = None
    view: View | None = None


@contextmanager
def reading(host: Host) -> Iterator[Book]:
    """The host's workbook. Refusals name their cell, in the user's language or else the book's."""
    book = Book(host.read())
    language = current_language() if current_language() != "en" else book.language or "en"
    with use_language(language), prefix_location(book.place_of):
        yield book


class Session:
    """`notes` go into a Log that is written anew; `copy` is where to keep the game before it."""

    def __init__(self, host: Host, book: Book, saved: SavedGame) -> None:
        self.host = host
        self.book = book
        self.saved = saved
        self.notes: Mapping[int, str] = {}
        self.copy: Path | None = None
        self._log: list[Block] = []
        self._picture: list[Block] = []
        self._fitting: Fitting | None = None

    @property
    def game(self) -> AnyGame:
        return self.saved.match.game

    def in_book_language(self) -> AbstractContextManager[None]:
        return use_language(self.saved.setup.language)

    def click(self, button: str) -> Click:
        cells = board_sheet.read_inputs(self.book, layout_of(type(self.game)))
        return Click(button, cells, board_sheet.selected_square(self.book, self.host.selection()))

    def fill_inputs(self, cells: Mapping[str, Value]) -> None:
        """Set the given input cells, and clear the others."""
        for entry in layout_of(type(self.game)).inputs:
            self.book.set(entry.name, cells.get(entry.name))

    def say_meanwhile(self, message: str) -> None:
        """Show a message on the Rules and Cards sheets now, before slow work."""
        cells = map(self.book.area, filter(self.book.has, _DESIGNERS_STATUS))
        self.host.write([self.book.overwrite(cell, message) for cell in cells])

    def status_text(self) -> str:
        """The fresh rows of the Log as sentences: the latest, if not all fit the status cell."""
        rows, text = self.saved.fresh, ""
        for index in reversed(range(len(rows))):
            row = rows[index]
            with self.in_book_language():
                words = sentence(row.choice, row.result)
            if row.player and (index == 0 or rows[index - 1].player != row.player):
                words = f"[{row.player}] {words}"
            if text and len(words) + len(text) > STATUS_LENGTH:
                return f"… {text}"
            text = f"{words} {text}".strip()
        return text

    def draw(self, outcome: Outcome, echo: bool = False) -> None:
        """Work out every write. With `echo`, the Rules and Cards sheets show the message too."""
        book, saved, game = self.book, self.saved, self.game
        with self.in_book_language():
            view = outcome.view or game.view(saved.match.state)
            drawing.draw(book, saved, view)
            warning = board_sheet.displaced(book, layout_of(type(game)))
            book.set(names.STATUS, f"{outcome.message} {warning}".strip())
            with suppress(TableError):  # a broken Rules sheet is reported there, and stops no game
                rules_sheet.show_in_play(book, game)
            tell_designer(book, outcome.message if echo else rules_sheet.comparison(book, game))
            self._fitting = board_sheet.refitting(book, view)
            self._picture = book.take_writes()

            if len(saved.fresh) == len(saved.records):
                log_sheet.replace(book, saved, self.notes)
            else:
                log_sheet.append(book, saved)
            self._log = book.take_writes()

    def write(self) -> None:
        if self.copy:
            self.host.save_copy(self.copy)
        # The Log goes first: once it is written the press has happened, and the rest is a picture.
        self.host.write([*self._log, *self.book.typing, *self._picture])
        if self._fitting:
            self.host.fit(self._fitting)


@contextmanager
def open_session(host: Host) -> Iterator[Session]:
    with reading(host) as book:
        yield Session(host, book, log_sheet.load(book))


def snapshot_of(host: Host) -> dict[str, Any]:
    with open_session(host) as session:
        return session.saved.match.snapshot()


def tell_designer(book: Book, message: str) -> None:
    for name in filter(book.has, _DESIGNERS_STATUS):
        book.set(name, message)
