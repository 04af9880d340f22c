"""What a mole is worth to a bot, and what it charges itself for spending a card.

The kernel compiles `set_prices` as it stands, so that its bots and the table's are the same
players. Hence plain loops, and results written into the caller's lists.
"""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple, Self

from pysheet.core.dice import Dice
from pysheet.games.moles.rules import MoleRules

GREEDY, COLLECTOR, PLANNER = 1, 2, 3

# Both decks in one list: a move card is at its number, and a weapon at DECK plus its number.
DECK = 10
POINT = 64
"""Prices are whole numbers, so that ties are exact. This many make one point of the score."""


class Terms(NamedTuple):
    """The rules, as far as prices need them. `shares` are by colour, and `sizes` by card."""

    seats: int
    rounds: int
    colours: int
    squares: int
    mean_spawn: float
    majority_bonus: int
    set_size: int
    set_bonus: int
    shares: Sequence[float]
    sizes: Sequence[float]
    knobs: Any

    @classmethod
    def of(cls, rules: MoleRules) -> Self:
        odds = roll_odds(rules.colour_dice)
        spawns = rules.spawn_count.totals
        return cls(
            seats=len(rules.players),
            rounds=rules.rounds,
            colours=len(rules.colours),
            squares=len(rules.board.squares),
            mean_spawn=(spawns.low + spawns.high) / 2,
            majority_bonus=rules.majority_bonus,
            set_size=rules.set_size,
            set_bonus=rules.set_bonus,
            shares=[
                sum(odds[roll] for roll, given in rules.colour_of_roll.items() if given == colour)
                for colour in rules.colours
            ],
            sizes=_sizes(rules),
            knobs=KNOBS,
        )


KNOBS = [1.0, 1.0, 0.5, 1.0, 1.0, 1.0, 0.0, 0.0, 1.0, 1.0, 1.0, 0.0, 0, 0, 0, 0]


def roll_odds(dice: Dice) -> dict[int, float]:
    odds = {dice.plus: 1.0}
    for _die in range(dice.count):
        totals = range(min(odds) + 1, max(odds) + dice.sides + 1)
        faces = range(1, dice.sides + 1)
        odds = {n: sum(odds.get(n - face, 0) for face in faces) / dice.sides for n in totals}
    return odds


def _sizes(rules: MoleRules) -> list[float]:
    """How many squares each card can whack, allowing for what the board's edge cuts off."""
    width, height = rules.board.width, rules.board.height

    def on_board(offsets: Any) -> float:
        return sum(
            max(1 - abs(down) / height, 0) * max(1 - abs(right) / width, 0)
            for down, right in offsets
        )

    sizes = [0.0] * (2 * DECK)
    for number, card in rules.moves.items():
        sizes[number] = max((on_board(set(route.entered)) for route in card.routes), default=0)
    for number, weapon in rules.weapons.items():
        sizes[DECK + number] = max(on_board(area.offsets) for area in weapon.areas.values())
    return sizes


def set_prices(
    terms: Terms,
    bot: int,
    turn: int,
    moles: int,
    whacked: Any,
    hand: Any,
    worths: Any,
    charges: Any,
) -> None:
    """Fill in `worths` by colour and `charges` by card, from the position as the turn began."""
    usual_worth = 0.0
    for colour in range(terms.colours):
        worths[colour] = 1 if bot == GREEDY else mole_worth(terms, turn, whacked, colour)
        usual_worth += worths[colour] * terms.shares[colour]
    for card in range(2 * DECK):
        charges[card] = 0
    if bot == PLANNER:
        k = terms.knobs
        left = terms.rounds - turn // terms.seats
        density = k[11] * terms.mean_spawn * 6 / terms.squares + (1 - k[11]) * moles / terms.squares
        for card in range(2 * DECK):
            if hand[card]:
                size = terms.sizes[card] * density
                a, b = (k[3], k[4]) if card < DECK else (k[8], k[9])
                charges[card] = int(
                    usual_worth
                    * (
                        a * size
                        + b * math.sqrt(size)
                        + (k[6] if card < DECK else k[7]) * math.sqrt(size + k[12]) / hand[card]
                    )
                )


def mole_worth(terms: Terms, turn: int, whacked: Any, colour: int) -> int:
    """What one more mole of a colour adds to the score that the player is heading for."""
    k = terms.knobs
    seat, later_rounds = turn % terms.seats, terms.rounds - 1 - turn // terms.seats
    pace = terms.shares[colour] * terms.mean_spawn * 0.7
    mine, rival = whacked[seat][colour] + pace * (later_rounds + k[5]), 0.0
    for other in range(terms.seats):
        if other != seat:
            rival = max(rival, whacked[other][colour] + pace * (later_rounds + (other > seat)))
    doubt = k[0] * pace * (2 * later_rounds + 1) + k[2]
    gap = mine - rival - k[13] * math.sqrt(doubt)
    majority = k[1] * math.exp(-(gap**2) / (2 * doubt)) / math.sqrt(math.tau * doubt)
    sharp = math.exp(-k[10] * math.pi**2 * doubt / terms.set_size**2)
    sets = (1 + sharp * math.cos(math.tau * (mine + k[14]) / terms.set_size)) / terms.set_size
    return int(POINT * (1 + terms.majority_bonus * majority + terms.set_bonus * sets))
