"""A grid of tiles on paper."""

from collections.abc import Sequence

from reportlab.platypus import Flowable

from pysheet.core.squares import column_name
from pysheet.core.view import GRID_LINE, INK, Layout, Tile
from pysheet.printing.paper import font, printable

LARGEST_SQUARE = 30


class Diagram(Flowable):
    """As large as fits in `room` points each way."""

    def __init__(
        self, layout: Layout, grid: Sequence[Sequence[Tile]], room: float, headings: bool = False
    ) -> None:
        super().__init__()
        self.layout, self.grid, self.headings = layout, grid, headings
        rows, columns = len(grid) + headings, len(grid[0]) + headings
        self.side = min(room / max(rows, columns), LARGEST_SQUARE)
        self.width, self.height = columns * self.side, rows * self.side

    def draw(self) -> None:
        outlined = []
        for row, tiles in enumerate(self.grid):
            for column, tile in enumerate(tiles):
                fill, ink, outline = self.layout.paint(tile)
                self._square(row, column, fill, GRID_LINE if tile.shade.lines else fill, 0.4)
                self._mark(row, column, printable(tile.mark), ink)
                outlined += [(row, column, outline)] if outline else []
        for row, column, outline in outlined:  # last, or a neighbour would paint over it
            self._square(row, column, None, outline, self.side / 12)
        if self.headings:
            for row in range(len(self.grid)):
                self._mark(row, -1, str(row + 1), INK, 0.42)
            for column in range(len(self.grid[0])):
                self._mark(-1, column, column_name(column), INK, 0.42)

    def _corner(self, row: int, column: int) -> tuple[float, float]:
        return (column + self.headings) * self.side, (len(self.grid) - 1 - row) * self.side

    def _square(self, row: int, column: int, fill: str | None, line: str, thickness: float) -> None:
        self.canv.setFillColor(fill or line)
        self.canv.setStrokeColor(line)
        self.canv.setLineWidth(thickness)
        self.canv.rect(*self._corner(row, column), self.side, self.side, fill=int(bool(fill)))

    def _mark(self, row: int, column: int, mark: str, ink: str, scale: float = 0.58) -> None:
        if mark:
            (left, bottom), size = self._corner(row, column), self.side * scale
            self.canv.setFillColor(ink)
            self.canv.setFont(font().fontName, size)
            self.canv.drawCentredString(
                left + self.side / 2, bottom + self.side / 2 - size * 0.37, mark
            )
