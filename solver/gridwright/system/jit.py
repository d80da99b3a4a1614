"""How kernel functions are compiled and cached."""

import hashlib
import pickle
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

import numba
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps

from gridwright.system.machine import cache_folder
from gridwright.system.saving import cache_failures, save_in_cache

Function = TypeVar("Function", bound=Callable[..., Any])

# Kernels allocate nothing, so reference counting (Numba's runtime) is switched off.
_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

_unsaved: dict[Path, bytes] = {}  # Machine code that the cache folder would not take.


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
    dispatcher._cache = _DiskCache(function)  # What `cache=True` does with Numba's own.
    return cast(Function, dispatcher)


class Kernel(NamedTuple):
    """Numba compiles a function when it is first called, so `call` solves something tiny."""

    last_entry_point: Any
    call: Callable[[], object]

    def load(self, cancel: threading.Event, meanwhile: Callable[[], object]) -> None:
        """Compiling cannot be interrupted, so it is done in a process that can be ended."""
        if self.last_entry_point.signatures:
            return
        if not self.last_entry_point._cache.is_intact():
            from gridwright.system.parallel import Ended, Worker

            with suppress(Ended, OSError), Worker() as worker:
                code, failures = worker.call(
                    _compile, self.call, cancel=cancel, meanwhile=meanwhile
                )
                _unsaved.update(code)
                cache_failures[:] = failures or cache_failures
            if cancel.is_set():
                return
        self.call()


def _compile(call: Callable[[], object]) -> tuple[dict[Path, bytes], list[str]]:
    call()
    return _unsaved, cache_failures


class _DiskCache(NullCache):  # type: ignore[misc]
    """Numba's own runs damaged machine code, fails on a full disk, passes over a read-only folder,
    and watches only one of a kernel's files. Here a file is its checksum and then the code."""

    def __init__(self, function: Callable[..., object]) -> None:
        self._folder = _folder_for(Path(function.__code__.co_filename).parent)
        self._name = function.__name__

    def load_overload(self, signature: object, context: Any) -> Any:
        path = self._path(signature, context)
        if code := _unsaved.get(path) or _code_in(path):
            context.refresh()
            return CompileResult._rebuild(context, *pickle.loads(code))
        return None

    def save_overload(self, signature: object, compiled: Any) -> None:
        path, code = self._path(signature, compiled.target_context), dumps(compiled._reduce())
        if not save_in_cache(path, lambda file: file.write(_checksum(code) + code)):
            _unsaved[path] = code

    def is_intact(self) -> bool:
        with suppress(OSError):
            return any(map(_code_in, self._folder.glob(f"{self._name}-*.nbc")))
        return False

    def _path(self, signature: object, context: Any) -> Path:
        variant = f"{signature} {context.codegen().magic_tuple()}"  # The processor, that is.
        return self._folder / f"{self._name}-{_checksum(variant.encode()).decode()}.nbc"


def _checksum(data: bytes) -> bytes:
    return hashlib.sha256(data).hexdigest()[:16].encode()


def _code_in(path: Path) -> bytes | None:
    with suppress(OSError):
        data = path.read_bytes()
        return data[16:] if data[:16] == _checksum(data[16:]) else None
    return None


@cache
def _folder_for(package: Path) -> Path:
    """A kernel's package imports nothing of Gridwright's but this module."""
    sources = [path.read_bytes() for path in (Path(__file__), *sorted(package.glob("*.py")))]
    versions = f"{numba.__version__} {sys.implementation.cache_tag}".encode()
    return cache_folder() / "kernel" / _checksum(b"".join([versions, *sources])).decode()
