"""From what is typed in the input cells to steps."""

import re

from pysheet.core.errors import UnreadableError, about
from pysheet.core.game import Click
from pysheet.core.language import _
from pysheet.core.numerals import digits, figures
from pysheet.core.typed import Cell, bare, is_blank, quoted
from pysheet.games.harvest.rules import HarvestRules
from pysheet.games.harvest.state import Roll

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
