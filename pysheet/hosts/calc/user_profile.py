"""The throwaway profile that Calc runs in, and the lock that a killed Calc leaves on a book.

A profile of its own gives the game a process of its own. So a LibreOffice that is already running
is left alone, the user's settings stay as they are, and no crash is remembered.
"""

import re
import shutil
import socket
import tempfile
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

PREFIX = "pysheet-calc-"


class Profile:
    def __init__(self) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix=PREFIX))
        self._in_use = _in_use(self.folder)
        self._in_use.acquire()
        (self.folder / "user").mkdir()
        settings = Path(__file__).with_name("settings.xcu")
        shutil.copyfile(settings, self.folder / "user/registrymodifications.xcu")

    def remove(self) -> None:
        self._in_use.release()
        shutil.rmtree(self.folder, ignore_errors=True)


def clear_stale_lock(book: Path) -> None:
    """Remove Calc's lock on `book`, if it was left by a game on this computer that has ended."""
    lock = book.with_name(f".~lock.{book.name}#")
    with suppress(OSError):
        # A lock ends with the computer, the time and the profile.
        held = re.search(rf",([^,]*),[^,]*,(file:.*/{PREFIX}\w+)", lock.read_text("latin-1"))
        if held and _is_this_computer(held[1]) and _is_abandoned(held[2]):
            lock.unlink()


def _is_this_computer(name: str) -> bool:
    return name.partition(".")[0].casefold() == socket.gethostname().partition(".")[0].casefold()


def _is_abandoned(profile_url: str) -> bool:
    from urllib.request import url2pathname  # Slow to import, and seldom needed.

    folder = Path(url2pathname(profile_url.removeprefix("file://")))
    if not folder.exists():
        return True
    try:
        with _in_use(folder):
            return True
    except Timeout:
        return False


def _in_use(folder: Path) -> FileLock:
    """The system frees this lock however its holder ends."""
    return FileLock(folder / "in-use", timeout=0)
