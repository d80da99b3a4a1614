"""The kernels' machine code on disk. Each version of a kernel has a folder of its own."""

import hashlib
import os
import shutil
import sys
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

from gridwright.system.machine import cache_folder
from gridwright.system.saving import save_in_cache

_CHECKSUM_BYTES = 16
_SHARED_SOURCES = ("arithmetic.py", "compiler.py", "jit.py", "steps.py")
_UNUSED_SECONDS = 30 * 24 * 3600


def checksum(data: bytes) -> bytes:
    return hashlib.sha256(data).hexdigest()[:_CHECKSUM_BYTES].encode()


def read_code(path: Path) -> bytes | None:
    """Return the file's code if it matches the checksum before it. Damaged code must never run."""
    try:
        data = path.read_bytes()
    except OSError:
        return None
    with suppress(OSError):
        os.utime(path.parent)  # A folder's time is that of its last use.
    code = data[_CHECKSUM_BYTES:]
    return code if data[:_CHECKSUM_BYTES] == checksum(code) else None


def save_code(path: Path, code: bytes) -> bool:
    """Return whether the code could be saved. Folders that have long been unused make room."""
    _remove_unused(path.parent.parent)
    return save_in_cache(path, lambda file: file.write(checksum(code) + code))


def _remove_unused(kernels: Path) -> None:
    """Only age tells that a folder is dead, since several installations may share the cache."""
    with suppress(OSError):
        for folder in kernels.glob("[0-9a-f]" * _CHECKSUM_BYTES):
            if time.time() - folder.stat().st_mtime > _UNUSED_SECONDS:
                shutil.rmtree(folder, ignore_errors=True)


@cache
def folder_for(package: Path) -> Path:
    """Return the folder for a kernel's package. Its name changes with all that shapes the code."""
    import llvmlite.binding as llvm
    from llvmlite import __version__  # Each release of Numba has one of its own.

    shared = map(Path(__file__).with_name, _SHARED_SOURCES)
    sources = [path.read_bytes() for path in (*shared, *sorted(package.glob("*.py")))]
    features = ""
    with suppress(RuntimeError):  # LLVM cannot list them for every processor.
        features = llvm.get_host_cpu_features().flatten()
    setting = (
        __version__,
        sys.implementation.cache_tag,
        object.__basicsize__,
        llvm.get_process_triple(),
        llvm.get_host_cpu_name(),
        features,
        sorted(item for item in os.environ.items() if item[0].startswith("NUMBA_")),
    )
    name = checksum(b"".join([repr(setting).encode(), *sources])).decode()
    return cache_folder() / "kernel" / name
