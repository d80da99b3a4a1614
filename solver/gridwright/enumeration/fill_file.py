"""A file that fills are added to, and that can be cut back to where a checkpoint left it."""

import json
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, Literal, NamedTuple

from gridwright.enumeration.fills import Found
from gridwright.model.errors import InputError
from gridwright.system.saving import SOMETHING_ELSE, back_up, check_writable, writing_to
from gridwright.system.text import MEGABYTE, StrPath

FillFormat = Literal["text", "jsonl"]

_FORMATS: dict[str, FillFormat] = {
    "": "text",
    ".txt": "text",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
}
_as_json = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


class Mark(NamedTuple):
    """How much has been written, and its CRC-32."""

    size: int = 0
    checksum: int = 0


def fill_format_of(path: StrPath) -> FillFormat:
    check_writable(path)
    if (suffix := Path(path).suffix.lower()) not in _FORMATS:
        raise InputError("fills are saved as .txt or .jsonl", str(path))
    return _FORMATS[suffix]


def fill_text(fill: Found, kind: FillFormat) -> str:
    if kind == "jsonl":
        return _as_json(fill.to_json()) + "\n"
    return "\n".join(fill.rows) + "\n\n"


class FillFile:
    def __init__(self, file: BinaryIO, kind: FillFormat, mark: Mark) -> None:
        self._file, self._kind, self.mark = file, kind, mark

    def add(self, fills: list[Found]) -> None:
        data = "".join([fill_text(fill, self._kind) for fill in fills]).encode()
        with writing_to(self._file.name):
            unwritten = memoryview(data)
            while unwritten:  # Unbuffered, so that closing it on a full disk does not fail again.
                unwritten = unwritten[self._file.write(unwritten) :]
        self.mark = Mark(self.mark.size + len(data), zlib.crc32(data, self.mark.checksum))

    def secure(self) -> None:
        """A checkpoint must never be on the disk before the fills that it counts."""
        with writing_to(self._file.name):
            os.fsync(self._file.fileno())


@contextmanager
def fill_file(path: Path, mark: Mark, rows: list[str], warnings: list[str]) -> Iterator[FillFile]:
    """Resuming drops the fills after the mark, since they will be found again. A file that holds
    anything else there gets a backup. `rows` are those of any fill."""
    check_begins_with(path, mark)
    with writing_to(path):
        has_more = path.is_file() and path.stat().st_size > mark.size
        if has_more and not (mark.size and _has_only_fills_after(path, mark, rows)):
            warnings.append(back_up(path, SOMETHING_ELSE))
        file = path.open("r+b" if mark.size else "wb", buffering=0)
    with file:
        if mark.size:
            with writing_to(path):
                file.truncate(file.seek(mark.size))
        yield FillFile(file, fill_format_of(path), mark)


def _has_only_fills_after(path: Path, mark: Mark, rows: list[str]) -> bool:
    """The last line may have been cut short by a kill."""
    widths = {0, *map(len, rows)}
    with path.open("rb") as file:
        file.seek(mark.size)
        lines = (line.decode(errors="replace") for line in file)
        return all(
            line.startswith('{"rows": ['[: len(line)])
            or (line == line.upper() and (len(line) - 1 in widths or line[-1] != "\n"))
            for line in lines
        )


def check_begins_with(path: Path, mark: Mark) -> None:
    if not mark.size:
        return
    size = checksum = 0
    try:
        with path.open("rb") as file:
            while data := file.read(min(MEGABYTE, mark.size - size)):
                size, checksum = size + len(data), zlib.crc32(data, checksum)
    except OSError as error:
        cause = f"cannot read the fills that the checkpoint has counted: {error.strerror}"
        raise InputError(cause, str(path)) from None
    if (size, checksum) != mark:
        raise InputError("it does not hold the fills that the checkpoint has counted", str(path))
