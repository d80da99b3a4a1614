"""Indexes on disk, named by the content they were built from.

A file is a CRC-32 of all that follows, the length of a JSON header, the header, and the tables,
each aligned to 64 bytes. The cache only saves time, so every failure here means "build it again".
"""

import json
import mmap
import os
import struct
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from gridwright.system.machine import cache_folder, caching
from gridwright.system.saving import replace_file
from gridwright.words.index import Tables, WordIndex

FORMAT_VERSION = 1
"""Part of every key. Raise it when parsing, spelling, stems or the layout change."""

_FILES_KEPT = 24
_ALIGNMENT = 64
_NUMBER = struct.Struct("<I")


def _path(key: str) -> Path:
    return cache_folder() / "words" / f"{key}.index"


def load(key: str) -> tuple[WordIndex, Any] | None:
    """The index stored under the key and the notes stored with it, if they are intact."""
    try:
        with _path(key).open("rb") as file:
            data = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
        if _NUMBER.unpack_from(data)[0] != zlib.crc32(data[4:]):
            return None
        offset = 8 + _NUMBER.unpack_from(data, 4)[0]
        header = json.loads(bytes(data[8:offset]))
    except (OSError, ValueError, struct.error):
        return None
    tables = []
    for dtype, size in header["tables"]:
        offset += -offset % _ALIGNMENT
        tables.append(np.frombuffer(data, dtype, size, offset))
        offset += tables[-1].nbytes
    with suppress(OSError):
        os.utime(_path(key))  # The files used least recently are the first to go.
    return WordIndex(header["alphabet"], tuple(header["counts"]), Tables(*tables)), header["notes"]


def store(key: str, index: WordIndex, notes: Any) -> None:
    header = json.dumps(
        {
            "alphabet": index.alphabet,
            "counts": index.counts,
            "tables": [(table.dtype.str, table.size) for table in index.tables],
            "notes": notes,
        }
    ).encode()
    pieces: list[bytes | memoryview] = [_NUMBER.pack(len(header)), header]
    for table in index.tables:
        pieces.append(bytes(-(4 + sum(map(len, pieces))) % _ALIGNMENT))
        pieces.append(table.view(np.uint8).data)
    checksum = 0
    for piece in pieces:
        checksum = zlib.crc32(piece, checksum)
    path = _path(key)
    with caching():
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(path, [_NUMBER.pack(checksum), *pieces])
    with suppress(OSError):  # Another process may be using or deleting them.
        by_age = sorted(path.parent.glob("*.index"), key=lambda file: file.stat().st_mtime)
        for stale in by_age[:-_FILES_KEPT]:
            stale.unlink()
