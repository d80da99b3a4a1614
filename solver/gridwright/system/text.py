"""Reading files, and turning their bytes into text."""

import gzip
import io
import os
import re
import sys
import zlib
from pathlib import Path
from typing import IO

from gridwright.model.messages import InputError

StrPath = str | os.PathLike[str]
MEGABYTE = 1 << 20
GZIP_MAGIC, ZIP_MAGIC = b"\x1f\x8b", b"PK\x03\x04"
WORKBOOK_MAGIC = ZIP_MAGIC, b"\xd0\xcf\x11\xe0"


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


def encoding_of(data: bytes) -> str | None:
    """Return the likeliest encoding of the bytes, or None if they are not text."""
    import chardet

    return chardet.detect(data, max_bytes=len(data) + 1, compat_names=False)["encoding"]


def encoding_notes(encoding: str) -> list[str]:
    """Return a note that names the encoding, unless it is Unicode."""
    note = f"it is not Unicode, so {encoding} is assumed; if letters look wrong, save it as UTF-8"
    return [] if encoding.startswith(("ascii", "utf")) else [note]


def as_text(data: bytes) -> str:
    """Return the text that the bytes hold, which is empty if they are not text."""
    return data.decode(encoding, "replace") if (encoding := encoding_of(data)) else ""


def decode_with_encoding(data: bytes, source: str | None, limit: int) -> tuple[str, str]:
    """Return the text of a user's file, which may be gzipped, and the encoding that was assumed."""
    if data.startswith(GZIP_MAGIC):
        data = _gunzip(data, source, limit)
    if data.startswith(WORKBOOK_MAGIC):
        raise InputError("this is a spreadsheet or an archive; save it as text or CSV", source)
    data = data.rstrip(b"\x1a")  # DOS programs end a file with this mark.
    if (encoding := encoding_of(data)) is None:
        raise InputError("this is not a text file", source)
    text = clean_line_ends(data.decode(encoding, "replace"))
    # Text copied from a chat or a README often keeps its code fence.
    return re.sub(r"(?m)^```\w*$", "", text) if "```" in text else text, encoding


def decode(data: bytes, source: str | None, limit: int) -> str:
    return decode_with_encoding(data, source, limit)[0]


def clean_line_ends(text: str) -> str:
    # Files joined with `cat` have byte-order marks in the middle too.
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def _gunzip(data: bytes, source: str | None, limit: int) -> bytes:
    try:
        return read_within(gzip.GzipFile(fileobj=io.BytesIO(data)), limit, source, unpacked=True)
    except (OSError, EOFError, zlib.error):
        raise InputError("the gzip data is damaged or cut short", source) from None
