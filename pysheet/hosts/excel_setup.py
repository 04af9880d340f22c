"""What Excel needs before its buttons work: the xlwings add-in, and a book that names this Python.

xlwings itself runs only in child processes here. They can be given a deadline, whereas xlwings
waits without end for an Excel in which someone is typing.
"""

import filecmp
import os
import shlex
import subprocess
import sys
from contextlib import closing
from importlib.metadata import distribution
from pathlib import Path

import openpyxl

from pysheet.core.errors import TableError
from pysheet.core.language import _
from pysheet.hosts.base import Area, Block
from pysheet.hosts.excel import MAC
from pysheet.hosts.file import FileHost
from pysheet.hosts.programs import installed_program

SETTINGS_SHEET = "xlwings.conf"
PATIENCE_SECONDS = 120


def find_excel() -> Path | None:
    return installed_program("excel.exe", "Microsoft Excel.app")


def addin_is_current() -> bool:
    """Whether Excel loads the add-in that came with our xlwings. No other version will do."""
    xlwings = distribution("xlwings")
    startup = _run_python("-c", "import xlwings.cli; print(xlwings.cli.get_addin_dir())")
    installed = Path(startup, "xlwings.xlam")
    ours = str(xlwings.locate_file("xlwings/addin/xlwings.xlam"))
    # On a Mac, the add-in starts Python through a script.
    script = (
        f"Library/Application Scripts/com.microsoft.Excel/xlwings-{xlwings.version}.applescript"
    )
    if MAC and not (Path.home() / script).exists():
        return False
    return installed.exists() and filecmp.cmp(installed, ours, shallow=False)


def install_addin() -> None:
    # The installer reports a failure only in words.
    said = _run_python("-m", "xlwings.cli", "addin", "install")
    if not addin_is_current():
        raise TableError(
            _(
                "The xlwings add-in could not be installed: {reason} Quit Excel and try again.",
                reason=said,
            )
        )


def check_path(book: Path) -> None:
    """The add-in puts the book's path in a shell command, where these are not plain text."""
    for character in '"$`|\\;' if MAC else "%;":
        if character in str(book.resolve()):
            raise TableError(
                _(
                    "{book}: Excel's buttons cannot work with {character} in the name of the "
                    "file or its folders. Rename or move it.",
                    book=book,
                    character=character,
                )
            )


def bind(book: Path) -> None:
    """Make the book's buttons run this Python, whatever the book said when it arrived."""
    wanted, found = _our_settings(), _settings_in(book)
    if found != wanted:
        blanks = [(None, None)] * (len(found) - len(wanted))
        with FileHost(book) as host:
            host.write([Block(Area(SETTINGS_SHEET, 0, 0), [*wanted, *blanks])])


def launch(excel: Path, book: Path) -> None:
    """Open the book as a double click would.

    An Excel that xlwings starts would load no add-ins, and would run any macro without asking.
    """
    subprocess.Popen(["open", "-a", excel, book.resolve()] if MAC else [excel, book.resolve()])


def _our_settings() -> list[tuple[str, str | None]]:
    """Even when empty, these outrank an `xlwings.conf` beside the book, and the user's own."""
    python = sys.executable
    if MAC and " " in python:
        python = "/" + shlex.quote(python[1:])  # It reaches the shell unquoted, and must begin so.
    return [
        ("ADD_WORKBOOK_TO_PYTHONPATH", "false"),
        ("INTERPRETER_MAC" if MAC else "INTERPRETER_WIN", python),
        ("PYTHONPATH", None),
        ("CONDA PATH", None),
        ("CONDA ENV", None),
        ("USE UDF SERVER", "false"),
    ]


def _settings_in(book: Path) -> list[tuple[object, ...]]:
    with closing(openpyxl.load_workbook(book, read_only=True)) as workbook:
        if SETTINGS_SHEET not in workbook:
            raise TableError(
                _(
                    "{book} has lost its hidden sheet {sheet}, which Excel's buttons need. "
                    "Run pysheet repair to get a fresh workbook with the same game.",
                    book=book,
                    sheet=SETTINGS_SHEET,
                )
            )
        rows = list(workbook[SETTINGS_SHEET].iter_rows(max_row=100, max_col=2, values_only=True))
    while rows and not any(rows[-1]):
        rows.pop()
    return list(rows)


def _run_python(*arguments: str) -> str:
    try:
        return subprocess.run(
            [sys.executable, "-P", *arguments],
            env={**os.environ, "PYTHONIOENCODING": "utf-8"},
            capture_output=True,
            encoding="utf-8",
            timeout=PATIENCE_SECONDS,
            check=True,
        ).stdout.strip()
    except subprocess.SubprocessError as error:
        raise TableError(
            _(
                "Excel does not answer. Finish typing in it, close its dialogs, allow this "
                "terminal to control it if you are asked, and try again. Or add --calc to play "
                "in LibreOffice."
            )
        ) from error
