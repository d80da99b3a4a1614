"""The lines and cells of a table that may be far larger than memory."""

import codecs
import csv
from collections import deque
from collections.abc import Iterable, Iterator
from functools import partial
from gzip import GzipFile
from itertools import chain, islice
from os import SEEK_END
from typing import IO
from zipfile import ZipExtFile

from gridwright.model.errors import InputError
from gridwright.system.text import MEGABYTE, decode, too_large

MAX_TABLE = 4096 * MEGABYTE
BLOCK = MEGABYTE
_MAX_PACKED_TWICE = 16 * MEGABYTE  # Such a table is unpacked in memory.
_CELL_LINES = 8  # A quoted cell may run over so many further lines.


def read_lines(file: IO[bytes], source: str) -> Iterator[str]:
    return chain.from_iterable(
        decode(block, source, _MAX_PACKED_TWICE).removesuffix("\n").split("\n")
        for block in _whole_lines(file, source)
    )


def _whole_lines(file: IO[bytes], source: str) -> Iterator[bytes]:
    """Blocks that can be decoded on their own."""
    first = file.read(BLOCK)
    if len(first) < BLOCK:
        yield first
        return
    _check_size(file, source)
    blocks: Iterable[bytes] = chain([first], iter(partial(file.read, BLOCK), b""))
    if first.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        blocks = map(str.encode, codecs.iterdecode(blocks, "utf-16", "replace"))
    rest = b""
    for block in blocks:
        rest += block
        end = rest.rfind(b"\n") + 1 or rest.rfind(b"\r", 0, -1) + 1
        if end:
            # One stray zero byte should not cost a corpus; many mean that it is not text.
            yield rest[:end].replace(b"\0", b" ", 8)
            rest = rest[end:]
        elif len(rest) > 2 * BLOCK:
            raise InputError("this is not a table: a line goes on for megabytes", source)
    yield rest


def _check_size(file: IO[bytes], source: str) -> None:
    """Beforehand, since even unpacking is far quicker than reading rows. It keeps the position."""
    position, is_packed = file.tell(), isinstance(file, GzipFile | ZipExtFile)
    size = file.seek(MAX_TABLE + 1) if is_packed else file.seek(0, SEEK_END)
    if size > MAX_TABLE:
        raise too_large(MAX_TABLE, source, unpacked=is_packed)
    file.seek(position)


def split_cells(
    lines: Iterator[str], separator: str, quoting: bool
) -> Iterator[tuple[int, list[str]]]:
    """Each row, with the number of its first line.

    Clues are full of quotation marks, and people type them without escaping. So a line that is
    not valid CSV is taken literally, where a lenient reader would drop marks or swallow rows.
    """
    ahead: deque[str] = deque()
    number = 0
    while (line := ahead.popleft() if ahead else next(lines, None)) is not None:
        number += 1
        if not quoting or '"' not in line:
            yield number, line.split(separator)
            continue
        ahead.extend(islice(lines, _CELL_LINES - len(ahead)))
        reader = csv.reader(
            (f"{text}\n" for text in chain([line], ahead)),
            delimiter=separator,
            skipinitialspace=True,
            strict=True,
        )
        try:
            cells, further = next(reader), reader.line_num - 1
        except csv.Error:
            cells, further = line.split(separator), 0
        yield number, cells
        number += further
        for _ in range(further):
            ahead.popleft()
