"""A workbook file, through openpyxl."""

import warnings
from collections.abc import Sequence
from copy import copy
from functools import cached_property
from io import BytesIO
from pathlib import Path
from typing import Self

import openpyxl
from openpyxl.cell import Cell as SheetCell
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.dimensions import ColumnDimension
from openpyxl.worksheet.worksheet import Worksheet

from pysheet.core.errors import TableError, TableWarning
from pysheet.core.files import cannot_write, dated_name, write_whole
from pysheet.core.language import _, listed
from pysheet.core.squares import column_name
from pysheet.core.typed import Cell, ErrorValue, Uncalculated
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
from pysheet.hosts.locks import require_closed, take_turn
from pysheet.hosts.package import Package


class FileHost:
    """Changes stay in memory until `save`. With `lock`, other pysheets wait until `close`."""

    def __init__(self, path: Path, lock: bool = True) -> None:
        self.path = path
        self._lock = take_turn(path) if lock else None
        self._changed = False
        try:
            self._package = Package(path)
            self._on_disk = self._package.content
            self._book = self._load(keep_vba=self._package.has_macros)
        except TableError:
            self.close()
            raise

    def _load(self, keep_vba: bool = False, data_only: bool = False) -> openpyxl.Workbook:
        try:
            # openpyxl's warnings are for programmers; `save` gives ours.
            with warnings.catch_warnings(action="ignore"):
                content = BytesIO(self._package.content)
                return openpyxl.load_workbook(content, keep_vba=keep_vba, data_only=data_only)
        except Exception:  # a damaged part can raise almost anything
            raise self._package.unreadable() from None

    @cached_property
    def _results(self) -> openpyxl.Workbook:
        """The results of formulas, which take a second load."""
        return self._load(data_only=True)

    def read(self) -> Contents:
        areas = {
            name.lower(): Area.parse(item.attr_text or "")
            for name, item in self._book.defined_names.items()
        }
        names = {name: area for name, area in areas.items() if area and area.sheet in self._book}
        return Contents(
            names, {title: self._cells(self._book[title]) for title in game_sheets(names)}
        )

    def read_every_sheet(self) -> dict[str, Cells]:
        return {sheet.title: self._cells(sheet) for sheet in self._book.worksheets}

    def _cells(self, sheet: Worksheet) -> Cells:
        return {
            (row - 1, column - 1): self._value(sheet, cell)
            for (row, column), cell in _existing(sheet).items()
            if cell.value is not None and row <= MAX_ROWS and column <= MAX_COLUMNS
        }

    def _value(self, sheet: Worksheet, cell: SheetCell) -> Cell:
        if cell.data_type == "f":
            if cell.value in ("=TRUE()", "=FALSE()"):  # how Calc stores a typed TRUE or FALSE
                return cell.value == "=TRUE()"
            if sheet.sheet_state != "visible":  # our own formulas, which only the sheet needs
                return Uncalculated()
            cell = self._results[sheet.title].cell(cell.row, cell.column)  # type: ignore[assignment]
            if cell.value is None:
                return Uncalculated()
        return ErrorValue() if cell.data_type == "e" else cell.value  # type: ignore[return-value]

    def selection(self) -> None:
        """Nobody is pointing: a selection that was saved in the file is no one's choice."""

    def write(self, blocks: Sequence[Block]) -> None:
        require_closed(self.path)
        self._changed = True
        for at, rows in blocks:
            sheet = self._book[at.sheet]
            existing, columns = _existing(sheet), _columns(sheet)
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
                    if isinstance(value, str):
                        cell.data_type = "s"  # or "=^_^=" would be a formula, and "#N/A" an error

    def fit(self, fitting: Fitting) -> None:
        board, sheet = fitting.board, self._book[fitting.board.sheet]
        self._book.defined_names[fitting.name] = DefinedName(
            fitting.name, attr_text=board.reference
        )
        sheet.print_area = fitting.page.address
        _ungroup_columns(sheet)
        width = sheet.column_dimensions[column_name(board.left)].width
        for offset in range(board.width + fitting.spare):
            column = sheet.column_dimensions[column_name(board.left + offset)]
            column.width, column.hidden = width, offset >= board.width
        self._changed = True

    def save(self) -> None:
        """Keeps the previous version as BOOK.bak."""
        if not self._changed:
            return
        require_closed(self.path)
        if not self.path.is_file() or self.path.read_bytes() != self._on_disk:
            raise TableError(
                _(
                    "{file} was changed or moved meanwhile, so nothing was saved. Try again.",
                    file=self.path.name,
                )
            )
        content = self._serialised()
        if self._on_disk is self._package.content and (fragile := self._package.fragile()):
            original = dated_name(self.path)
            write_whole(original, self._on_disk)
            message = _(
                "Without a spreadsheet program, these may be lost or restyled: {things}. "
                "The workbook as it was is kept as {file}.",
                things=listed(fragile),
                file=original.name,
            )
            warnings.warn(message, TableWarning, stacklevel=2)
        write_whole(self.path.with_name(f"{self.path.name}.bak"), self._on_disk)
        write_whole(self.path, content)
        self._on_disk, self._changed = content, False

    def save_copy(self, path: Path) -> None:
        require_closed(self.path)
        write_whole(path, self._serialised() if self._changed else self._on_disk)

    def _serialised(self) -> bytes:
        content = BytesIO()
        try:
            self._book.save(content)
        except OSError as error:  # openpyxl goes through temporary files
            raise cannot_write(self.path, error) from None
        return content.getvalue()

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


def _existing(sheet: Worksheet) -> dict[tuple[int, int], SheetCell]:
    """openpyxl's public ways to cells create every one up to the last that was ever formatted."""
    return sheet._cells  # type: ignore[return-value]


def _columns(sheet: Worksheet) -> dict[int, ColumnDimension]:
    """Each column's format. A file holds one entry for a whole run of like columns."""
    return {
        column: run
        for run in sheet.column_dimensions.values()
        if run.min and run.max
        for column in range(run.min, min(run.max, MAX_COLUMNS) + 1)
    }


def _ungroup_columns(sheet: Worksheet) -> None:
    columns = _columns(sheet)
    for column, run in columns.items():
        single = copy(run)
        single.index, single.min = column_name(column - 1), column
        single.max = column if column < MAX_COLUMNS else run.max
        sheet.column_dimensions[single.index] = single
