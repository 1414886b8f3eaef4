"""64 games in one value: a vector of unsigned bytes for kernels.

LLVM maps it to whatever the processor has: one AVX-512 register, two of AVX2 or four of NEON.
Spelling the vectors out, where one might hope for a loop to be vectorised, keeps that certain.

`+ - * % & |` work lane by lane, wrap at 256, and take a plain integer on either side. A
comparison gives 255 where it holds and 0 elsewhere, for `where`, `&` and `|`. In memory, any
C-contiguous byte array is a list of stripes of `LANES` bytes.
"""

import math
import operator
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.core.types.misc import unliteral
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import intrinsic, lower_builtin, models, register_model
from numpy.typing import NDArray

LANES = 64

# Lanes exist only inside compiled code, where Numba checks their use.
Lanes: TypeAlias = Any
Bytes: TypeAlias = NDArray[np.uint8]

_BYTE = ir.IntType(8)
_VECTOR = ir.VectorType(_BYTE, LANES)
_ZERO = ir.Constant(_VECTOR, None)


class _LanesType(types.Type):
    def __init__(self) -> None:
        super().__init__("Lanes")


_LANES = _LanesType()
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _spread(context: Any, builder: Any, value: Any, kind: Any) -> Any:
    if kind == _LANES:
        return value
    byte = context.cast(builder, value, kind, types.uint8)
    first = builder.insert_element(_ZERO, byte, ir.IntType(32)(0))
    return builder.shuffle_vector(first, _ZERO, ir.VectorType(ir.IntType(32), LANES)(None))


def _lowering(build: Callable[..., Any]) -> Callable[..., Any]:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        pairs = zip(values, signature.args, strict=True)
        return build(builder, *(_spread(context, builder, *pair) for pair in pairs))

    return lower


def _define_operator(symbol: Any, build: Callable[..., Any]) -> None:
    def generic(_: Any, kinds: Any, __: Any) -> Any:
        fit = all(kind == _LANES or isinstance(kind, types.Integer) for kind in kinds)
        return _LANES(*map(unliteral, kinds)) if fit and _LANES in kinds else None

    infer_global(symbol)(type("LanesOperator", (AbstractTemplate,), {"generic": generic}))
    for kinds in ((_LANES, _LANES), (_LANES, types.Integer), (types.Integer, _LANES)):
        lower_builtin(symbol, *kinds)(_lowering(build))


def _comparison(sign: str) -> Callable[..., Any]:
    return lambda builder, a, b: builder.sext(builder.icmp_unsigned(sign, a, b), _VECTOR)


def _choice(sign: str) -> Callable[..., Any]:
    return _lowering(lambda builder, a, b: builder.select(builder.icmp_unsigned(sign, a, b), a, b))


for _symbol, _build in {
    operator.add: ir.IRBuilder.add,
    operator.sub: ir.IRBuilder.sub,
    operator.mul: ir.IRBuilder.mul,
    operator.mod: ir.IRBuilder.urem,
    operator.and_: ir.IRBuilder.and_,
    operator.or_: ir.IRBuilder.or_,
    operator.eq: _comparison("=="),
    operator.ne: _comparison("!="),
    operator.lt: _comparison("<"),
    operator.gt: _comparison(">"),
    operator.ge: _comparison(">="),
}.items():
    _define_operator(_symbol, _build)


def _splat(_: Any, byte: Any) -> Any:
    """The same byte in every lane."""
    return _LANES(byte), _lowering(lambda _, spread: spread)


def _lower(_: Any, a: Any, b: Any) -> Any:
    return _LANES(a, b), _choice("<")


def _higher(_: Any, a: Any, b: Any) -> Any:
    return _LANES(a, b), _choice(">")


def _where(_: Any, holds: Any, then: Any, otherwise: Any) -> Any:
    def build(builder: Any, mask: Any, a: Any, b: Any) -> Any:
        return builder.select(builder.icmp_signed("<", mask, _ZERO), a, b)

    return _LANES(holds, then, otherwise), _lowering(build)


def _is_stripes(kind: Any) -> bool:
    return isinstance(kind, types.Array) and kind.layout == "C" and kind.dtype.bitwidth == 8


def _address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    array = context.make_array(signature.args[0])(context, builder, values[0])
    first = builder.mul(values[1], values[1].type(LANES))
    if context.enable_boundscheck:
        for byte in (first, builder.add(first, first.type(LANES - 1))):
            cgutils.do_boundscheck(context, builder, byte, array.nitems)
    return builder.bitcast(builder.gep(array.data, [first]), _VECTOR.as_pointer())


def _load(_: Any, stripes: Any, index: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, signature, values), align=1)

    return (_LANES(stripes, types.intp), lower) if _is_stripes(stripes) else None


def _store(_: Any, stripes: Any, index: Any, lanes: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        vector = _spread(context, builder, values[2], signature.args[2])
        builder.store(vector, _address(context, builder, signature, values), align=1)
        return context.get_dummy_value()

    return (types.void(stripes, types.intp, lanes), lower) if _is_stripes(stripes) else None


splat: Callable[[Any], Lanes] = intrinsic(_splat)
lower: Callable[[Lanes, Lanes], Lanes] = intrinsic(_lower)
higher: Callable[[Lanes, Lanes], Lanes] = intrinsic(_higher)
where: Callable[[Lanes, Lanes, Lanes], Lanes] = intrinsic(_where)
load: Callable[[NDArray[Any], int], Lanes] = intrinsic(_load)
store: Callable[[NDArray[Any], int, Lanes], None] = intrinsic(_store)


def stripes(*shape: int) -> Bytes:
    """Zeroed stripes that start on a cache line, since one that straddles two is far slower.

    >>> stripes(3, 2).shape
    (3, 2, 64)
    """
    size = math.prod(shape) * LANES
    room = np.zeros(size + LANES, np.uint8)
    skip = -room.ctypes.data % LANES
    return room[skip : skip + size].reshape(*shape, LANES)


def blocks_for(games: int) -> int:
    return -(-games // LANES)
