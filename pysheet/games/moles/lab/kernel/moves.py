"""Phase C: where the player may go, what that gains, and going there."""

from typing import Any

from pysheet.games.kernels import compiled, compiled_apart
from pysheet.games.moles.lab.bot_weights import DECK
from pysheet.games.moles.lab.kernel.board import (
    column_of,
    lowest_bit,
    mark_zones,
    offset,
    row_of,
    spend,
    strike,
    whack,
)
from pysheet.games.moles.lab.kernel.lanes import LANES, at_least, largest, load, spread, store
from pysheet.games.moles.lab.kernel.records import (
    ANY_PLAY,
    LOWEST,
    NOWHERE,
    ROUTES,
    SQUARES,
    Rules,
    State,
)


@compiled
def _reached(rules: Rules, here: int, route: int) -> Any:
    return (here + rules.route_offset[route]) & SQUARES - 1


@compiled
def _last_whacked(rules: Rules, here: int, route: int) -> Any:
    return (here + rules.last_whacked[route]) & SQUARES - 1


@compiled
def end_of(rules: Rules, state: State, route: int) -> Any:
    if route >= rules.first_swap:
        return state.pawns[route - rules.first_swap]
    return _reached(rules, state.pawns[state.seat], route)


@compiled
def is_legal(rules: Rules, state: State, route: int) -> Any:
    """For any route but those that stay."""
    here, to = state.pawns[state.seat], end_of(rules, state, route)
    if not state.moves_held[state.hand] >> rules.card_of_route[route] & 1:
        return False
    if route >= rules.first_swap:
        return to != here
    return rules.routes_from[route // 64, here] >> route % 64 & 1 != 0 and not state.has_pawn[to]


@compiled
def _put(rules: Rules, state: State, route: int, gain: int) -> None:
    state.gains[route] = gain
    state.ceilings[route] = gain + state.best_yield[rules.landing_of_route[route]]


@compiled
def _highest_ceiling(rules: Rules, state: State) -> Any:
    highest = spread(LOWEST)
    for first in range(0, rules.routes, LANES):
        highest = max(highest, load(state.ceilings, first))
    return largest(highest)


@compiled_apart
def set_ceilings(rules: Rules, state: State, hand: int) -> Any:
    """After `score_shots`: fill in the most that each move and a shot could gain together.

    An illegal move's ceiling is below ANY_PLAY. Gives the highest.
    """
    here, gains = state.pawns[state.seat], state.gains
    for first in range(0, rules.routes, LANES):
        store(state.ceilings, first, spread(LOWEST))
    state.best_yield[NOWHERE] = LOWEST
    for other in range(rules.seats):
        if other != state.seat:
            state.best_yield[rules.landing_at[offset(here, state.pawns[other])]] = LOWEST
    for card in range(DECK):
        gains[card] = -state.charges[card]
    for word in range(rules.first_swap // 64 + 1):
        routes = rules.routes_of_hand[hand, word] & rules.routes_from[word, here & SQUARES - 1]
        while routes:
            route = (64 * word + lowest_bit(routes)) & ROUTES - 1
            routes &= routes - 1
            # A penalty on the way is left out, since a shot's yield may have it already.
            worth = max(state.worth_at[_last_whacked(rules, here, route)], 0)
            _put(rules, state, route, gains[rules.route_before[route]] + worth)
    for other in range(rules.seats if hand >> rules.swap_card & 1 else 0):
        if other != state.seat:
            # Their pawn comes here, where a shot may rob it.
            gain = gains[rules.swap_card] + max(state.loot_worth[other], 0)
            _put(rules, state, rules.first_swap + other, gain)
    highest = _highest_ceiling(rules, state)
    if highest < ANY_PLAY:  # only then is staying legal
        for card in range(DECK):
            if hand >> card & 1:
                _put(rules, state, card, gains[card])
                highest = max(highest, state.ceilings[card])
    return highest


@compiled
def routes_reaching(rules: Rules, state: State, word: int, bar: int) -> int:
    """Of 64 routes, a bit for each whose ceiling reaches the bar."""
    routes = 0
    for bit in range(0, min(rules.routes - 64 * word, 64), LANES):
        routes |= at_least(load(state.ceilings, 64 * word + bit), spread(bar)) << bit
    return routes


@compiled
def worth_on_the_way(rules: Rules, state: State, route: int, to: int, shots: Any) -> Any:
    """What a move whacks outside the areas of `shots`, less the charge for its card."""
    here, worth = state.pawns[state.seat], -state.charges[rules.card_of_route[route]]
    while route >= DECK:
        square, route = _last_whacked(rules, here, route), rules.route_before[route]
        worth += state.worth_at[square] * (rules.covering[offset(to, square)] & shots == 0)
    return worth


@compiled
def make_move(rules: Rules, state: State, route: int, to: int) -> int:
    """Play a move, and say how many moles it whacked."""
    seat, here, struck = state.seat, state.pawns[state.seat], 0
    spend(rules, state, rules.card_of_route[route])
    while route >= DECK:
        square, route = _last_whacked(rules, here, route), rules.route_before[route]
        struck = strike(state, struck, row_of(square), 1 << column_of(square))
    state.has_pawn[here], state.has_pawn[to] = state.has_pawn[to], 1
    for other in range(rules.seats):
        if state.pawns[other] == to:
            state.pawns[other] = here
    state.pawns[seat] = to
    mark_zones(rules, state)
    return whack(state, struck)
