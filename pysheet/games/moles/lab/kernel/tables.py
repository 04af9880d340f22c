"""The rules in force, laid out for the kernel."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import astuple
from itertools import count, islice, takewhile
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pysheet.core.shape import Shape
from pysheet.core.squares import Offset, Square
from pysheet.games.moles.lab.bot_weights import DECK, Terms
from pysheet.games.moles.lab.kernel.lanes import LANES
from pysheet.games.moles.lab.kernel.records import (
    MARGIN,
    RULES,
    SEATS,
    SQUARES,
    STRIDE,
    SUMS,
    Rules,
)
from pysheet.games.moles.rules.cards import Route
from pysheet.games.moles.rules.in_force import MoleRules
from pysheet.games.moles.rules.spawning import spawn_dice


def number_of(square: Square) -> int:
    return (square.row + 1) * STRIDE + square.column


def square_of(number: int) -> Square:
    return Square(number // STRIDE - 1, number % STRIDE)


def routes_of(rules: MoleRules) -> list[tuple[int, Route]]:
    """Each stay, then each route and each beginning of one, with its card. Swaps would be next."""
    routes = dict.fromkeys(
        (number, Route(route.entered[:length], route.steps[:length]))
        for number, card in rules.moves.items()
        for route in card.routes
        for length in range(1, len(route.entered) + 1)
    )
    return [*((number, Route(())) for number in range(DECK)), *routes]


def shots_of(rules: MoleRules) -> list[tuple[int, str]]:
    """Every weapon with each of its aims, in the kernel's order."""
    return [(number, aim) for number, weapon in rules.weapons.items() for aim in weapon.areas]


def lay_out(rules: MoleRules) -> NDArray[np.void]:
    """An array that holds one RULES record."""
    laid_out = np.zeros(1, RULES)
    record, board = laid_out[0], rules.board
    fields: dict[str, Any] = Terms.of(rules)._asdict() | {
        "squares": len(board.squares),
        "width": board.width,
        "height": board.height,
        "setup_spawns": rules.setup_spawns,
        "spawning_rounds": rules.rounds - (not rules.spawn_in_last_round),
        "on_free_squares": rules.spawn_on_free_squares,
        "block_distance": rules.block_distance,
        "swap_card": next((n for n, card in rules.moves.items() if card.kind == "swap"), 0),
        "shots": len(shots_of(rules)),
        "spawn_dice": astuple(spawn_dice(rules, 0, 0, 0)),
        "colour_dice": astuple(rules.colour_dice),
        "starts": [number_of(square) for square in rules.starts],
        "square_at": [number_of(square) for square in board.squares],
    }
    for name, value in fields.items():
        if np.ndim(value):
            record[name][: len(value)] = value
        else:
            record[name] = value
    for roll, colour in rules.colour_of_roll.items():
        record["colour_of_roll"][roll] = rules.colours.index(colour)
    for base, deck in (0, rules.moves), (DECK, rules.weapons):
        for number, card in deck.items():
            record["uses"][base + number] = card.uses
    _lay_out_routes(rules, record)
    _lay_out_shots(rules, record)
    return laid_out


def _lay_out_routes(rules: MoleRules, record: Rules) -> None:
    indices = {route: index for index, route in enumerate(routes_of(rules))}
    whole = {(number, route) for number, card in rules.moves.items() for route in card.routes}
    stops = {number: (number, (0, 0)) for number in rules.moves}
    record["first_swap"], record["card_of_route"][:DECK] = len(indices), range(DECK)
    swaps = slice(len(indices), len(indices) + SEATS)
    record["card_of_route"][swaps] = record["swap_card"]
    record["stop_of_route"][swaps] = range(0, SEATS * LANES, LANES)
    for (card, route), index in islice(indices.items(), DECK, None):
        before, last = Route(route.entered[:-1], route.steps[:-1]), route.entered[-1]
        record["card_of_route"][index], record["route_before"][index] = card, indices[card, before]
        if last not in before.entered:
            record["last_whacked"][index] = _distance(last)
        if (card, route) in whole:
            record["route_offset"][index], stops[index] = _distance(last), (card, last)
        downs, rights = zip(*route.entered, strict=True)
        _set_bit(record["routes_of_hand"], _holding(card), index)
        _set_bit(record["routes_from_row"][1:], _fitting(downs, rules.board.height), index)
        _set_bit(record["routes_from_column"], _fitting(rights, rules.board.width), index)
    _lay_out_runs(rules, record, stops)


