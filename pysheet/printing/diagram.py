"""Grids of tiles on paper."""

from collections.abc import Sequence
from itertools import product

from reportlab.platypus import Flowable, Spacer

from pysheet.core.rulebook import Diagram
from pysheet.core.squares import column_name
from pysheet.core.view import GRID_LINE, Layout, Tile
from pysheet.printing.paper import MUTED, columns, font, printable, text

_GAP = 12
_NARROWEST_CAPTION = 100


class TileGrid(Flowable):
    """Squares of `side` points. `headings` adds the names of the rows and columns."""

    def __init__(
        self, layout: Layout, grid: Sequence[Sequence[Tile]], side: float, headings: bool = False
    ) -> None:
        super().__init__()
        self.layout, self.grid, self.side, self.headings = layout, grid, side, headings
        self.width, self.height = (len(grid[0]) + headings) * side, (len(grid) + headings) * side

    def draw(self) -> None:
        rows, across = range(len(self.grid)), range(len(self.grid[0]))
        tiles = {(row, column): self.grid[row][column] for row, column in product(rows, across)}
        painted = {square: self.layout.paint(tile) for square, tile in tiles.items()}
        for square, (fill, _ink, _outline) in painted.items():
            self._square(*square, fill, GRID_LINE if tiles[square].shade.lines else fill, 0.4)
        # After all of the squares, or a neighbour would paint over an outline.
        for square, (_fill, ink, outline) in painted.items():
            if outline:
                self._square(*square, None, outline, self.side / 14)
            self._mark(*square, printable(tiles[square].shown), ink)
        if self.headings:
            for row in rows:
                self._mark(row, -1, str(row + 1), MUTED, 0.45)
            for column in across:
                self._mark(-1, column, column_name(column), MUTED, 0.45)

    def _corner(self, row: int, column: int) -> tuple[float, float]:
        return (column + self.headings) * self.side, (len(self.grid) - 1 - row) * self.side

    def _square(self, row: int, column: int, fill: str | None, line: str, thickness: float) -> None:
        self.canv.setFillColor(fill or line)
        self.canv.setStrokeColor(line)
        self.canv.setLineWidth(thickness)
        self.canv.rect(*self._corner(row, column), self.side, self.side, fill=int(bool(fill)))

    def _mark(self, row: int, column: int, mark: str, ink: str, scale: float = 0.8) -> None:
        if mark:
            left, bottom = self._corner(row, column)
            if mark.isdigit():
                scale = min(scale, 0.6)
            size = self.side * min(scale, 0.86 / max(font().stringWidth(mark, 1), 0.1))
            self.canv.setFillColor(ink)
            self.canv.setFont(font().fontName, size)
            self.canv.drawCentredString(
                left + self.side / 2, bottom + self.side / 2 - size * 0.37, mark
            )


def gallery(
    layout: Layout, diagrams: Sequence[Diagram], width: float, across: int, side: float
) -> list[Flowable]:
    """Rows of captioned diagrams, all to one scale, with squares of at most `side` points."""
    widest = max(max(len(it.grid), len(it.grid[0])) + it.headings for it in diagrams)
    side = min(side, (width / across - _GAP) / widest)
    room = max(widest * side + _GAP, min(_NARROWEST_CAPTION * 1.5, width / across))
    across = max(int(width / room + 0.001), 1)
    rows: list[Flowable] = []
    for first in range(0, len(diagrams), across):
        some = diagrams[first : first + across]
        cells = [
            [
                TileGrid(layout, it.grid, side, it.headings),
                Spacer(0, 2),
                text(it.caption, 8, right=_GAP),
            ]
            for it in some
        ]
        rows.append(columns([cells], [room] * len(some), after=6))
    return rows
