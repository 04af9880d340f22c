# pig/pig.py
from typing import NamedTuple

from pysheet.kit import OVER, Game, IllegalError, Layout, Listing, Turn, View, number


class State(NamedTuple):
    banks: tuple[int, ...]
    turn: int = 0
    pot: int = 0
    rolling: bool = False


class Pig(Game):
    """A step is the choice "roll" or "bank", or the face that was rolled."""

    name = "pig"
    seats = range(2, 5)

    @classmethod
    def settings(cls):
        return [number("rounds", 3, 1, 20, "Rounds in a game.")]

    def start(self):
        return State((0,) * len(self.players))

    def turn(self, state):
        finished, seat = divmod(state.turn, len(self.players))
        if finished == self.values["rounds"]:
            return Turn(finished, seat, OVER)
        return Turn(finished + 1, seat, "die" if state.rolling else "choose")

    def legal(self, state):
        return ["roll", "bank"] if self.turn(state).phase == "choose" else []

    def roll(self, state, luck):
        return luck.roll(1)[0]

    def apply(self, state, step):
        if step not in (range(1, 7) if state.rolling else self.legal(state)):
            raise IllegalError("That cannot be done now.")
        if step == "roll":
            return state._replace(rolling=True)
        if step not in ("bank", 1):
            return state._replace(pot=state.pot + step, rolling=False)
        banks = list(state.banks)
        banks[self.turn(state).seat] += state.pot if step == "bank" else 0
        return State(tuple(banks), state.turn + 1)

    def scores(self, state):
        return state.banks

    def notate(self, step):
        return str(step)

    def parse(self, text):
        return text if text in ("roll", "bank") else int(text)

    @classmethod
    def layout(cls):
        return Layout("Pig", buttons={"roll": "Roll", "bank": "Bank"})

    def view(self, state):
        banks = Listing(["Player", "Bank"], list(zip(self.players, state.banks, strict=True)))
        return View(f"The pot is {state.pot}.", banks)

    def press(self, match, click):
        if not match.state.rolling:
            match.play(click.button)
        if match.state.rolling:
            match.roll()

    def click_for(self, state, choice):
        return choice or "roll", {}
