"""The two processes behind a game in Calc: LibreOffice, and the relay that drives it."""

import json
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, cast

from pysheet.core.errors import TableError
from pysheet.core.language import _
from pysheet.hosts.calc.install import Install, foreign_environment
from pysheet.hosts.calc.user_profile import Profile

START_SECONDS = 120
STOP_SECONDS = 30


class ClosedError(Exception):
    """The players have closed the game's window."""


class LostError(TableError):
    """Calc has crashed or been killed."""

    def __init__(self) -> None:
        super().__init__(
            _(
                "Calc stopped unexpectedly. The workbook holds the game as it was last saved. "
                "Run pysheet open again to play on."
            )
        )


class RefusedError(TableError):
    def __init__(self, reason: str) -> None:
        super().__init__(
            _(
                "Calc refused: {reason}. Check that the workbook is not protected or read-only "
                "and that the disk is not full, and try again.",
                reason=reason.partition(" at ./")[0],  # The rest is a line of Calc's source.
            )
        )


class Office:
    def __init__(self, install: Install) -> None:
        self._profile = Profile()
        self._soffice = _start(
            install.soffice,
            f"-env:UserInstallation={self._profile.folder.as_uri()}",
            f"--accept=pipe,name={self._profile.folder.name};urp;",
            *("--nodefault", "--nologo", "--norestore"),
            streams=subprocess.DEVNULL,
        )
        relay = Path(__file__).with_name("relay.py")
        self._relay = _start(install.python, relay, streams=subprocess.PIPE)
        self._requests = cast(IO[str], self._relay.stdin)
        self._replies = cast(IO[str], self._relay.stdout)
        try:
            self._connect()
        except BaseException:
            self._soffice.terminate()
            self.close()
            raise

    def ask(self, request: str, *arguments: object) -> Any:
        """Call a method of the relay's `Document`."""
        try:
            print(json.dumps([request, *arguments]), file=self._requests, flush=True)
            reply = json.loads(self._replies.readline())
        except (OSError, ValueError):
            raise LostError from None
        match reply:
            case {"result": result}:
                return result
            case {"state": "closed"}:
                raise ClosedError
            case {"state": "lost"}:
                raise LostError
        raise RefusedError(reply["reason"])

    def close(self) -> None:
        """The relay saves and quits. Calc is never forced to, as it may hold unsaved work."""
        with suppress(subprocess.TimeoutExpired):
            self._relay.communicate(timeout=STOP_SECONDS)
            self._soffice.wait(STOP_SECONDS)
            self._profile.remove()

    def _connect(self) -> None:
        deadline = time.monotonic() + START_SECONDS
        while not self.ask("connect", self._profile.folder.name):
            if self._soffice.poll() is not None or time.monotonic() > deadline:
                raise TableError(
                    _("LibreOffice did not start. Check that Calc opens by itself, and try again.")
                )
            time.sleep(0.05)


def _start(*command: str | Path, streams: int) -> subprocess.Popen[str]:
    return subprocess.Popen(
        command,
        stdin=streams,
        stdout=streams,
        stderr=subprocess.DEVNULL,
        text=True,
        env=foreign_environment(),
        # Out of the reach of Ctrl-C, which would end it before the game is saved.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )
