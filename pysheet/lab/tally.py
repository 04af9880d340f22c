"""Running sums, and the figures and intervals that come of them.

The sums are whole numbers, so they are the same however the games were shared out, and they take
no more room for a million games than for one.
"""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from statistics import NormalDist
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from pysheet.core.study import Estimate, Measure, Ratio

_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Tally:
    """`sums[name][part]` are those of x, y, xx, xy and yy, for x the amount and y the divisor."""

    games: int = 0
    sums: Mapping[str, NDArray[np.object_]] = field(default_factory=dict)

    @classmethod
    def of(cls, games: int, ratios: Mapping[str, Ratio]) -> Self:
        return cls(games, {name: _sums(games, ratio) for name, ratio in ratios.items()})

    def __add__(self, other: "Tally") -> "Tally":
        sums = {name: self.sums.get(name, 0) + more for name, more in other.sums.items()}
        return Tally(self.games + other.games, {**self.sums, **sums})

    def figures(self, measures: Iterable[Measure]) -> dict[str, Estimate]:
        """By metric. One with nothing to go on, like an unused card's yield, is left out."""
        return {
            metric: _estimate(self.games, measure.share, *sums)
            for measure in measures
            for metric, sums in zip(measure.metrics, self.sums.get(measure.name, ()), strict=False)
            if sums[1]
        }


def _sums(games: int, ratio: Ratio) -> NDArray[np.object_]:
    x = ratio.amount.reshape(games, -1)
    largest = max(_bound(x), _bound(np.asarray(ratio.per)))
    exact: Any = np.int64 if games * largest**2 < 2**63 else object

    def total(*factors: NDArray[Any]) -> Any:
        subscripts = ",".join(["ij"] * len(factors)) + "->j"
        return np.einsum(subscripts, *factors, dtype=exact).astype(object)

    if isinstance(ratio.per, int):
        per, sum_x = ratio.per, total(x)
        sums = [sum_x, games * per, total(x, x), sum_x * per, games * per**2]
    else:
        y = ratio.per.reshape(games, -1)
        sums = [total(x), total(y), total(x, x), total(x, y), total(y, y)]
    return np.stack(np.broadcast_arrays(*(np.asarray(each, object) for each in sums)), axis=1)


def _bound(numbers: NDArray[Any]) -> int:
    return 2**16 if numbers.itemsize <= 2 else int(np.abs(numbers).max())


def _estimate(games: int, share: bool, x: int, y: int, xx: int, xy: int, yy: int) -> Estimate:
    mean = x / y
    # The variance of a ratio of sums, by the delta method. The numerator is exact.
    scatter = xx * y * y - 2 * x * y * xy + x * x * yy
    variance = scatter * games / ((games - 1) * y**4) if games > 1 else math.inf
    if share:
        # Worth as many yes-or-no trials as would give the same variance.
        trials = mean * (1 - mean) / variance if 0 < variance < math.inf else games
        return _wilson(mean, trials)
    half = _student(games - 1) * math.sqrt(variance)
    return Estimate(mean, mean - half, mean + half)


def _wilson(share: float, trials: float) -> Estimate:
    """Unlike the usual interval, it stays within 0 and 1, and does not vanish at either."""
    pull = _Z**2 / trials
    centre = (share + pull / 2) / (1 + pull)
    half = math.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return Estimate(share, min(max(centre - half, 0.0), share), max(min(centre + half, 1.0), share))


def _student(freedom: int) -> float:
    """The 97.5% point of Student's t, to within 1%. scipy would take a second to import."""
    if freedom < 4:
        return (math.inf, 12.706, 4.303, 3.182)[freedom]
    first, second = (_Z**3 + _Z) / 4, (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96
    return _Z + first / freedom + second / freedom**2
