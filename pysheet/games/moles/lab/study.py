"""What the lab measures in the mole game."""

from collections.abc import Mapping

import numpy as np

from pysheet.core.language import _
from pysheet.core.study import Figures, Lineup, Measure, Played, Ratio, Study
from pysheet.games.moles.game import Moles
from pysheet.games.moles.lab.bot_weights import DECK
from pysheet.games.moles.lab.bots import BOTS
from pysheet.games.moles.lab.kernel import play as kernel
from pysheet.games.moles.lab.kernel.log import read_log
from pysheet.games.moles.lab.kernel.records import new_table
from pysheet.games.moles.lab.kernel.tables import lay_out
from pysheet.games.moles.rules.cards import Card
from pysheet.games.moles.rules.state import Step


class MolesStudy(Study):
    def __init__(self, game: Moles) -> None:
        super().__init__(game)
        self.rules = game.in_force
        self._laid_out = lay_out(self.rules)

    @property
    def usual_bot(self) -> str:
        return "greedy"  # it is how the author's friends played

    def measures(self, thorough: bool) -> list[Measure]:
        whacked = Measure("whacked", _("Moles that a player whacks"))
        if not thorough:
            return [whacked]
        rules = self.rules
        turns = {f"turn{n}": str(n) for n in range(1, rules.rounds * len(rules.players) + 1)}
        moves, weapons = _labels(rules.moves), _labels(rules.weapons)
        squares = {str(square): str(square) for square in rules.board.squares}
        return [
            whacked,
            Measure("blocked_turns", _("Turns on which blocking costs moles")),
            Measure("spoiled_turns", _("Turns on which a whole weapon is blocked")),
            Measure("colour_upsets", _("Games whose winner did not whack most"), share=True),
            Measure("bonus_share", _("Points that come from colours"), share=True),
            Measure("majority_spread", _("Majority bonus, highest less lowest")),
            Measure("set_spread", _("Set bonus, highest less lowest")),
            Measure("moles_at_start", _("Moles on the board after set-up")),
            Measure("move_yield", _("Moles whacked by one use of a move card"), moves),
            Measure("weapon_yield", _("Moles whacked by one use of a weapon"), weapons),
            Measure("move_round", _("Mean round in which a move card is used"), moves),
            Measure("weapon_round", _("Mean round in which a weapon is used"), weapons),
            Measure("moles", _("Moles on the board, by turn"), turns, look="line"),
            Measure(
                "heat",
                _("Moles whacked on each square in a game"),
                squares,
                look="map",
                width=rules.board.width,
            ),
        ]

    def findings(self, figures: Figures) -> list[str]:
        yields = {
            label: figures[f"weapon_yield.{key}"].mean
            for key, label in _labels(self.rules.weapons).items()
            if f"weapon_yield.{key}" in figures
        }
        weakest, strongest = (
            min(yields, key=yields.__getitem__),
            max(yields, key=yields.__getitem__),
        )
        sentences = [
            _(
                "Another pawn is in the way of the best play on {blocked:.1f} of {turns} turns.",
                blocked=figures["blocked_turns"].mean,
                turns=self.rules.rounds * len(self.rules.players),
            ),
            _(
                "Colours decide {upsets:.0%} of games: their winner did not whack most.",
                upsets=figures["colour_upsets"].mean,
            ),
        ]
        if weakest != strongest:
            sentences.append(
                _(
                    "The strongest weapon is {strongest}, with {most:.1f} moles a use. "
                    "The weakest is {weakest}, with {least:.1f}.",
                    strongest=strongest,
                    most=yields[strongest],
                    weakest=weakest,
                    least=yields[weakest],
                )
            )
        return sentences

    def play(self, lineup: Lineup, games: range) -> Played:
        out = self._run(lineup, games, logging=False)
        ratios = {"whacked": Ratio(out.scores[:, kernel.MOLES].sum(axis=1), len(lineup.bots))}
        if not lineup.thorough:
            return Played(out.standings[:, -1:], out.won, ratios)
        # With the games along the last axis, numpy is several times as quick.
        total, moles, majority, sets = np.ascontiguousarray(out.scores.transpose(1, 2, 0))
        ratios |= {
            "blocked_turns": Ratio(out.blocked_turns),
            "spoiled_turns": Ratio(out.spoiled_turns),
            "colour_upsets": Ratio((moles * out.won.T).max(axis=0) < moles.max(axis=0)),
            "bonus_share": Ratio((majority + sets).sum(axis=0), total.sum(axis=0)),
            "majority_spread": Ratio(np.ptp(majority, axis=0)),
            "set_spread": Ratio(np.ptp(sets, axis=0)),
            "moles_at_start": Ratio(out.moles_by_turn[:, 0]),
            "moles": Ratio(out.moles_by_turn[:, 1:]),
            "heat": Ratio(out.heat),
        }
        weapons = [DECK + number for number in self.rules.weapons]
        for deck, cards in ("move", list(self.rules.moves)), ("weapon", weapons):
            uses, whacked, rounds = out.cards[:, :, cards].transpose(1, 0, 2)
            ratios |= {f"{deck}_yield": Ratio(whacked, uses), f"{deck}_round": Ratio(rounds, uses)}
        return Played(out.standings, out.won, ratios)

    def steps(self, lineup: Lineup, index: int) -> list[Step]:
        out = self._run(lineup, range(index, index + 1), logging=True)
        return list(read_log(self.rules, out.log))

    def _run(self, lineup: Lineup, games: range, logging: bool) -> kernel.Results:
        bots = np.array([list(BOTS).index(bot) for bot in lineup.bots])
        table, out = new_table(), kernel.Results.blank(self.rules, len(games), logging)
        kernel.play(self._laid_out, table, bots, lineup.thorough, lineup.key, games.start, out)
        return out._replace(log=out.log[: table["logged"][0]])


def _labels(deck: Mapping[int, Card]) -> dict[str, str]:
    return {f"card{number}": str(card) for number, card in deck.items()}