def _lay_out_runs(rules: MoleRules, record: Rules, stops: Mapping[int, tuple[int, Offset]]) -> None:
    """`stops` has each route's card, and where it ends."""
    run, row, left = SEATS - 1, None, 0
    for route, (card, (down, right)) in sorted(stops.items(), key=lambda stop: stop[1][1]):
        if down != row or right >= left + LANES:
            run, row, left = run + 1, down, right
            record["run_offset"][run] = _distance((down, right))
            record["run_in_sums"][run] = down * SUMS + right
            _set_bit(record["runs_from_row"][1:], _fitting((down,), rules.board.height), run)
        _set_bit(record["runs_of_hand"], _holding(card), run)
        record["stop_of_route"][route] = run * LANES + right - left
    record["runs"] = run + 1


def _lay_out_shots(rules: MoleRules, record: Rules) -> None:
    boxes: list[tuple[int, int, int, int]] = []
    reach = range(-rules.block_distance, rules.block_distance + 1)
    near = [down * STRIDE + right for down in reach for right in reach]
    for index, (weapon, aim) in enumerate(shots_of(rules)):
        area = rules.weapons[weapon].areas[aim]
        for top, bottom, left, right in _boxes(area):
            record["boxes_on_pawn"][index] += top <= 0 < bottom and left <= 0 < right
            boxes.append((top, bottom, left, right))
        record["first_box"][index + 1] = len(boxes)
        record["card_of_shot"][index] = DECK + weapon
        record["shots_of_card"][DECK + weapon] |= 1 << index
        covered = np.array([SQUARES + _distance(offset) for offset in area.offsets])
        record["covering"][covered] |= 1 << index
        record["blocking"][np.add.outer(covered, near)] |= 1 << index
    height, width = rules.board.height, rules.board.width
    edges = np.clip(boxes, [-height] * 2 + [-width] * 2, [height] * 2 + [width] * 2)
    record["boxes"][: len(boxes)] = edges
    record["reach_south"], record["reach_east"] = edges[:, [1, 3]].max(axis=0).clip(0)
    before = edges + MARGIN - 1
    record["corners"][: len(boxes)] = before[:, [0, 0, 1, 1]] * SUMS + before[:, [2, 3, 2, 3]]


def _distance(offset: Offset) -> int:
    return offset[0] * STRIDE + offset[1]


def _set_bit(words: NDArray[np.int64], where: Any, bit: int) -> None:
    words[where, bit // 64] |= np.int64(1) << bit % 64


def _holding(card: int) -> NDArray[np.intp]:
    """The hands that have a card."""
    return np.flatnonzero(np.arange(2**DECK) >> card & 1)


def _fitting(offsets: tuple[int, ...], side: int) -> slice:
    """The places along a side from which all of `offsets` stay on the board."""
    return slice(-min(*offsets, 0), max(side - max(*offsets, 0), 0))


def _boxes(shape: Shape) -> Iterator[tuple[int, int, int, int]]:
    """Rectangles that cover each square of a shape once. To be fewer, they may cross the pawn."""
    left_over = set(shape.offsets)

    def first_gap(start: int, lines: Iterable[list[tuple[int, int]]]) -> int:
        return start + len(list(takewhile((left_over | {(0, 0)}).issuperset, lines)))

    while left_over:
        top, left = min(left_over)
        right = first_gap(left, ([(top, column)] for column in count(left)))
        columns = range(left, right)
        bottom = first_gap(top, ([(row, column) for column in columns] for row in count(top)))
        left_over -= {(row, column) for row in range(top, bottom) for column in columns}
        yield top, bottom, left, right
