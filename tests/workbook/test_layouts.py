"""A game's author hears of a bad layout when the book is built, not in mid-game."""

from dataclasses import replace

import pytest

from pysheet import TableError
from pysheet.games import find_game
from pysheet.kit import Input, Piece, Shade
from pysheet.table.create import new_book

Harvest = find_game("harvest")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"inputs": [Input("Col", "")]}, "“Col” must be lower-case"),
        ({"inputs": [Input("my bid", "")]}, "“my bid” must be"),
        ({"inputs": [Input("die1", "")]}, "would not take “die1” for a name"),
        ({"inputs": [Input("r", "")]}, "would not take “r”"),
        ({"inputs": [Input("seed", "")]}, "already a cell called “seed”"),
        ({"inputs": [Input("bid", "")] * 2}, "already a cell called “bid”"),
        ({"inputs": [Input("bid", "", button="offer")]}, "a button that does not exist"),
        ({"inputs": [Input(f"bid_{n}", "") for n in range(25)]}, "inputs: 25, where"),
        ({"buttons": {"new": "New"}}, "a button called “new”"),
        ({"buttons": {"Undo": "Back"}}, "a button called “undo”"),
        ({"buttons": {"roll-2": "Roll"}}, "“roll-2” must be"),
        ({"score_columns": (20, 5)}, "score_columns: 25"),
        ({"grid": (3, 0)}, "0 or less"),
        ({"pieces": [Piece(("x",), "red", "#000000", "#000000")]}, "“red” is not a colour"),
        ({"grid": (2, 40)}, "grid rows"),
        ({"shades": [Shade("", "#010203")]}, "not among its shades"),
    ],
)
def test_a_bad_layout_is_refused(tmp_path, change, message):
    class Odd(Harvest):
        @classmethod
        def layout(cls):
            return replace(Harvest.layout(), **change)

    with pytest.raises(TableError, match=message):
        new_book(tmp_path / "odd.xlsx", Odd({}, ["Ann", "Bo"]))
    assert not list(tmp_path.iterdir())
