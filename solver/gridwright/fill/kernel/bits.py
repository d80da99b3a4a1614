"""Sets of up to 64 members (letters, positions, decision levels, words) held in one integer."""

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from gridwright.system.jit import inlined

_NO = ir.Constant(ir.IntType(1), 0)


def _instruction(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def define(_typing: Any, members: Any) -> Any:
        return types.int64(types.int64), lambda _, builder, __, args: emit(builder, args[0])

    return cast(Callable[[int], int], intrinsic(define))


count = _instruction(lambda builder, members: builder.ctpop(members))
lowest = _instruction(lambda builder, members: builder.cttz(members, _NO))
highest = _instruction(
    lambda builder, members: builder.sub(members.type(63), builder.ctlz(members, _NO))
)
# Written as an instruction because Numba's subtraction may not overflow, and member 63 does.
without_lowest = _instruction(
    lambda builder, members: builder.and_(members, builder.sub(members, members.type(1)))
)


@inlined
def below(member: int) -> int:
    """The set of all members under this one."""
    return -1 if member >= 64 else ~(-1 << member)
