"""Keeping a kernel's machine code on disk.

Numba's own cache fails on a full disk or a damaged file, passes over a folder that is read-only,
and notices changes to only one of a kernel's files.
"""

import hashlib
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
from numba.core.caching import CompileResultCacheImpl, FunctionCache

from gridwright.system.machine import cache_folder, caching

_OWN_IMPORT = re.compile(rb"^from gridwright\.([\w.]+) import", re.MULTILINE)


class _Locator:
    def __init__(self, source: Path) -> None:
        self._folder = _folder_for(source.parent)

    @classmethod
    def from_function(cls, _: object, source: str) -> "_Locator":
        return cls(Path(source))

    def get_cache_path(self) -> str:
        return str(self._folder)

    def ensure_cache_path(self) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)

    def get_source_stamp(self) -> str:
        return self._folder.name

    def get_disambiguator(self) -> str:
        return "kernel"


class _Storage(CompileResultCacheImpl):  # type: ignore[misc]
    _locator_classes = (_Locator,)


class KernelCache(FunctionCache):  # type: ignore[misc]
    _impl_class = _Storage

    def load_overload(self, signature: object, context: object) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:  # Unpickling a damaged file can raise anything.
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: object, compiled: object) -> None:
        # Saving reads the index first, which may be damaged in a folder that cannot be mended.
        with suppress(Exception), caching():
            super().save_overload(signature, compiled)


def is_cached(function: Callable[..., object]) -> bool:
    folder = _folder_for(Path(function.__code__.co_filename).parent)
    with suppress(OSError):
        return any(folder.glob(f"*.{function.__name__}-*.nbc"))
    return False


@cache
def _folder_for(package: Path) -> Path:
    digest = hashlib.sha256(numba.__version__.encode())
    sources = [path.read_bytes() for path in sorted(package.glob("*.py"))]
    # Constants and decorators from elsewhere are compiled in too.
    for module in sorted(set(_OWN_IMPORT.findall(b"\n".join(sources)))):
        path = Path(__file__).parents[1].joinpath(*module.decode().split(".")).with_suffix(".py")
        sources += [path.read_bytes()] if path.exists() else []
    digest.update(b"".join(sources))
    return cache_folder() / "kernel" / digest.hexdigest()[:16]
