"""The rules in force on paper: how to play, every setting, and one player's cards to cut out."""

from collections.abc import Sequence
from typing import Any

from reportlab.lib.pagesizes import A4
from reportlab.lib.units import mm
from reportlab.platypus import Flowable, KeepInFrame, PageBreak, Spacer, Table

from pysheet.core.game import AnyGame
from pysheet.core.language import _
from pysheet.core.shape import REACH, Shape
from pysheet.core.view import ACCENT, SHAPE, Cutout, Layout, Listing, Piece, Shade, Tile
from pysheet.printing.diagram import TileGrid
from pysheet.printing.paper import MARGIN, document, heading, table, text

WIDTH = A4[0] - 2 * MARGIN
# Bridge size, which fits common sleeves, three by three on a page.
CARD_WIDTH, CARD_HEIGHT, ACROSS = 57 * mm, 87 * mm, 3

_PAWN = Piece(("●",), "#17191C", "#FFE45C", "#17191C")
_MARKED = Shade("", SHAPE)


def rulebook(game: AnyGame) -> bytes:
    layout = game.layout()
    rows = [
        [setting.key, game.rules[setting.key], setting.default, setting.help]
        for setting in game.settings()
        if setting.key not in layout.drawn_keys
    ]
    settings = Listing([_("Setting"), _("Value"), _("Default"), _("What it does")], rows)
    story = [
        heading(layout.title, 18),
        heading(_("How to play")),
        *(text(line, after=2) for line in game.how_to_play()),
        Spacer(0, 10),
        table(settings, layout, WIDTH, size=8, centred=False),
    ]
    if cutouts := game.cutouts():
        story += [
            PageBreak(),
            text(_("One player's cards. Print a set for each player."), after=6),
            _cards(cutouts),
        ]
    return document(story, layout.title, A4)


def _cards(cutouts: Sequence[Cutout]) -> Table:
    cards = [_card(cutout) for cutout in cutouts for _copy in range(cutout.copies)]
    rows = [cards[first : first + ACROSS] for first in range(0, len(cards), ACROSS)]
    everywhere = (0, 0), (-1, -1)
    style: list[Any] = [
        ("GRID", *everywhere, 0.5, "#888888", None, (3, 3)),
        ("VALIGN", *everywhere, "MIDDLE"),
        ("ALIGN", *everywhere, "CENTER"),
    ]
    return Table(
        [[*row, *[""] * (ACROSS - len(row))] for row in rows], CARD_WIDTH, CARD_HEIGHT, style
    )


def _card(cutout: Cutout) -> Flowable:
    room = CARD_WIDTH - 16
    face: list[Flowable] = [text(cutout.title, 13, ACCENT, centred=True, after=10)]
    if cutout.shape:
        face += [_diagram(cutout.shape, room), Spacer(0, 10)]
    face.append(text(cutout.text, 9, centred=True))
    return KeepInFrame(room, CARD_HEIGHT - 16, face, mode="shrink")


def _diagram(shape: Shape, room: float) -> TileGrid:
    furthest = max(abs(part) for offset in shape.offsets for part in offset)
    reach = min(furthest + 1, REACH)
    around = range(-reach, reach + 1)
    tiles = dict.fromkeys(shape.offsets, Tile(None, _MARKED)) | {(0, 0): Tile(_PAWN.marks[0])}
    grid = [[tiles.get((down, right), Tile()) for right in around] for down in around]
    return TileGrid(Layout("", {}, pieces=[_PAWN]), grid, room / len(grid))
