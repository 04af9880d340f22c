"""The table, for programs."""

import os
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING, Any, Self

from pysheet.core.errors import TableError
from pysheet.hosts.base import Host
from pysheet.table import buttons
from pysheet.table.sitting import snapshot_of

if TYPE_CHECKING:
    import xlwings

    from pysheet.hosts.file import FileHost


class Table:
    """A game's workbook, with its buttons. Get one from `Table.open`.

    A file is saved once, when the `with` block ends without an error. A live book is saved after
    each press.
    """

    _host: Host
    _file: "FileHost | None" = None

    @classmethod
    def open(cls, book: "str | os.PathLike[str] | xlwings.Book") -> Self:
        table = cls()
        if isinstance(book, str | os.PathLike):
            from pysheet.hosts.file import FileHost

            table._host = table._file = FileHost(Path(book))
        else:
            from pysheet.hosts.excel import ExcelHost  # importing xlwings has side effects

            table._host = ExcelHost(book)
        try:
            table.snapshot()
        except TableError:
            if table._file:
                table._file.close()
            raise
        return table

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
