"""The bots' choices. Each is a route and where it leads, then a weapon and a shot or a PASS."""

from typing import Any

import numpy as np
from numba.extending import register_jitable

from pysheet.games.kernels import below, compiled
from pysheet.games.moles import prices
from pysheet.games.moles.kernel.board import count_bits, lowest_bit
from pysheet.games.moles.kernel.choices import (
    blocked_shots,
    end_of,
    fitting_routes,
    list_moves,
    shots_in_hand,
)
from pysheet.games.moles.kernel.records import CARDS, LOWEST, PASS, ROUTES, Rules, Table
from pysheet.games.moles.kernel.survey import bound_moves, counted_twice
from pysheet.games.moles.prices import DECK

_GUESSES = 16

register_jitable(prices.mole_worth)
register_jitable(prices.level_spares)
_set_prices = compiled(prices.set_prices)


@compiled
def _any_bit(table: Table, bits: int) -> Any:
    for _skipped in range(below(table, count_bits(bits))):
        bits &= bits - 1
    return lowest_bit(bits)


@compiled
def _any_move(rules: Rules, table: Table) -> tuple[Any, Any]:
    """Guessing until a move is legal is as fair as listing them all, and mostly quicker."""
    hand, here, routes = table.hands[table.seat], table.pawns[table.seat], rules.first_route[DECK]
    for _guess in range(_GUESSES):
        route = DECK + below(table, routes - DECK + rules.seats)
        if route < routes:
            to, fits = end_of(rules, here, route), fitting_routes(rules, here, route // 64)
            in_hand = hand[rules.card_of_route[route]] > 0
            if fits >> route % 64 & in_hand & (table.has_pawn[to] == 0):
                return route, to
        elif hand[rules.swap_card] and route - routes != table.seat:
            return rules.swap_card, table.pawns[route - routes]
    list_moves(rules, table)
    move = below(table, table.moves)
    return np.int64(table.move_route[move]), np.int64(table.move_to[move])


@compiled
def choose_at_random(rules: Rules, table: Table) -> tuple[Any, Any, Any, Any]:
    route, to = _any_move(rules, table)
    clear = shots_in_hand(rules, table) & ~blocked_shots(rules, table, to)
    if clear:
        shot = _any_bit(table, clear)
        return route, to, np.int64(rules.card_of_shot[shot]), shot
    weapons = 0
    for card in range(DECK, CARDS):
        weapons |= (table.hands[table.seat, card] > 0) << card
    return route, to, _any_bit(table, weapons), PASS


@compiled
def choose_best(rules: Rules, table: Table, bot: int) -> tuple[Any, Any, Any, Any, bool]:
    """The best play at a bot's prices, and whether a blocked one would have been better.

    Only the moves whose bound matches the best so far are checked for blocking, and for moles that
    the move and the shot would both count.
    """
    hand, shots, charges = table.hands[table.seat], shots_in_hand(rules, table), table.charges
    _set_prices(rules, bot, table.turn, table.whacked, hand, table.worths, charges)
    list_moves(rules, table)
    likeliest = bound_moves(rules, table, bot, shots)
    best, best_unblocked, ties, choice = LOWEST, LOWEST, 0, (0, 0)
    for turn in range(table.moves):
        # The likeliest trades places with the first, so that the bar starts high.
        move = (likeliest if turn == 0 else 0 if turn == likeliest else turn) & ROUTES - 1
        if table.move_bound[move] < best:
            continue
        to, gain, hopeful = table.move_to[move], table.move_gain[move], 0
        clear, stop = shots & ~blocked_shots(rules, table, to), table.stop_of[to]
        for shot in range(rules.shots):
            hopeful |= (gain + table.yields[shot, stop] >= best) << shot
        hopeful &= shots
        while hopeful:
            shot = lowest_bit(hopeful)
            hopeful &= hopeful - 1
            card = rules.card_of_shot[shot]
            value = gain + table.yields[shot, stop] - counted_twice(rules, table, move, shot)
            best_unblocked = max(best_unblocked, value)
            if not clear and shot == lowest_bit(rules.shots_of_card[card]):
                value = gain - charges[card]  # with nothing to fire, each weapon can pass, once
            elif not clear >> shot & 1:
                continue
            ties = ties * (value <= best) + (value >= best)
            best = max(best, value)
            if (value == best) & (below(table, ties) == 0):
                choice = move, shot
    move, shot = choice
    route, to, card = table.move_route[move], table.move_to[move], rules.card_of_shot[shot]
    shot = PASS if blocked_shots(rules, table, to) >> shot & 1 else shot
    return np.int64(route), np.int64(to), np.int64(card), shot, best_unblocked > best
