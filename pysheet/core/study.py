"""What the lab measures in a game."""

from pysheet.core.game import AnyGame


class Study:
    def __init__(self, game: AnyGame) -> None:
        self.game = game
