"""The way to play that ends with the most chips on average, worked out from the last round back.

Players cannot affect each other, so one player's round, chips, rerolls and dice are the whole
position. Pay by rank is the exception: there the solver takes the others to keep their first roll.
"""

from functools import lru_cache
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pysheet.games.harvest.lab.hands import Hands, count_options
from pysheet.games.harvest.rules.in_force import SIDES, HarvestRules

MAX_WORK = 150_000_000
"""The most options to weigh, which takes a few seconds."""

_TIE = 1e-12

Floats = NDArray[np.float64]


def reroll_levels(rules: HarvestRules) -> list[int]:
    """By the rerolls left, how many are left after one more. With no limit, 1 stays 1."""
    if rules.rerolls is None or (rules.set_aside and rules.rerolls >= rules.dice):
        return [0, 1]
    return [0, *range(rules.rerolls)]


def most_chips(rules: HarvestRules, round_: int) -> int:
    """No player begins this round with more."""
    by_dice = SIDES * (1 + rules.lowest_pays_too)
    return rules.chips + (round_ - 1) * max(by_dice, *rules.pay_by_rank or [0])


def work(rules: HarvestRules) -> int:
    """How many options the solver would weigh."""
    purses = sum(most_chips(rules, round_ + 1) + 1 for round_ in range(rules.rounds))
    return purses * len(reroll_levels(rules)) * count_options(rules.dice, rules.set_aside)


def is_solvable(rules: HarvestRules) -> bool:
    return work(rules) <= MAX_WORK


class Outlook(NamedTuple):
    """What following the strategy comes to, on average. `chips` are as each round begins."""

    chips: list[float]
    reroll_spend: float
    glut_rate: float


class Strategy:
    """`worth[round - 1][chips, level, option]` is the final chips to expect from an option, and
    `policy[round - 1][chips, level, position]` is the best option, the cheapest if several tie.
    """

    def __init__(self, rules: HarvestRules) -> None:
        self.rules, self.hands = rules, Hands(rules.dice, rules.set_aside)
        self.levels = reroll_levels(rules)
        self._pays, self._pay_odds = self._list_pays()
        self.worth: list[Floats] = []
        self.policy: list[NDArray[np.int16]] = []
        final = np.arange(most_chips(rules, rules.rounds + 1) + 1.0)
        for round_ in range(rules.rounds, 0, -1):
            final = self._solve_round(round_, final)
        self.expected_chips = float(final[rules.chips])

    def level(self, rerolls_used: int) -> int:
        level = len(self.levels) - 1
        for _reroll in range(rerolls_used):
            level = self.levels[level]
        return level

    def _list_pays(self) -> tuple[NDArray[np.int64], Floats]:
        """For each whole hand: what it may be paid, and the odds of each pay."""
        rules, whole = self.rules, self.hands.whole
        if not rules.pay_by_rank:
            return np.array([[rules.pay(dice)] for dice in whole]), np.ones((len(whole), 1))
        rivals, crops = len(rules.players) - 1, np.array([sum(dice) for dice in whole])
        first_roll = self.hands.odds[: len(whole)]
        closer = ((crops[:, None] < crops) & (crops <= rules.limit)) @ first_roll
        counts = range(rivals + 1)
        pays = [[rules.pay(dice, [rules.limit] * n) for n in counts] for dice in whole]
        odds = [comb(rivals, n) * closer**n * (1 - closer) ** (rivals - n) for n in counts]
        return np.array(pays), np.array(odds).T

    def _solve_round(self, round_: int, final: Floats) -> Floats:
        """From the final chips to expect, by chips, after a round, to the same before it."""
        hands, purses = self.hands, most_chips(self.rules, round_) + 1
        shape = purses + hands.dice, len(self.levels)
        worth = np.full((*shape, len(hands.handfuls)), -np.inf)
        policy = np.zeros((purses, len(self.levels), hands.positions), np.int16)
        before, rerolls = np.zeros(purses), np.arange(hands.partial)
        # A reroll costs chips, so what it is worth is known by the time that it can be paid for.
        for chips in range(purses):
            kept = final[np.maximum(chips + self._pays, 0)] * self._pay_odds
            worth[chips, :, hands.partial :] = kept.sum(axis=1)
            offered = worth[chips].take(hands.options, axis=1)
            best = np.maximum.reduceat(offered, hands.first_option, axis=1)
            for level, good in enumerate(offered >= best.take(hands.chooser, axis=1) - _TIE):
                places = np.flatnonzero(good)
                policy[chips, level] = hands.options[
                    places[places.searchsorted(hands.first_option)]
                ]
            rolled = best.take(hands.rolled, axis=1) * hands.odds
            expected = np.add.reduceat(rolled, hands.first_roll, axis=1)
            worth[chips + hands.costs[rerolls], 1:, rerolls] = expected[self.levels[1:]].T
            before[chips] = expected[-1, 0]
        self.worth.insert(0, worth)
        self.policy.insert(0, policy)
        return before

    def outlook(self) -> Outlook:
        """Follow the odds of every position forwards through the game."""
        rules, hands = self.rules, self.hands
        gluts = np.array([rules.is_glut(dice) for dice in hands.whole])
        purse_odds = np.eye(rules.chips + 1)[-1]
        by_round, spend, glut = [], 0.0, 0.0
        for round_, policy in enumerate(self.policy, start=1):
            by_round.append(float(purse_odds @ np.arange(len(purse_odds))))
            rolling = np.zeros((len(policy), len(self.levels), hands.partial))
            rolling[:, -1, 0] = purse_odds
            purse_odds = np.zeros(most_chips(rules, round_ + 1) + 1)
            for chips, level in reversed(list(np.ndindex(rolling.shape[:2]))):
                odds = rolling[chips, level, hands.roller] * hands.odds
                chosen = np.bincount(policy[chips, level, hands.rolled], odds, len(hands.costs))
                rerolls, kept = np.flatnonzero(chosen[: hands.partial]), chosen[hands.partial :]
                rolling[chips - hands.costs[rerolls], self.levels[level], rerolls] += chosen[
                    rerolls
                ]
                paid = np.maximum(chips + self._pays, 0)
                np.add.at(purse_odds, paid, kept[:, None] * self._pay_odds)
                spend += chosen @ hands.costs
                glut += kept @ gluts
        return Outlook(by_round, float(spend / rules.rounds), float(glut / rules.rounds))


@lru_cache(maxsize=2)
def strategy_for(rules: HarvestRules) -> Strategy:
    return Strategy(rules)
