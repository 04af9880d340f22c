"""Answering clicks in a spreadsheet that is open: Excel's one at a time, and Calc's in a loop."""

import hashlib
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock, Timeout

from pysheet.core.errors import TableError
from pysheet.core.language import locale_language, use_language
from pysheet.hosts.calc.host import CalcHost, Click
from pysheet.hosts.calc.office import ClosedError, LostError
from pysheet.hosts.excel import ExcelHost
from pysheet.table.buttons import answer
from pysheet.workbook.macros import MACRO_PREFIX

if TYPE_CHECKING:
    import xlwings

# For this long after a click is answered, the same button again is the rest of a double click.
DOUBLE_CLICK_SECONDS = 0.5
READ_AHEAD_SECONDS = 0.25


def click(button: str) -> None:
    """Answer a click in Excel. Each button's macro starts a Python that calls this."""
    book = _calling_book()
    # On a Mac the macro does not wait for Python, so clicks overlap. One on a button that is
    # still being answered is dropped, and one on another button waits its turn.
    with suppress(Timeout), _lock(book.name, button, timeout=0), _lock(book.name):
        try:
            with use_language(locale_language()):
                _answer_in_excel(book, button)
        except TableError as error:
            book.app.alert(str(error), title="pysheet", mode="critical")


def _answer_in_excel(book: "xlwings.Book", button: str) -> None:
    host = ExcelHost(book)
    made = answer(host, button).file
    host.save()
    if made and made.suffix == ".xlsx":
        # The system would hand it to Excel, which takes no files while its macro waits for us.
        host.open_beside(made)
    elif made:
        _show(made)


def _calling_book() -> "xlwings.Book":
    import xlwings

    name = next((word.removeprefix("--wb=") for word in sys.argv if word.startswith("--wb=")), "")
    if "=" in name:  # `Book.caller` would cut the name short there.
        return next(book for app in xlwings.apps for book in app.books if book.name == name)
    return xlwings.Book.caller()


def _lock(*subject: str, timeout: float = -1) -> FileLock:
    name = hashlib.sha256(repr(subject).encode()).hexdigest()[:16]
    return FileLock(Path(tempfile.gettempdir(), f"pysheet-{name}.lock"), timeout=timeout)


def serve(host: CalcHost) -> None:
    """Answer clicks in Calc until its window is closed."""
    with suppress(ClosedError):
        while True:
            host.read_ahead()
            if first := host.next_click(READ_AHEAD_SECONDS):
                _answer_until_quiet(host, first)
                # Calc stands still while it saves, so the save waits for a pause in the clicking.
                with _alerting(host):
                    host.save()


def _answer_until_quiet(host: CalcHost, first: Click) -> None:
    clicked: Click | None = first
    last_macro, quiet_at = "", 0.0
    while clicked:
        if clicked.macro != last_macro or clicked.at > quiet_at:
            with _alerting(host):
                _answer_in_calc(host, clicked.macro)
            last_macro, quiet_at = clicked.macro, time.time() + DOUBLE_CLICK_SECONDS
        clicked = host.next_click(max(0, quiet_at - time.time()))


def _answer_in_calc(host: CalcHost, macro: str) -> None:
    if not macro.startswith(MACRO_PREFIX):  # A button that the user has added.
        return
    if made := answer(host, macro.removeprefix(MACRO_PREFIX)).file:
        _show(made)


@contextmanager
def _alerting(host: CalcHost) -> Iterator[None]:
    """Put in a message box what could not be put in the status cell."""
    try:
        yield
    except LostError:
        raise
    except TableError as error:
        host.alert(str(error))


def _show(file: Path) -> None:
    """With no viewer nothing happens, and the status cell still says where the file is."""
    import typer  # Most clicks make no file, and should not wait for this.

    typer.launch(str(file.resolve()))
