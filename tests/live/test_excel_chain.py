"""From a button to the game, as far as that goes without Excel.

The VBA runs in LibreOffice, and the command that it yields runs on the xlwings test engine.
"""

import datetime as dt
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from threading import Event
from unittest.mock import Mock, patch

import pytest
import xlsxwriter
import xlwings
from pyopenvba import ExcelFile

import pysheet
from pysheet.hosts.calc.host import CalcHost
from pysheet.hosts.calc.office import Office
from pysheet.hosts.excel import ExcelHost
from pysheet.table import live
from tests.hosts.engine import Range, pretend_excel
from tests.live.books import new_game, picture, snapshot
from tests.live.desk import PATIENCE_SECONDS, Eyes
from tests.programs import need_calc

RECORDER = """Attribute VB_Name = "Main"
Public Function RunPython(PythonCommand As String)
    With ThisWorkbook.Worksheets(1).Range("A1")
        .Value = .Value & PythonCommand & vbLf
    End With
End Function
"""

# Every button of each game, with what to type first.
PRESSES = {
    "moles": [
        ("spawn", {}),
        ("moles", {}),
        ("hint", {}),
        ("preview", {}),
        ("play", {}),
        ("correct", {"correct_square": "A1", "correct_piece": "pink"}),
    ],
    "harvest": [("roll", {}), ("reroll", {"reroll_dice": "1 3"}), ("hint", {}), ("keep", {})],
}
COMMON = ("undo", "redo", "print", "rules", "simulate", "new")


def recording_addin(folder):
    draft = folder / "recorder.xlsm"
    with xlsxwriter.Workbook(draft) as book:
        book.set_vba_name()
        book.add_worksheet().set_vba_name("Sheet1")
    with ExcelFile(draft) as file:
        file.add_vba_project().add_module("Main", RECORDER.replace("\n", "\r\n"))
        file.save()
    return draft.rename(folder / "xlwings.xlam")


def commands_of(book, folder):
    """What each button's macro hands to the add-in when it is run twice in a row, by macro."""
    with closing(Office(need_calc())), closing(Eyes(folder)) as eyes:
        return eyes("run_buttons", str(book), str(recording_addin(folder)))


@contextmanager
def clicked_in(path, mac=True):
    """The book, and a command line such as the add-in gives Python."""
    arguments = ["-c", f"--wb={path.name}", "--from_xl=1"]
    with pretend_excel(path, mac) as book, patch.object(sys, "argv", arguments):
        yield book


@pytest.fixture(autouse=True)
def surroundings(monkeypatch, tmp_path):
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setenv("SAL_USE_VCLPLUGIN", "svp")  # Calc with no window.
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))  # For locks, and Calc's profile.


@pytest.fixture
def viewer():
    with patch("typer.launch") as launch:
        yield launch


@pytest.fixture
def path(tmp_path):
    return new_game(tmp_path / "game.xlsm", "moles", "spawn", "moles")


def cell(book, name):
    area = ExcelHost(book).read().names[name]
    return book.impl.file[area.sheet][area.cell().address]


@pytest.mark.parametrize("game", PRESSES)
def test_every_buttons_macro_plays_its_part(game, tmp_path, viewer, monkeypatch):
    path, twin = (new_game(tmp_path / name, game) for name in ("a.xlsm", "twin.xlsm"))
    commands = commands_of(path, tmp_path)
    assert set(commands) == {f"press_{button}" for button in [*dict(PRESSES[game]), *COMMON]}
    monkeypatch.setattr("pysheet.lab.compare.compare_with_defaults", write_report)

    def click(button):
        [command] = commands[f"press_{button}"]  # The macro drops the rest of a double click.
        exec(command, {})
        assert not cell(book, "status").value.startswith("⚠")

    with clicked_in(path) as book, pysheet.Table.open(twin) as table:
        for button, cells in [*PRESSES[game], ("undo", {}), ("redo", {})]:
            for name, text in cells.items():
                cell(book, name).value = text
            click(button)
            table.press(button, **cells)
    assert picture(path) == picture(twin)

    with clicked_in(path) as book:
        for button in ("print", "rules", "simulate", "new"):
            click(button)
        assert [each.name for each in book.app.books] == ["a.xlsm", "a-report.xlsx"]
    assert {call.args[0] for call in viewer.mock_calls} == set(map(str, tmp_path.glob("*.pdf")))
    assert viewer.call_count == 2
    assert snapshot(path) == snapshot(new_game(tmp_path / "fresh.xlsm", game))


