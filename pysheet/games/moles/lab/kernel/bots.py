"""The bots' choices. Each is a route and where it leads, then a weapon and a shot or a PASS."""

from typing import Any

import numpy as np
from numba.extending import register_jitable

from pysheet.games.kernels import below, compiled
from pysheet.games.moles.lab import bot_weights, score_curves
from pysheet.games.moles.lab.bot_weights import DECK, GREEDY
from pysheet.games.moles.lab.kernel.board import count_bits, lowest_bit
from pysheet.games.moles.lab.kernel.moves import end_of, list_moves, route_of, worth_on_the_way
from pysheet.games.moles.lab.kernel.records import CARDS, LOWEST, PASS, ROUTES, Rules, State
from pysheet.games.moles.lab.kernel.shot_scores import score_shots
from pysheet.games.moles.lab.kernel.shots import blocked_shots, shots_near
from pysheet.games.moles.lab.kernel.sums import sum_board, weigh_squares

_GUESSES = 16

register_jitable(score_curves.points_at)
register_jitable(score_curves.slope_ahead)
register_jitable(bot_weights.colour_worth)
register_jitable(bot_weights.extra_worth)
register_jitable(bot_weights.level_spares)
_set_weights = compiled(bot_weights.set_weights)


@compiled
def _any_bit(state: State, bits: int) -> Any:
    for _skipped in range(below(state, count_bits(bits))):
        bits &= bits - 1
    return lowest_bit(bits)


@compiled
def _any_move(rules: Rules, state: State) -> Any:
    """Guessing until a move is legal is as fair as listing them all, and mostly quicker."""
    hand, here = state.hands[state.hand], state.pawns[state.seat]
    for _guess in range(_GUESSES):
        route = DECK + below(state, rules.first_swap - DECK + rules.seats)
        to, in_hand = end_of(rules, state, route), hand[rules.card_of_route[route]] > 0
        if route < rules.first_swap:
            fits = rules.routes_from[route // 64, here] >> route % 64
            if fits & in_hand & (state.has_pawn[to] == 0):
                return route
        elif in_hand and to != here:
            return route
    list_moves(rules, state, state.moves_held[state.hand])
    return route_of(state.ranks[below(state, state.moves)])


@compiled
def choose_at_random(rules: Rules, state: State) -> tuple[Any, Any, Any, Any]:
    route = _any_move(rules, state)
    to = end_of(rules, state, route)
    clear = state.shots_held[state.hand] & ~blocked_shots(rules, state, to)
    if clear:
        shot = _any_bit(state, clear)
        return route, to, np.int64(rules.card_of_shot[shot]), shot
    weapons = 0
    for card in range(DECK, CARDS):
        weapons |= (state.hands[state.hand, card] > 0) << card
    return route, to, _any_bit(state, weapons), PASS


@compiled
def _weigh(rules: Rules, state: State, outlook: Any, bot: int) -> None:
    """Fill in what each colour, each card and each rival's loot is worth to a bot."""
    hand, worths, charges = state.hands[state.hand], state.worths, state.charges
    if bot == GREEDY:
        state.cheapest_weapon = 0
        for card in range(CARDS):
            charges[card] = 0
    else:
        _set_weights(
            outlook, bot, state.seat, state.turns_left, state.whacked, hand, worths, charges
        )
        state.cheapest_weapon = -LOWEST
        for card in range(DECK, CARDS):
            if hand[card]:
                state.cheapest_weapon = min(state.cheapest_weapon, charges[card])
    for other in range(rules.seats if rules.stealing else 0):
        state.loot_worth[other] = 0
        for colour in range(rules.colours):
            worth = 1 if bot == GREEDY else int(worths[colour])
            state.loot_worth[other] += state.loot[other, colour] * worth


@compiled
def _rank_moves(rules: Rules, state: State, bot: int) -> None:
    """List the moves with the likeliest first, so that the bar starts high."""
    hand, ranks = state.moves_held[state.hand], state.ranks
    weigh_squares(rules, state, bot)
    sum_board(rules, state)
    score_shots(rules, state, hand, state.shots_held[state.hand])
    top = list_moves(rules, state, hand)
    first = ranks[0]
    for move in range(state.moves):
        ranks[move] = first if ranks[move] == top else ranks[move]
    ranks[0] = top


@compiled
def _loot_worth(rules: Rules, state: State, to: int, shot: int) -> int:
    worth = 0
    for other in range(rules.seats if rules.stealing else 0):
        worth += state.loot_worth[other] * (shots_near(rules, state, to, other) >> shot & 1)
    return worth


@compiled
def choose_best(
    rules: Rules, state: State, outlook: Any, bot: int
) -> tuple[Any, Any, Any, Any, bool]:
    """The best play at a bot's weights, and whether a blocked one would have been better.

    A move's rank is the most that it could be worth. Only the few moves whose rank matches the
    best so far are worked out exactly: blocking, loot, and moles both on the way and in the area.
    """
    shots = state.shots_held[state.hand]
    _weigh(rules, state, outlook, bot)
    _rank_moves(rules, state, bot)
    best, best_unblocked, ties, choice = LOWEST, LOWEST, 0, (0, 0)
    for rank in state.ranks[: state.moves]:
        if rank <= (best - 1) * ROUTES:
            continue
        route, hopeful = route_of(rank), 0
        to, landing = end_of(rules, state, route), rules.landing_of_route[route]
        clear = shots & ~blocked_shots(rules, state, to)
        for shot in range(rules.shots):
            hopeful |= (state.gains[route] + state.yields[shot, landing] >= best) << shot
        hopeful = hopeful & shots if clear and not rules.stealing else shots
        while hopeful:
            shot = lowest_bit(hopeful)
            hopeful &= hopeful - 1
            card = rules.card_of_shot[shot]
            value = worth_on_the_way(rules, state, route, to, 1 << shot)
            value += state.yields[shot, landing] + _loot_worth(rules, state, to, shot)
            best_unblocked = max(best_unblocked, value)
            if not clear and shot == lowest_bit(rules.shots_of_card[card]):
                # With nothing to fire, each weapon passes once.
                value = worth_on_the_way(rules, state, route, to, np.int64(0)) - state.charges[card]
            elif not clear >> shot & 1:
                continue
            # Each of the tied plays replaces the choice with a chance of one in `ties`.
            ties = ties * (value <= best) + (value >= best)
            best = max(best, value)
            if (value == best) & (below(state, ties) == 0):
                choice = route, shot
    route, shot = choice
    to, card = end_of(rules, state, route), np.int64(rules.card_of_shot[shot])
    shot = PASS if blocked_shots(rules, state, to) >> shot & 1 else shot
    return route, to, card, shot, best_unblocked > best
