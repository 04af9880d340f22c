"""What the lab measures in Harvest."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from pysheet.core.errors import TableError
from pysheet.core.language import _, ngettext
from pysheet.core.study import Figures, Lineup, Measure, Played, Ratio, Solution, Study
from pysheet.core.view import Listing, Value
from pysheet.games.harvest.game import Harvest
from pysheet.games.harvest.lab import solver
from pysheet.games.harvest.lab.bots import BOTS
from pysheet.games.harvest.rules.notation import spaced
from pysheet.games.harvest.rules.state import Keep, Reroll, Roll, Step

if TYPE_CHECKING:
    from pysheet.games.harvest.lab.kernel import Policy, Results

ROUNDS_SHOWN = 5


class HarvestStudy(Study):
    def __init__(self, game: Harvest) -> None:
        super().__init__(game)
        self.rules = game.in_force

    @property
    def usual_bot(self) -> str:
        return "cautious" if self.objection("optimal") else "optimal"

    def objection(self, bot: str) -> str:
        if bot != "optimal" or solver.is_solvable(self.rules):
            return ""
        return _(
            "These rules are too large to solve: {work:,} options, and the limit is {most:,}. "
            "Use fewer dice, rounds, chips or rerolls, or simulate with the bot cautious.",
            work=solver.work(self.rules),
            most=solver.MAX_WORK,
        )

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
        out, _table = self._run(lineup, games, logging=False)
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

    def steps(self, lineup: Lineup, index: int) -> list[Step]:
        table = self._run(lineup, range(index, index + 1), logging=True)[1]
        return list(self._read(iter(table["log"][: table["logged"]].tolist())))

    def _read(self, log: Iterator[int]) -> Iterator[Step]:
        every = tuple(range(self.rules.dice))
        for _turn in range(self.rules.rounds * len(self.rules.players)):
            yield Roll(tuple(next(log) for _die in every))
            while choice := next(log):
                positions = tuple(die for die in every if choice >> die & 1)
                yield Reroll(positions)
                yield Roll(tuple(next(log) for _die in positions))
            yield Keep()

    def _run(self, lineup: Lineup, games: range, logging: bool) -> tuple["Results", Any]:
        from pysheet.games.harvest.lab import kernel  # solving needs no numba

        table = kernel.new_table(self.rules, [*map(list(BOTS).index, lineup.bots)], logging)
        policy = self._policy if "optimal" in lineup.bots else kernel.Policy.unused()
        out = kernel.Results.blank(self.rules, len(games))
        kernel.play(table, policy, lineup.key, games.start, out)
        return out, table[0]

    @cached_property
    def _policy(self) -> "Policy":
        from pysheet.games.harvest.lab.kernel import Policy

        return Policy.of(solver.strategy_for(self.rules))

    def solve(self) -> Solution:
        if objection := self.objection("optimal"):
            raise TableError(objection)
        strategy = solver.strategy_for(self.rules)
        outlook = strategy.outlook()
        figures = {
            "expected_chips": strategy.expected_chips,
            "never_rerolling": solver.Strategy(replace(self.rules, rerolls=0)).expected_chips,
            "reroll_spend": outlook.reroll_spend,
            "glut_rate": outlook.glut_rate,
            "exact": not self.rules.pay_by_rank,
        }
        sentences = [
            _(
                "The best play ends with {expected_chips:.2f} chips on average, and never "
                "rerolling with {never_rerolling:.2f}. It spends {reroll_spend:.2f} chips a turn "
                "on rerolls, and {glut_rate:.1%} of its turns end in a glut.",
                **figures,
            ),
            _("It maximises chips, not the chance of winning."),
        ]
        if self.rules.pay_by_rank:
            sentences.append(_("Pay by rank is worked out as if the others never rerolled."))
        return Solution(figures, sentences, _first_rolls(strategy, outlook))


def _first_rolls(strategy: solver.Strategy, outlook: solver.Outlook) -> Listing:
    """What to do with each first roll, in some rounds from first to last, with the usual chips."""
    hands, last = strategy.hands, strategy.rules.rounds - 1
    rounds = sorted({round(last * step / (ROUNDS_SHOWN - 1)) for step in range(ROUNDS_SHOWN)})
    purses = {round_: round(outlook.chips[round_]) for round_ in rounds}
    rows: list[list[Value]] = []
    for position, dice in sorted(enumerate(hands.whole), key=lambda roll: sum(roll[1])):
        rerolls = []
        for round_, chips in purses.items():
            rerolled = list(dice)
            for face in hands.handfuls[strategy.policy[round_][chips, -1, position]]:
                rerolled.remove(face)
            rerolls.append(spaced(rerolled))
        if any(rerolls):
            rows.append([spaced(dice), sum(dice), *(faces or "-" for faces in rerolls)])
    columns = (
        ngettext("Round {round}, {n} chip", "Round {round}, {n} chips", chips, round=round_ + 1)
        for round_, chips in purses.items()
    )
    title = _("The faces to reroll after a first roll. Keep any roll that is not listed.")
    return Listing([_("Dice"), _("Crop"), *columns], rows, title)
