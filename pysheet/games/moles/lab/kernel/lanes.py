"""Eight whole numbers that the processor works on at once, as a type for compiled code.

numba does this by itself only for long loops, and a row of the board is short. Lanes take `+`, `-`,
`*`, `&`, `>>` and `max`. LLVM makes of them whatever instructions the processor has.
"""

import operator
from collections.abc import Callable
from functools import partial
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

LANES = 8

_NUMBER = ir.IntType(32)
_VECTOR = ir.VectorType(_NUMBER, LANES)
_ZEROS = ir.Constant(_VECTOR, None)
# Three additions make running sums. Only the last crosses between the halves, which is slow.
_EARLIER = [8, 0, 1, 2, 8, 4, 5, 6], [8, 8, 0, 1, 8, 8, 4, 5], [8, 8, 8, 8, 3, 3, 3, 3]


class _Lanes(types.Type):
    pass


_intrinsic: Callable[[Any], Callable[..., Any]] = intrinsic  # callers leave out `_typing`
_TYPE = _Lanes("lanes")
register_model(_Lanes)(partial(models.PrimitiveModel, be_type=_VECTOR))


def _define(function: Callable[..., Any], instruction: Callable[..., Any]) -> None:
    type_callable(function)(lambda _typing: lambda a, b: _TYPE if a == b == _TYPE else None)
    lower_builtin(function, _TYPE, _TYPE)(lambda _c, builder, _s, pair: instruction(builder, *pair))


def _max(builder: Any, a: Any, b: Any) -> Any:
    return builder.select(builder.icmp_signed(">", a, b), a, b)


_define(operator.add, ir.IRBuilder.add)
_define(operator.sub, ir.IRBuilder.sub)
_define(operator.mul, ir.IRBuilder.mul)
_define(operator.and_, ir.IRBuilder.and_)
_define(operator.rshift, ir.IRBuilder.ashr)
_define(max, _max)


def _address(context: Any, builder: Any, kind: Any, array: Any, index: Any) -> Any:
    first = context.make_array(kind)(context, builder, array).data
    vector = ir.VectorType(ir.IntType(kind.dtype.bitwidth), LANES)
    return builder.bitcast(builder.gep(first, [index]), vector.as_pointer())


def _pick(builder: Any, lanes: Any, picks: list[int]) -> Any:
    """A pick of LANES gives 0."""
    return builder.shuffle_vector(lanes, _ZEROS, ir.Constant(_VECTOR, picks))


@_intrinsic
def load(_typing: Any, array: Any, index: Any) -> Any:
    """From an array of int32 or of int8. As everywhere in a kernel, the index is not checked."""

    def emit(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        lanes = builder.load(_address(context, builder, array, *values), align=1)
        return builder.sext(lanes, _VECTOR)

    return _TYPE(array, types.intp), emit


@_intrinsic
def store(_typing: Any, array: Any, index: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        builder.store(values[2], _address(context, builder, array, *values[:2]), align=4)
        return context.get_dummy_value()

    return types.void(array, types.intp, _TYPE), emit


@_intrinsic
def spread(_typing: Any, number: Any) -> Any:
    """A number's low 32 bits, in every lane."""

    def emit(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return _pick(builder, builder.insert_element(_ZEROS, values[0], _NUMBER(0)), [0] * LANES)

    return _TYPE(types.int32), emit


@_intrinsic
def running_sums(_typing: Any, lanes: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        sums = values[0]
        for earlier in _EARLIER:
            sums = builder.add(sums, _pick(builder, sums, earlier))
        return sums

    return _TYPE(_TYPE), emit


@_intrinsic
def at_least(_typing: Any, lanes: Any, bars: Any) -> Any:
    """A bit for each lane that reaches its bar."""

    def emit(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        bits = builder.bitcast(builder.icmp_signed(">=", *values), ir.IntType(LANES))
        return builder.zext(bits, ir.IntType(64))

    return types.int64(_TYPE, _TYPE), emit


@_intrinsic
def largest(_typing: Any, lanes: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        most = values[0]
        for apart in (4, 2, 1):
            most = _max(builder, most, _pick(builder, most, [at ^ apart for at in range(LANES)]))
        return builder.sext(builder.extract_element(most, _NUMBER(0)), ir.IntType(64))

    return types.int64(_TYPE), emit
