"""The same untidy evening on each host ends in the same game as a tidy one in a file."""

import pytest

from pysheet import TableError
from pysheet.table import buttons
from pysheet.table.session import open_session
from tests.books import make_book
from tests.hosts.openers import HOSTS, in_file

pytestmark = pytest.mark.slow

NAMES = ["=^_^=", "007", "+1", "@Bo", "#N/A", "𠮷田🎲"]
SEED = "12345678901234567890"

# Each press has its cells as (tidy, as typed), or else the words that its refusal must have.
EVENINGS = {
    "moles": [
        ("new", {"colour.light_blue": 46056}, "into a date"),
        (
            "new",
            {
                "players": (NAMES, NAMES),
                "seed": (SEED, "１２３４５６７８９０１２３４５６７８９０"),
                "starts": ("K10 A1 T1 A20 T20 A10", "ｋ１０、a1, $T$1　A20・T20 A 10"),
                "spawn.count": ("3D6+6", "３ｄ６ ＋ ６"),
                "colour.light_blue": ("2-3", "２ー３"),
                "move1.range": ("2-3", "2～3"),
                "weapon3.uses": ("3", "三"),
                "weapon2.aimed": ("true", "○"),
                "weapon4.name": ("=1+1", " =1+1 "),
            },
            None,
        ),
        ("spawn", {}, None),
        ("moles", {}, None),
        ("play", {"move_card": "①③"}, "more than one card"),
        ("play", {"move_card": (1, "❶"), "move_to": ("K7", "Ｋ\u200b７")}, None),
        ("play", {"weapon": (1, 1.0), "aim": ("N", "⬆️")}, None),
        ("undo", {}, None),
        ("undo", {}, None),
        (
            "play",
            {"move_card": (2, "二"), "move_to": ("NNE", "上上右"), "weapon": (4, "=1+1")},
            None,
        ),
    ],
    "harvest": [
        ("new", {"players": (NAMES, NAMES), "seed": ("42", 42.0), "chips": ("9", "９枚")}, None),
        ("roll", {"table_dice": ("6 6 5 5", 6655)}, None),
        ("reroll", {"reroll_dice": 46025}, "into a date"),
        ("reroll", {"reroll_dice": ("1 3", 1.3)}, None),
        ("reroll", {"reroll_dice": ("1 3", "①③"), "table_dice": ("1 2", "１、２")}, None),
        ("keep", {}, None),
    ],
}


def play(host, presses):
    for button, cells, refusal in presses:
        if refusal:
            with pytest.raises(TableError, match=refusal):
                buttons.press(host, button, cells)
        else:
            buttons.press(host, button, cells)
    host.save()
    with open_session(host) as session:
        return session.saved.log.lines


def evening(game, spelling):
    return [
        (
            button,
            cells if refusal else {name: pair[spelling] for name, pair in cells.items()},
            refusal,
        )
        for button, cells, refusal in EVENINGS[game]
    ]


@pytest.mark.parametrize("opened", HOSTS)
@pytest.mark.parametrize("game", EVENINGS)
def test_what_people_type(tmp_path, game, opened):
    with in_file(make_book(tmp_path / "tidy.xlsm", game)) as host:
        expected = play(host, evening(game, spelling=0))
    with opened(path := make_book(tmp_path / "typed.xlsm", game)) as host:
        assert play(host, evening(game, spelling=1)) == expected
    with in_file(path) as host, open_session(host) as session:
        assert (session.saved.log.lines, list(session.game.players)) == (expected, NAMES)
