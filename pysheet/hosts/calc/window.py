"""The game's window in Calc: hearing its buttons, and keeping them in sight. For the relay only."""

from __future__ import annotations

import queue
import threading
import time
from typing import Any

import uno
import unohelper
from com.sun.star.script import XScriptListener
from com.sun.star.task import XInteractionHandler
from com.sun.star.util import XCloseListener, XModifyListener
from com.sun.star.util.MeasureUnit import MM_100TH

HEADING_PIXELS = 45


class Listener(unohelper.Base, XScriptListener, XCloseListener, XModifyListener):  # type: ignore[misc]
    """Calc waits while it calls these methods, so they only take note."""

    def __init__(self) -> None:
        self.clicks: queue.Queue[tuple[str, float] | None] = queue.Queue()
        self.closed = threading.Event()
        self.edits = 0

    def modified(self, event: Any) -> None:
        self.edits += 1

    def firing(self, event: Any) -> None:
        # Each click also fires a "VBAInterop" script, in case the sheet has a handler for it.
        if event.MethodName == "actionPerformed" and event.ScriptType == "Script":
            self.clicks.put((event.ScriptCode, time.time()))

    def approveFiring(self, event: Any) -> bool:  # noqa: N802
        return True

    def queryClosing(self, event: Any, ownership: bool) -> None:  # noqa: N802
        pass

    def notifyClosing(self, event: Any) -> None:  # noqa: N802
        self.closed.set()
        self.clicks.put(None)

    def disposing(self, event: Any) -> None:
        pass


class NoQuestions(unohelper.Base, XInteractionHandler):  # type: ignore[misc]
    """Cancels whatever Calc would ask, so that the request fails and pysheet can explain."""

    def handle(self, request: Any) -> None:
        for answer in request.getContinuations():
            if answer.queryInterface(uno.getTypeByName("com.sun.star.task.XInteractionAbort")):
                answer.select()


def adopt_buttons(sheet: Any, listener: Listener) -> None:
    # A listener on a button itself would be forgotten when another sheet is shown.
    for form in sheet.DrawPage.Forms:
        form.addScriptListener(listener)
    for shape in sheet.DrawPage:
        if hasattr(getattr(shape, "Control", None), "FocusOnClick"):
            shape.Control.FocusOnClick = False  # Or Enter would click it again.
            # Move with the cells, as in Excel, when the board changes size. Once a shape is
            # anchored to any cell, placing it anchors it to the one beneath.
            position = shape.Position
            shape.Anchor = sheet.getCellByPosition(0, 0)
            shape.Position = position


def zoom_to_fit(book: Any) -> None:
    """Keep the buttons on the screen. In Calc, widths depend on the fonts at hand."""
    view = book.CurrentController
    sheet, window = book.Sheets[0], view.Frame.ContainerWindow
    for page in sheet.getPrintAreas():
        size = sheet.getCellRangeByPosition(0, 0, page.EndColumn, 0).Size
        room = window.Toolkit.getWorkArea().Width - HEADING_PIXELS
        fitting = 100 * room // window.convertSizeToPixel(size, MM_100TH).Width
        if not 100 <= view.ZoomValue <= fitting:
            view.ZoomValue = min(fitting, 100)
