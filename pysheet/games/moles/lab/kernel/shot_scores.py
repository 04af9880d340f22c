"""What every shot would yield from every stop if nothing blocked it, from the running sums."""

from typing import Any

from pysheet.games.kernels import compiled
from pysheet.games.moles.lab.kernel.board import column_of, lowest_bit, row_of
from pysheet.games.moles.lab.kernel.lanes import LANES, load, spread, store
from pysheet.games.moles.lab.kernel.records import LOWEST, RUNS, SUMS, Rules, Table


@compiled
def survey(rules: Rules, table: Table, hand: int, shots: int) -> None:
    """Fill in `yields` and `best_yield` wherever a move from this hand may stop."""
    runs = _list_runs(rules, table, hand)
    while shots:
        _aim(rules, table, lowest_bit(shots), runs)
        shots &= shots - 1


@compiled
def _in_sums(square: int) -> int:
    return row_of(square) * SUMS + column_of(square)


@compiled
def _put(table: Table, listed: int, run: int, square: int, in_sums: int) -> None:
    line = table.runs[listed & RUNS - 1]
    line[0], line[1], line[2] = run * LANES, in_sums, square
    store(table.best_yield, run * LANES, spread(LOWEST))


@compiled
def _list_runs(rules: Rules, table: Table, hand: int) -> int:
    """Fill in the runs where a move may stop, and say how many they are."""
    here, listed = table.pawns[table.seat], 0
    for word in range(rules.runs // 64 + 1):
        runs = rules.runs_of_hand[hand, word] & rules.runs_from_row[row_of(here), word]
        while runs:
            run = (64 * word + lowest_bit(runs)) & RUNS - 1
            runs &= runs - 1
            in_sums = _in_sums(here) + rules.run_in_sums[run]
            _put(table, listed, run, here + rules.run_offset[run], in_sums)
            listed += 1
    if hand >> rules.swap_card & 1:
        for other in range(rules.seats):
            _put(table, listed, other, table.pawns[other], _in_sums(table.pawns[other]))
            listed += other != table.seat
    return listed


@compiled
def _corners(rules: Rules, box: int) -> Any:
    corners = rules.corners[box]
    return corners[0], corners[1], corners[2], corners[3]


@compiled
def _box_worth(table: Table, at: int, corners: Any) -> Any:
    top_left, top_right, bottom_left, bottom_right = corners
    above = load(table.sums, at + top_right) - load(table.sums, at + top_left)
    return load(table.sums, at + bottom_right) - load(table.sums, at + bottom_left) - above


@compiled
def _aim(rules: Rules, table: Table, shot: int, runs: int) -> None:
    """What a shot would yield from each stop, less the charge for its weapon."""
    yields, charge = table.yields[shot], spread(table.charges[rules.card_of_shot[shot]])
    first, last = rules.first_box[shot], rules.first_box[shot + 1] - 1
    on_pawn, corners = rules.boxes_on_pawn[shot], _corners(rules, last)
    one_box = first == last and not on_pawn
    if not one_box:
        for run in range(runs):
            stop, at, square = table.runs[run, 0], table.runs[run, 1], table.runs[run, 2]
            worth = spread(-on_pawn) * load(table.worth_at, square)
            for box in range(first, last):
                worth = worth + _box_worth(table, at, _corners(rules, box))
            store(yields, stop, worth)
    for run in range(runs):
        stop, at = table.runs[run, 0], table.runs[run, 1]
        worth = _box_worth(table, at, corners) - charge
        if not one_box:
            worth = worth + load(yields, stop)
        store(table.best_yield, stop, max(load(table.best_yield, stop), worth))
        store(yields, stop, worth)
