"""What `pysheet open` refuses before any spreadsheet starts, and what `pysheet doctor` says."""

import socket
import sys
from pathlib import Path

import openpyxl
import pytest

import pysheet
from pysheet.cli.live import doctor, open_book
from pysheet.core.errors import TableError
from pysheet.hosts import excel_setup
from pysheet.hosts.calc import install
from pysheet.hosts.calc.user_profile import Profile, clear_stale_lock
from tests.hosts.engine import pretend_excel
from tests.live.books import new_game


@pytest.fixture(autouse=True)
def no_spreadsheet(monkeypatch):
    monkeypatch.setattr(excel_setup, "find_excel", lambda: None)
    monkeypatch.setattr(install, "_find_soffice", lambda: None)


@pytest.fixture
def book(tmp_path):
    return new_game(tmp_path / "game.xlsm", "harvest")


def test_with_no_spreadsheet_it_says_what_to_install(book, capsys):
    with pytest.raises(TableError, match=r"Excel or LibreOffice.*apt install"):
        open_book(book)
    doctor()
    assert "cannot work yet" in capsys.readouterr().out


def test_a_libreoffice_without_python_is_told_apart(book, monkeypatch):
    monkeypatch.setattr(install, "_find_soffice", lambda: Path("soffice"))
    monkeypatch.setattr(install, "_imports_uno", lambda python: False)
    with pytest.raises(TableError, match="without its Python"):
        open_book(book)


def test_a_book_without_buttons_is_refused(tmp_path):
    with pytest.raises(TableError, match="has no buttons"):
        open_book(new_game(tmp_path / "game.xlsx", "harvest"))


def test_a_file_that_is_no_game_is_refused(book):
    book.write_bytes(book.read_bytes()[:5000])
    with pytest.raises(TableError, match="damaged"):
        open_book(book)
    openpyxl.Workbook().save(book)
    with pytest.raises(TableError, match="not a pysheet game"):
        open_book(book)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a viewer")
def test_printing_needs_no_viewer(book, monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(sys, "argv", ["-c", f"--wb={book.name}", "--from_xl=1"])
    with pretend_excel(book):
        pysheet.click("print")
    assert list(book.parent.glob("*.pdf"))


def lock(book, computer, profile):
    file = book.with_name(f".~lock.{book.name}#")
    file.write_text(f",ann,{computer},01.01.2026 20:00,{profile.as_uri()};")
    return file


def test_only_the_lock_of_an_ended_game_on_this_computer_is_cleared(book):
    here, profile = socket.gethostname(), Profile()
    held = [(here, profile.folder), (here, Path.home() / "libreoffice/4")]
    for computer, folder in [*held, ("elsewhere", book.with_name("pysheet-calc-gone"))]:
        lock(book, computer, folder)
        with pytest.raises(TableError, match="is open in"):
            open_book(book)

    profile.remove()
    stale = lock(book, here, profile.folder)
    clear_stale_lock(book)
    assert not stale.exists()
