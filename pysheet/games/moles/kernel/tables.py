"""The rules in force, laid out for the kernel."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import astuple
from itertools import count, takewhile
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pysheet.core.shape import Shape
from pysheet.core.squares import Square
from pysheet.games.moles.cards import Route, turns_back
from pysheet.games.moles.kernel.records import MARGIN, RULES, SQUARES, STRIDE, SUMS, Rules
from pysheet.games.moles.prices import DECK, Terms
from pysheet.games.moles.rules import MoleRules


def number_of(square: Square) -> int:
    return (square.row + 1) * STRIDE + square.column


def square_of(number: int) -> Square:
    return Square(number // STRIDE - 1, number % STRIDE)


def routes_of(rules: MoleRules) -> list[tuple[int, Route]]:
    """Every route with its card, in the kernel's order."""
    routes = [(number, route) for number, card in rules.moves.items() for route in card.routes]
    return [(number, Route(())) for number in range(DECK)] + routes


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
        "spawn_dice": astuple(rules.spawn_count),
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
    entered: list[int] = []
    routes, landed = routes_of(rules), defaultdict[int, list[int]](list)
    record["card_of_route"][: len(routes)] = [card for card, _route in routes]
    record["first_route"][:] = DECK
    for index, (card, route) in enumerate(routes[DECK:], start=DECK):
        record["first_route"][card + 1 :] = index + 1
        offsets = [down * STRIDE + right for down, right in route.entered]
        downs, rights = zip(*route.entered, strict=True)
        record["route_offset"][index] = offsets[-1]
        word, bit = index // 64, np.int64(1) << index % 64
        record["routes_of_card"][card, word] |= bit
        record["routes_from_row"][1:][_fitting(downs, rules.board.height), word] |= bit
        record["routes_from_column"][_fitting(rights, rules.board.width), word] |= bit
        record["echoes_of_card"][landed[offsets[-1]], word] |= bit
        if not turns_back(route.steps):  # or the edge could cut it off, and spare its echo
            landed[offsets[-1]].append(card)
        entered += set(offsets)  # a walk that doubles back whacks a square only once
        record["first_entered"][index + 1] = len(entered)
    record["entered"][: len(entered)] = entered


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
        covered = np.array([SQUARES + down * STRIDE + right for down, right in area.offsets])
        record["covering"][covered] |= 1 << index
        record["blocking"][np.add.outer(covered, near)] |= 1 << index
    height, width = rules.board.height, rules.board.width
    edges = np.clip(boxes, [-height] * 2 + [-width] * 2, [height] * 2 + [width] * 2)
    record["boxes"][: len(boxes)] = edges
    record["reach_south"], record["reach_east"] = edges[:, [1, 3]].max(axis=0).clip(0)
    before = edges + MARGIN - 1
    record["corners"][: len(boxes)] = before[:, [0, 0, 1, 1]] * SUMS + before[:, [2, 3, 2, 3]]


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
