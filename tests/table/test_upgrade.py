"""Workbooks of format 1: playing on in them, and upgrading them."""

import re
import shutil
from pathlib import Path

import pytest
from openpyxl.chart import BarChart, Reference
from openpyxl.comments import Comment
from openpyxl.formatting.rule import CellIsRule
from openpyxl.packaging.relationship import Relationship
from openpyxl.styles import Font, PatternFill
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.workbook.external_link.external import ExternalBook, ExternalLink, ExternalSheetNames

from pysheet.hosts.xlsx.package import Package
from pysheet.table.upgrade import upgrade
from tests.books import cell, editing, load, press, rename, rows, setting, snapshot
from tests.hosts.pretend_excel import pretend_excel
from tests.hosts.test_keeping import parts

OLD = Path(__file__).parents[1] / "fixtures" / "format-1"


def old_book(name, folder):
    return shutil.copy(OLD / name, folder / name)


def test_an_old_book_is_drawn_as_its_own_formats_expect(tmp_path):
    path = old_book("moles-in-progress.xlsm", tmp_path)
    press(path, "hint")
    press(path, "go")
    book, seen = load(path), snapshot(path)
    board = book.worksheets[0]
    assert [board[player["square"]].value for player in seen["players"]][:2] == ["P1", "P2"]
    assert cell(book, "pysheet_panel", 3, 5).value == seen["players"][0]["total"]
    assert set(cell(book, "pysheet_paint").value) <= set("abcdefghij-")
    assert cell(book, "pysheet_format").value == 1


def test_an_old_books_own_macro_plays_in_excel(tmp_path):
    path = old_book("harvest-in-progress.xlsm", tmp_path)
    before = snapshot(path)
    with pretend_excel(path) as book:
        assert (book.api.excel.click("undo"), book.api.excel.alerts) == ([], [])
    assert snapshot(path) != before


@pytest.mark.parametrize("name", ["moles-saved-by-calc.xlsm", "harvest-finished.xlsx"])
def test_an_upgrade_keeps_the_game_and_a_copy(tmp_path, name):
    path = old_book(name, tmp_path)
    before = snapshot(path)
    assert upgrade(path).read_bytes() == (OLD / name).read_bytes()
    assert (snapshot(path), cell(load(path), "pysheet_format").value) == (before, 2)
    assert upgrade(path) is None
    press(path, "undo")


def test_an_upgrade_carries_over_what_the_user_has_made(tmp_path):
    path = old_book("moles-in-progress.xlsm", tmp_path)
    with editing(path) as book:
        cell(book, "pysheet_log_notes", 3).value = "=so many"
        cell(book, "pysheet_log_notes", 3).data_type = "s"
        setting(book, "rounds").value = 5
        setting(book, "score.majority").value = "lots"
        cell(book, "pysheet_card_move6", 0, 0).value = "Knight"
        cell(book, "pysheet_card_move6", 9, 9).value = "●"
        cell(book, "players", 0).value = "𠮷田"
        for title in ("History", "履歴"):
            mine = book.create_sheet(title)
            mine["B2"], mine["B3"] = 7, "=B2*2"
            mine["B2"].font, mine["B2"].number_format = Font(color="FF123456"), '0" moles"'
            mine.column_dimensions["B"].width = 33
            red = PatternFill(bgColor="FFAA0000")
            mine.conditional_formatting.add("B2", CellIsRule("equal", ["7"], fill=red))
        book.defined_names["mine"] = DefinedName("mine", attr_text="History!$B$2")
    steps = len(rows(load(path), load(path).sheetnames[1]))
    upgrade(path)
    press(path, "undo")

    book = load(path)
    assert len(rows(book, book.sheetnames[1])) == steps + 1
    assert cell(book, "pysheet_log_notes", 3).value == "=so many"
    assert [setting(book, key).value for key in ("rounds", "score.majority")] == ["5", "lots"]
    assert cell(book, "pysheet_card_move6", 0, 0).value == "Knight"
    assert cell(book, "pysheet_card_move6", 9, 9).value == "●"
    assert cell(book, "players").value == "𠮷田"
    assert cell(book, "pysheet_history").parent.title.endswith("(pysheet)")
    mine = cell(book, "mine")
    assert (mine.value, mine.font.color.rgb, mine.number_format) == (7, "FF123456", '0" moles"')
    assert (mine.offset(1).value, mine.parent.column_dimensions["B"].width) == ("=B2*2", 33)
    [cells] = mine.parent.conditional_formatting
    assert cells.rules[0].dxf.fill.bgColor.rgb == "FFAA0000"


def furnished(folder):
    """An old book that has a renamed Log, a link to another file, and a sheet with much on it."""
    path = old_book("moles-saved-by-calc.xlsm", folder)
    with editing(path) as book:
        rename(book, "Log", "Ann's diary")
        mine = book.create_sheet("Mine")
        mine["A1"], mine["A2"], mine["A3"] = "=[1]Prices!A1", "='Ann''s diary'!C9", 3
        mine["A3"].comment = Comment("three", "Ann")
        mine.print_area = "A1:B3"
        (chart := BarChart()).add_data(Reference(mine, 1, 3))
        mine.add_chart(chart, "C1")
        book.defined_names["count"] = DefinedName("count", attr_text="Mine!$A$3")
        link = ExternalLink(externalBook=ExternalBook(ExternalSheetNames(["Prices"]), id="rId1"))
        link.file_link = Relationship(
            Id="rId1", type="externalLinkPath", Target="prices.xlsx", TargetMode="External"
        )
        book._external_links.append(link)
    return path


def test_an_upgrade_leaves_the_users_own_parts_as_they_were(tmp_path):
    before = parts(path := furnished(tmp_path))
    upgrade(path)
    after, book = parts(path), load(path)
    own = [name for name in before if re.search("chart|comment|externalLink", name)]
    assert len(own) >= 4
    assert [after[name] for name in own] == [before[name] for name in own]
    assert book.sheetnames[:3] == ["Board", "Ann's diary", "Summary"]
    assert cell(book, "pysheet_log_step").parent.title == "Ann's diary"
    assert (cell(book, "count").value, book["Mine"].print_area) == (3, "'Mine'!$A$1:$B$3")
    assert (book["Mine"]["A3"].comment.text, len(book._external_links)) == ("three", 1)
    assert "shade_here" not in book.defined_names

    package = Package(path)
    linked = {
        part for source in after for its in package.links(source).values() for part in its.values()
    }
    assert linked - set(after) == {"xl/externalLinks/prices.xlsx"}
    press(path, "new", **{"score.colour": "=count*2"})
