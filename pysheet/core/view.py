"""How a game looks, in terms that a sheet, a PDF and a terminal can all draw.

A `Layout` is what the template fixes for good; a `View` is what changes with each press.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, TypeAlias

from pysheet.core.shape import Shape
from pysheet.core.squares import Offset

Value: TypeAlias = str | int | None

LOOKUPS = "pysheet_lookups"


@dataclass(frozen=True)
class Piece:
    """The colours of a cell that shows one of `marks`. On a covering shade, the mark is `tint`.

    A `pawn` stands for a player, and its mark heads that player's row of the scores.
    """

    marks: tuple[str, ...]
    fill: str
    ink: str
    tint: str
    pawn: bool = False


@dataclass(frozen=True)
class Shade:
    """A square's background, which goes `under` a piece, `over` its fill, or `around` it.

    `live` is a spreadsheet condition that lays the shade on `{square}` (see `square_code`) as soon
    as an input cell is filled, with no click. Without `lines`, its squares run together.
    """

    label: str
    fill: str
    lies: Literal["under", "over", "around"] = "under"
    live: str = ""
    lines: bool = True


GROUND = Shade("", "#F4F7EC")
INK = "#22302A"
GRID_LINE = "#D3DAC6"
ACCENT = "#2F5D46"
CURRENT = "#FFF3C4"
SHAPE = "#F59A4B"


def square_code(offset: Offset) -> int:
    """A square or an offset as one number, so that formulas can add and compare them."""
    return offset[0] * 1000 + offset[1]


def looked_up(key: str, otherwise: str = '""') -> str:
    """A formula for the text that `View.lookups` has under the formula `key`."""
    return f"IFERROR(VLOOKUP({key},{LOOKUPS},2,FALSE),{otherwise})"


@dataclass(frozen=True)
class Tile:
    """One square of the picture. A `glow` hides the shade while a choice is previewed."""

    mark: Value = None
    shade: Shade = GROUND
    glow: Shade | None = None


@dataclass(frozen=True)
class Listing:
    """A table, with a heading over each column."""

    header: Sequence[Value]
    rows: Sequence[Sequence[Value]]
    title: str = ""


@dataclass(frozen=True)
class View:
    """`prompt` says what to do next or, at the end, whatever the winner's name leaves unsaid.

    `legend` explains marks. `lookups` are the keys and texts that the layout's formulas read; only
    a sheet needs them, so they may be made as they are read.
    """

    prompt: str
    scores: Listing
    grid: Sequence[Sequence[Tile]] = ()
    notes: Sequence[str] = ()
    legend: Sequence[tuple[str, str]] = ()
    lookups: Iterable[tuple[str, str]] = ()


@dataclass(frozen=True)
class Input:
    """A named cell. Its drop-down offers the lookups whose key is its name, then formula `among`.

    A cell that is no part of a turn, but serves one `button`, is set apart together with it.
    """

    name: str
    label: str
    among: str = ""
    button: str = ""


@dataclass(frozen=True)
class Field:
    """A setting's cell over a canvas, `width` squares wide."""

    key: str
    label: str
    width: int


@dataclass(frozen=True)
class Canvas:
    """A place on the Cards sheet: a row of fields, over a grid for drawing the setting `shape`."""

    name: str
    shape: str
    fields: Sequence[Field]

    @property
    def title(self) -> str:
        return self.fields[0].label


@dataclass(frozen=True)
class Cutout:
    """A card to print and cut out."""

    title: str
    text: str
    shape: Shape
    copies: int


@dataclass(frozen=True)
class Layout:
    """`buttons` gives the label of each of the game's own buttons, and `phases` of each phase.

    `note_lines`, `legend_entries` and `grid` (rows, columns) are the most that a view can have.
    `score_columns` shares out the 24 narrow columns beside the grid. `formulas` become named
    cells, for `Shade.live` and `Input.among`.
    """

    title: str
    buttons: Mapping[str, str]
    inputs: Sequence[Input] = ()
    how_to_play: Sequence[str] = ()
    phases: Mapping[str, str] = field(default_factory=dict)
    score_columns: Sequence[int] = (6, 3, 3, 3, 3, 3, 3)
    note_lines: int = 1
    legend_entries: int = 0
    grid: tuple[int, int] = (0, 0)
    squares_have_names: bool = False
    pieces: Sequence[Piece] = ()
    shades: Sequence[Shade] = ()
    formulas: Mapping[str, str] = field(default_factory=dict)
    canvases: Sequence[Canvas] = ()

    @cached_property
    def drawn_keys(self) -> set[str]:
        """The settings that are on the Cards sheet and not on the Rules sheet."""
        fields = {field.key for canvas in self.canvases for field in canvas.fields}
        return fields | {canvas.shape for canvas in self.canvases}

    @property
    def all_shades(self) -> list[Shade]:
        return [GROUND, *self.shades]

    def piece_of(self, mark: Value) -> Piece | None:
        return next((piece for piece in self.pieces if mark in piece.marks), None)

    def paint(self, tile: Tile) -> tuple[str, str, str | None]:
        """A tile's fill, its ink, and its outline if it has one."""
        piece, shade = self.piece_of(tile.mark), tile.glow or tile.shade
        if shade.lies == "around":
            return (piece.fill, piece.ink, shade.fill) if piece else (GROUND.fill, INK, shade.fill)
        if piece and shade.lies == "under":
            return piece.fill, piece.ink, None
        return shade.fill, piece.tint if piece else INK, None
