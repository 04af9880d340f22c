"""What the games' compiled kernels share: how they are compiled, and their luck."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np

F = TypeVar("F", bound=Callable[..., Any])

# Kernels never allocate, so they can do without numba's reference counting, which is slow.
_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "_nrt": False}
_PART: dict[str, Any] = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "forceinline": True}

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)


def compiled(function: F) -> F:
    """A part of a kernel. Only compiled code can call it."""
    return cast(F, numba.njit(**_OPTIONS, **_PART)(function))


def entry_point(function: F) -> F:
    """The function through which Python calls a kernel. It is compiled once, and kept on disk."""
    return cast(F, numba.njit(**_OPTIONS, cache=True)(function))


def fingerprint(*sources: Path) -> int:
    """A number that changes whenever a kernel's source does.

    numba's cache watches the entry point's own file and closure, and nothing that it calls. An
    entry point that holds this number in its closure can never be stale.
    """
    text = b"".join(path.read_bytes() for path in sorted({*sources, Path(__file__)}))
    return int.from_bytes(hashlib.sha256(text).digest()[:7])


@compiled
def draw(state: Any) -> Any:
    """64 random bits, by SplitMix64, whose whole state is the record's field `luck`."""
    state.luck += _GOLDEN
    bits = (state.luck ^ (state.luck >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return np.int64(bits ^ (bits >> np.uint64(31)))


@compiled
def reseed(state: Any, key: int, index: int) -> None:
    """Start the luck of game `index`, at the place that the run's own stream gives it."""
    state.luck = np.uint64(key) + np.uint64(index) * _GOLDEN
    state.luck = np.uint64(draw(state))


@compiled
def below(state: Any, bound: int) -> Any:
    """A number from 0 to `bound - 1`. A bound under 2**18 is fair to one part in 2**26."""
    return ((draw(state) & (1 << 44) - 1) * bound) >> 44
