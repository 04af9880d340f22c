"""A workbook that is open in Excel, through xlwings.

Cells travel as `raw_value`. xlwings' converters would cost several more calls for each block, and
they cannot tell an error from a blank, or from the text "#N/A".
"""

import datetime as dt
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING

from pysheet.core.errors import TableError
from pysheet.core.language import _
from pysheet.core.parse_text import Cell, ErrorValue
from pysheet.core.view import Value
from pysheet.hosts.base import (
    MAX_COLUMNS,
    MAX_ROWS,
    Area,
    Block,
    Cells,
    Contents,
    Fitting,
    game_sheets,
)

if TYPE_CHECKING:
    import xlwings

# What xlwings does not wrap has one name in AppleScript and another in COM.
MAC = sys.platform == "darwin"

# COM gives an error cell as this status code plus Excel's number for the error.
COM_ERRORS = range(-2_146_828_288, -2_146_828_288 + 0x10000)


class ExcelHost:
    def __init__(self, book: "xlwings.Book") -> None:
        self.book = book

    @property
    def path(self) -> Path:
        with _asking_excel():
            with suppress(Exception):
                return Path(self.book.fullname)
            # A book in OneDrive has a URL, for which xlwings cannot always find the folder.
            return Path.home() / self.book.name

    def read(self) -> Contents:
        with _asking_excel():
            references = {name.name.lower(): name.refers_to or "" for name in self.book.names}
            names = {
                name: area
                for name, reference in references.items()
                if "!" not in name and (area := Area.parse(reference))
            }
            return Contents(names, {sheet: self._cells(sheet) for sheet in game_sheets(names)})

    def selection(self) -> Area | None:
        with _asking_excel():
            # This is the application's selection, whichever book it is in.
            cells = self.book.app.selection
            if cells is None or cells.sheet.book.name != self.book.name:
                return None
            return _area(cells.sheet.name, cells.address)

    def write(self, blocks: Sequence[Block]) -> None:
        with _asking_excel(), self.book.app.properties(screen_updating=False):
            sheets = {name: self.book.sheets[name] for name in {b.at.sheet for b in blocks}}
            for sheet in sheets.values():
                _show_filtered_rows(sheet)
            for block in blocks:
                rows = [[_entry(value) for value in row] for row in block.rows]
                sheets[block.at.sheet].range(block.area.address).raw_value = rows

    def fit(self, fitting: Fitting) -> None:
        board = fitting.board
        with _asking_excel(), self.book.app.properties(screen_updating=False):
            sheet = self.book.sheets[board.sheet]
            self.book.names[fitting.name].refers_to = f"={board.reference}"
            sheet.page_setup.print_area = fitting.page.address
            # To Excel, a hidden column is one of no width.
            width = sheet.range(board.cell().address).column_width
            if width:
                sheet.range(board.address).column_width = width
            if fitting.spare:
                spare = board.cell(right=board.width)._replace(width=fitting.spare)
                sheet.range(spare.address).column_width = 0

    def save(self) -> None:
        with _asking_excel():
            self.book.save()

    def save_copy(self, path: Path) -> None:
        # `book.save(path)` is Save As, after which the players would be playing in the copy.
        with _asking_excel():
            if MAC:
                self.book.save()
                shutil.copyfile(self.book.fullname, path)
            else:
                self.book.api.SaveCopyAs(str(path.resolve()))

    def open_beside(self, path: Path) -> None:
        """Open another workbook in the same Excel."""
        with _asking_excel():
            self.book.app.books.open(path)

    def _cells(self, name: str) -> Cells:
        sheet = self.book.sheets[name]
        used = sheet.used_range
        height, width = used.shape
        # Never a single row or column, which would not come back as a list of rows.
        height = min(max(used.row + height - 1, 2), MAX_ROWS)
        width = min(max(used.column + width - 1, 2), MAX_COLUMNS)
        rows = sheet.range(Area(name, 0, 0, height, width).address).raw_value
        return {
            (row, column): _cell(raw)
            for row, values in enumerate(rows)
            for column, raw in enumerate(values)
            if raw not in (None, "")
        }


@contextmanager
def _asking_excel() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # COM's and AppleScript's errors share no narrower class.
        raise TableError(
            _(
                "Excel refused: {reason}. Finish typing, close any dialog, check that the "
                "workbook is not protected or read-only, and try again.",
                reason=error,
            )
        ) from error


def _area(sheet: str, address: str) -> Area | None:
    """None for whole rows or columns, and for several ranges at once."""
    area = Area.parse(f"sheet!{address}")
    return area._replace(sheet=sheet) if area else None


def _cell(raw: object) -> Cell:
    match raw:
        case str() | bool() | float() | dt.datetime():
            return raw
        case int() | Decimal() if int(raw) not in COM_ERRORS:  # Currency comes as a Decimal.
            return float(raw)
    return ErrorValue()  # AppleScript's `missing value`, or COM's status code.


def _entry(value: Value) -> str | float:
    """Excel reads a string as if it were typed, so `007` and `=1+1` need the apostrophe."""
    if isinstance(value, int):
        return float(value)
    return f"'{value}" if value else ""


def _show_filtered_rows(sheet: "xlwings.Sheet") -> None:
    """A block written across rows that a filter hides would land in the wrong cells."""
    if MAC:
        if sheet.api.filter_mode.get():
            sheet.api.show_all_data()
    elif sheet.api.FilterMode:
        sheet.api.ShowAllData()
