"""The Calc host reads before the click. No edit made after that may go unseen."""

import tempfile
from contextlib import closing

import pytest

from pysheet.hosts.calc.host import CalcHost
from tests.live.books import new_game
from tests.live.desk import Desk, until
from tests.programs import need_calc


@pytest.fixture
def host(display, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setenv("DISPLAY", display)
    monkeypatch.setenv("GDK_BACKEND", "x11")
    monkeypatch.setenv("SAL_USE_VCLPLUGIN", "gtk3")
    with closing(CalcHost(new_game(tmp_path / "game.xlsm"), need_calc())) as host:
        yield host


@pytest.fixture
def desk(host, display, tmp_path):
    desk = Desk(display, tmp_path)
    with closing(desk.eyes):
        yield desk


def test_every_kind_of_edit_is_seen(host, desk):
    def move_to():
        contents = host.read()
        at = contents.names["move_to"]
        return contents.sheets[at.sheet].get((at.top, at.left))

    desk.begin_typing("move_to", "K")
    host.read_ahead()
    desk.xdotool("key", "7", "Return")
    desk.expect_text("move_to", "K7")
    assert move_to() == "K7"

    desk.select("move_to")
    for key, text in (("ctrl+z", None), ("ctrl+y", "K7"), ("ctrl+x", None), ("ctrl+v", "K7")):
        host.save()
        host.read_ahead()
        desk.xdotool("key", key)
        desk.expect_text("move_to", text or "")
        assert move_to() == text, key

    before = host.read().names["move_to"]
    desk.select("A1")
    desk.xdotool("key", "shift+space", "ctrl+plus")
    until(lambda: host.read().names["move_to"] == before.cell(down=1), "the inserted row")

    desk.eyes("rename_sheet", "Log", "Diary")
    assert "Diary" in host.read().sheets

    desk.eyes("delete_name", "move_to")
    assert "move_to" not in host.read().names
