"""Every setting of the mole game, with its default and its line of help."""

import re
from functools import partial

from pysheet.core.dice import MAX_TOTAL, Dice
from pysheet.core.errors import UnreadableError
from pysheet.core.language import _
from pysheet.core.parse_numbers import Span, figures, span, whole_number
from pysheet.core.parse_text import Cell, is_blank, name_of, quoted, tidy
from pysheet.core.settings import Setting, choice, number, switch
from pysheet.core.shape import Shape
from pysheet.core.squares import Square
from pysheet.games.moles.rules.board import LARGEST, Board
from pysheet.games.moles.rules.colours import COLOURS, colour_name

MAX_ROUNDS = 100
MAX_WALK = 5

# Card numbers. Move 1 is the line, 2 the walk and 5 the swap; weapon 1 is the line.
WARPS = (3, 4, 6, 7, 8, 9)
DRAWN_WEAPONS = (2, 3, 4, 5, 6, 7)


class Starts(tuple[Square, ...]):
    """Start squares in seat order, or none for `auto`."""

    def __str__(self) -> str:
        return " ".join(map(str, self)) or "auto"


def _starts(cell: Cell) -> Starts:
    if tidy(cell) in ("", "auto", "自動"):
        return Starts()
    square = r"[a-z]{1,2} ?\$?\d{1,4}"
    if re.search(r"\w", re.sub(square, "", figures(cell))):
        raise UnreadableError(
            _("{typed} is not a list of squares. Write H8 M8 M13 H13, or auto.", typed=quoted(cell))
        )
    return Starts(map(Square.read, re.findall(square, figures(cell))))


def _rolls(cell: Cell) -> Span | None:
    return None if tidy(cell) in ("", "-", "none", "なし") else span(cell, 0, MAX_TOTAL)


def _uses_of_drawn(cell: Cell) -> int | None:
    return None if is_blank(cell) else whole_number(cell, 0, MAX_ROUNDS)


def _card(key: str, name: str, uses: int, what: str) -> list[Setting]:
    return [
        Setting(f"{key}.name", name, name_of, what),
        number(f"{key}.uses", uses, 0, MAX_ROUNDS, _("Uses for each player; 0 removes the card.")),
    ]


def _drawn(
    key: str, name: str = "", uses: str = "", shape: str = "", aimed: bool = False
) -> list[Setting]:
    return [
        Setting(f"{key}.name", name, name_of, _("The name of a drawn card.")),
        Setting(
            f"{key}.uses", uses, _uses_of_drawn, _("Uses for each player; 0 removes the card.")
        ),
        switch(f"{key}.aimed", aimed, _("Whether the shape can be turned to face any way.")),
        Setting(f"{key}.shape", shape, Shape.read, _("The shape, facing north; @ is the pawn.")),
    ]


def _colours() -> list[Setting]:
    rolls = dict(zip(COLOURS, ("2-3", "4-5", "6-7", "8-9", "10-11", "12", "", ""), strict=True))
    return [
        Setting(
            f"colour.{colour}",
            default,
            _rolls,
            _("The rolls that make a mole {colour}; empty for none.", colour=colour_name(colour)),
        )
        for colour, default in rolls.items()
    ]


def _moves() -> list[Setting]:
    return [
        *_card("move1", _("Dash"), 2, _("Move ①: goes straight, and whacks each square entered.")),
        Setting(
            "move1.range", "1-5", partial(span, low=1, high=LARGEST - 1), _("How far it goes.")
        ),
        *_card("move2", _("Walk"), 2, _("Move ②: may turn, and whacks each square entered.")),
        Setting(
            "move2.range",
            "1-3",
            partial(span, low=1, high=MAX_WALK),
            _("How many steps it takes; 5 at most."),
        ),
        switch(
            "move2.turn_back", False, _("Whether one walk may use a direction and its opposite.")
        ),
        *_drawn("move3", _("Hop"), "2", "diamond 4"),
        switch(
            "move3.straight",
            False,
            _("Whether move ③ (see the Cards sheet) must keep to a straight line."),
        ),
        *_drawn("move4", _("Leap"), "1", "cross 5-10"),
        *_card("move5", _("Swap"), 1, _("Move ⑤: swaps places with another pawn.")),
        *(setting for spare in WARPS[2:] for setting in _drawn(f"move{spare}")),
    ]


def _weapons() -> list[Setting]:
    return [
        *_card("weapon1", _("Line"), 2, _("Weapon ①: a line in one direction.")),
        number(
            "weapon1.range",
            LARGEST - 1,
            1,
            LARGEST - 1,
            _("Its length; 49 reaches the edge of any board."),
        ),
        *_drawn("weapon2", _("Sweep"), "2", "beam 3x10", aimed=True),
        *_drawn("weapon3", _("Blast"), "2", "square 1-2"),
        *_drawn("weapon4", _("Cross"), "2", "cross 1-5"),
        *(setting for spare in DRAWN_WEAPONS[3:] for setting in _drawn(f"weapon{spare}")),
        number(
            "block.distance",
            0,
            0,
            10,
            _("A pawn this near to an area blocks it; 0 means inside it."),
        ),
    ]


def all_settings() -> list[Setting]:
    return [
        Setting("board", "20x20", Board.read, _("Columns x rows, from 5x5 to 50x50.")),
        number("rounds", 8, 1, MAX_ROUNDS, _("Rounds in a game.")),
        Setting(
            "starts",
            "auto",
            _starts,
            _("Start squares in seat order. auto spreads them: H8 M8 M13 H13 for four on 20x20."),
        ),
        Setting(
            "spawn.count", "2D6+6", Dice.read, _("How many moles try to appear: dice or a number.")
        ),
        number("spawn.setup", 5, 0, 50, _("Spawns before the first turn.")),
        switch("spawn.last_round", True, _("Whether moles spawn in the last round.")),
        choice(
            "spawn.placement",
            {"any": "どこでも 全部", "free": "empty 空き 空きます"},
            _("any: on any square, so some are lost. free: on free squares only."),
        ),
        Setting("colour.dice", "2D6", Dice.read, _("The dice that give a new mole its colour.")),
        *_colours(),
        number("score.majority", 10, 0, 1000, _("Points for having most of a colour.")),
        number("score.set_size", 10, 1, 1000, _("Moles of one colour that make a set.")),
        number("score.set_bonus", 5, 0, 1000, _("Points for each set.")),
        *_moves(),
        *_weapons(),
    ]
