"""Typing into cells on behalf of a program or the command line."""

from collections.abc import Iterable, Mapping

from pysheet.core.errors import UnreadableError
from pysheet.core.game import AnyGame
from pysheet.core.language import _, listed
from pysheet.core.parse_text import Cell, bare, quoted, split_list
from pysheet.core.settings import key_finder
from pysheet.hosts.base import Area
from pysheet.workbook import names, rules_sheet
from pysheet.workbook.book import Book
from pysheet.workbook.layouts import layout_of

MAX_ENTRY = 500


def type_in(book: Book, kind: type[AnyGame], entries: Mapping[str, object]) -> None:
    for name, value in entries.items():
        area = _area(book, kind, name)
        values = _items(value) if area.height > 1 else [_one(value)]
        if len(values) > area.height or any(len(str(item)) > MAX_ENTRY for item in values):
            raise UnreadableError(_("That is too much to type into {name}.", name=name))
        for row in range(area.height):
            book.type_into(area.cell(row), values[row] if row < len(values) else None)


def _area(book: Book, kind: type[AnyGame], typed: str) -> Area:
    """An input cell, the next game's players, bots or seed, or a setting."""
    known = [
        *(entry.name for entry in layout_of(kind).inputs),
        names.PLAYERS,
        names.BOTS,
        names.SEED,
    ]
    for name in known:
        if bare(name) == bare(typed):
            return (
                book.area(name) if name in (names.PLAYERS, names.BOTS) else book.area(name).cell()
            )
    try:
        return rules_sheet.value_cells(book, kind)[key_finder(kind.settings())(typed)]
    except (KeyError, UnreadableError):
        raise UnreadableError(
            _(
                "There is no cell {typed}. Use a setting of the Rules sheet, or one of: {cells}.",
                typed=quoted(typed),
                cells=listed(known),
            )
        ) from None


def _one(value: object) -> Cell:
    if isinstance(value, Cell):
        return value
    return " ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)


def _items(value: object) -> list[Cell]:
    if isinstance(value, str):
        return list(split_list(value))
    return list(map(_one, value)) if isinstance(value, Iterable) else [_one(value)]
