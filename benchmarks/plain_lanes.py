"""`kernel/lanes.py` without its LLVM: the same functions in plain numba, on eight separate numbers.

`variants.py` puts this in a copy of the package, to measure what the hand-written version gains.
"""

import operator
from collections import namedtuple

import numpy as np
from numba import types
from numba.extending import overload

from pysheet.games.kernels import compiled

LANES = 8
Lanes = namedtuple("Lanes", "a b c d e f g h")


@compiled
def _lanes(a, b, c, d, e, f, g, h):
    n = np.int32
    return Lanes(n(a), n(b), n(c), n(d), n(e), n(f), n(g), n(h))


def _define(do):
    def each(x, y):
        a, b, c, d = do(x.a, y.a), do(x.b, y.b), do(x.c, y.c), do(x.d, y.d)
        return _lanes(a, b, c, d, do(x.e, y.e), do(x.f, y.f), do(x.g, y.g), do(x.h, y.h))

    @overload(do, jit_options={"forceinline": True})
    def _for_lanes(x, y):
        return each if isinstance(x, types.NamedUniTuple) else None


for function in operator.add, operator.sub, operator.mul, operator.and_, operator.rshift, max:
    _define(function)


@compiled
def load(array, index):
    it, at = array.flat, index
    a, b, c, d = it[at], it[at + 1], it[at + 2], it[at + 3]
    return _lanes(a, b, c, d, it[at + 4], it[at + 5], it[at + 6], it[at + 7])


@compiled
def store(array, index, lanes):
    for lane in range(LANES):
        array.flat[index + lane] = lanes[lane]


@compiled
def spread(n):
    return _lanes(n, n, n, n, n, n, n, n)


@compiled
def running_sums(x):
    c = x.a + x.b + x.c
    f = c + x.d + x.e + x.f
    return _lanes(x.a, x.a + x.b, c, c + x.d, c + x.d + x.e, f, f + x.g, f + x.g + x.h)


@compiled
def at_least(lanes, bars):
    bits = 0
    for lane in range(LANES):
        bits |= (lanes[lane] >= bars[lane]) << lane
    return bits


@compiled
def largest(x):
    return np.int64(max(x.a, x.b, x.c, x.d, x.e, x.f, x.g, x.h))
