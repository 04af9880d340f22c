"""`pysheet open` and `pysheet doctor`. Imports wait in the functions, to keep `press` quick."""

import platform
import signal
import sys
from contextlib import closing, suppress
from pathlib import Path
from typing import Annotated

import typer

from pysheet.cli.options import BookPath
from pysheet.core.errors import TableError
from pysheet.core.language import _


def open_book(
    book: BookPath,
    calc: Annotated[
        bool, typer.Option("--calc", help=_("Use LibreOffice Calc even if Excel is installed."))
    ] = False,
) -> None:
    from pysheet.hosts.excel_setup import find_excel

    _check_playable(book)
    if not calc and (excel := find_excel()):
        _open_in_excel(excel, book)
    else:
        _play_in_calc(book)


def doctor() -> None:
    _report(True, f"Python {platform.python_version()}", sys.executable)
    in_excel, in_calc = _examine_excel(), _examine_calc()
    if in_excel or in_calc:
        program = "Excel" if in_excel else "LibreOffice Calc"
        print(_("pysheet open will use {program}.", program=program))
    else:
        print(_("pysheet open cannot work yet. Every other command does."))


def _check_playable(book: Path) -> None:
    """A spreadsheet takes seconds to start, and would open any file without complaint."""
    from pysheet.hosts.file import FileHost
    from pysheet.hosts.locks import require_closed
    from pysheet.table.session import open_session

    with FileHost(book) as host, open_session(host):
        require_closed(book)
    if book.suffix.lower() != ".xlsm":
        raise TableError(
            _(
                "{book} has no buttons: only an .xlsm workbook can hold them. For a copy of "
                'this game with buttons, run: pysheet repair "{book}" "{copy}"',
                book=book,
                copy=book.with_suffix(".xlsm"),
            )
        )


def _open_in_excel(excel: Path, book: Path) -> None:
    from pysheet.hosts import excel_setup

    excel_setup.check_path(book)
    excel_setup.bind(book)
    if not excel_setup.addin_is_current():
        excel_setup.install_addin()
        print(
            _(
                "Installed the xlwings add-in, through which Excel's buttons reach Python. "
                "If Excel was already running, quit it and open the workbook again."
            )
        )
    excel_setup.launch(excel, book)
    print(
        _(
            "Opening {book} in Excel. Enable macros if it asks. "
            "From now on, a double click on the file is enough.",
            book=book,
        )
    )


def _play_in_calc(book: Path) -> None:
    from pysheet.hosts.calc.host import CalcHost
    from pysheet.hosts.calc.install import check_screen, find_calc
    from pysheet.table.live import serve

    try:
        install = find_calc()
    except TableError as error:
        raise TableError(
            _("The buttons need Excel or LibreOffice Calc. {advice}", advice=error)
        ) from None
    check_screen()
    # Tidy up however we are asked to end. Even SIGINT needs this, when started in the background.
    for ending in {"SIGINT", "SIGTERM", "SIGHUP"} & set(dir(signal)):
        signal.signal(getattr(signal, ending), signal.default_int_handler)
    with suppress(KeyboardInterrupt), closing(CalcHost(book, install)) as host:
        print(
            _(
                "{book} is open in Calc. Leave this running while you play, and close Calc's "
                "window to finish. Every press is saved.",
                book=book,
            ),
            flush=True,
        )
        serve(host)


def _examine_excel() -> bool:
    from pysheet.hosts.excel_setup import addin_is_current, find_excel

    if not (excel := find_excel()):
        return _report(False, "Excel", _("Not found. LibreOffice Calc will do instead."))
    _report(True, "Excel", excel)
    try:
        if addin_is_current():
            _report(True, _("xlwings add-in"), _("Installed."))
        else:
            advice = _("Missing, or of another version. pysheet open BOOK installs it.")
            _report(False, _("xlwings add-in"), advice)
    except TableError as error:
        _report(False, _("xlwings add-in"), error)
    return True


def _examine_calc() -> bool:
    from pysheet.hosts.calc.install import check_screen, find_calc

    try:
        install = find_calc()
        _report(True, "LibreOffice", install.soffice)
        _report(True, _("LibreOffice's Python"), install.python)
        check_screen()
    except TableError as error:
        return _report(False, "LibreOffice", error)
    return True


def _report(ready: bool, piece: str, detail: object) -> bool:
    print(f"{'ok' if ready else '--'}  {piece}: {detail}")
    return ready
