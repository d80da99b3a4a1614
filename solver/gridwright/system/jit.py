"""How kernel functions are compiled and cached."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, cast

import numba

from gridwright.system.kernel_cache import KernelCache, is_cached

Function = TypeVar("Function", bound=Callable[..., Any])

# Kernels allocate nothing, so reference counting (Numba's runtime) is switched off.
_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def inlined(function: Function) -> Function:
    """A step of the kernel that is merged into its callers."""
    compile_inline = numba.njit(**_OPTIONS, no_cpython_wrapper=True, forceinline=True)
    return cast(Function, compile_inline(function))


def routine(function: Function) -> Function:
    """A large step of the kernel, compiled once for its several callers."""
    return cast(Function, numba.njit(**_OPTIONS, no_cpython_wrapper=True)(function))


def entry_point(function: Function) -> Function:
    """A kernel function that Python calls. Its machine code is cached on disk where possible."""
    dispatcher = numba.njit(**_OPTIONS)(function)
    dispatcher._cache = KernelCache(function)  # What `cache=True` does with Numba's own.
    return cast(Function, dispatcher)


class Kernel(NamedTuple):
    """Numba compiles a function when it is first called, so `load` solves something tiny."""

    last_entry_point: Any
    load: Callable[[], object]

    def is_loaded(self) -> bool:
        return bool(getattr(self.last_entry_point, "signatures", True))

    def is_cached(self) -> bool:
        return is_cached(self.last_entry_point.py_func)
