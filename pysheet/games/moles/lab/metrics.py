"""What the lab measures in the mole game, and what it says about that."""

from collections.abc import Mapping

import numpy as np

from pysheet.core.language import _
from pysheet.core.study import Figures, Lineup, Measure, Played, Ratio
from pysheet.games.moles.lab.study import KernelStudy
from pysheet.games.moles.rules.cards import Card


class MolesStudy(KernelStudy):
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
        played = self.records(lineup, games)
        total, moles, majority, sets = played.scores
        ratios = {"whacked": Ratio(moles.sum(axis=0), len(lineup.bots))}
        if not lineup.thorough:
            return Played(played.standings, played.won, ratios)
        ratios |= {
            "blocked_turns": Ratio(played.blocked_turns),
            "spoiled_turns": Ratio(played.spoiled_turns),
            "colour_upsets": Ratio((moles * played.won.T).max(axis=0) < moles.max(axis=0)),
            "bonus_share": Ratio((majority + sets).sum(axis=0), total.sum(axis=0)),
            "majority_spread": Ratio(np.ptp(majority, axis=0)),
            "set_spread": Ratio(np.ptp(sets, axis=0)),
            "moles_at_start": Ratio(played.moles_by_turn[:, 0]),
            "moles": Ratio(played.moles_by_turn[:, 1:]),
            "heat": Ratio(played.heat),
        }
        for name, deck in ("move", played.moves), ("weapon", played.weapons):
            ratios[f"{name}_yield"] = Ratio(deck.whacked, deck.uses)
            ratios[f"{name}_round"] = Ratio(deck.rounds, deck.uses)
        return Played(played.standings, played.won, ratios)


def _labels(deck: Mapping[int, Card]) -> dict[str, str]:
    return {f"card{number}": str(card) for number, card in deck.items()}
