"""What each button does."""

from collections.abc import Callable
from typing import TypeAlias

from pysheet.core.errors import IllegalError
from pysheet.core.files import dated_name, unused_name, write_whole
from pysheet.core.game import AnyGame
from pysheet.core.language import _, listed
from pysheet.core.search import bots_of
from pysheet.table.bot_seats import bot_press, let_bots_play, suggest
from pysheet.table.create import begin_game
from pysheet.table.session import Outcome, Session
from pysheet.workbook import rules_sheet
from pysheet.workbook.layouts import layout_of

Action: TypeAlias = Callable[[Session, str], Outcome]


def actions_of(game: AnyGame) -> dict[str, Action]:
    """By the name of the button, which an action is also told."""
    own = {name: _preview if name == "preview" else _play for name in layout_of(type(game)).buttons}
    return {**own, **_COMMON}


def _play(session: Session, button: str) -> Outcome:
    """One of the game's own buttons. In a bot's turn, the ones that play a turn wake the bot."""
    saved, game = session.saved, session.game
    bots, click = rules_sheet.bots(session.book, game), session.click(button)
    apart = any(entry.button == button for entry in layout_of(type(game)).inputs)
    if saved.match.turn.seat in bots and not (apart or saved.match.is_over):
        bot_press(saved, bots[saved.match.turn.seat])
    else:
        with saved.press() as match:
            game.press(match, click)
    if not apart:
        let_bots_play(saved, bots)
    session.fill_inputs({})
    return Outcome(session.status_text())


def _undo_or_redo(session: Session, button: str) -> Outcome:
    if button == "undo":
        session.saved.undo()
    else:
        session.saved.redo()
    session.fill_inputs({})
    return Outcome(session.status_text())


def _preview(session: Session, button: str) -> Outcome:
    with session.in_book_language():
        message, view = session.game.preview(session.saved.match.state, session.click(button))
    return Outcome(message, view=view)


def _hint(session: Session, _button: str) -> Outcome:
    match, game = session.saved.match, session.game
    if match.is_over:
        raise IllegalError(_("The game is over. Press New game to play again."))
    name, bot = list(bots_of(type(game)).items())[-1]
    button, cells = suggest(match, bot)
    session.fill_inputs(cells)
    with session.in_book_language():
        layout = layout_of(type(game))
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
            " ".join(
                filter(
                    None, [hint, filled and _("({cells})", cells=filled), game.advice(match.state)]
                )
            )
        )


def _new_game(session: Session, _button: str) -> Outcome:
    book, kind, old = session.book, type(session.game), session.saved.setup
    game, seats = rules_sheet.next_game(book, kind), rules_sheet.seating(book, kind)
    bots = [bot for _name, bot in seats]
    session.saved = begin_game(game, rules_sheet.seed(book), old.language, bots, old.serial + 1)
    rules_sheet.seat(book, seats)
    session.fill_inputs({})
    session.copy = dated_name(session.host.path)
    with session.in_book_language():
        return Outcome(
            _("A new game has begun. The last one is kept as {file}.", file=session.copy.name)
        )


def _print(session: Session, _button: str) -> Outcome:
    from pysheet.printing.positions import current_page  # reportlab is slow to import

    match = session.saved.match
    path = unused_name(session.host.path, f"round{match.turn.round}", ".pdf")
    with session.in_book_language():
        write_whole(path, current_page(match))
        return Outcome(_("The table is in {file}, ready to print.", file=path.name), path)


def _print_rules(session: Session, _button: str) -> Outcome:
    from pysheet.printing.rulebook import rulebook

    path = unused_name(session.host.path, "rules", ".pdf")
    with session.in_book_language():
        write_whole(path, rulebook(session.game))
        return Outcome(
            _(
                "The rules of the game in progress are in {file}. "
                "To print edited rules, press New game first.",
                file=path.name,
            ),
            path,
        )


def _simulate(session: Session, _button: str) -> Outcome:
    game = rules_sheet.next_game(session.book, type(session.game))
    with session.in_book_language():
        session.say_meanwhile(_("Simulating… The first time, this can take a minute."))
    from pysheet.lab.compare import compare_with_defaults  # no other button may pay for numba

    path = unused_name(session.host.path, "report", ".xlsx")
    with session.in_book_language():
        return Outcome(compare_with_defaults(game, path), path)


_COMMON: dict[str, Action] = {
    "hint": _hint,
    "undo": _undo_or_redo,
    "redo": _undo_or_redo,
    "new": _new_game,
    "print": _print,
    "rules": _print_rules,
    "simulate": _simulate,
}
