"""Sets of up to 64 members (letters, positions, decision levels, words) held in one integer."""

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from gridwright.system.jit import inlined

WIDTH = 64

_ZERO_IS_DEFINED = ir.Constant(ir.IntType(1), 0)  # LLVM's flag "zero is poison", switched off.


def _instruction(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def define(_typing: Any, members: Any) -> Any:
        return types.int64(types.int64), lambda _, builder, __, args: emit(builder, args[0])

    return cast(Callable[[int], int], intrinsic(define))


count = _instruction(lambda builder, members: builder.ctpop(members))
lowest = _instruction(lambda builder, members: builder.cttz(members, _ZERO_IS_DEFINED))
highest = _instruction(
    lambda builder, members: builder.sub(
        members.type(WIDTH - 1), builder.ctlz(members, _ZERO_IS_DEFINED)
    )
)
# Written as an instruction because Numba's subtraction may not overflow, and member 63 does.
without_lowest = _instruction(
    lambda builder, members: builder.and_(members, builder.sub(members, members.type(1)))
)


@inlined
def below(member: int) -> int:
    """The set of all members under this one."""
    return -1 if member >= WIDTH else ~(-1 << member)


@inlined
def has_several(members: int) -> bool:
    return without_lowest(members) != 0


@inlined
def block_of(member: int) -> int:
    """A larger set is a row of such integers, its *blocks*."""
    return member >> 6


@inlined
def bit_in_block(member: int) -> int:
    return 1 << (member & WIDTH - 1)


@inlined
def block_below(block: int, member: int) -> int:
    """One block of the larger set of all members under this one."""
    return below(max(member - block * WIDTH, 0))
