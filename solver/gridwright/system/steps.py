"""What a kernel is made of. `system/jit.py` runs it, and `system/compiler.py` compiles it.

In a kernel, arrays are contiguous and no index is negative. A named tuple that comes from Python is
passed by reference, and is read by its fields' names."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])

Kind = Any
"""Of an argument: `int`, `float`, an array's dtype and dimensions, or a named tuple of kinds."""


@dataclass(eq=False)
class Step:
    """A function for a kernel to call. Python can call it too, if it uses no `Instruction`."""

    function: Callable[..., Any]
    is_inlined: bool = False

    def __call__(self, *arguments: object) -> Any:
        return self.function(*arguments)


@dataclass(eq=False)
class Instruction:
    emit: Callable[..., Any]
    result: Any


def inlined(function: Function) -> Function:
    """A step of the kernel that is merged into its callers."""
    return cast(Function, Step(function, is_inlined=True))


def routine(function: Function) -> Function:
    """A large step of the kernel, compiled once for its several callers."""
    return cast(Function, Step(function))


def instruction(result: Any, emit: Callable[..., Any]) -> Any:
    """A step written in LLVM's terms. `result` is `int`, `bool`, None or an LLVM vector type.

    `emit` gets an IR builder and the arguments: 64-bit integers, vectors, and arrays' addresses."""
    return Instruction(emit, result)
