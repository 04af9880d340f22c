"""Keeping two writers off one workbook."""

import hashlib
import os
import tempfile
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from pysheet.core.errors import TableError
from pysheet.core.files import cannot_write
from pysheet.core.language import _
from pysheet.hosts.calc.user_profile import clear_stale_lock

PATIENCE_SECONDS = 20


def take_turn(book: Path) -> BaseFileLock:
    """Wait for any other pysheet to finish with the book. The lock dies with its process."""
    # Not beside the book, whose folder may be read-only or synced.
    digest = hashlib.sha256(os.fsencode(book.resolve())).hexdigest()[:16]
    try:
        lock = FileLock(Path(tempfile.gettempdir(), f"pysheet-{digest}.lock"), thread_local=False)
        lock.acquire(PATIENCE_SECONDS)
    except Timeout:
        raise TableError(
            _("Another pysheet is using {file}. Try again when it has finished.", file=book.name)
        ) from None
    except OSError as error:
        raise cannot_write(book, error) from None
    return lock


def require_closed(book: Path) -> None:
    """A spreadsheet that has the book open would save over whatever we write."""
    clear_stale_lock(book)
    for name in (f"~${book.name}", f".~lock.{book.name}#"):
        if book.with_name(name).exists():
            raise TableError(
                _(
                    "{file} is open in Excel or Calc. Use its buttons there, or close it. If it is "
                    "not open, delete the leftover lock file {lock} beside it.",
                    file=book.name,
                    lock=name,
                )
            )
