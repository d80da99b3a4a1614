"""A kernel's entry points: caching their machine code, and calling it.

Only compiling needs Numba, which takes longer to import than most grids take to fill."""

import ctypes
import gc
import struct
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, cast

import numpy as np

from gridwright.system.kernel_cache import checksum, folder_for, read_code, save_code
from gridwright.system.linking import link
from gridwright.system.saving import cache_failures
from gridwright.system.steps import Function, Kind, Step

_SYMBOL = "gridwright_entry"
_Native = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p)
_RESULTS = {int: ctypes.c_int64, float: ctypes.c_double, bool: ctypes.c_bool}
_TICK = 0.02

_unsaved: dict[Path, bytes] = {}  # Machine code that the cache folder would not take.
_loading = threading.Lock()


def entry_point(function: Function) -> Function:
    """A kernel function that Python calls, without its lock. The machine code is cached on disk."""
    return cast(Function, EntryPoint(function))


class EntryPoint(Step):
    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self.loaded: dict[tuple[Kind, ...], Any] = {}
        self.compilations = 0
        self._result = _RESULTS.get(function.__annotations__["return"])

    def __call__(self, *arguments: object) -> Any:
        words: list[int] = []
        kinds = _flatten(arguments, words)
        native = self.loaded.get(kinds) or self._load(kinds)
        result: Any = (self._result or ctypes.c_int64)()
        if native(struct.pack(f"{len(words)}q", *words), ctypes.byref(result)):
            raise RuntimeError(f"the kernel failed in {self.function.__name__}")
        return result.value if self._result else None

    def is_cached(self) -> bool:
        with suppress(OSError):
            return any(map(read_code, self._folder().glob(f"{self.function.__name__}-*.o")))
        return False

    def _folder(self) -> Path:
        return folder_for(Path(self.function.__code__.co_filename).parent)

    def _load(self, kinds: tuple[Kind, ...]) -> Any:
        variant = checksum(f"{self.function.__module__} {kinds}".encode()).decode()
        path = self._folder() / f"{self.function.__name__}-{variant}.o"
        with _loading:
            if not (code := _unsaved.get(path) or read_code(path)):
                from gridwright.system.compiler import machine_code

                code = machine_code(self, kinds, _SYMBOL)
                self.compilations += 1
                if not save_code(path, code):
                    _unsaved[path] = code
            return self.loaded.setdefault(kinds, _Native(link(code, _SYMBOL)))


def _flatten(values: Iterable[Any], words: list[int]) -> tuple[Kind, ...]:
    """Add a word for each number and each array, in order, and return the values' kinds."""
    kinds: list[Kind] = []
    for value in values:
        if isinstance(value, np.ndarray):
            if not value.flags.c_contiguous:
                raise TypeError("a kernel's arrays must be contiguous")
            words.append(id(value))
            kinds.append((value.dtype, value.ndim))
        elif isinstance(value, tuple):
            kinds.append(tuple.__new__(type(value), _flatten(value, words)))
        elif isinstance(value, (float, np.floating)):
            words += struct.unpack("q", struct.pack("d", value))
            kinds.append(float)
        else:
            words.append(int(value))
            kinds.append(int)
    return tuple(kinds)


class Kernel(NamedTuple):
    """A function is compiled when it is first called, so `call` solves something tiny."""

    last_entry_point: Any
    call: Callable[[], object]

    def compile_early(self) -> None:
        """Begin, if it is needed, in a process that can be ended, which compiling cannot."""
        entry = self.last_entry_point
        if not (entry.loaded or entry in _compiling or entry.is_cached()):
            _compiling[entry] = compilation = _Compilation(self.call)
            compilation.start()

    def load(self, cancel: threading.Event, meanwhile: Callable[[], object]) -> None:
        if self.last_entry_point.loaded:
            return
        self.compile_early()
        if compilation := _compiling.get(self.last_entry_point):
            while compilation.is_alive():
                meanwhile()
                if cancel.is_set():
                    compilation.cancel.set()
                compilation.join(_TICK)
            _compiling.pop(self.last_entry_point, None)
            if cancel.is_set():
                return
        self.call()


class _Compilation(threading.Thread):
    def __init__(self, call: Callable[[], object]) -> None:
        super().__init__(daemon=True)
        self._call, self.cancel = call, threading.Event()

    def run(self) -> None:
        from gridwright.system.parallel import Ended, Worker

        with suppress(Ended, OSError), Worker() as worker:
            code, failures = worker.call(_compile, self._call, cancel=self.cancel)
            _unsaved.update(code)
            cache_failures[:] = failures or cache_failures


_compiling: dict[EntryPoint, _Compilation] = {}


def _compile(call: Callable[[], object]) -> tuple[dict[Path, bytes], list[str]]:
    gc.disable()  # The process is about to end, and Numba makes millions of objects.
    call()
    return _unsaved, cache_failures
