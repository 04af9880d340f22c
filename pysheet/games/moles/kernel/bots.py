"""The bots' choices. Each is a listed move, a weapon, and a shot or a PASS."""

from typing import Any

from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import register_jitable

from pysheet.games.kernels import below, compiled
from pysheet.games.moles import prices
from pysheet.games.moles.kernel.board import clipped, colour_at, count_bits
from pysheet.games.moles.kernel.choices import blocked_shots, offset, shots_in_hand
from pysheet.games.moles.kernel.records import CARDS, PASS, SQUARES, STRIDE, Rules, Table
from pysheet.games.moles.prices import DECK, GREEDY

_LOWEST = -(2**31)

register_jitable(prices.mole_worth)
_set_prices = compiled(prices.set_prices)


@compiled
def _any_bit(table: Table, bits: int) -> Any:
    for _skipped in range(below(table, count_bits(bits))):
        bits &= bits - 1
    return trailing_zeros(bits)


@compiled
def _weapons(table: Table) -> int:
    cards = 0
    for card in range(DECK, CARDS):
        cards |= (table.hands[table.seat, card] > 0) << card
    return cards


@compiled
def choose_at_random(rules: Rules, table: Table) -> tuple[int, int, int]:
    move = below(table, table.moves)
    clear = shots_in_hand(rules, table) & ~blocked_shots(rules, table, table.move_to[move])
    if not clear:
        return move, _any_bit(table, _weapons(table)), PASS
    shot = _any_bit(table, clear)
    return move, rules.card_of_shot[shot], shot


@compiled
def choose_best(rules: Rules, table: Table, bot: int) -> tuple[int, int, int, bool]:
    """The best play at a bot's prices, and whether a blocked one would have been better.

    Every move gets a quick upper bound. Only those that could match the best so far are then
    checked for blocking, and for moles that the move and the shot would both count.
    """
    hand, shots = table.hands[table.seat], shots_in_hand(rules, table)
    _set_prices(
        rules, bot, table.turn, table.moles, table.whacked, hand, table.worths, table.charges
    )
    _survey(rules, table, bot)
    _aim_everywhere(rules, table, shots)
    likeliest = _bound_moves(rules, table)
    best, best_unblocked, ties, choice = _LOWEST, _LOWEST, 0, (0, 0, 0)
    for turn in range(table.moves):
        # The likeliest trades places with the first, so that the bar starts high.
        move = likeliest if turn == 0 else 0 if turn == likeliest else turn
        if table.move_bound[move] < best:
            continue
        to = table.move_to[move]
        clear = shots & ~blocked_shots(rules, table, to)
        for shot in range(rules.shots):
            card = rules.card_of_shot[shot]
            gain = table.move_gain[move] - table.charges[card]
            value = gain + table.yields[shot, table.stop_of[to]]
            if value < best or not shots >> shot & 1:
                continue
            value -= _counted_twice(rules, table, move, shot)
            best_unblocked = max(best_unblocked, value)
            if not clear and shot == trailing_zeros(rules.shots_of_card[card]):
                value, shot = gain, PASS
            elif not clear >> shot & 1:
                continue
            if value >= best:
                best, ties = value, 1 if value > best else ties + 1
                if below(table, ties) == 0:
                    choice = move, card, shot
    return choice[0], choice[1], choice[2], best_unblocked > best


@compiled
def _survey(rules: Rules, table: Table, bot: int) -> None:
    """What each square is worth, and the sum over all squares above it and to its left."""
    for row in range(1, rules.height + 1):
        moles, so_far = table.rows[row, 0], 0
        for column in range(rules.width):
            worth = moles >> column & 1
            if bot != GREEDY:
                worth *= table.worths[colour_at(table, row, column)]
            table.worth_at[(row * STRIDE + column) & SQUARES - 1] = worth
            so_far += worth
            table.worth_before[row + 1, column + 1] = table.worth_before[row, column + 1] + so_far


@compiled
def _aim_everywhere(rules: Rules, table: Table, shots: int) -> None:
    """What each shot would yield from each square where a move can stop."""
    stops, before = 0, table.worth_before
    for move in range(table.moves):
        to = table.move_to[move]
        known = table.stop_of[to]
        is_new = (known >= stops) | (table.stops[known] != to)
        table.stops[stops], table.stop_of[to] = to, stops if is_new else known
        table.best_yield[stops] = _LOWEST
        stops += is_new
    while shots:
        shot = trailing_zeros(shots) & 31
        shots &= shots - 1
        yields, charge = table.yields[shot], table.charges[rules.card_of_shot[shot]]
        for stop in range(stops):
            yields[stop] = 0
        for box in range(rules.first_box[shot], rules.first_box[shot + 1]):
            for stop in range(stops):
                top, bottom, left, right = clipped(rules, box, table.stops[stop])
                yields[stop] += (
                    before[bottom, right]
                    - before[bottom, left]
                    - before[top, right]
                    + before[top, left]
                )
        for stop in range(stops):
            table.best_yield[stop] = max(table.best_yield[stop], yields[stop] - charge)


@compiled
def _bound_moves(rules: Rules, table: Table) -> int:
    """Fill in what each move gains, and at most leads to. Returns the one that promises most."""
    here, highest, likeliest = table.pawns[table.seat], _LOWEST, 0
    for move in range(table.moves):
        route, gain = table.move_route[move], -table.charges[table.move_card[move]]
        for step in range(rules.first_entered[route], rules.first_entered[route + 1]):
            gain += table.worth_at[(here + rules.entered[step]) & SQUARES - 1]
        bound = gain + table.best_yield[table.stop_of[table.move_to[move]]]
        table.move_gain[move], table.move_bound[move] = gain, bound
        highest, likeliest = max(highest, bound), move if bound > highest else likeliest
    return likeliest


@compiled
def _counted_twice(rules: Rules, table: Table, move: int, shot: int) -> int:
    here, route, worth = table.pawns[table.seat], table.move_route[move], 0
    for step in range(rules.first_entered[route], rules.first_entered[route + 1]):
        square = (here + rules.entered[step]) & SQUARES - 1
        covered = rules.covering[offset(table.move_to[move], square)] >> shot & 1
        worth += table.worth_at[square] * covered
    return worth
