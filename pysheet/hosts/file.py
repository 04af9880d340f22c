"""A workbook file, through openpyxl."""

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
from pysheet.core.files import dated_name, write_keeping_previous, write_whole
from pysheet.core.language import _, listed
from pysheet.core.parse_text import Cell, ErrorValue, Uncalculated
from pysheet.core.squares import column_name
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
from pysheet.hosts.openpyxl_io import (
    column_formats,
    existing_cells,
    load,
    serialise,
    split_column_runs,
)
from pysheet.hosts.package import Package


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
        return Contents(
            names, {title: self._cells(self._book[title]) for title in game_sheets(names)}
        )

    def read_every_sheet(self) -> dict[str, Cells]:
        return {sheet.title: self._cells(sheet) for sheet in self._book.worksheets}

    def _cells(self, sheet: Worksheet) -> Cells:
        return {
            (row - 1, column - 1): self._value(sheet, cell)
            for (row, column), cell in existing_cells(sheet).items()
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
                    if isinstance(value, str):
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
        if not self.path.is_file() or self.path.read_bytes() != self._on_disk:
            raise TableError(
                _(
                    "{file} was changed or moved meanwhile, so nothing was saved. Try again.",
                    file=self.path.name,
                )
            )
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
        write_keeping_previous(self.path, content)
        self._on_disk = content

    def save_copy(self, path: Path) -> None:
        require_closed(self.path)
        write_whole(path, self._serialised())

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
