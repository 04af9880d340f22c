"""Players of Harvest that need no person."""

from typing import TYPE_CHECKING

from pysheet.core.game import random_bot
from pysheet.games.harvest.state import State

if TYPE_CHECKING:
    from pysheet.games.harvest.game import Harvest


def advice(game: "Harvest", state: State) -> str:
    return ""


BOTS = {"random": random_bot}
