"""Answering clicks in Calc, for as long as its window is open."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from pysheet.core.errors import TableError
from pysheet.core.trouble import unexpected
from pysheet.hosts.calc.host import ButtonClick, CalcHost
from pysheet.hosts.calc.office import ClosedError, LostError
from pysheet.hosts.programs import show_file
from pysheet.table.buttons import answer
from pysheet.workbook.book import BrokenError
from pysheet.workbook.macros import MACRO_PREFIX

# For this long after a click is answered, the same button again is the rest of a double click.
DOUBLE_CLICK_SECONDS = 0.5
READ_AHEAD_SECONDS = 0.25


def serve(host: CalcHost) -> None:
    with suppress(ClosedError):
        while True:
            host.read_ahead()
            # Calc stands still while it saves, so the save waits for a pause in the clicking.
            if (first := host.next_click(READ_AHEAD_SECONDS)) and _answer_until_quiet(host, first):
                with _alerting(host):
                    host.save()


def _answer_until_quiet(host: CalcHost, first: ButtonClick) -> bool:
    """Returns whether the book is fit to be saved, as it is when the last click was answered."""
    clicked: ButtonClick | None = first
    last_macro, quiet_at, answered = "", 0.0, False
    while clicked:
        ours = clicked.macro.startswith(MACRO_PREFIX)  # users may add buttons of their own
        if ours and (clicked.macro != last_macro or clicked.at > quiet_at):
            answered = False
            with _alerting(host):
                if made := answer(host, clicked.macro.removeprefix(MACRO_PREFIX)).file:
                    show_file(made)
                answered = True
            last_macro, quiet_at = clicked.macro, time.time() + DOUBLE_CLICK_SECONDS
        clicked = host.next_click(max(0, quiet_at - time.time()))
    return answered


@contextmanager
def _alerting(host: CalcHost) -> Iterator[None]:
    """Put in a message box what could not be put in the status cell, and play on."""
    try:
        yield
    except (ClosedError, LostError):
        raise
    except Exception as error:
        if isinstance(error, BrokenError):
            host.leave_unsaved()
        host.alert(str(error if isinstance(error, TableError) else unexpected(error)))
