"""What every shot would yield from every landing if nothing blocked it, from the running sums."""

from typing import Any

from pysheet.games.kernels import compiled
from pysheet.games.moles.lab.kernel.board import column_of, lowest_bit, offset, row_of
from pysheet.games.moles.lab.kernel.lanes import LANES, load, spread, store
from pysheet.games.moles.lab.kernel.records import STRIPS, SUMS, Rules, State


@compiled
def score_shots(rules: Rules, state: State, hand: int, shots: int) -> None:
    """Fill in `yields` and `best_yield` wherever a move from this hand may land."""
    strips, unscored = _list_strips(rules, state, hand), shots
    while unscored:
        _aim(rules, state, lowest_bit(unscored), strips)
        unscored &= unscored - 1
    if rules.stealing:
        _allow_for_loot(rules, state, shots, strips)


@compiled
def _allow_for_loot(rules: Rules, state: State, shots: int, strips: int) -> None:
    """Raise `best_yield` to the most that a shot could whack and steal together."""
    for strip in range(strips):
        landing, square = state.strips[strip, 0], state.strips[strip, 2]
        best, unscored = load(state.best_yield, landing), shots
        while unscored:
            shot = lowest_bit(unscored)
            unscored &= unscored - 1
            worth = load(state.yields[shot], landing)
            for other in range(rules.seats):
                near = load(rules.blocking, offset(square, state.pawns[other])) >> spread(shot)
                worth = worth + (near & spread(1)) * spread(max(state.loot_worth[other], 0))
            best = max(best, worth)
        store(state.best_yield, landing, best)


@compiled
def _in_sums(square: int) -> int:
    return row_of(square) * SUMS + column_of(square)


@compiled
def _put(state: State, listed: int, strip: int, square: int, in_sums: int) -> None:
    line = state.strips[listed & STRIPS - 1]
    line[0], line[1], line[2] = strip * LANES, in_sums, square
    store(state.best_yield, strip * LANES, spread(-state.cheapest_weapon))  # a pass yields that


@compiled
def _list_strips(rules: Rules, state: State, hand: int) -> int:
    """Fill in the strips where a move may land, and say how many they are."""
    here, listed = state.pawns[state.seat], 0
    for word in range(rules.strips // 64 + 1):
        strips = rules.strips_of_hand[hand, word] & rules.strips_from_row[row_of(here), word]
        while strips:
            strip = (64 * word + lowest_bit(strips)) & STRIPS - 1
            strips &= strips - 1
            in_sums = _in_sums(here) + rules.strip_in_sums[strip]
            _put(state, listed, strip, here + rules.strip_offset[strip], in_sums)
            listed += 1
    if hand >> rules.swap_card & 1:
        for other in range(rules.seats):
            _put(state, listed, other, state.pawns[other], _in_sums(state.pawns[other]))
            listed += other != state.seat
    return listed


@compiled
def _corners(rules: Rules, box: int) -> Any:
    corners = rules.corners[box]
    return corners[0], corners[1], corners[2], corners[3]


@compiled
def _box_worth(state: State, at: int, corners: Any) -> Any:
    top_left, top_right, bottom_left, bottom_right = corners
    above = load(state.sums, at + top_right) - load(state.sums, at + top_left)
    return load(state.sums, at + bottom_right) - load(state.sums, at + bottom_left) - above


@compiled
def _aim(rules: Rules, state: State, shot: int, strips: int) -> None:
    """What a shot would yield from each landing, less the charge for its weapon."""
    yields, charge = state.yields[shot], spread(state.charges[rules.card_of_shot[shot]])
    first, last = rules.first_box[shot], rules.first_box[shot + 1] - 1
    on_pawn, corners = rules.boxes_on_pawn[shot], _corners(rules, last)
    one_box = first == last and not on_pawn
    if not one_box:
        for strip in range(strips):
            landing, at, square = (
                state.strips[strip, 0],
                state.strips[strip, 1],
                state.strips[strip, 2],
            )
            worth = spread(-on_pawn) * load(state.worth_at, square)
            for box in range(first, last):
                worth = worth + _box_worth(state, at, _corners(rules, box))
            store(yields, landing, worth)
    for strip in range(strips):
        landing, at = state.strips[strip, 0], state.strips[strip, 1]
        worth = _box_worth(state, at, corners) - charge
        if not one_box:
            worth = worth + load(yields, landing)
        store(state.best_yield, landing, max(load(state.best_yield, landing), worth))
        store(yields, landing, worth)
