"""Reading text and tables the way people save them."""

import csv
import gzip
import io
import os
import re
import sys
import zlib
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import IO

from gridwright.model.messages import InputError

StrPath = str | os.PathLike[str]
MEGABYTE = 1 << 20
GZIP_MAGIC, ZIP_MAGIC = b"\x1f\x8b", b"PK\x03\x04"
WORKBOOK_MAGIC = ZIP_MAGIC, b"\xd0\xcf\x11\xe0"

# With more code pages to choose from, short Western files and Russian in capitals are misread.
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
# Not the punctuation that may follow a capital, as in “PÅ” or IRMÃ…
_PIECE_OF_UTF8 = re.compile(
    rb"[\xc2\xc3\xc5\xce\xd0](?![\x85\x92-\x94\xa0\xbb])[\x80-\xbf]|\xe2\x80"
)
_CELL_LINES = 8  # A quoted cell may run over so many further lines.


def source_name(path: StrPath) -> str:
    return "standard input" if path == "-" else os.fspath(path)


def too_large(limit: int, source: str | None, *, unpacked: bool = False) -> InputError:
    excess = "unpacks to more" if unpacked else "larger"
    return InputError(f"{excess} than the limit of {limit // MEGABYTE:,} MB", source)


def read_bytes(path: StrPath, limit: int) -> bytes:
    """The content of a file, or of standard input for `-`."""
    name = source_name(path)
    try:
        if path == "-":
            return read_within(sys.stdin.buffer, limit, name)
        with Path(path).open("rb") as file:
            if os.fstat(file.fileno()).st_size > limit:
                raise too_large(limit, name)
            return read_within(file, limit, name)
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror or error}", name) from None


def read_within(
    file: IO[bytes] | gzip.GzipFile, limit: int, source: str | None, *, unpacked: bool = False
) -> bytes:
    """All of a stream, which is given up as soon as it passes the limit."""
    pieces, size = [], 0
    while piece := file.read(4 * MEGABYTE):
        pieces.append(piece)
        size += len(piece)
        if size > limit:
            raise too_large(limit, source, unpacked=unpacked)
    return b"".join(pieces)


def encoding_of(data: bytes) -> str:
    if data.isascii() and 0 not in data:  # Every command would wait 80 ms for chardet to load.
        return "ascii"
    import chardet

    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS, compat_names=False
    )
    return found["encoding"] or "cp1252"


def as_text(data: bytes) -> str:
    """For a look at what may be no text, or only a piece of one. It refuses nothing."""
    return data.decode(encoding_of(data), "replace")


def decode(data: bytes, source: str | None, limit: int) -> str:
    """Text with `\\n` line ends, from bytes that may be gzipped and in any usual encoding."""
    if data.startswith(GZIP_MAGIC):
        data = _gunzip(data, source, limit)
    if data.startswith(WORKBOOK_MAGIC):
        raise InputError("this is a spreadsheet or an archive; save it as text or CSV", source)
    encoding = encoding_of(data)
    text = data.decode(encoding, "replace")
    if "\0" in text:
        raise InputError("this is not a text file", source)
    if encoding == "cp1252":
        _check_western(data, source)
    text = clean_line_ends(text)
    # Text copied from a chat or a README often keeps its code fence.
    return re.sub(r"(?m)^```\w*$", "", text) if "```" in text else text


def clean_line_ends(text: str) -> str:
    # Files joined with `cat` have byte-order marks in the middle too.
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def read_text(path: StrPath, limit: int) -> str:
    return decode(read_bytes(path, limit), source_name(path), limit)


def _gunzip(data: bytes, source: str | None, limit: int) -> bytes:
    try:
        return read_within(gzip.GzipFile(fileobj=io.BytesIO(data)), limit, source, unpacked=True)
    except (OSError, EOFError, zlib.error):
        raise InputError("the gzip data is damaged or cut short", source) from None


def _check_western(data: bytes, source: str | None) -> None:
    """Any bytes pass for Windows-1252, and garbled words would pass for words."""
    sample = data[:MEGABYTE]
    if len(re.findall(rb"[\xc0-\xff]", sample)) > len(re.findall(rb"[A-Za-z]", sample)) + 8:
        raise InputError("neither UTF-8, UTF-16 nor Windows-1252; save it as UTF-8", source)
    if _PIECE_OF_UTF8.search(data):
        raise InputError("it mixes UTF-8 with another encoding; save all of it as UTF-8", source)


def split_fields(line: str, separator: str) -> list[str]:
    """One line as a spreadsheet quotes it. What the csv module would refuse stays in one piece."""
    if line and '"' not in line:
        return list(map(str.strip, line.split(separator)))
    try:
        fields = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    except csv.Error:
        fields = [line]
    return list(map(str.strip, fields))


def choose_separator(
    lines: Sequence[str],
    separators: str,
    is_good: Callable[[list[str]], bool],
    split: Callable[[str, str], list[str]] = split_fields,
    *,
    loose: str = "",
) -> str | None:
    """The first that leaves the most good rows. A `loose` one must do so in most of the lines."""
    best, most = None, 0
    for separator in separators:
        rows = (split(line, separator) for line in lines)
        good = sum(len(row) > 1 and is_good(row) for row in rows)
        if good > most and (separator not in loose or good * 2 > len(lines)):
            best, most = separator, good
    return best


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
