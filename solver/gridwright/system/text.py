"""Reading text files the way people save them."""

import codecs
import csv
import gzip
import io
import os
import re
import sys
import zlib
from functools import partial
from pathlib import Path
from typing import IO

from gridwright.model.errors import InputError

StrPath = str | os.PathLike[str]
MEGABYTE = 1 << 20
GZIP_MAGIC, ZIP_MAGIC = b"\x1f\x8b", b"PK\x03\x04"

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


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


def decode(data: bytes, source: str | None, limit: int) -> str:
    """Text with `\\n` line ends, from bytes that may be gzipped and in any usual encoding."""
    if data.startswith(GZIP_MAGIC):
        data = _gunzip(data, source, limit)
    if data.startswith((ZIP_MAGIC, b"\xd0\xcf\x11\xe0")):
        raise InputError("this is a spreadsheet or an archive; save it as text or CSV", source)
    try:
        text = _decode(data, source)
    except UnicodeDecodeError:
        raise InputError("cannot decode it; save it as UTF-8 text", source) from None
    if "\0" in text:
        raise InputError("this is not a text file", source)
    text = clean_line_ends(text)
    # Text copied from a chat or a README often keeps its code fence.
    return re.sub(r"(?m)^```\w*$", "", text) if "```" in text else text


def clean_line_ends(text: str) -> str:
    # Files joined with `cat` have byte-order marks in the middle too.
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def read_text(path: StrPath, limit: int) -> str:
    return decode(read_bytes(path, limit), source_name(path), limit)


def split_fields(line: str, separator: str) -> list[str]:
    """One line as a spreadsheet quotes it. What the csv module would refuse stays in one piece."""
    line = line.rstrip("\r\n")
    if len(line) >= csv.field_size_limit() or "\n" in line or "\r" in line:
        return [line]
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])


def _gunzip(data: bytes, source: str | None, limit: int) -> bytes:
    try:
        return read_within(gzip.GzipFile(fileobj=io.BytesIO(data)), limit, source, unpacked=True)
    except (OSError, EOFError, zlib.error):
        raise InputError("the gzip data is damaged or cut short", source) from None


def _decode(data: bytes, source: str | None) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding)
    # UTF-16 without a mark still shows in the zero half of its line ends and punctuation.
    even, odd = data[0:4096:2].count(0), data[1:4096:2].count(0)
    if bool(even) != bool(odd) and max(even, odd) * 32 > min(len(data), 4096):
        return data.decode("utf-16-be" if even else "utf-16-le")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        pass
    # Western text has an accent here and there; whole words of high bytes are another code page.
    sample = data[:MEGABYTE]
    if len(re.findall(rb"[\xc0-\xff]", sample)) > len(re.findall(rb"[A-Za-z]", sample)) + 8:
        raise InputError("neither UTF-8, UTF-16 nor Windows-1252; save it as UTF-8", source)
    # A list of all the lines would take many times the file's size.
    batches = iter(partial(io.BytesIO(data).readlines, MEGABYTE), [])
    return "".join("".join(map(_decode_line, lines)) for lines in batches)


def _decode_line(line: bytes) -> str:
    """Lists pasted together from several sources mix the two encodings."""
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        return line.decode("cp1252", errors="replace")
