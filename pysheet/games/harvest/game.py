"""Harvest, as the table sees it."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from pysheet.core.dice import Luck
from pysheet.core.game import Click, Game, Turn
from pysheet.core.match import Match
from pysheet.core.settings import Setting
from pysheet.core.typed import Cell
from pysheet.core.view import Layout, Listing, Value, View
from pysheet.games.harvest import engine, entry, notation, view
from pysheet.games.harvest.bots import BOTS, advice
from pysheet.games.harvest.rules import SIDES, HarvestRules, all_settings
from pysheet.games.harvest.state import CHOOSE, ROLL, Keep, Reroll, Roll, State, Step

if TYPE_CHECKING:
    from pysheet.core.study import Study


class Harvest(Game[State, Step]):
    name = "harvest"
    seats = range(2, 9)
    bots = BOTS

    def __init__(self, given: Mapping[str, Cell], players: Sequence[Cell]) -> None:
        super().__init__(given, players)
        self.in_force = HarvestRules.of(self.values, self.players)

    @classmethod
    def settings(cls) -> list[Setting]:
        return all_settings()

    def start(self) -> State:
        return engine.start(self.in_force)

    def turn(self, state: State) -> Turn:
        return Turn(state.round, state.seat, state.phase)

    def legal(self, state: State) -> list[Keep | Reroll]:
        return engine.legal_choices(self.in_force, state)

    def roll(self, state: State, luck: Luck) -> Roll:
        return Roll(tuple(luck.roll(len(state.in_hand), SIDES)))

    def apply(self, state: State, step: Step) -> State:
        return engine.apply(self.in_force, state, step)

    def scores(self, state: State) -> list[int]:
        return [farm.chips for farm in state.farms]

    def notate(self, step: Step) -> str:
        return notation.notate(step)

    def parse(self, text: str) -> Step:
        return notation.parse(text)

    def describe(self, before: State, step: Step, after: State) -> tuple[str, str]:
        return view.describe(self.in_force, before, step, after)

    @classmethod
    def layout(cls) -> Layout:
        return view.layout()

    def view(self, state: State) -> View:
        return view.view(self.in_force, state)

    def press(self, match: Match[State, Step], click: Click) -> None:
        engine.require_phase(self.in_force, match.state, ROLL if click.button == "roll" else CHOOSE)
        if click.button == "keep":
            match.play(Keep())
            return
        positions = list(match.state.in_hand)
        if click.button == "reroll":
            positions = entry.read_positions(self.in_force, click)
            match.play(Reroll(tuple(sorted(positions))))
        if typed := entry.read_roll(click, positions):
            match.play(typed)
        else:
            match.roll()

    def click_for(self, state: State, choice: Step | None) -> tuple[str, dict[str, Value]]:
        if isinstance(choice, Reroll):
            return "reroll", {"reroll_dice": notation.places(choice.positions)}
        return "keep" if choice else "roll", {}

    def advice(self, state: State) -> str:
        return advice(self, state)

    def summary(self, state: State) -> list[Listing]:
        return view.summary(self.in_force, state)

    def details(self, state: State) -> dict[str, Any]:
        return {
            "rerolls_left": engine.rerolls_left(self.in_force, state),
            "players": [
                {"name": name, "chips": farm.chips, "dice": list(farm.dice)}
                for name, farm in zip(self.players, state.farms, strict=True)
            ],
        }

    def study(self) -> "Study":
        from pysheet.games.harvest.study import HarvestStudy  # only the lab needs it

        return HarvestStudy(self)
