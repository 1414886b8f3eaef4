"""A layer of the network as one value that stays in vector registers.

Numba vectorises a loop over an array but keeps its sums in memory, which makes a small matrix
product several times slower. LLVM splits these vectors to fit whatever processor it runs on.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numpy.typing import NDArray

WIDTH = 64
_CACHE_LINE = 64

Matrix: TypeAlias = NDArray[np.float32]

_VECTOR = ir.VectorType(ir.FloatType(), WIDTH)
_ZERO = ir.Constant(_VECTOR, None)
_MATRIX = types.Array(types.float32, 2, "C")

if TYPE_CHECKING:

    def intrinsic(function: Callable[..., Any]) -> Callable[..., Any]: ...

else:
    intrinsic = extending.intrinsic


class _Floats(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__("Floats")


class _Model(extending.models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, lanes: _Floats) -> None:
        super().__init__(manager, lanes, _VECTOR)


extending.register_model(_Floats)(_Model)
_FLOATS = _Floats()


def matrix(rows: int) -> Matrix:
    """Zeros, `WIDTH` to a row. Rows start on a cache line, or each load would touch two."""
    spare = np.zeros(rows * WIDTH + _CACHE_LINE, np.float32)
    skip = -spare.ctypes.data % _CACHE_LINE // spare.itemsize
    return spare[skip : skip + rows * WIDTH].reshape(rows, WIDTH)


def _row_pointer(context: Any, builder: Any, array: Any, row: Any) -> Any:
    array = context.make_array(_MATRIX)(context, builder, array)
    if context.enable_boundscheck:
        cgutils.do_boundscheck(context, builder, row, builder.extract_value(array.shape, 0))
    return builder.gep(builder.bitcast(array.data, _VECTOR.as_pointer()), [row])


def _call(builder: Any, name: str, result: Any, *arguments: Any, **options: Any) -> Any:
    signature = ir.FunctionType(result, [argument.type for argument in arguments])
    function = cgutils.get_or_insert_function(builder.module, signature, f"{name}.v{WIDTH}f32")
    return builder.call(function, arguments, **options)


@intrinsic
def zeros(_typing: Any) -> Any:
    return _FLOATS(), lambda *_: _ZERO


@intrinsic
def load(_typing: Any, source: Any, row: Any) -> Any:
    def build(context: Any, builder: Any, _signature: Any, given: Any) -> Any:
        return builder.load(_row_pointer(context, builder, *given), align=4)

    return _FLOATS(_MATRIX, types.intp), build


@intrinsic
def store(_typing: Any, target: Any, row: Any, lanes: Any) -> Any:
    def build(context: Any, builder: Any, _signature: Any, given: Any) -> None:
        builder.store(given[2], _row_pointer(context, builder, *given[:2]), align=4)

    return types.void(_MATRIX, types.intp, _FLOATS), build


@intrinsic
def add_times(_typing: Any, total: Any, factor: Any, lanes: Any) -> Any:
    """`total + factor * lanes`."""

    def build(_context: Any, builder: Any, _signature: Any, given: Any) -> Any:
        first = builder.insert_element(_ZERO, given[1], ir.IntType(32)(0))
        everywhere = ir.Constant(ir.VectorType(ir.IntType(32), WIDTH), None)
        factors = builder.shuffle_vector(first, first, everywhere)
        return _call(builder, "llvm.fmuladd", _VECTOR, factors, given[2], given[0])

    return _FLOATS(_FLOATS, types.float32, _FLOATS), build


@intrinsic
def relu(_typing: Any, lanes: Any) -> Any:
    def build(_context: Any, builder: Any, _signature: Any, given: Any) -> Any:
        return _call(builder, "llvm.maxnum", _VECTOR, given[0], _ZERO, fastmath=("nnan", "nsz"))

    return _FLOATS(_FLOATS), build


@intrinsic
def nonzero(_typing: Any, lanes: Any) -> Any:
    """A bit for each lane that is not zero."""

    def build(_context: Any, builder: Any, _signature: Any, given: Any) -> Any:
        return builder.bitcast(builder.fcmp_ordered("!=", given[0], _ZERO), ir.IntType(WIDTH))

    return types.int64(_FLOATS), build


@intrinsic
def lowest_bit(_typing: Any, bits: Any) -> Any:
    """Its place. There must be one."""

    def build(_context: Any, builder: Any, _signature: Any, given: Any) -> Any:
        return builder.cttz(given[0], ir.IntType(1)(1))

    return types.uint64(types.int64), build


@intrinsic
def dot(_typing: Any, left: Any, right: Any) -> Any:
    def build(_context: Any, builder: Any, _signature: Any, given: Any) -> Any:
        single, products = ir.FloatType(), builder.fmul(*given)
        add = "llvm.vector.reduce.fadd"
        return _call(builder, add, single, single(0), products, fastmath=("reassoc",))

    return types.float32(_FLOATS, _FLOATS), build
