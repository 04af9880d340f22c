"""Arithmetic that works on one game's numbers, and on numpy arrays of many games' alike.

Scoring and pay are written with these in place of `if`, `max` and `min`, so that the table and the
lab run the same lines.
"""

from collections.abc import Iterable
from functools import reduce
from typing import Any, TypeAlias

Number: TypeAlias = Any
"""A whole number, or an array with one for each game."""


def either(condition: Number, if_true: Number, if_false: Number) -> Number:
    return if_false + (if_true - if_false) * condition


def largest(numbers: Iterable[Number]) -> Number:
    return reduce(lambda one, other: either(one > other, one, other), numbers)


def smallest(numbers: Iterable[Number]) -> Number:
    return reduce(lambda one, other: either(one < other, one, other), numbers)
