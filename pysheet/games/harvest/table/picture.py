"""The dice and the crop track, drawn on the grid.

. 1 . . . 2 .       each die is 3 by 3 squares, under its number,
o . . . o . o       and the track below runs through every crop
. o . . . . .       that the dice can make
. . o . o . o
"""

from typing import NamedTuple

from pysheet.core.language import _
from pysheet.core.view import Piece, Shade, Tile
from pysheet.games.harvest.rules.in_force import SIDES, HarvestRules
from pysheet.games.harvest.rules.state import CHOOSE, State

PIP = "●"
PIPS = Piece((PIP,), "#FFFFFF", "#17191C", "#17191C")

ROWS, COLUMNS = 20, 17
_DICE_IN_A_ROW = 4
_TRACK_LENGTH = COLUMNS - 2
_FACES = {
    1: "... .o. ...",
    2: "o.. ... ..o",
    3: "o.. .o. ..o",
    4: "o.o ... o.o",
    5: "o.o .o. o.o",
    6: "o.o o.o o.o",
}


class Shades(NamedTuple):
    mat: Shade
    die: Shade
    kept: Shade
    chosen: Shade
    safe: Shade
    glut: Shade
    crop: Shade


def shades() -> Shades:
    # live_dice has an entry like " 2005=2" for each square of each die.
    die_here = 'MID(live_dice,FIND(" "&{square}&"=",live_dice)+LEN({square})+2,1)'
    chosen = f"ISNUMBER(FIND({die_here},live_chosen))"
    return Shades(
        mat=Shade("", "#FBE3BC", lines=False),
        die=Shade("", "#FFFFFF", lines=False),
        kept=Shade(_("kept"), "#CFCFCF", "over", lines=False),
        chosen=Shade(_("to reroll"), "#8FD6F5", "over", chosen, lines=False),
        safe=Shade(_("safe"), "#CDE8BC"),
        glut=Shade(_("glut"), "#F3A9A0"),
        crop=Shade(_("crop"), "#FFD400"),
    )


def die_squares(position: int) -> list[tuple[int, int]]:
    """A die's nine squares, in reading order."""
    row, place = divmod(position, _DICE_IN_A_ROW)
    top, left = 2 + 5 * row, 1 + 4 * place
    return [(top + down, left + right) for down in range(3) for right in range(3)]


def _last_kept(state: State) -> tuple[int, ...]:
    """The dice of the turn before, which stay on the table until the next roll."""
    if state.seat:
        return state.farms[state.seat - 1].dice
    return state.ledger[-1][-1].dice if state.ledger else ()


def picture(rules: HarvestRules, state: State) -> list[list[Tile]]:
    shade, dice = shades(), state.farm.dice or _last_kept(state)
    tiles = {}
    for position in range(rules.dice):
        squares = die_squares(position)
        tiles[squares[1][0] - 1, squares[1][1]] = Tile(position + 1, shade.mat)
        aside = rules.set_aside and state.phase == CHOOSE and position not in state.in_hand
        kept = aside or (dice and not state.farm.dice)
        face = _FACES[dice[position]].replace(" ", "") if dice else "." * 9
        for square, spot in zip(squares, face, strict=True):
            tiles[square] = Tile(PIP if spot == "o" else None, shade.kept if kept else shade.die)
    top = die_squares(rules.dice - 1)[-1][0] + 2
    for index, crop in enumerate(range(rules.dice, rules.dice * SIDES + 1)):
        row, column = divmod(index, _TRACK_LENGTH)
        side = shade.safe if crop <= rules.limit else shade.glut
        tiles[top + row, 1 + column] = Tile(crop, shade.crop if crop == sum(dice) else side)
    height = max(row for row, _column in tiles) + 2
    mat = Tile(None, shade.mat)
    return [[tiles.get((row, column), mat) for column in range(COLUMNS)] for row in range(height)]
