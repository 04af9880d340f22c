"""What every move and shot would be worth if nothing blocked it, from a table of running sums."""

from pysheet.games.kernels import compiled
from pysheet.games.moles.kernel.board import column_of, row_of
from pysheet.games.moles.kernel.choices import offset
from pysheet.games.moles.kernel.records import LOWEST, SQUARES, SUMS, Rules, Table
from pysheet.games.moles.kernel.sums import sum_board, whole_blocks
from pysheet.games.moles.prices import DECK


@compiled
def bound_moves(rules: Rules, table: Table, bot: int, shots: int) -> int:
    """Fill in what each move gains, and at most leads to. Returns the one that promises most."""
    sum_board(rules, table, bot)
    _sum_routes(rules, table)
    for stop in range(table.stops):
        to = table.stop_at[stop]
        table.stop_sums[stop] = row_of(to) * SUMS + column_of(to)
        table.stop_worths[stop], table.best_yield[stop] = table.worth_at[to], LOWEST
    for stop in range(table.stops):
        table.stop_of[table.stop_at[stop]] = stop
    for shot in range(rules.shots):
        if shots >> shot & 1:
            _aim(rules, table, shot, table.stops)
    highest, likeliest, entered = LOWEST, 0, table.worth_entered
    for move in range(table.moves):
        route = table.move_route[move]
        gain = entered[rules.first_entered[route + 1]] - entered[rules.first_entered[route]]
        gain -= table.charges[rules.card_of_route[route]]
        bound = gain + table.best_yield[table.stop_of[table.move_to[move]]]
        table.move_gain[move], table.move_bound[move] = gain, bound
        highest, likeliest = max(highest, bound), move if bound > highest else likeliest
    return likeliest


@compiled
def counted_twice(rules: Rules, table: Table, move: int, shot: int) -> int:
    """The worth of the moles in a shot's area that the move would have whacked already."""
    here, route, worth = table.pawns[table.seat], table.move_route[move], 0
    for step in range(rules.first_entered[route], rules.first_entered[route + 1]):
        square = (here + rules.entered[step]) & SQUARES - 1
        covered = rules.covering[offset(table.move_to[move], square)] >> shot & 1
        worth += table.worth_at[square] * covered
    return worth


@compiled
def _sum_routes(rules: Rules, table: Table) -> None:
    """A running sum along all the routes in hand, one after another."""
    here = table.pawns[table.seat]
    for card in range(1, DECK):
        if table.hands[table.seat, card]:
            first = rules.first_entered[rules.first_route[card]]
            so_far = table.worth_entered[first]
            for step in range(first, rules.first_entered[rules.first_route[card + 1]]):
                so_far += table.worth_at[(here + rules.entered[step]) & SQUARES - 1]
                table.worth_entered[step + 1] = so_far


@compiled
def _aim(rules: Rules, table: Table, shot: int, stops: int) -> None:
    """What a shot would yield from each stop, less the charge for its weapon."""
    yields, sums = table.yields[shot], table.sums
    charge, on_pawn = table.charges[rules.card_of_shot[shot]], rules.boxes_on_pawn[shot]
    first, last = rules.first_box[shot], rules.first_box[shot + 1]
    for box in range(first, last):
        corners = rules.corners[box]
        top_left, top_right = corners[0], corners[1]
        bottom_left, bottom_right = corners[2], corners[3]
        for stop in range(stops):
            at = table.stop_sums[stop]
            above = sums[at + top_right] - sums[at + top_left]
            worth = sums[at + bottom_right] - sums[at + bottom_left] - above
            yields[stop] = worth if box == first else worth + yields[stop]
    for stop in range(whole_blocks(stops)):
        yields[stop] -= charge + on_pawn * table.stop_worths[stop]
        table.best_yield[stop] = max(table.best_yield[stop], yields[stop])
