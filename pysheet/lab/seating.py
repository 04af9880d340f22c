"""Bots in the players' seats."""

from collections.abc import Mapping, Sequence

from pysheet.core.errors import about, prefix_location
from pysheet.core.game import AnyGame
from pysheet.core.parse_text import Cell, one_of


def read_bots(kind: type[AnyGame], names: Sequence[str]) -> list[str]:
    with prefix_location(), about("--bots"):
        return [one_of(name, {bot: bot for bot in kind.bots}) for name in names]


def seat_bots(kind: type[AnyGame], given: Mapping[str, Cell], bots: Sequence[str]) -> AnyGame:
    """The game with a seat for each bot or, with no bots named, for the usual number."""
    seats = len(bots) or kind.usual_seats()
    with prefix_location(lambda key: "--bots" if key == "players" else key):
        return kind(given, [f"P{seat + 1}" for seat in range(seats)])
