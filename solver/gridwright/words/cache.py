"""Indexes on disk, named by the content they were built from.

A file is one NumPy record, which is mapped into memory. The cache only saves time, so every
failure here means "build it again".
"""

import json
import os
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwright.system.machine import cache_folder
from gridwright.system.saving import save_in_cache
from gridwright.system.text import MEGABYTE
from gridwright.words.index import Shelf, WordIndex
from gridwright.words.parse import MAX_WORD_LENGTH

FORMAT_VERSION = 2
"""Part of every key. Raise it when parsing, spelling, stems or the layout change."""

_FILES_KEPT = 24
_ARRAYS = "bitsets", "stems", "rows", "scores"  # In this order, each stays aligned.


def _path(key: str) -> Path:
    return cache_folder() / "words" / f"{key}.npy"


def _checksum(record: NDArray[Any]) -> int:
    """Of all before it, since the kernel checks no bounds."""
    return zlib.crc32(record.view(np.uint8)[:-4].data, zlib.crc32(str(record.dtype).encode()))


def load(key: str) -> tuple[WordIndex, Any] | None:
    """The index stored under the key and the notes stored with it, if they are intact."""
    try:
        record = np.asarray(np.load(_path(key), mmap_mode="r", max_header_size=MEGABYTE))
        if record["checksum"][0] != _checksum(record):
            return None
    except Exception:  # Parsing a damaged header can raise anything.
        return None
    with suppress(OSError):
        os.utime(_path(key))  # The files used least recently are the first to go.
    alphabet, notes = json.loads(record["notes"][0])
    shelves = (
        Shelf(alphabet, **{name: record[f"{name}{length}"][0] for name in _ARRAYS})
        for length in range(MAX_WORD_LENGTH + 1)
    )
    return WordIndex(alphabet, tuple(shelves)), notes


def store(key: str, index: WordIndex, notes: Any) -> None:
    arrays = {f"{x}{shelf.length}": getattr(shelf, x) for x in _ARRAYS for shelf in index.shelves}
    arrays["notes"] = np.array(json.dumps([index.alphabet, notes]).encode())
    layout = [(name, array.dtype, array.shape) for name, array in arrays.items()]
    record, path = np.array([(*arrays.values(), 0)], [*layout, ("checksum", "u4")]), _path(key)
    record["checksum"] = _checksum(record)
    save_in_cache(path, lambda file: np.save(file, record))
    with suppress(OSError):  # Another process may be using or deleting them.
        by_age = sorted(path.parent.glob("[!.]*"), key=lambda file: file.stat().st_mtime)
        for stale in by_age[:-_FILES_KEPT]:
            stale.unlink()
