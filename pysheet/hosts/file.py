"""A workbook file, through openpyxl."""

import re
import warnings
from collections.abc import Sequence
from copy import copy
from functools import cached_property
from pathlib import Path
from typing import Self

from openpyxl import Workbook
from openpyxl.cell import Cell as SheetCell
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.worksheet import Worksheet

from pysheet.core.errors import TableError, TableWarning
from pysheet.core.files import dated_name, patiently, write_keeping_previous, write_whole
from pysheet.core.language import _, listed
from pysheet.core.parse_text import Cell, ErrorValue, Uncalculated
from pysheet.core.squares import column_name
from pysheet.hosts.base import (
    FORMULAS,
    MAX_COLUMNS,
    MAX_ROWS,
    OURS,
    Area,
    Block,
    Cells,
    Contents,
    Fitting,
    Formula,
    game_sheets,
)
from pysheet.hosts.locks import require_closed, take_turn
from pysheet.hosts.openpyxl_io import (
    column_formats,
    existing_cells,
    load,
    serialise,
    split_column_runs,
)
from pysheet.hosts.package import Package

# Excel writes a carriage return as _x000D_, and openpyxl leaves it so.
_ESCAPED_CONTROL = re.compile("_x(00[01][0-9A-F])_")


class FileHost:
    """Changes stay in memory until `save`. With `lock`, other pysheets wait until `close`."""

    def __init__(self, path: Path, lock: bool = True) -> None:
        self.path = path
        self._lock = take_turn(path) if lock else None
        try:
            self._package = Package(path)
        except TableError:
            self.close()
            raise
        self._on_disk = self._latest = self._package.content
        self._changed = False

    @cached_property
    def _book(self) -> Workbook:
        try:
            return load(self._latest, keep_macros=self._package.has_macros)
        except Exception:  # a damaged part can raise almost anything
            raise self._package.unreadable() from None

    @cached_property
    def _results(self) -> Workbook:
        return load(self._package.content, results=True)

    def read(self) -> Contents:
        areas = {
            name.lower(): Area.parse(item.attr_text or "")
            for name, item in self._book.defined_names.items()
        }
        names = {name: area for name, area in areas.items() if area and area.sheet in self._book}
        sheets = {title: self._cells(self._book[title]) for title in game_sheets(names)}
        return Contents(names, sheets, self._formulas(names.get(FORMULAS)))

    def read_every_sheet(self) -> dict[str, Cells]:
        return {sheet.title: self._cells(sheet) for sheet in self._book.worksheets}

    def _formulas(self, area: Area | None) -> dict[tuple[str, int, int], str]:
        if area is None:
            return {}
        return {
            # An array formula is an object, with its text.
            (area.sheet, row - 1, column - 1): str(getattr(cell.value, "text", cell.value))
            for (row, column), cell in existing_cells(self._book[area.sheet]).items()
            if cell.data_type == "f" and area.holds(area.sheet, row - 1, column - 1)
        }

    def _cells(self, sheet: Worksheet) -> Cells:
        return {
            (row - 1, column - 1): self._value(sheet, cell)
            for (row, column), cell in existing_cells(sheet).items()
            # Excel keeps a cleared cell that is formatted as text as empty text.
            if cell.value not in (None, "") and row <= MAX_ROWS and column <= MAX_COLUMNS
        }

    def _value(self, sheet: Worksheet, cell: SheetCell) -> Cell:
        if cell.data_type == "f":
            if cell.value in ("=TRUE()", "=FALSE()"):  # how Calc stores a typed TRUE or FALSE
                return cell.value == "=TRUE()"
            if not self._result_matters(sheet, cell):
                return Uncalculated()
            cell = self._results[sheet.title].cell(cell.row, cell.column)  # type: ignore[assignment]
            if cell.value is None:
                return Uncalculated()
        if cell.data_type == "e":
            return ErrorValue()
        if isinstance(cell.value, str):
            return _ESCAPED_CONTROL.sub(lambda code: chr(int(code[1], 16)), cell.value)
        return cell.value  # type: ignore[return-value]

    def _result_matters(self, sheet: Worksheet, cell: SheetCell) -> bool:
        """Results take a second load. Only the sheet needs those of our formulas and of rules."""
        if sheet.sheet_state != "visible" or OURS in str(cell.value):
            return False
        name = self._book.defined_names.get(FORMULAS)
        rules = name and Area.parse(name.attr_text or "")
        return not (rules and rules.holds(sheet.title, cell.row - 1, cell.column - 1))

    def selection(self) -> None:
        """Nobody is pointing: a selection that was saved in the file is no one's choice."""

    def write(self, blocks: Sequence[Block]) -> None:
        require_closed(self.path)
        self._changed = True
        for at, rows in blocks:
            sheet = self._book[at.sheet]
            existing, columns = existing_cells(sheet), column_formats(sheet)
            for row, values in enumerate(rows, start=at.top + 1):
                for column, value in enumerate(values, start=at.left + 1):
                    is_new = (row, column) not in existing
                    if is_new and value is None:
                        continue
                    cell = sheet.cell(row, column)
                    if not isinstance(cell, SheetCell):  # covered by a merged cell
                        continue
                    if is_new and column in columns:  # as a spreadsheet would format it
                        cell._style = copy(columns[column]._style)  # type: ignore[attr-defined]
                    cell.value = value
                    if isinstance(value, str) and not isinstance(value, Formula):
                        cell.data_type = "s"  # or "=^_^=" would be a formula, and "#N/A" an error

    def fit(self, fitting: Fitting) -> None:
        board, sheet = fitting.board, self._book[fitting.board.sheet]
        self._book.defined_names[fitting.name] = DefinedName(
            fitting.name, attr_text=board.reference
        )
        sheet.print_area = fitting.page.address
        split_column_runs(sheet)
        width = sheet.column_dimensions[column_name(board.left)].width
        for offset in range(board.width + fitting.spare):
            column = sheet.column_dimensions[column_name(board.left + offset)]
            column.width, column.hidden = width, offset >= board.width
        self._changed = True

    def save(self) -> None:
        content = self._serialised()
        if content is self._on_disk:
            return
        require_closed(self.path)
        if not self.path.is_file() or patiently(self.path.read_bytes) != self._on_disk:
            raise TableError(
                _(
                    "{file} was changed or moved meanwhile, so nothing was saved. Try again.",
                    file=self.path.name,
                )
            )
        if self._on_disk is self._package.content and (fragile := self._package.fragile()):
            original = dated_name(self.path)
            write_whole(original, self._on_disk, like=self.path)
            message = _(
                "Without a spreadsheet program, these may be lost or restyled: {things}. "
                "The workbook as it was is kept as {file}.",
                things=listed(fragile),
                file=original.name,
            )
            warnings.warn(message, TableWarning, stacklevel=2)
        write_keeping_previous(self.path, content)
        self._on_disk = content

    def save_copy(self, path: Path) -> None:
        require_closed(self.path)
        write_whole(path, self._serialised(), like=self.path)

    def _serialised(self) -> bytes:
        if self._changed:
            self._latest, self._changed = serialise(self._book), False
            del self._book
        return self._latest

    def close(self) -> None:
        if self._lock:
            self._lock.release()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_details: object) -> None:
        """Save, unless the block failed."""
        try:
            if kind is None:
                self.save()
        finally:
            self.close()
