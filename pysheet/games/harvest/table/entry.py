"""From what is typed in the input cells to steps."""

import re

from pysheet.core.errors import IllegalError, UnreadableError, about
from pysheet.core.game import OVER, Click
from pysheet.core.language import _
from pysheet.core.match import Match
from pysheet.core.parse_numbers import digits, figures
from pysheet.core.parse_text import Cell, bare, is_blank, quoted
from pysheet.core.view import Value
from pysheet.games.harvest.rules.in_force import HarvestRules
from pysheet.games.harvest.rules.notation import places
from pysheet.games.harvest.rules.state import CHOOSE, ROLL, Keep, Reroll, Roll, State, Step
from pysheet.games.harvest.rules.turns import legal_choices

ALL = ("all", "全部", "ぜんぶ", "全て", "すべて")


def read_positions(rules: HarvestRules, click: Click) -> list[int]:
    """The dice to reroll, counted from 0, in the order typed."""
    cell = click.cells["reroll_dice"]
    if is_blank(cell):
        raise UnreadableError(
            _("this is empty. Type which dice to reroll, like 1 3."), "reroll_dice"
        )
    with about("reroll_dice"):
        return [place - 1 for place in _places(rules, cell)]


def _places(rules: HarvestRules, cell: Cell) -> list[int]:
    if isinstance(cell, str):
        if bare(cell) in ALL:
            return list(range(1, rules.dice + 1))
        if match := re.fullmatch(r"(\d) ?(-|~|\.\.+|to|から) ?(\d)", figures(cell)):
            first, last = sorted((int(match[1]), int(match[3])))
            if match[2] == "-" and last - first > 1:
                raise UnreadableError(
                    _(
                        "{typed} could mean two dice or a run of them. Name each die, like 1 3.",
                        typed=quoted(cell),
                    )
                )
            return list(range(first, last + 1))
    return digits(cell)


def read_roll(click: Click, positions: list[int]) -> Roll | None:
    """The faces of real dice, if any are typed. They pair with `positions` in the order typed."""
    if is_blank(click.cells["table_dice"]):
        return None
    with about("table_dice"):
        faces = digits(click.cells["table_dice"])
    if len(faces) == len(positions):
        faces = [face for _position, face in sorted(zip(positions, faces, strict=True))]
    return Roll(tuple(faces), typed=True)


def next_thing(rules: HarvestRules, state: State) -> str:
    name = rules.players[state.seat]
    if state.phase == ROLL:
        return _("{name}: press Roll. With real dice, type their faces first.", name=name)
    if len(legal_choices(rules, state)) == 1:
        return _("{name}: press Keep.", name=name)
    return _("{name}: type the dice to reroll and press Reroll, or press Keep.", name=name)


def _require_phase(rules: HarvestRules, state: State, phase: str) -> None:
    if state.phase == OVER:
        raise IllegalError(_("The game is over. Press New game to play again."))
    if state.phase != phase:
        raise IllegalError(_("Not now. {next}", next=next_thing(rules, state)))


def press(rules: HarvestRules, match: Match[State, Step], click: Click) -> None:
    _require_phase(rules, match.state, ROLL if click.button == "roll" else CHOOSE)
    if click.button == "keep":
        match.play(Keep())
        return
    positions = list(match.state.in_hand)
    if click.button == "reroll":
        positions = read_positions(rules, click)
        match.play(Reroll(tuple(sorted(positions))))
    if typed := read_roll(click, positions):
        match.play(typed)
    else:
        match.roll()


def click_for(choice: Step | None) -> tuple[str, dict[str, Value]]:
    if isinstance(choice, Reroll):
        return "reroll", {"reroll_dice": places(choice.positions)}
    return "keep" if choice else "roll", {}
