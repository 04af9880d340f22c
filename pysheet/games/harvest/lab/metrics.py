"""What the lab measures in Harvest, and what it says about that."""

import numpy as np

from pysheet.core.language import _
from pysheet.core.study import Figures, Lineup, Measure, Played, Ratio
from pysheet.games.harvest.lab.study import KernelStudy


class HarvestStudy(KernelStudy):
    def measures(self, thorough: bool) -> list[Measure]:
        quick = [
            Measure("glut_rate", _("Turns that end in a glut"), share=True),
            Measure("reroll_spend", _("Chips spent on rerolls in a turn")),
        ]
        rounds = {f"round{n}": str(n) for n in range(1, self.rules.rounds + 1)}
        return quick + thorough * [
            Measure("first_roll_glut_rate", _("First rolls that are a glut"), share=True),
            Measure("reroll_rate", _("Turns with a reroll"), share=True),
            Measure("spread", _("Chips between the richest and the poorest")),
            Measure("chips", _("A player's chips after each round"), rounds, look="line"),
        ]

    def findings(self, figures: Figures) -> list[str]:
        return [
            _(
                "{first:.0%} of first rolls are a glut, and {last:.0%} of turns end in one. "
                "A player spends {spend:.1f} chips a turn on rerolls.",
                first=figures["first_roll_glut_rate"].mean,
                last=figures["glut_rate"].mean,
                spend=figures["reroll_spend"].mean,
            ),
            _(
                "A player's chips go from {start} to {end:.1f}, "
                "and the richest ends {spread:.1f} ahead of the poorest.",
                start=self.rules.chips,
                end=figures[f"chips.round{self.rules.rounds}"].mean,
                spread=figures["spread"].mean,
            ),
        ]

    def play(self, lineup: Lineup, games: range) -> Played:
        out = self.records(lineup, games)
        # With the games along the last axis, numpy is several times as quick.
        chips, seats = np.ascontiguousarray(out.standings.transpose(1, 2, 0)), len(lineup.bots)
        turns, best = seats * self.rules.rounds, chips[-1].max(axis=0)
        ratios = {"glut_rate": Ratio(out.gluts, turns), "reroll_spend": Ratio(out.spent, turns)}
        if lineup.thorough:
            ratios |= {
                "first_roll_glut_rate": Ratio(out.first_roll_gluts, turns),
                "reroll_rate": Ratio(out.rerolling_turns, turns),
                "spread": Ratio(best - chips[-1].min(axis=0)),
                "chips": Ratio(chips.sum(axis=1).T, seats),
            }
        return Played(out.standings, (chips[-1] == best).T, ratios)
