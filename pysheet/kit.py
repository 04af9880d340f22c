"""What the author of a game imports. These names are public; the modules behind them are not."""

from pysheet.core.dice import Luck
from pysheet.core.errors import IllegalError, about
from pysheet.core.game import OVER, Click, Game, Turn, random_bot
from pysheet.core.match import Match
from pysheet.core.parse_numbers import whole_number
from pysheet.core.settings import Setting, number, switch
from pysheet.core.view import Input, Layout, Listing, Piece, Shade, Tile, View

__all__ = [
    "OVER",
    "Click",
    "Game",
    "IllegalError",
    "Input",
    "Layout",
    "Listing",
    "Luck",
    "Match",
    "Piece",
    "Setting",
    "Shade",
    "Tile",
    "Turn",
    "View",
    "about",
    "number",
    "random_bot",
    "switch",
    "whole_number",
]
