"""How kernel functions are compiled and cached."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

import numba

from gridwright.system.cache import cache_folder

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
    usual_folder = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(compiled_folder(Path(function.__code__.co_filename).parent))
    try:
        with suppress(RuntimeError):  # No folder is writable, so every run compiles.
            dispatcher.enable_caching()
    finally:
        numba.config.CACHE_DIR = usual_folder
    return cast(Function, dispatcher)


class Kernel(NamedTuple):
    """Numba compiles a function when it is first called, so `load` solves something tiny."""

    last_entry_point: Any
    load: Callable[[], object]

    def is_loaded(self) -> bool:
        return bool(getattr(self.last_entry_point, "signatures", True))

    def is_cached(self) -> bool:
        function = self.last_entry_point.py_func
        folder = compiled_folder(Path(function.__code__.co_filename).parent)
        return any(folder.glob(f"*/*.{function.__name__}-*.nbc"))


@cache
def compiled_folder(package: Path) -> Path:
    """Numba notices changes to one file only, so the folder is named after all of a kernel's."""
    digest = hashlib.sha256(numba.__version__.encode())
    for path in [Path(__file__), *sorted(package.glob("*.py"))]:
        digest.update(path.read_bytes())
    return cache_folder() / "kernel" / digest.hexdigest()[:16]
