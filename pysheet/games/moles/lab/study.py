"""Playing the mole game in the compiled kernel. `metrics` turns the records into figures."""

from typing import Any, NamedTuple

import numpy as np

from pysheet.core.game import AnyGame
from pysheet.core.study import Counts, Lineup, Study
from pysheet.games.moles.lab.bot_weights import DECK
from pysheet.games.moles.lab.bots import BOTS
from pysheet.games.moles.lab.kernel import play as kernel
from pysheet.games.moles.lab.kernel.log import read_log
from pysheet.games.moles.lab.kernel.records import new_table
from pysheet.games.moles.lab.kernel.tables import lay_out
from pysheet.games.moles.rules.in_force import MoleRules
from pysheet.games.moles.rules.state import Step


class CardUse(NamedTuple):
    """By game and card, in the deck's order. `rounds` is the sum of the rounds of its uses."""

    uses: Counts
    whacked: Counts
    rounds: Counts


class Records(NamedTuple):
    """What happened in a batch of games. Unless a lineup is thorough, only the end is recorded."""

    standings: Counts  # [game, round, seat]
    won: Counts  # [game, seat]
    scores: Any  # the parts of the final `Score`, each [seat, game]
    blocked_turns: Counts  # [game]
    spoiled_turns: Counts  # [game]
    moles_by_turn: Counts  # [game, turn], after the set-up and then as each player moves
    heat: Counts  # [game, row, column]
    moves: CardUse
    weapons: CardUse


class KernelStudy(Study):
    def __init__(self, game: AnyGame, rules: MoleRules) -> None:
        super().__init__(game)
        self.rules = rules
        self._laid_out = lay_out(rules)

    def records(self, lineup: Lineup, games: range) -> Records:
        out = self._run(lineup, games, logging=False)
        decks = list(self.rules.moves), [DECK + number for number in self.rules.weapons]
        return Records(
            out.standings if lineup.thorough else out.standings[:, -1:],
            out.won,
            np.ascontiguousarray(out.scores.transpose(1, 2, 0)),
            out.blocked_turns,
            out.spoiled_turns,
            out.moles_by_turn,
            out.heat,
            *(CardUse(*out.cards[:, :, cards].transpose(1, 0, 2)) for cards in decks),
        )

    def steps(self, lineup: Lineup, index: int) -> list[Step]:
        out = self._run(lineup, range(index, index + 1), logging=True)
        return list(read_log(self.rules, out.log))

    def _run(self, lineup: Lineup, games: range, logging: bool) -> kernel.Results:
        bots = np.array([list(BOTS).index(bot) for bot in lineup.bots])
        table, out = new_table(), kernel.Results.blank(self.rules, len(games), logging)
        kernel.play(self._laid_out, table, bots, lineup.thorough, lineup.key, games.start, out)
        return out._replace(log=out.log[: table["logged"][0]])
