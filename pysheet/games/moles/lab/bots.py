"""Players of the mole game that need no person. None of them sees a coming roll.

All but `random` take the move and attack that together are worth most, and break ties uniformly.
They differ only in their prices: `greedy` counts moles, `collector` values each colour by the
score that it is heading for, and `planner` also saves strong cards for good moments.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, partial
from typing import Any

from pysheet.core.dice import Luck
from pysheet.core.game import Bot, random_bot
from pysheet.core.squares import Offset, Square
from pysheet.games.moles.lab.bot_weights import COLLECTOR, DECK, GREEDY, PLANNER, Terms, set_prices
from pysheet.games.moles.rules.attacks import shots
from pysheet.games.moles.rules.in_force import MoleRules
from pysheet.games.moles.rules.pawn_moves import legal_moves, pawns_after
from pysheet.games.moles.rules.state import ATTACK, Attack, Move, State


def best_choices(rules: MoleRules, state: State, bot: int) -> list[Move | Attack]:
    """The choices worth most. A move is listed once for each attack that makes it so."""
    worth, charges = _prices(rules, state, bot)
    areas = {
        Attack(weapon, aim): area.offsets
        for weapon in {shot.weapon: None for shot in shots(rules, state)}
        for aim, area in rules.weapons[weapon].areas.items()
    }
    guarded = cache(partial(rules.board.around, distance=rules.block_distance))

    @cache
    def attacks_from(there: Square) -> dict[Attack, int]:
        """Each legal attack and its worth, with the moles that are on the board now."""
        pawns = pawns_after(state, [there])
        near = _seen_from(there, (at for pawn in pawns if pawn != there for at in guarded(pawn)))
        moles = dict(zip(_seen_from(there, worth), worth.values(), strict=True))
        clear = {
            attack: sum(moles[offset] for offset in moles.keys() & area)
            for attack, area in areas.items()
            if area.isdisjoint(near)
        }
        attacks = clear or {Attack(attack.weapon, None): 0 for attack in areas}
        return {attack: hit - charges[DECK + attack.weapon] for attack, hit in attacks.items()}

    def plays_after(move: Move, entered: Sequence[Square]) -> Iterable[tuple[Move, int]]:
        there = entered[-1] if entered else state.player.square
        whacked = worth.keys() & entered
        on_the_way = {square.minus(there): worth[square] for square in whacked}
        for attack, value in attacks_from(there).items():
            area = areas.get(attack, ())  # a mole in it is in `value` already
            outside = sum(gain for offset, gain in on_the_way.items() if offset not in area)
            yield move, value + outside - charges[move.card]

    plays: list[tuple[Move | Attack, int]] = []
    if state.phase == ATTACK:
        plays += attacks_from(state.player.square).items()
    else:
        for move, entered in legal_moves(rules, state).items():
            plays += plays_after(move, entered)
    most = max(value for _choice, value in plays)
    return [choice for choice, value in plays if value == most]


def _seen_from(origin: Square, squares: Iterable[Square]) -> list[Offset]:
    top, left = origin
    return [(row - top, column - left) for row, column in squares]


def _prices(rules: MoleRules, state: State, bot: int) -> tuple[Mapping[Square, int], list[int]]:
    """What each mole is worth, and the charge for each card."""
    # The attack was planned with the move, so it keeps to the prices from before the move.
    just_whacked = Counter(state.trace.whacked.values() if state.phase == ATTACK else ())
    colours, player = rules.colours, state.player
    whacked = [[other.whacked[colour] for colour in colours] for other in state.players]
    whacked[state.seat] = [player.whacked[colour] - just_whacked[colour] for colour in colours]
    hand = [deck.get(card, 0) for deck in (player.moves, player.weapons) for card in range(DECK)]
    worths, charges = [0] * len(colours), [0] * len(hand)
    set_prices(Terms.of(rules), bot, state.turn, whacked, hand, worths, charges)
    return {at: worths[colours.index(colour)] for at, colour in state.moles.items()}, charges


def _choose(bot: int, game: Any, state: State, luck: Luck) -> Move | Attack:
    return luck.pick(best_choices(game.in_force, state, bot))


BOTS: dict[str, Bot] = {
    "random": random_bot,
    "greedy": partial(_choose, GREEDY),
    "collector": partial(_choose, COLLECTOR),
    "planner": partial(_choose, PLANNER),
}
"""In the order of their numbers in `bot_weights`."""
