"""What a mole is worth to a bot, and what the bot charges itself for spending a card.

The kernel compiles `set_prices` as it stands, so that its bots and the table's are the same
players. Hence plain loops, and results written into the caller's lists. The formulas follow from
the rules in force; their constants were fitted by play against greedy bots under eight variants.
"""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple, Self

from pysheet.core.dice import Dice
from pysheet.games.moles.rules.in_force import MoleRules
from pysheet.games.moles.rules.spawning import mean_spawns

GREEDY, COLLECTOR, PLANNER = 1, 2, 3

DECK = 10
"""Both decks share one list: a move card is at its number, and a weapon at this plus its number."""

POINT = 64
"""Prices are whole numbers, so that ties are exact. This many make one point of the score."""


class Terms(NamedTuple):
    """The rules, as far as prices need them. Yields are in moles, and `shares` are by colour."""

    seats: int
    rounds: int
    colours: int
    majority_bonus: int
    set_size: int
    set_bonus: int
    shares: Sequence[float]
    turn_yield: float
    card_yields: Sequence[float]
    last_use_yield: float

    @classmethod
    def of(cls, rules: MoleRules) -> Self:
        odds, mean_spawn = (
            _odds(rules.colour_dice),
            sum(mean_spawns(rules)[1:]) / rules.seats / rules.rounds,
        )
        # A large board fills up for many turns, and a small one is soon whacked bare again.
        density = min(mean_spawn / (len(rules.board.squares) / 10.5 + 32), 1)
        return cls(
            seats=len(rules.players),
            rounds=rules.rounds,
            colours=len(rules.colours),
            majority_bonus=rules.majority_bonus,
            set_size=rules.set_size,
            set_bonus=rules.set_bonus,
            shares=[
                sum(odds[roll] for roll, given in rules.colour_of_roll.items() if given == colour)
                for colour in rules.colours
            ],
            turn_yield=0.7 * mean_spawn,
            card_yields=_move_yields(rules, density) + _weapon_yields(rules, density),
            last_use_yield=2.8 * math.sqrt(density),
        )


def _odds(dice: Dice) -> dict[int, float]:
    odds = {dice.plus: 1.0}
    for _die in range(dice.count):
        totals = range(min(odds) + 1, max(odds) + dice.sides + 1)
        faces = range(1, dice.sides + 1)
        odds = {n: sum(odds.get(n - face, 0) for face in faces) / dice.sides for n in totals}
    return odds


def _move_yields(rules: MoleRules, density: float) -> list[float]:
    """A move yields little on its way. Mostly it is worth the choice of places to fire from."""
    yields, side = [0.0] * DECK, max(rules.board.width, rules.board.height)
    for number, card in rules.moves.items():
        distances = [abs(down) + abs(right) for down, right in card.reach.offsets]
        if card.kind == "swap":
            distances = [side // 4] * (len(rules.players) - 1)
        choice = math.log1p(sum(distance * max(1 - distance / side, 0) for distance in distances))
        longest = min(card.lengths.high, side) if card.routes else 0
        yields[number] = density * longest / 2 + 2 * math.sqrt(density) * choice
    return yields


def _weapon_yields(rules: MoleRules, density: float) -> list[float]:
    """The best of many places is some standard deviations above the mean, unless it is blocked."""
    yields, board = [0.0] * DECK, rules.board
    for number, weapon in rules.weapons.items():
        size = max(
            sum(abs(down) < board.height and abs(right) < board.width for down, right in it.offsets)
            for it in weapon.areas.values()
        )
        best = 1.4 * density * size + (3.7 if weapon.aimed else 2.6) * math.sqrt(density * size)
        exposed = (math.sqrt(size) + 2 * rules.block_distance) ** 2 / len(board.squares)
        yields[number] = best * math.exp(-(len(rules.players) - 1) * exposed / 2)
    return yields


def set_prices(
    terms: Terms, bot: int, turn: int, whacked: Any, hand: Any, worths: Any, charges: Any
) -> None:
    """Fill in `worths` by colour and `charges` by card, from the position as the turn began."""
    usual_worth = 0.0
    for colour in range(terms.colours):
        worths[colour] = 1 if bot == GREEDY else mole_worth(terms, turn, whacked, colour)
        usual_worth += worths[colour] * terms.shares[colour]
    for card in range(2 * DECK):
        charges[card] = 0
        if bot == PLANNER and hand[card]:
            usual_yield = terms.card_yields[card] + terms.last_use_yield / hand[card]
            charges[card] = int(usual_worth * usual_yield)
    if bot == PLANNER:
        level_spares(0, terms.rounds - turn // terms.seats, hand, charges)
        level_spares(DECK, terms.rounds - turn // terms.seats, hand, charges)


def level_spares(first: int, turns_left: int, hand: Any, charges: Any) -> None:
    """A card that would be left over at the end is no cheaper than the weakest that would not."""
    weakest = 0
    for card in range(first, first + DECK):
        uses = 0
        for other in range(first, first + DECK):
            uses += hand[other] * (charges[other] >= charges[card])
        if uses >= turns_left:
            weakest = max(weakest, charges[card])
    for card in range(first, first + DECK):
        charges[card] = max(charges[card], weakest)


def mole_worth(terms: Terms, turn: int, whacked: Any, colour: int) -> int:
    """What one more mole of a colour adds to the final score that the player is heading for."""
    seat, later_rounds = turn % terms.seats, terms.rounds - 1 - turn // terms.seats
    pace = terms.shares[colour] * terms.turn_yield
    mine, rival = whacked[seat][colour] + pace * (later_rounds + 1.3), 0.0
    for other in range(terms.seats):
        if other != seat:
            rival = max(rival, whacked[other][colour] + pace * (later_rounds + (other > seat)))
    variance = 1.4 * pace * (2 * later_rounds + 1) + 0.85
    # How likely it is that this very mole tips the majority, or completes a set. A majority counts
    # for more than its points, because a rival loses them.
    tips = math.exp(-(mine - rival) * (mine - rival) / (2 * variance)) / math.sqrt(
        math.tau * variance
    )
    foresight = math.exp(-12 * variance / terms.set_size**2)
    completes = (
        1 + foresight * math.cos(math.tau * (mine + 0.5) / terms.set_size)
    ) / terms.set_size
    return int(POINT * (1 + 1.6 * terms.majority_bonus * tips + terms.set_bonus * completes))
