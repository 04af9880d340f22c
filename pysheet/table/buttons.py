"""What each button does."""

from collections.abc import Callable, Mapping
from contextlib import suppress

from pysheet.core.errors import IllegalError, TableError, naming
from pysheet.core.files import dated_name, unused_name, write_whole
from pysheet.core.language import _, listed
from pysheet.core.typed import one_of
from pysheet.hosts.base import Host
from pysheet.table.bot_seats import bot_press, let_bots_play, suggest
from pysheet.table.create import begin_game
from pysheet.table.sitting import Outcome, Sitting, reading, tell_designer
from pysheet.table.typing_in import type_in
from pysheet.workbook import log_sheet, names, rules_sheet
from pysheet.workbook.book import Book

# These buttons are also on the Rules and Cards sheets, so their answer must be seen there.
_DESIGNERS = ("new", "rules", "simulate")


class ShownError(TableError):
    """A refusal that the status cell already shows."""


def press(host: Host, button: str, entries: Mapping[str, object]) -> Outcome:
    """Type `entries` into their cells, and click. The host is not asked to save."""
    with reading(host) as book:
        typed = 0
        try:
            with naming(book.place_of):
                sitting = Sitting(host, book, log_sheet.load(book))
                known = [
                    *sitting.game.layout().buttons,
                    *(name for name in _BUTTONS if name != "preview"),
                ]
                button = one_of(button, {name: name for name in known})
                type_in(book, type(sitting.game), entries)
                typed = len(book.blocks)
                outcome = _BUTTONS.get(button, _play)(sitting, button)
                sitting.draw(outcome, echo=button in _DESIGNERS)
        except TableError as error:
            raise _shown(host, book, error, typed, echo=button in _DESIGNERS) from None
        sitting.write()
        return outcome


def answer(host: Host, button: str) -> Outcome:
    """A click in a live workbook. Raises only if the status cell cannot tell of the refusal."""
    try:
        return press(host, button, {})
    except ShownError as error:
        return Outcome(str(error))


def _shown(host: Host, book: Book, error: TableError, typed: int, echo: bool) -> TableError:
    """Write a refusal to the status cell, and of the press nothing but what was typed."""
    with suppress(TableError):
        book.require_ours()
        book.blocks = book.blocks[:typed]
        book.set(names.STATUS, f"{names.REFUSED}{error}")
        if echo:
            tell_designer(book, f"{names.REFUSED}{error}")
        host.write(book.blocks)
        return ShownError(str(error))
    return error


def _play(sitting: Sitting, button: str) -> Outcome:
    """One of the game's own buttons. In a bot's turn, the ones that play a turn wake the bot."""
    saved, game = sitting.saved, sitting.game
    bots, click = rules_sheet.bots(sitting.book, game), sitting.click(button)
    apart = any(entry.button == button for entry in game.layout().inputs)
    if saved.match.turn.seat in bots and not (apart or saved.match.is_over):
        bot_press(saved, bots[saved.match.turn.seat])
    else:
        with saved.press() as match:
            game.press(match, click)
    if not apart:
        let_bots_play(saved, bots)
    sitting.fill_inputs({})
    return Outcome(sitting.told())


def _undo_or_redo(sitting: Sitting, button: str) -> Outcome:
    if button == "undo":
        sitting.saved.undo()
    else:
        sitting.saved.redo()
    sitting.fill_inputs({})
    return Outcome(sitting.told())


def _preview(sitting: Sitting, button: str) -> Outcome:
    with sitting.in_book_language():
        message, view = sitting.game.preview(sitting.saved.match.state, sitting.click(button))
    return Outcome(message, view=view)


def _hint(sitting: Sitting, _button: str) -> Outcome:
    match, game = sitting.saved.match, sitting.game
    if match.is_over:
        raise IllegalError(_("The game is over. Press New game to play again."))
    name, bot = list(game.bots.items())[-1]
    button, cells = suggest(match, bot)
    sitting.fill_inputs(cells)
    with sitting.in_book_language():
        layout = game.layout()
        if not game.legal(match.state):
            return Outcome(
                _("There is nothing to choose yet. Press {button}.", button=layout.buttons[button])
            )
        hint = _(
            "Hint from the {bot} bot: press {button}.", bot=name, button=layout.buttons[button]
        )
        filled = listed(
            f"{entry.label} {cells[entry.name]}" for entry in layout.inputs if entry.name in cells
        )
        return Outcome(
            " ".join(filter(None, [hint, filled and f"({filled})", game.advice(match.state)]))
        )


def _new_game(sitting: Sitting, _button: str) -> Outcome:
    book, kind, old = sitting.book, type(sitting.game), sitting.saved.setup
    game, seats = rules_sheet.next_game(book, kind), rules_sheet.seating(book, kind)
    bots = [bot for _name, bot in seats]
    sitting.saved = begin_game(game, rules_sheet.seed(book), old.language, bots, old.serial + 1)
    rules_sheet.seat(book, seats)
    sitting.fill_inputs({})
    sitting.copy = dated_name(sitting.host.path)
    with sitting.in_book_language():
        return Outcome(
            _("A new game has begun. The last one is kept as {file}.", file=sitting.copy.name)
        )


def _print(sitting: Sitting, _button: str) -> Outcome:
    from pysheet.printing.positions import current_page  # reportlab is slow to import

    match = sitting.saved.match
    path = unused_name(sitting.host.path, f"round{match.turn.round}", ".pdf")
    with sitting.in_book_language():
        write_whole(path, current_page(match))
        return Outcome(_("The table is in {file}, ready to print.", file=path.name), path)


def _print_rules(sitting: Sitting, _button: str) -> Outcome:
    from pysheet.printing.rulebook import rulebook

    path = unused_name(sitting.host.path, "rules", ".pdf")
    with sitting.in_book_language():
        write_whole(path, rulebook(sitting.game))
        return Outcome(
            _(
                "The rules of the game in progress are in {file}. "
                "To print edited rules, press New game first.",
                file=path.name,
            ),
            path,
        )


def _simulate(sitting: Sitting, _button: str) -> Outcome:
    from pysheet.lab.compare import compare_with_defaults  # no other button may pay for numba

    game = rules_sheet.next_game(sitting.book, type(sitting.game))
    path = unused_name(sitting.host.path, "report", ".xlsx")
    with sitting.in_book_language():
        return Outcome(compare_with_defaults(game, path), path)


_BUTTONS: dict[str, Callable[[Sitting, str], Outcome]] = {
    "preview": _preview,
    "hint": _hint,
    "undo": _undo_or_redo,
    "redo": _undo_or_redo,
    "new": _new_game,
    "print": _print,
    "rules": _print_rules,
    "simulate": _simulate,
}
