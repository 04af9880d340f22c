"""The Rules sheet: who plays the next game, and under which settings."""

from collections.abc import Sequence
from functools import lru_cache

from pysheet.core.errors import TableError, UnreadableError, about, prefix_location
from pysheet.core.game import AnyGame, Bot
from pysheet.core.language import _, listed
from pysheet.core.parse_numbers import seed_number
from pysheet.core.parse_text import Cell, is_blank, name_of, one_of
from pysheet.core.search import bots_of
from pysheet.core.settings import key_finder, plain
from pysheet.hosts.base import Area
from pysheet.workbook import cards_sheet, names
from pysheet.workbook.book import Book, BrokenError
from pysheet.workbook.layouts import layout_of

_PERSON = ("human", "person", "-", "人", "人間", "ぷれいやー")


def value_cells(book: Book, kind: type[AnyGame]) -> dict[str, Area]:
    """Where each setting's value is. Rows go by their key, so they can be sorted and inserted."""
    keys, values = book.area(names.RULE_KEYS), book.area(names.RULE_VALUES)
    find, layout = key_finder(kind.settings()), layout_of(kind)
    cells = cards_sheet.field_cells(book, layout)
    for row, typed in sorted(book.column(names.RULE_KEYS).items()):
        if row <= keys.top or is_blank(typed):
            continue
        cell, key_cell = values._replace(top=row), keys._replace(top=row)
        with about(book.label(key_cell.address, _("Setting"), key_cell)):
            try:
                key = find(typed)
            except UnreadableError:
                if is_blank(book.at(cell)):  # a heading or a remark of the designer's own
                    continue
                raise
            if key in cells or key in layout.drawn_keys:
                raise UnreadableError(_("{key} is set twice. Delete this row.", key=key))
        cells[key] = cell
    return cells


def next_game(book: Book, kind: type[AnyGame]) -> AnyGame:
    """The game that the sheets describe. A setting whose row was deleted has its default."""
    given = {
        book.label(key, key, cell): book.at(cell) for key, cell in value_cells(book, kind).items()
    }
    players = [name for name, _bot in seating(book, kind)]
    book.label(names.PLAYERS, _("Players"), book.area(names.PLAYERS))
    given |= cards_sheet.read(book, kind)
    return _game(kind, tuple(given.items()), tuple(players))


@lru_cache(maxsize=1)  # every click asks, and the sheets seldom change
def _game(
    kind: type[AnyGame], given: tuple[tuple[str, Cell], ...], players: tuple[str, ...]
) -> AnyGame:
    return kind(dict(given), players)


def seating(book: Book, kind: type[AnyGame]) -> list[tuple[str, str | None]]:
    """The name and the bot in each row that has either."""
    area, seats = book.area(names.PLAYERS), []
    for row in range(area.height):
        with about(book.label(f"name {row}", _("Name"), area.cell(row))):
            name, bot = name_of(book.at(area, row)), _bot_in(book, kind, row)
        if name or bot:
            seats.append((name or f"{bot} {row + 1}", bot))
    return seats


def bot_named(kind: type[AnyGame], cell: Cell) -> str | None:
    """None stands for a person."""
    words = dict.fromkeys(_PERSON) | {bot: bot for bot in bots_of(kind)}
    return None if is_blank(cell) else one_of(cell, words, offer=[_("human"), *bots_of(kind)])


def _bot_in(book: Book, kind: type[AnyGame], row: int) -> str | None:
    area = book.area(names.BOTS)
    with about(book.label(f"bot {row}", _("Played by"), area.cell(row))):
        return bot_named(kind, book.at(area, row))


def bots(book: Book, game: AnyGame) -> dict[int, Bot]:
    """The seats that bots play. These can change in mid-game, as when someone goes home."""
    if not (book.has(names.BOTS) and book.has(names.PLAYERS)):
        return {}
    area = book.area(names.PLAYERS)
    rows = list(range(area.height))
    if area.height > game.seats[-1]:  # rows were inserted, and are no seats
        rows = [row for row in rows if not is_blank(book.at(area, row))]
    chosen = [_bot_in(book, type(game), row) for row in rows[: len(game.players)]]
    return {seat: bots_of(type(game))[bot] for seat, bot in enumerate(chosen) if bot}


def seed(book: Book) -> int | None:
    cell = book.cell(names.SEED)
    with about(book.label(names.SEED, _("Seed"), book.area(names.SEED))):
        return None if is_blank(cell) else seed_number(cell)


def seat(book: Book, seats: Sequence[tuple[str, str | None]]) -> None:
    for column, name in enumerate((names.PLAYERS, names.BOTS)):
        area = book.area(name)
        book.put(area, [[row[column]] for row in seats], area.height, 1)


def fill(book: Book, game: AnyGame) -> None:
    """Make a blank template's sheets describe this game."""
    _put_rules(book, game, names.RULE_VALUES)
    cards_sheet.fill(book, game)


def show_in_play(book: Book, game: AnyGame) -> None:
    _put_rules(book, game, names.RULES_IN_PLAY)


def _put_rules(book: Book, game: AnyGame, column: str) -> None:
    drawn, heading = layout_of(type(game)).drawn_keys, book.area(column)
    for key, cell in value_cells(book, type(game)).items():
        if key not in drawn:
            book.put(heading._replace(top=cell.top), [[plain(game.rules[key])]])


def comparison(book: Book, game: AnyGame) -> str:
    """How the sheets stand to the game in progress. No fault here may stop that game."""
    try:
        with prefix_location(book.place_of):
            edited = next_game(book, type(game)).rules
    except TableError as error:
        # Once this is written, it is too late for the Ctrl+Z that a BrokenError advises.
        why = error.what if isinstance(error, BrokenError) else error
        return names.REFUSED + _("New game will refuse these rules. {why}", why=why)
    if changed := [key for key, value in edited.items() if value != game.rules[key]]:
        return _(
            "These differ from the game in progress, which keeps its own rules until New game: "
            "{keys}",
            keys=listed(changed),
        )
    return _("At the last press, these were the rules of the game in progress.")
