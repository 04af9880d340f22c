"""The bots' choices. Each is a route and where it leads, then a weapon and a shot or a PASS."""

from typing import Any

import numpy as np
from numba.extending import register_jitable

from pysheet.games.kernels import below, compiled
from pysheet.games.moles.lab import bot_weights
from pysheet.games.moles.lab.bot_weights import DECK
from pysheet.games.moles.lab.kernel.board import count_bits, lowest_bit
from pysheet.games.moles.lab.kernel.moves import (
    counted_twice,
    end_of,
    fitting_routes,
    list_moves,
    moves_in_hand,
    route_of,
)
from pysheet.games.moles.lab.kernel.records import CARDS, LOWEST, PASS, ROUTES, Rules, Table
from pysheet.games.moles.lab.kernel.shot_scores import survey
from pysheet.games.moles.lab.kernel.shots import blocked_shots, shots_in_hand
from pysheet.games.moles.lab.kernel.sums import price_squares, sum_board

_GUESSES = 16

register_jitable(bot_weights.mole_worth)
register_jitable(bot_weights.level_spares)
_set_prices = compiled(bot_weights.set_prices)


@compiled
def _any_bit(table: Table, bits: int) -> Any:
    for _skipped in range(below(table, count_bits(bits))):
        bits &= bits - 1
    return lowest_bit(bits)


@compiled
def _any_move(rules: Rules, table: Table) -> Any:
    """Guessing until a move is legal is as fair as listing them all, and mostly quicker."""
    hand, here = table.hands[table.seat], table.pawns[table.seat]
    for _guess in range(_GUESSES):
        route = DECK + below(table, rules.first_swap - DECK + rules.seats)
        to, in_hand = end_of(rules, table, route), hand[rules.card_of_route[route]] > 0
        if route < rules.first_swap:
            fits = fitting_routes(rules, here, route // 64) >> route % 64
            if fits & in_hand & (table.has_pawn[to] == 0):
                return route
        elif in_hand and to != here:
            return route
    list_moves(rules, table, moves_in_hand(table))
    return route_of(table.ranks[below(table, table.moves)])


@compiled
def choose_at_random(rules: Rules, table: Table) -> tuple[Any, Any, Any, Any]:
    route = _any_move(rules, table)
    to = end_of(rules, table, route)
    clear = shots_in_hand(rules, table) & ~blocked_shots(rules, table, to)
    if clear:
        shot = _any_bit(table, clear)
        return route, to, np.int64(rules.card_of_shot[shot]), shot
    weapons = 0
    for card in range(DECK, CARDS):
        weapons |= (table.hands[table.seat, card] > 0) << card
    return route, to, _any_bit(table, weapons), PASS


@compiled
def _rank_moves(rules: Rules, table: Table, bot: int, shots: int) -> None:
    """List the moves with the likeliest first, so that the bar starts high."""
    uses, hand, ranks = table.hands[table.seat], moves_in_hand(table), table.ranks
    _set_prices(rules, bot, table.turn, table.whacked, uses, table.worths, table.charges)
    price_squares(rules, table, bot)
    sum_board(rules, table)
    survey(rules, table, hand, shots)
    top = list_moves(rules, table, hand)
    first = ranks[0]
    for move in range(table.moves):
        ranks[move] = first if ranks[move] == top else ranks[move]
    ranks[0] = top


@compiled
def choose_best(rules: Rules, table: Table, bot: int) -> tuple[Any, Any, Any, Any, bool]:
    """The best play at a bot's prices, and whether a blocked one would have been better.

    Only the moves whose rank matches the best so far are checked for blocking, and for moles that
    the move and the shot would both count.
    """
    shots = shots_in_hand(rules, table)
    _rank_moves(rules, table, bot, shots)
    best, best_unblocked, ties, choice = LOWEST, LOWEST, 0, (0, 0)
    for rank in table.ranks[: table.moves]:
        if rank <= (best - 1) * ROUTES:
            continue
        route, hopeful = route_of(rank), 0
        to, stop, gain = end_of(rules, table, route), rules.stop_of_route[route], table.gains[route]
        clear = shots & ~blocked_shots(rules, table, to)
        for shot in range(rules.shots):
            hopeful |= (gain + table.yields[shot, stop] >= best) << shot
        hopeful &= shots
        while hopeful:
            shot = lowest_bit(hopeful)
            hopeful &= hopeful - 1
            card = rules.card_of_shot[shot]
            value = gain + table.yields[shot, stop] - counted_twice(rules, table, route, to, shot)
            best_unblocked = max(best_unblocked, value)
            if not clear and shot == lowest_bit(rules.shots_of_card[card]):
                value = gain - table.charges[card]  # with nothing to fire, each weapon passes once
            elif not clear >> shot & 1:
                continue
            ties = ties * (value <= best) + (value >= best)
            best = max(best, value)
            if (value == best) & (below(table, ties) == 0):
                choice = route, shot
    route, shot = choice
    to, card = end_of(rules, table, route), np.int64(rules.card_of_shot[shot])
    shot = PASS if blocked_shots(rules, table, to) >> shot & 1 else shot
    return route, to, card, shot, best_unblocked > best
