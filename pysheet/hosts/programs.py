"""Where Windows and macOS keep installed programs."""

import sys
from pathlib import Path


def installed_program(exe: str, app: str) -> Path | None:
    """The program that is called `exe` on Windows, and `app` in a Mac's Applications folder."""
    places: list[Path] = []
    if sys.platform == "darwin":
        places = [Path("/Applications", app), Path.home() / "Applications" / app]
    if sys.platform == "win32":
        import winreg

        key = rf"SOFTWARE\Microsoft\Windows\CurrentVersion\App Paths\{exe}"
        for hive in (winreg.HKEY_CURRENT_USER, winreg.HKEY_LOCAL_MACHINE):
            try:
                places.append(Path(winreg.QueryValue(hive, key).strip('"')))
            except OSError:
                continue
    return next((place for place in places if place.exists()), None)
