"""Carries out requests on one Calc document: a line of JSON in, a line of JSON out.

LibreOffice's own Python runs this file. That may be as old as 3.8, and has none of our packages:
it sees only the files beside this one.
"""

from __future__ import annotations

import json
import queue
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import drop_downs  # type: ignore[import-not-found]
import fix_saved_file  # type: ignore[import-not-found]
import uno
import window  # type: ignore[import-not-found]
from com.sun.star.awt.MessageBoxButtons import BUTTONS_OK, BUTTONS_YES_NO, DEFAULT_BUTTON_NO
from com.sun.star.awt.MessageBoxResults import YES
from com.sun.star.beans import PropertyValue
from com.sun.star.connection import NoConnectException
from com.sun.star.container import NoSuchElementException
from com.sun.star.document.MacroExecMode import NEVER_EXECUTE
from com.sun.star.sheet.AddressConvention import XL_OOX
from com.sun.star.sheet.CellFlags import DATETIME, FORMULA
from com.sun.star.sheet.FormulaLanguage import OOXML
from com.sun.star.sheet.FormulaMapGroup import ALL_EXCEPT_SPECIAL
from com.sun.star.table import CellAddress

CLOSING_SECONDS = 20


def properties(**values: object) -> tuple[Any, ...]:
    return tuple(PropertyValue(Name=name, Value=value) for name, value in values.items())


def path_of(url: str) -> Path:
    return Path(uno.fileUrlToSystemPath(url))


class Document:
    """Each public method is a request. An area is a sheet, top, left, height and width."""

    def __init__(self) -> None:
        self.listener = window.Listener()
        self.book: Any = None
        self.code_names: list[str] = []
        self.damaged = False
        # Finding an object costs several times as much as calling it.
        self.sheets: dict[str, tuple[Any, Any]] = {}
        self.named: dict[str, Any] = {}

    def connect(self, pipe: str) -> bool:
        """Whether Calc is listening yet."""
        services = uno.getComponentContext().ServiceManager
        resolver = services.createInstance("com.sun.star.bridge.UnoUrlResolver")
        try:
            context = resolver.resolve(f"uno:pipe,name={pipe};urp;StarOffice.ComponentContext")
        except NoConnectException:
            return False
        self.desktop = context.getValueByName("/singletons/com.sun.star.frame.theDesktop")
        self.dispatcher = context.ServiceManager.createInstance("com.sun.star.frame.DispatchHelper")
        return True

    def open(self, url: str) -> bool:
        """Whether the document can be changed."""
        self.url, self.original = url, fix_saved_file.Original(path_of(url))
        self._fix(url)  # Someone may have saved it in a Calc of their own.
        # Off the main thread, loading into a visible window often hangs.
        options = properties(MacroExecutionMode=NEVER_EXECUTE, OnMainThread=True)
        self.book = self.desktop.loadComponentFromURL(url, "_blank", 0, options)
        if not (self.book and self.book.hasLocation()):  # Calc asked, and got Cancel or Open Copy.
            return False
        self.book.addCloseListener(self.listener)
        self.book.addModifyListener(self.listener)
        self.view = self.book.CurrentController
        self.frame = self.view.Frame
        for sheet in self.book.Sheets:
            window.adopt_buttons(sheet, self.listener)
            drop_downs.accept_typing(sheet)
        window.square_up(self.book)
        with suppress(NoSuchElementException):  # the buttons work, whatever this bar says
            self.view.removeInfobar("macro")
        self.frame.ContainerWindow.IsMaximized = True
        window.clear_away_tools(self.view)
        window.zoom_to_fit(self.book)
        self.frame.ComponentWindow.addWindowListener(self.listener)
        self.selected, self.sheet_shown = self.selection(), self.view.ActiveSheet.Name
        self.view.addSelectionChangeListener(self.listener)
        self.view.addEnhancedMouseClickHandler(self.listener)
        self._note_code_names()
        self.book.setModified(False)
        return not self.book.isReadonly()

    def location(self) -> str:
        self.url = self.book.getLocation()  # It changes with File > Save As.
        return str(path_of(self.url))

    def next_event(self, seconds: float) -> tuple[Any, float] | None:
        """The script of the next button to be clicked, or the area to be selected; and when."""
        deadline = time.monotonic() + seconds
        with suppress(queue.Empty):
            while event := self.listener.events.get(timeout=max(deadline - time.monotonic(), 0)):
                kind, detail, at = event
                if kind == window.BUTTON:
                    return detail, at
                if kind == window.RESIZED:
                    window.zoom_to_fit(self.book)
                elif area := self._newly_selected(kind, detail):
                    return area, at
        if self.state() != "open":
            raise EOFError
        return None

    def _newly_selected(self, kind: str, click: Any) -> Any:
        """Every click counts, even on the selected cell. Calc tells of a selection many times."""
        if kind == window.CLICK:
            area = window.area_of(click.Target)
        elif not self.listener.events.empty() or (area := self.selection()) == self.selected:
            return None
        self.selected, sheet = area, self.sheet_shown
        self.sheet_shown = area[0] if area else sheet
        if self.sheet_shown == sheet:
            return area
        window.zoom_to_fit(self.book)
        return area if kind == window.CLICK else None  # to come back to a sheet picks nothing

    def finish_typing(self) -> tuple[int, int]:
        """Gives the count of edits before and after."""
        before = self.edits()
        self._dispatch("AcceptFormula")
        return before, self.edits()

    def edits(self) -> int:
        """A count that goes up with anything that Calc would offer to save."""
        return int(self.listener.edits)

    def names(self) -> dict[str, str]:
        names = self.book.NamedRanges
        self.named = {
            name: self.named.get(name) or names.getByName(name) for name in names.getElementNames()
        }
        return {name: named.getContent() for name, named in self.named.items()}

    def cells(self, name: str, most_rows: int, most_columns: int) -> tuple[Any, Any]:
        """A sheet's rows, with None for an error, and the cells whose numbers are dates."""
        _sheet, cursor = self._sheet_and_cursor(name)
        cursor.gotoEndOfUsedArea(False)
        end = cursor.getRangeAddress()
        height, width = min(end.EndRow + 1, most_rows), min(end.EndColumn + 1, most_columns)
        used = self._cursor_over(name, 0, 0, height, width)
        dates = [
            (row, column)
            for run in used.queryContentCells(DATETIME).getRangeAddresses()
            for row in range(run.StartRow, run.EndRow + 1)
            for column in range(run.StartColumn, run.EndColumn + 1)
        ]
        return used.getDataArray(), dates

    def selection(self) -> tuple[str, int, int, int, int] | None:
        area: tuple[str, int, int, int, int] | None = window.area_of(self.view.getSelection())
        return area

    def formulas(self, *area: Any) -> list[tuple[int, int, str]]:
        """The row, column and text of each formula in an area."""
        found = []
        for cell in self._range(*area).queryContentCells(FORMULA).getCells():
            at = cell.getCellAddress()
            found.append((at.Row, at.Column, self.parser.printFormula(cell.getTokens(), at)))
        return found

    def write(self, blocks: list[Any], formulas: list[Any]) -> str | None:
        """A block is an area and its rows. If a sheet is protected, gives its name instead."""
        for sheet in dict.fromkeys(area[0] for area, _rows in blocks):
            if self._sheet_and_cursor(sheet)[0].isProtected():
                return str(sheet)
        with self._changing():
            for area, rows in blocks:
                self._cursor_over(*area).setDataArray(rows)
            for area, text in formulas:
                cell = self._range(*area).getCellByPosition(0, 0)
                cell.setTokens(self.parser.parseFormula(text, cell.getCellAddress()))
        return None

    def fill(self, cells: list[Any]) -> tuple[int, int]:
        """Put text in cells for a selection, which is not worth an undo step or a save.

        Gives the count of edits before and after.
        """
        before, was_modified = self.edits(), self.book.isModified()
        undo = self.book.getUndoManager()
        undo.lock()
        self.book.lockControllers()
        try:
            for area, text in cells:
                self._cursor_over(*area).setDataArray([[text]])
        finally:
            self.book.unlockControllers()
            undo.unlock()
        self.book.setModified(was_modified)
        return before, self.edits()

    @cached_property
    def parser(self) -> Any:
        """Reads and writes formulas as an .xlsx file holds them, whatever Calc's language."""
        parser = self.book.createInstance("com.sun.star.sheet.FormulaParser")
        mapper = self.book.createInstance("com.sun.star.sheet.FormulaOpCodeMapper")
        parser.CompileEnglish, parser.FormulaConvention = True, XL_OOX
        parser.OpCodeMap = mapper.getAvailableMappings(OOXML, ALL_EXCEPT_SPECIAL)
        return parser

    def fit(self, name: str, board: list[Any], spare: list[Any], page: list[Any]) -> None:
        with self._changing():
            cells = self._range(*board)
            names = self.book.NamedRanges
            if names.hasByName(name):
                names.getByName(name).setContent(cells.AbsoluteName)
            else:
                names.addNewByName(name, cells.AbsoluteName, CellAddress(), 0)
            cells.Spreadsheet.setPrintAreas((self._range(*page).RangeAddress,))
            cells.Columns.IsVisible = True
            cells.Columns.Width = cells.Columns.getByIndex(0).Width
            if spare[-1]:
                self._range(*spare).Columns.IsVisible = False
        window.zoom_to_fit(self.book)

    def save(self) -> None:
        self.damaged = False
        # Left to itself, Calc would ask the players whether someone else has changed the file.
        self.book.storeSelf(properties(InteractionHandler=window.NoQuestions()))
        self._note_code_names()
        self.url = self.book.getLocation()
        self._fix(self.url)

    def save_copy(self, url: str) -> None:
        kind = next(item.Value for item in self.book.getArgs() if item.Name == "FilterName")
        self.book.storeToURL(url, properties(FilterName=kind))
        self._note_code_names()
        self._fix(url)

    def leave_unsaved(self) -> None:
        self.damaged = True

    def alert(self, message: str) -> None:
        self._message_box("WARNINGBOX", BUTTONS_OK, message)

    def ask(self, question: str) -> bool:
        return bool(
            self._message_box("QUERYBOX", BUTTONS_YES_NO | DEFAULT_BUTTON_NO, question) == YES
        )

    def _message_box(self, kind: str, buttons: int, message: str) -> Any:
        parent = self.frame.ContainerWindow
        return parent.Toolkit.createMessageBox(parent, kind, buttons, "pysheet", message).execute()

    def state(self) -> str:
        if self.listener.closed.is_set():
            return "closed"
        try:
            self.desktop.getComponents()
        except Exception:
            return "lost"
        return "open"

    def leave(self) -> None:
        """Save and close the game. Calc stays if that cannot be saved, or if it shows others."""
        if self.book is not None and self.state() == "open":
            if self.book.isModified() and not self.book.isReadonly():
                if self.damaged:
                    return
                # No click has checked the edits, so the last good file is kept.
                path = path_of(self.book.getLocation())
                self.original.restore(Path(shutil.copy(path, f"{path}.bak")), [])
                self.save()
            self._dispatch("CloseDoc")  # `close`, off the main thread, can deadlock.
            self.listener.closed.wait(CLOSING_SECONDS)
        if self.book is not None:
            self._fix(self.url)  # The last save may have been the players' own.
        if not any(hasattr(shown, "getLocation") for shown in self.desktop.Components):
            self.desktop.terminate()

    def _note_code_names(self) -> None:
        self.code_names = [sheet.getPropertyValue("CodeName") for sheet in self.book.Sheets]

    def _fix(self, url: str) -> None:
        # Windows may not let go of the file until Calc has closed it, and `leave` tries again then.
        with suppress(OSError, KeyError, BadZipFile):
            self.original.restore(path_of(url), self.code_names)

    def _dispatch(self, command: str) -> None:
        self.dispatcher.executeDispatch(self.frame, f".uno:{command}", "", 0, ())

    def _sheet_and_cursor(self, name: str) -> tuple[Any, Any]:
        if name not in self.sheets or self.sheets[name][0].getName() != name:
            sheet = self.book.Sheets.getByName(name)
            self.sheets[name] = sheet, sheet.createCursor()
        return self.sheets[name]

    def _cursor_over(self, sheet: str, top: int, left: int, height: int, width: int) -> Any:
        """Quicker than `_range`, but good only until the next call for this sheet."""
        _sheet, cursor = self._sheet_and_cursor(sheet)
        cursor.collapseToSize(1, 1)
        at = cursor.getRangeAddress()
        cursor.gotoOffset(left - at.StartColumn, top - at.StartRow)
        cursor.collapseToSize(width, height)
        return cursor

    def _range(self, sheet: str, top: int, left: int, height: int, width: int) -> Any:
        right, bottom = left + width - 1, top + height - 1
        return self._sheet_and_cursor(sheet)[0].getCellRangeByPosition(left, top, right, bottom)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Paint once, at the end, and leave Ctrl+Z no way to take back half of a press."""
        self.book.lockControllers()
        self.book.addActionLock()
        try:
            yield
        finally:
            self.book.removeActionLock()
            self.book.unlockControllers()
            self.book.getUndoManager().reset()


def main() -> None:
    document = Document()
    try:
        for line in sys.stdin:
            request, *arguments = json.loads(line)
            try:
                reply = {"result": getattr(document, request)(*arguments)}
            except Exception as error:
                reply = {"state": document.state(), "reason": str(error) or type(error).__name__}
            print(json.dumps(reply), flush=True)
    finally:
        # The requests also end when pysheet is killed, and buttons that do nothing would mislead.
        document.leave()


if __name__ == "__main__":
    main()
