"""Writing files so that a failure leaves the old one whole."""

import os
import shutil
from contextlib import suppress
from itertools import count
from pathlib import Path
from time import strftime

from pysheet.core.errors import TableError
from pysheet.core.language import _


def cannot_write(path: Path, error: OSError) -> TableError:
    return TableError(
        _(
            "{file} could not be written: {reason}. Check that the folder exists, is writable and "
            "has room, and that no other program has the file open.",
            file=path.name,
            reason=error.strerror or error,
        )
    )


def write_whole(path: Path, content: bytes) -> None:
    """Write beside `path`, then move the result into place."""
    target = path.resolve()
    # A fixed name, so that what a killed process leaves is swept up by the next.
    beside = target.with_name(f".{target.name}.part")
    try:
        if target.exists():
            target.open("r+b").close()  # moving would replace even a read-only file
        with beside.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, beside)
        beside.replace(target)
    except OSError as error:
        with suppress(OSError):
            beside.unlink()
        raise cannot_write(path, error) from None


def write_keeping_previous(path: Path, content: bytes) -> None:
    """What was in the file becomes NAME.bak."""
    if path.is_file():
        write_whole(path.with_name(f"{path.name}.bak"), path.read_bytes())
    write_whole(path, content)


def unused_name(book: Path, label: str, suffix: str | None = None) -> Path:
    """`game-LABEL.xlsx` beside the book, numbered if that is taken."""
    names = (
        f"{book.stem}-{label}{f'-{n}' if n > 1 else ''}{suffix or book.suffix}" for n in count(1)
    )
    return next(path for path in map(book.with_name, names) if not path.exists())


def dated_name(book: Path) -> Path:
    return unused_name(book, strftime("%Y%m%d-%H%M%S"))


def require_suffix(path: Path, *suffixes: str) -> None:
    """Also what keeps an export from landing on a game, when two arguments are swapped."""
    if path.suffix.lower() not in suffixes:
        raise TableError(
            _(
                "The name {file} must end in {endings}.",
                file=path.name,
                endings=" / ".join(suffixes),
            )
        )
