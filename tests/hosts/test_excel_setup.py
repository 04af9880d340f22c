"""`pysheet open` on a computer with Excel. xlwings' installer is real; Excel is a stand-in."""

import shlex
import sys
from unittest.mock import Mock

import openpyxl
import pytest

from pysheet.cli.live import doctor, open_book
from pysheet.core.errors import TableError
from pysheet.hosts import excel_setup
from tests.books import load
from tests.live.books import new_game

RUNNING_EXCEL = """
import os, types, xlwings
class Apps(list):
    active = types.SimpleNamespace(startup_path=os.environ["XLSTART"], books={})
xlwings.apps = Apps([Apps.active])
"""


@pytest.fixture
def book(tmp_path):
    return new_game(tmp_path / "game.xlsm")


@pytest.fixture
def addin(tmp_path, monkeypatch):
    """Where the stand-in Excel looks for the add-in."""
    (tmp_path / "sitecustomize.py").write_text(RUNNING_EXCEL)
    (tmp_path / "XLSTART").mkdir()
    for name in ("PYTHONPATH", "HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setenv("XLSTART", str(tmp_path / "XLSTART"))
    monkeypatch.setattr(excel_setup, "find_excel", lambda: tmp_path / "excel")
    monkeypatch.setattr(excel_setup, "launch", Mock())
    return tmp_path / "XLSTART/xlwings.xlam"


def settings(book):
    rows = openpyxl.load_workbook(book)["xlwings.conf"].iter_rows(values_only=True)
    return {key: value for key, value in rows if key}


def test_the_addin_is_installed_once_and_the_book_is_opened(book, addin, capsys):
    open_book(book)
    assert addin.exists()
    assert "Installed the xlwings add-in" in capsys.readouterr().out
    assert sys.executable in settings(book).values()
    excel_setup.launch.assert_called_once_with(excel_setup.find_excel(), book)

    bound = book.read_bytes()
    open_book(book)
    assert "Installed" not in capsys.readouterr().out
    assert book.read_bytes() == bound


def test_an_addin_of_another_version_is_reported_and_replaced(addin, capsys):
    addin.write_text("version 0.1")
    doctor()
    assert "another version" in capsys.readouterr().out
    excel_setup.install_addin()
    assert addin.stat().st_size > 100_000


def test_a_failed_install_is_not_taken_for_success(addin):
    addin.mkdir()
    with pytest.raises(TableError, match="could not be installed"):
        excel_setup.install_addin()


def test_settings_that_came_with_the_book_are_dropped(book):
    theirs = load(book)
    for key in ("INTERPRETER_WIN", "INTERPRETER_MAC", "INTERPRETER", "PYTHONPATH", "TEMP DIR") * 2:
        theirs["xlwings.conf"].append([key, "theirs"])
    theirs.save(book)

    excel_setup.bind(book)

    assert "theirs" not in settings(book).values()
    assert settings(book)["ADD_WORKBOOK_TO_PYTHONPATH"] == "false"


def test_a_mac_python_with_a_space_in_its_path_is_one_word_to_the_shell(book, monkeypatch):
    monkeypatch.setattr(excel_setup, "MAC", True)
    monkeypatch.setattr(sys, "executable", "/Users/ann/My Games/bin/python")
    excel_setup.bind(book)
    assert shlex.split(settings(book)["INTERPRETER_MAC"]) == [sys.executable]


@pytest.mark.parametrize(("mac", "name"), [(True, "$(date).xlsm"), (False, "%PATH%.xlsm")])
def test_a_name_that_a_shell_would_expand_is_refused(tmp_path, monkeypatch, mac, name):
    monkeypatch.setattr(excel_setup, "MAC", mac)
    with pytest.raises(TableError, match="Rename"):
        excel_setup.check_path(tmp_path / name)
