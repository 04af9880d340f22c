"""Between bytes and an openpyxl workbook, and round the places where openpyxl gets in the way."""

import warnings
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
from openpyxl.worksheet.worksheet import Worksheet
from openpyxl.writer.excel import ExcelWriter

# openpyxl writes a font's properties in an order that Microsoft's validator rejects.
FONT_ORDER = Font.__elements__ = (
    *("b", "i", "strike", "condense", "extend", "outline", "shadow", "u", "vertAlign"),
    *("sz", "color", "name", "family", "charset", "scheme"),
)


class _MacroReader(ExcelReader):
    """Like `keep_vba`, whose copy of the file is left open and can print a traceback at exit."""

    def read_workbook(self) -> None:
        super().read_workbook()
        self.wb.vba_archive = ZipFile(cast(BytesIO, self.archive.fp))


def load(content: bytes, keep_macros: bool = False) -> Workbook:
    reader = (_MacroReader if keep_macros else ExcelReader)(BytesIO(content))
    with warnings.catch_warnings(action="ignore"):  # they are for programmers
        reader.read()
    return reader.wb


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
