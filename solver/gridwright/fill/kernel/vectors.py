"""Eight 64-bit sets side by side. LLVM maps them to whatever vector unit the processor has."""

from collections.abc import Callable
from typing import Any, NewType, cast

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model

from gridwright.words.index import LANES

Lanes = NewType("Lanes", object)

_SETS = ir.VectorType(ir.IntType(64), LANES)
_LETTERS = ir.VectorType(ir.IntType(8), LANES)


class _LanesType(types.Type):  # type: ignore[misc]
    pass


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _SETS)


_LANES = _LanesType("gridwright.lanes")


def _address(context: Any, builder: Any, signature: Any, args: Any, vector: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, args[0]).data
    return builder.bitcast(builder.gep(data, [args[1]]), vector.as_pointer())


def _no_lanes(_typing: Any) -> Any:
    return _LANES(), lambda *_: ir.Constant(_SETS, None)


def _load(_typing: Any, array: Any, start: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, signature, args, _SETS), align=8)

    return _LANES(array, types.int64), emit


def _store(_typing: Any, array: Any, start: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _address(context, builder, signature, args, _SETS), align=8)

    return types.none(array, types.int64, _LANES), emit


def _load_letters(_typing: Any, array: Any, start: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        letters = builder.load(_address(context, builder, signature, args, _LETTERS), align=1)
        return builder.shl(ir.Constant(_SETS, [1] * LANES), builder.zext(letters, _SETS))

    return _LANES(array, types.int64), emit


def _is_empty(_typing: Any, lanes: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        occupied = builder.icmp_unsigned("!=", args[0], ir.Constant(_SETS, None))
        flags = builder.bitcast(occupied, ir.IntType(LANES))
        return builder.icmp_unsigned("==", flags, flags.type(0))

    return types.boolean(_LANES), emit


def _operation(emit: Callable[[Any, Any, Any], Any]) -> Callable[[Lanes, Lanes], Lanes]:
    def define(_typing: Any, left: Any, right: Any) -> Any:
        return _LANES(_LANES, _LANES), lambda _, builder, __, args: emit(builder, *args)

    return cast(Callable[[Lanes, Lanes], Lanes], intrinsic(define))


empty: Callable[[], Lanes] = intrinsic(_no_lanes)
load: Callable[[Any, int], Lanes] = intrinsic(_load)
store: Callable[[Any, int, Lanes], None] = intrinsic(_store)
load_letters: Callable[[Any, int], Lanes] = intrinsic(_load_letters)
"""Eight letters of a word, each as the set of just that letter."""
is_empty: Callable[[Lanes], bool] = intrinsic(_is_empty)
union = _operation(lambda builder, left, right: builder.or_(left, right))
intersection = _operation(lambda builder, left, right: builder.and_(left, right))
difference = _operation(lambda builder, left, right: builder.and_(left, builder.not_(right)))
