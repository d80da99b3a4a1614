"""Eight 64-bit sets side by side, in whatever vector unit there is, and reading by address."""

from collections.abc import Callable
from typing import Any, NewType, cast

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model

VECTOR = 8
Vector = NewType("Vector", object)

_SETS = ir.VectorType(ir.IntType(64), VECTOR)
_LETTERS = ir.VectorType(ir.IntType(8), VECTOR)


class _VectorType(types.Type):  # type: ignore[misc]
    pass


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _SETS)


_VECTOR = _VectorType("gridwright.vector")


def _address(context: Any, builder: Any, signature: Any, args: Any, vector: Any) -> Any:
    """The source is an array of sets, or the address of a table like the vector's elements."""
    if signature.args[0] == types.int64:
        data = builder.inttoptr(args[0], vector.element.as_pointer())
    else:
        data = context.make_array(signature.args[0])(context, builder, args[0]).data
    return builder.bitcast(builder.gep(data, [args[1]]), vector.as_pointer())


def _no_members(_typing: Any) -> Any:
    return _VECTOR(), lambda *_: ir.Constant(_SETS, None)


def _load(_typing: Any, array: Any, start: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, signature, args, _SETS), align=8)

    return _VECTOR(array, types.int64), emit


def _store(_typing: Any, array: Any, start: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _address(context, builder, signature, args, _SETS), align=8)

    return types.none(array, types.int64, _VECTOR), emit


def _load_letters(_typing: Any, array: Any, start: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        letters = builder.load(_address(context, builder, signature, args, _LETTERS), align=1)
        return builder.shl(ir.Constant(_SETS, [1] * VECTOR), builder.zext(letters, _SETS))

    return _VECTOR(array, types.int64), emit


def _is_empty(_typing: Any, vector: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        occupied = builder.icmp_unsigned("!=", args[0], ir.Constant(_SETS, None))
        flags = builder.bitcast(occupied, ir.IntType(VECTOR))
        return builder.icmp_unsigned("==", flags, flags.type(0))

    return types.boolean(_VECTOR), emit


def _operation(emit: Callable[[Any, Any, Any], Any]) -> Callable[[Vector, Vector], Vector]:
    def define(_typing: Any, left: Any, right: Any) -> Any:
        return _VECTOR(_VECTOR, _VECTOR), lambda _, builder, __, args: emit(builder, *args)

    return cast(Callable[[Vector, Vector], Vector], intrinsic(define))


def _reader(kind: Any) -> Callable[[int, int], int]:
    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        table = builder.inttoptr(args[0], context.get_value_type(kind).as_pointer())
        return context.cast(builder, builder.load(builder.gep(table, [args[1]])), kind, types.int64)

    def define(_typing: Any, address: Any, at: Any) -> Any:
        return types.int64(types.int64, types.int64), emit

    return cast(Callable[[int, int], int], intrinsic(define))


uint8_at, int32_at, int64_at = _reader(types.uint8), _reader(types.int32), _reader(types.int64)
empty: Callable[[], Vector] = intrinsic(_no_members)
load: Callable[[Any, int], Vector] = intrinsic(_load)
store: Callable[[Any, int, Vector], None] = intrinsic(_store)
load_letters: Callable[[Any, int], Vector] = intrinsic(_load_letters)
"""Eight letters of a word, each as the set of just that letter."""
is_empty: Callable[[Vector], bool] = intrinsic(_is_empty)
union = _operation(lambda builder, left, right: builder.or_(left, right))
intersection = _operation(lambda builder, left, right: builder.and_(left, right))
difference = _operation(lambda builder, left, right: builder.and_(left, builder.not_(right)))
