"""Games played in Calc with a real mouse and keyboard, against the same games played headless."""

import warnings

import openpyxl
import pytest

from pysheet import Table
from pysheet.core.view import GROUND
from pysheet.games.moles.rules.colours import COLOURS
from pysheet.games.moles.table.shades import shades
from tests.live.books import new_game, picture, snapshot
from tests.live.desk import until


def play_headless(book, *presses):
    with warnings.catch_warnings(action="error"), Table.open(book) as table:
        for button, cells in presses:
            table.press(button, **cells)


def border_colours(book):
    formats = openpyxl.load_workbook(book)["Board"].conditional_formatting
    borders = [rule.dxf.border for cells in formats for rule in cells.rules]
    return [border.bottom.color.rgb for border in borders if border and border.bottom]


def test_two_turns_of_moles(sit_at, tmp_path):
    folder = tmp_path / "卓 の上"
    folder.mkdir()
    book = new_game(folder / "もぐら 1=1.xlsm")
    desk = sit_at(book)

    desk.press("spawn", times=2)
    desk.press("moles")

    desk.enter(move_card="1", move_to="H1")
    desk.press("play")
    assert "H1 is 7 away" in desk.text("status")
    assert desk.text("move_to") == "H1"

    desk.enter(move_to="H5", weapon="2")
    desk.begin_typing("aim", "N")
    desk.press("play")
    assert desk.text("aim") == ""

    desk.click("spawn")
    desk.click("moles")
    until(lambda: snapshot(book)["phase"] == "move", "both of two quick clicks")

    desk.enter(move_card="1")
    desk.select("P8")
    desk.press("play")
    assert snapshot(book)["players"][1]["square"] == "P8"
    desk.press("undo", times=2)
    desk.enter(move_card="1", move_to="M6", weapon="3")
    desk.press("play")

    desk.press("print")
    [pdf] = folder.glob("*.pdf")
    assert pdf.read_bytes().startswith(b"%PDF")
    assert until(desk.viewed) == [str(pdf)]
    desk.quit()
    assert set(folder.iterdir()) == {book, pdf, book.with_suffix(".xlsm.bak")}

    twin = new_game(tmp_path / "twin.xlsm")
    play_headless(
        twin,
        ("spawn", {}),
        ("moles", {}),
        ("play", {"move_card": 1, "move_to": "H5", "weapon": 2, "aim": "N"}),
        ("spawn", {}),
        ("moles", {}),
        ("play", {"move_card": 1, "move_to": "P8"}),
        ("undo", {}),
        ("play", {"move_card": 1, "move_to": "M6", "weapon": 3}),
    )
    # A headless press on each, which also makes the status cells agree.
    play_headless(book, ("spawn", {}))
    play_headless(twin, ("spawn", {}))
    assert picture(book) == picture(twin)


def test_a_turn_of_harvest_passes_between_calc_and_headless(sit_at, tmp_path):
    book, twin = (new_game(tmp_path / name, "harvest", "roll") for name in ("a.xlsm", "b.xlsm"))
    desk = sit_at(book)
    desk.enter(reroll_dice="1 3")
    desk.press("reroll")
    desk.press("keep")
    desk.quit()

    play_headless(book, ("roll", {}))

    desk = sit_at(book)
    assert desk.eyes("labels")[:3] == ["Roll", "Reroll", "Keep"]
    desk.press("keep")
    desk.quit()
    assert border_colours(book) == border_colours(twin)

    play_headless(
        twin, ("reroll", {"reroll_dice": "1 3"}), ("keep", {}), ("roll", {}), ("keep", {})
    )
    assert picture(book) == picture(twin)


def test_new_game_from_the_rules_sheet_with_a_smaller_board(sit_at, tmp_path):
    book = new_game(tmp_path / "game.xlsm", "moles", "spawn")
    old_game = snapshot(book)
    keys = {row[0].value: row[1].coordinate for row in openpyxl.load_workbook(book)["Rules"]}
    desk = sit_at(book)

    desk.eyes("show_sheet", "Rules")
    desk.enter(**{keys["board"]: "12x12", keys["starts"]: "C3 J3 J10 C10"})
    desk.press("new", times=2)

    [copy] = tmp_path.glob("game-*.xlsm")
    assert snapshot(copy) == old_game
    assert openpyxl.load_workbook(book).defined_names["board"].value == "Board!$A$1:$L$12"

    desk.eyes("show_sheet", "Board")
    desk.expect_fills({"J9": shades().zone.fill, "A13": "#FFFFFF"})
    [(left_of_cells, *_)] = desk.eyes("cell_boxes", ["move_card"])
    assert desk.eyes("button_box", "press_spawn")[0] == pytest.approx(left_of_cells, abs=5)
    desk.press("spawn")
    assert snapshot(book)["phase"] == "moles"


def test_fills_and_highlights_follow_the_cells_with_no_click(sit_at, tmp_path):
    book = new_game(tmp_path / "game.xlsm", "moles", "spawn")
    desk = sit_at(book)
    desk.press("moles")
    desk.quit()  # The formulas must also survive Calc's own save.
    moles, shade, saved = snapshot(book)["moles"], shades(), book.read_bytes()
    desk = sit_at(book)

    colours = {square: COLOURS[colour].piece.fill for square, colour in moles.items()}
    desk.expect_fills(colours | {"H7": shade.zone.fill, "H3": GROUND.fill})

    desk.enter(move_card="1")
    desk.expect_fills({"H3": shade.reach.fill, "H7": shade.reach.fill, "H2": GROUND.fill})

    desk.enter(move_to="H5", weapon="2", aim="N")
    desk.expect_fills({"H5": shade.target.fill, "G1": shade.area.fill, "I4": shade.area.fill})

    desk.enter(aim="S")  # The pawn on H13 is in the way.
    desk.expect_fills({"G1": GROUND.fill, "G6": shade.blocked.fill, "G12": shade.blocked.fill})

    legal = snapshot(book)["legal"]
    assert set(desk.eyes("offered", "move_to")) == {
        m["move_to"] for m in legal if m["move_card"] == 1
    }
    assert desk.eyes("offered", "weapon") == ["① Line", "② Sweep", "③ Blast", "④ Cross"]
    assert desk.eyes("offered", "aim") == ["N ↑", "E →", "S ↓", "W ←"]
    assert book.read_bytes() == saved