def test_the_macros_still_run_after_a_save_in_calc(tmp_path):
    path = new_game(tmp_path / "game.xlsm", "harvest")
    with closing(CalcHost(path, need_calc())) as host:
        host.save()
    commands = commands_of(path, tmp_path)
    assert len(commands) == len(PRESSES["harvest"]) + len(COMMON)
    assert commands["press_roll"] == ["import pysheet; pysheet.click('roll')"]


def write_report(_game, path):
    """The lab has tests of its own, and takes seconds."""
    xlsxwriter.Workbook(path).close()
    return "A report."


def test_a_name_with_an_equals_sign_is_found(tmp_path):
    path = new_game(tmp_path / "a=b.xlsm")
    with clicked_in(path):
        pysheet.click("spawn")
    assert snapshot(path)["phase"] == "moles"


def test_overlapping_clicks_count_once_for_each_button(path, monkeypatch):
    begun, go_on, answered = Event(), Event(), []

    def slow_answer(_host, button):
        begun.set()
        assert go_on.wait(PATIENCE_SECONDS)
        answered.append(button)
        return Mock(file=None)

    monkeypatch.setattr(live, "answer", slow_answer)
    with clicked_in(path), ThreadPoolExecutor() as processes:
        processes.submit(pysheet.click, "undo")
        assert begun.wait(PATIENCE_SECONDS)
        processes.submit(pysheet.click, "undo").result(PATIENCE_SECONDS)
        processes.submit(pysheet.click, "redo")
        go_on.set()
    assert answered == ["undo", "redo"]


@pytest.mark.parametrize("mac", [False, True])
def test_a_date_and_an_error_are_named_in_the_status_cell(path, mac):
    with clicked_in(path, mac) as book:
        for odd, complaint in ((dt.datetime(2026, 2, 3), "into a date"), ("#N/A", "error value")):
            cell(book, "move_card").value = odd
            pysheet.click("play")
            assert complaint in cell(book, "status").value


def test_a_press_lands_in_a_filtered_log(path):
    with clicked_in(path, mac=False) as book:
        log = book.impl.file["Log"]
        log.auto_filter.add_filter_column(2, ["nobody"])
        for row in range(2, 20):
            log.row_dimensions[row].hidden = True
        pysheet.click("undo")
    assert snapshot(path)["phase"] == "moles"
    assert snapshot(path)["players"][0]["name"] == "=1+1"


def test_a_selected_square_counts_only_in_this_book(path, tmp_path):
    with clicked_in(path) as book:
        other = book.app.books.open(new_game(tmp_path / "other.xlsm"))
        for owner, square in ((other, "H8"), (book, "H5")):
            book.app.impl.selection = Range(owner.impl.sheets("Board"), "$H$5")
            cell(book, "move_card").value = "1"
            pysheet.click("play")
            assert snapshot(path)["players"][0]["square"] == square


def test_a_protected_sheet_gets_a_message_box_and_the_screen_back(path):
    with clicked_in(path) as book:
        for sheet in book.impl.file:
            sheet.protection.sheet = True
        pysheet.click("undo")
        [alert] = book.app.impl.alerts
        assert alert.startswith("Excel refused")
        assert book.app.screen_updating
    assert snapshot(path)["phase"] == "move"


def test_a_book_in_the_cloud_has_a_folder_for_its_pdfs(path):
    with clicked_in(path) as book, patch.object(type(book.impl), "fullname", property(unsynced)):
        assert ExcelHost(book).path == path.home() / "game.xlsm"


def unsynced(_book):
    raise xlwings.XlwingsError("Couldn't find your local OneDrive file")


def test_a_click_loads_no_library_that_it_does_not_need():
    unneeded = {"numba", "openpyxl", "pyopenvba", "reportlab", "typer", "xlsxwriter"}
    check = f"import sys; from pysheet import click; print(*{unneeded} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", check], text=True).split() == []
