"""Between bytes and an openpyxl workbook, and round the places where openpyxl gets in the way."""

import warnings
from copy import copy
from io import BytesIO
from itertools import chain
from typing import Any, cast
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook
from openpyxl.cell import Cell
from openpyxl.drawing.spreadsheet_drawing import SpreadsheetDrawing
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles import Font
from openpyxl.worksheet._writer import WorksheetWriter
from openpyxl.worksheet.dimensions import ColumnDimension
from openpyxl.worksheet.worksheet import Worksheet
from openpyxl.writer.excel import ExcelWriter

from pysheet.core.squares import column_name
from pysheet.hosts.base import MAX_COLUMNS, Area, game_sheets

# openpyxl writes a font's properties in an order that Microsoft's validator rejects.
Font.__elements__ = (
    *("b", "i", "strike", "condense", "extend", "outline", "shadow", "u", "vertAlign"),
    *("sz", "color", "name", "family", "charset", "scheme"),
)


class _MacroReader(ExcelReader):
    """Like `keep_vba`, whose copy of the file is left open and can print a traceback at exit."""

    def read_workbook(self) -> None:
        super().read_workbook()
        self.wb.vba_archive = ZipFile(cast(BytesIO, self.archive.fp))
        # Calc drops this name, without which Excel runs none of the workbook's events.
        self.wb.code_name = self.wb.code_name or "ThisWorkbook"


def load(content: bytes, keep_macros: bool = False, results: bool = False) -> Workbook:
    """With `results`, a formula's cell holds its saved result."""
    reader = (_MacroReader if keep_macros else ExcelReader)(BytesIO(content), data_only=results)
    with warnings.catch_warnings(action="ignore"):  # they are for programmers
        reader.read()
    return reader.wb


def game_parts(content: bytes) -> set[str]:
    """The parts of the zip that hold the game's sheets, found without reading any sheet."""
    reader: Any = ExcelReader(BytesIO(content))
    reader.read_manifest()
    reader.read_workbook()
    defined = reader.parser.defined_names.definedName
    names = {item.name: area for item in defined if (area := Area.parse(item.attr_text))}
    ours = game_sheets(names)
    return {link.target for sheet, link in reader.parser.find_sheets() if sheet.name in ours}


class _MemoryWriter(ExcelWriter):
    """The usual writer spools sheets to temporary files, and a full disk gives tracebacks."""

    def write_worksheet(self, ws: Any) -> None:
        ws._drawing = SpreadsheetDrawing()
        ws._drawing.charts, ws._drawing.images = ws._charts, ws._images
        # A loaded rule knows its style's number. openpyxl would search all the styles for it again.
        for rule in chain.from_iterable(cells.rules for cells in ws.conditional_formatting):
            rule.dxf = None
        writer: Any = WorksheetWriter(ws, xml := BytesIO())
        writer.write()
        ws._rels = writer._rels
        self._archive.writestr(ws.path[1:], xml.getvalue())  # type: ignore[attr-defined]
        self.manifest.append(ws)


def serialise(book: Workbook) -> bytes:
    """This uses the book up: its pictures cannot be written a second time."""
    _MemoryWriter(book, ZipFile(content := BytesIO(), "w", ZIP_DEFLATED)).save()
    return content.getvalue()


def existing_cells(sheet: Worksheet) -> dict[tuple[int, int], Cell]:
    """The public ways to cells create every one up to the last that was ever formatted."""
    return sheet._cells  # type: ignore[return-value]


def column_formats(sheet: Worksheet) -> dict[int, ColumnDimension]:
    """By column number. A file holds one entry for a whole run of like columns."""
    return {
        column: run
        for run in sheet.column_dimensions.values()
        if run.min and run.max
        for column in range(run.min, min(run.max, MAX_COLUMNS) + 1)
    }


def split_column_runs(sheet: Worksheet) -> None:
    for column, run in column_formats(sheet).items():
        single = copy(run)
        single.index, single.min = column_name(column - 1), column
        single.max = column if column < MAX_COLUMNS else run.max
        sheet.column_dimensions[single.index] = single
