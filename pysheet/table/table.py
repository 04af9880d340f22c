"""The table, for programs."""

import os
from contextlib import ExitStack
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING, Any, Self

from pysheet.hosts.base import Host
from pysheet.table import buttons
from pysheet.table.session import snapshot_of

if TYPE_CHECKING:
    import xlwings

    from pysheet.hosts.file import FileHost


class Table:
    """A game's workbook, with its buttons. Get one from `Table.open`.

    A file is saved once, when the `with` block ends without an error. A live book is saved after
    each press.
    """

    def __init__(self, host: Host, file: "FileHost | None") -> None:
        self._host = host
        self._file = file

    @classmethod
    def open(cls, book: "str | os.PathLike[str] | xlwings.Book") -> Self:
        """Raises TableError if the book holds no game that can be played."""
        # Imported here, so that a file never brings in xlwings, nor a live book openpyxl.
        if not isinstance(book, str | os.PathLike):
            from pysheet.hosts.excel import ExcelHost

            snapshot_of(live := ExcelHost(book))
            return cls(live, None)
        from pysheet.hosts.file import FileHost

        with ExitStack() as on_failure:
            file = on_failure.enter_context(FileHost(Path(book)))
            snapshot_of(file)
            on_failure.pop_all()
        return cls(file, file)

    def press(self, button: str, /, **cells: object) -> str:
        """Type into the named cells, click a button, and return what the status cell says.

        A refused press raises TableError, and leaves the game as it was.
        """
        outcome = buttons.press(self._host, button, cells)
        if not self._file:
            self._host.save()
        return outcome.message

    def snapshot(self) -> dict[str, Any]:
        """The state of the game, as `pysheet show --json` prints it."""
        return snapshot_of(self._host)

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        if self._file:
            self._file.__exit__(kind, error, traceback)
