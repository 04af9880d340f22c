"""The Board sheet: the input cells, and the picture of a view. It is never read back."""

from collections.abc import Sequence
from itertools import accumulate, islice
from string import ascii_lowercase

from pysheet.core.language import _
from pysheet.core.parse_text import Cell
from pysheet.core.squares import Square
from pysheet.core.view import LOOKUPS, Layout, Shade, Value, View
from pysheet.hosts.base import Area, Fitting
from pysheet.workbook import names
from pysheet.workbook.book import Book

OFF_THE_BOARD = "-"


def shade_codes(layout: Layout) -> dict[Shade, str]:
    """The letter by which conditional formats know each shade."""
    return dict(zip(layout.all_shades, ascii_lowercase, strict=False))


def panel_height(layout: Layout, seats: int) -> int:
    """Notes, the scores with their header, and the legend."""
    return layout.note_lines + 1 + seats + bool(layout.legend_entries)


def read_inputs(book: Book, layout: Layout) -> dict[str, Cell]:
    return {
        book.label(entry.name, entry.label, book.area(entry.name).cell()): book.cell(entry.name)
        for entry in layout.inputs
    }


def selected_square(book: Book, selection: Area | None) -> Square | None:
    if not (selection and selection == selection.cell() and book.has(names.BOARD)):
        return None
    board = book.area(names.BOARD)
    down, right = selection.corner.minus(board.corner)
    on_board = (
        selection.sheet == board.sheet and 0 <= down < board.height and 0 <= right < board.width
    )
    return Square(down, right) if on_board else None


def draw(book: Book, layout: Layout, seats: int, headline: str, view: View) -> None:
    book.put(book.area(names.BANNER), [[headline], [view.prompt]], width=names.PANEL_WIDTH)
    panel = book.frame(names.PANEL, panel_height(layout, seats), names.PANEL_WIDTH)
    book.put(panel, _panel(layout, seats, view), panel.height, panel.width)
    if view.grid:
        grid = book.frame(names.GRID, len(view.grid), layout.grid[1])
        # As far as anything stands: the last board may have been larger.
        height, width = (max(axis) + 1 for axis in zip((0, 0), *book.within(grid), strict=True))
        book.put(grid, [[tile.mark for tile in row] for row in view.grid], height, width)
    lookups = list(islice(view.lookups, names.MAX_LOOKUPS))
    area = book.area(LOOKUPS)
    book.put(area, lookups, max(book.column(LOOKUPS), default=0) + 1 - area.top, width=2)


def paint(layout: Layout, view: View) -> str:
    """The shade of every square as one letter, row by row."""
    codes, width = shade_codes(layout), layout.grid[1]
    rows = ("".join(codes[tile.shade] for tile in row) for row in view.grid)
    return "".join(row.ljust(width, OFF_THE_BOARD) for row in rows)


def _panel(layout: Layout, seats: int, view: View) -> list[list[Value]]:
    notes = [*view.notes, *[None] * layout.note_lines][: layout.note_lines]
    scores = [view.scores.header, *view.scores.rows, *[()] * seats][: seats + 1]
    rows: list[list[Value]] = [[note] for note in notes]
    rows += [_spread(row, layout.score_columns) for row in scores]
    if layout.legend_entries:
        cells = [text for entry in view.legend for text in entry]
        rows.append(_spread(cells, (1, names.LEGEND_ENTRY_WIDTH - 1) * layout.legend_entries))
    return rows


def _spread(values: Sequence[Value], widths: Sequence[int]) -> list[Value]:
    """Each value in the first of the narrow columns that its merged cell covers."""
    placed = dict(zip(accumulate(widths, initial=0), values[: len(widths)], strict=False))
    return [placed.get(column) for column in range(names.PANEL_WIDTH)]


def refitting(book: Book, view: View) -> Fitting | None:
    """What the host must do for the sheet to show a board of this size, if anything."""
    if not view.grid:
        return None
    grid, panel = book.area(names.GRID), book.area(names.PANEL)
    board = grid._replace(height=len(view.grid), width=len(view.grid[0]))
    if book.names.get(names.BOARD) == board:
        return None
    height = max(board.height, panel.top + panel.height + 1 - grid.top)  # and the row of shades
    page = grid._replace(height=height, width=panel.left + panel.width - grid.left)
    return Fitting(names.BOARD, board, grid.width - board.width, page)


def displaced(book: Book, layout: Layout) -> str:
    """A warning for when the sheet's headings no longer name the squares."""
    if not layout.squares_have_names or book.area(names.GRID).corner == (0, 0):
        return ""
    return _(
        "The board no longer starts at A1, so the headings do not match the squares' names. "
        "Delete the rows or columns before it."
    )
