"""What the author of a game imports. These names are public; the modules behind them are not."""

from pysheet.core.dice import Dice, Luck
from pysheet.core.errors import IllegalError, about
from pysheet.core.game import OVER, Click, Game, Metric, Turn, random_bot
from pysheet.core.match import Match
from pysheet.core.parse_numbers import whole_number
from pysheet.core.rulebook import Diagram, Section
from pysheet.core.settings import Setting, choice, number, switch
from pysheet.core.shape import Shape
from pysheet.core.squares import Square
from pysheet.core.view import Cutout, Input, Layout, Listing, Piece, Shade, Tile, View

__all__ = [
    "OVER",
    "Click",
    "Cutout",
    "Diagram",
    "Dice",
    "Game",
    "IllegalError",
    "Input",
    "Layout",
    "Listing",
    "Luck",
    "Match",
    "Metric",
    "Piece",
    "Section",
    "Setting",
    "Shade",
    "Shape",
    "Square",
    "Tile",
    "Turn",
    "View",
    "about",
    "choice",
    "number",
    "random_bot",
    "switch",
    "whole_number",
]
