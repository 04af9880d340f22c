"""What the mole game's workbook and printed cards say, whatever the position."""

from pysheet.core.language import _
from pysheet.core.view import Canvas, Field, Input, Layout, Piece
from pysheet.games.moles.rules.board import LARGEST
from pysheet.games.moles.rules.cards import circled
from pysheet.games.moles.rules.colours import COLOURS
from pysheet.games.moles.rules.notation import pawn_mark
from pysheet.games.moles.rules.settings import DRAWN_WEAPONS, WARPS
from pysheet.games.moles.rules.state import ATTACK, MOLES, MOVE, SPAWN
from pysheet.games.moles.table import highlights
from pysheet.games.moles.table.shades import shades

SEATS = range(2, 7)
CORRECTION = "correction"

_PAWNS = Piece(tuple(map(pawn_mark, range(SEATS[-1]))), "#17191C", "#FFE45C", "#17191C", pawn=True)


def _canvas(card: str, title: str) -> Canvas:
    fields = [
        Field(f"{card}.name", title, 11),
        Field(f"{card}.uses", _("Uses"), 5),
        Field(f"{card}.aimed", _("Aimed"), 5),
    ]
    return Canvas(card, f"{card}.shape", fields)


def layout() -> Layout:
    weapons = [
        _canvas(f"weapon{n}", _("Weapon {number}", number=circled(n))) for n in DRAWN_WEAPONS
    ]
    warps = [_canvas(f"move{n}", _("Move {number}: a warp", number=circled(n))) for n in WARPS]
    return Layout(
        title=_("Suzuka's Whack-a-Mole"),
        buttons={
            "spawn": _("Spawn"),
            "moles": _("Move moles"),
            "preview": _("Preview"),
            "play": _("Play"),
            "correct": _("Correct"),
        },
        inputs=[
            Input("move_card", _("Move card")),
            Input("move_to", _("Move to"), among="live_card"),
            Input("weapon", _("Weapon")),
            Input("aim", _("Aim")),
            Input("correct_square", _("Fix square"), button="correct"),
            Input("correct_piece", _("Put there"), button="correct"),
        ],
        how_to_play=[
            _("On your turn press Spawn, then Move moles."),
            _("Choose a move card, then type a square or select it on the board."),
            _("Choose a weapon, and aim it if it needs a direction. Press Play."),
            _("You whack the moles on the squares that you enter, and those in the weapon's area."),
            _("You cannot stop on another pawn, or fire at an area that holds one."),
            _("If no card can be used, type stay in Move to, or pass in Aim."),
            _(
                "Each mole scores 1. Most of a colour, and each full set of a colour, score "
                "bonuses."
            ),
            _("The highest total wins. Ties go to the most moles, then the majority bonus."),
        ],
        phases={
            SPAWN: _("A spawn"),
            MOLES: _("B moles"),
            MOVE: _("C move"),
            ATTACK: _("D attack"),
            CORRECTION: _("correction"),
        },
        score_columns=(1, 4, 2, 5, 4, *[1] * len(COLOURS)),
        note_lines=2,
        legend_entries=len(COLOURS),
        grid=(LARGEST, LARGEST),
        squares_have_names=True,
        pieces=[*(colour.piece for colour in COLOURS.values()), _PAWNS],
        shades=shades(),
        formulas=highlights.FORMULAS,
        canvases=[*weapons[:3], *warps[:3], *weapons[3:], *warps[3:]],
    )
