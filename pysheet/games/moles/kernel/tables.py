"""The rules in force, laid out for the kernel."""

from collections.abc import Iterable, Iterator
from dataclasses import astuple
from itertools import count, takewhile

import numpy as np
from numpy.typing import NDArray

from pysheet.core.shape import Shape
from pysheet.core.squares import Square
from pysheet.games.moles.cards import Route
from pysheet.games.moles.kernel.records import RULES, SQUARES, STRIDE, Rules
from pysheet.games.moles.prices import DECK, Terms
from pysheet.games.moles.rules import MoleRules


def number_of(square: Square) -> int:
    return (square.row + 1) * STRIDE + square.column


def square_of(number: int) -> Square:
    return Square(number // STRIDE - 1, number % STRIDE)


def routes_of(rules: MoleRules) -> list[tuple[int, Route]]:
    """Every route with its card, in the kernel's order. The first stands for NO_ROUTE."""
    routes = [(number, route) for number, card in rules.moves.items() for route in card.routes]
    return [(0, Route(())), *routes]


def shots_of(rules: MoleRules) -> list[tuple[int, str]]:
    """Every weapon with each of its aims, in the kernel's order."""
    return [(number, aim) for number, weapon in rules.weapons.items() for aim in weapon.areas]


def lay_out(rules: MoleRules) -> NDArray[np.void]:
    """An array that holds one RULES record."""
    laid_out = np.zeros(1, RULES)
    record, board = laid_out[0], rules.board
    fields = Terms.of(rules)._asdict() | {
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
    record["first_route"][:] = 1
    for index, (card, route) in enumerate(routes_of(rules)[1:], start=1):
        record["first_route"][card + 1 :] = index + 1
        offsets = [down * STRIDE + right for down, right in route.entered]
        downs, rights = zip(*route.entered, strict=True)
        record["route_offset"][index] = offsets[-1]
        record["route_rows"][index] = _fitting(downs, rules.board.height) << 1
        record["route_columns"][index] = _fitting(rights, rules.board.width)
        entered += set(offsets)  # a walk that doubles back whacks a square only once
        record["first_entered"][index + 1] = len(entered)
    record["entered"][: len(entered)] = entered


def _lay_out_shots(rules: MoleRules, record: Rules) -> None:
    boxes: list[tuple[int, int, int, int]] = []
    reach = range(-rules.block_distance, rules.block_distance + 1)
    near = [down * STRIDE + right for down in reach for right in reach]
    for index, (weapon, aim) in enumerate(shots_of(rules)):
        area = rules.weapons[weapon].areas[aim]
        boxes += _boxes(area)
        record["first_box"][index + 1] = len(boxes)
        record["card_of_shot"][index] = DECK + weapon
        record["shots_of_card"][DECK + weapon] |= 1 << index
        covered = np.array([SQUARES + down * STRIDE + right for down, right in area.offsets])
        record["covering"][covered] |= 1 << index
        record["blocking"][np.add.outer(covered, near)] |= 1 << index
    record["boxes"][: len(boxes)] = boxes


def _fitting(offsets: tuple[int, ...], side: int) -> int:
    """A bit for each place along a side from which all of `offsets` stay on the board."""
    return sum(1 << place for place in range(max(-min(offsets), 0), side - max(*offsets, 0)))


def _boxes(shape: Shape) -> Iterator[tuple[int, int, int, int]]:
    """Rectangles that cover each square of a shape once."""
    left_over = set(shape.offsets)

    def first_gap(start: int, lines: Iterable[list[tuple[int, int]]]) -> int:
        return start + len(list(takewhile(left_over.issuperset, lines)))

    while left_over:
        top, left = min(left_over)
        right = first_gap(left, ([(top, column)] for column in count(left)))
        columns = range(left, right)
        bottom = first_gap(top, ([(row, column) for column in columns] for row in count(top)))
        left_over -= {(row, column) for row in range(top, bottom) for column in columns}
        yield top, bottom, left, right
