"""The table of puzzle formats. A file's content decides which it is, and only then its name."""

import re
from pathlib import PurePath
from pkgutil import resolve_name
from typing import NamedTuple, cast

from gridwright.formats import grid_text
from gridwright.formats.pix_file import is_pix
from gridwright.formats.placement_file import is_placement_file
from gridwright.formats.unknown import refuse_by_opening, refuse_if_no_grid, unknown_format
from gridwright.model.messages import InputError, blaming
from gridwright.model.puzzle import Puzzle
from gridwright.model.spelling import check_language, keeping_dots
from gridwright.system.text import (
    GZIP_MAGIC,
    MEGABYTE,
    WORKBOOK_MAGIC,
    ZIP_MAGIC,
    as_text,
    decode,
    decode_with_encoding,
    encoding_notes,
    too_large,
)

MAX_BYTES = 16 * MEGABYTE
PUZ_MAGIC = b"ACROSS&DOWN\0"
_OPENING_BYTES = 1024


class FileFormat(NamedTuple):
    """Functions are named as `module:function`, so that filling grid text waits for none."""

    title: str
    suffixes: tuple[str, ...]
    reader: str  # From bytes, and a limit on their unpacked size, to an `Assembly`.
    writer: str | None  # From a `Puzzle` to bytes.
    opening: str | None = None  # The pattern that its text begins with.
    has_bars: bool = True


FORMATS = {
    "across-lite": FileFormat(
        "Across Lite text", (), "across_lite:read", "across_lite:write", "<ACROSS PUZZLE", False
    ),
    "puz": FileFormat(".puz", (".puz",), "puz:read", "puz:write", has_bars=False),
    "ipuz": FileFormat(".ipuz", (".ipuz",), "ipuz:read", "ipuz:write", r'ipuz\s*\(|\{\s*("|\}|$)'),
    "newspaper-json": FileFormat("a newspaper's JSON", (), "newspaper_json:read", None),
    "cfp": FileFormat(".cfp", (".cfp",), "jpz:read", None, r"(<\?xml[^>]*>\s*)?<CROSSFIRE"),
    "jpz": FileFormat(
        ".jpz",
        (".jpz", ".xml"),
        "jpz:read",
        "jpz:write",
        r"<(\?xml|(\w+:)?(crossword|rectangular-puzzle))",
    ),
    "jpz-zipped": FileFormat(".jpz", (".zip",), "jpz:read", "jpz:write_zipped"),
    "xd": FileFormat(".xd", (".xd",), "xd:read", "xd:write"),
    "exolve": FileFormat("Exolve", (".exolve",), "exolve:read", None, r"(=.*\n\s*)?exolve-begin"),
}
PUZZLE_SUFFIXES = tuple(f".{name}" for name, x in FORMATS.items() if f".{name}" in x.suffixes)


class Opened(NamedTuple):
    puzzle: Puzzle
    kind: str  # The format's name; grid text is "grid".
    notes: list[str]  # What was left out, or read in a way that may surprise.


def parse_puzzle(
    data: bytes,
    source: str,
    block: str | None = None,
    empty: str | None = None,
    language: str = "en",
) -> Opened:
    kind = _kind_of(data, source)
    if kind == "ipuz" and is_pix(data):
        raise InputError("this is a Link-a-Pix puzzle, not a crossword", source)
    if kind == "grid":
        if placement_text(data):
            raise InputError("this is a placement file, for place, arrowword or fill", source)
        _refuse_other_formats(data, source)
        if len(data) > grid_text.MAX_BYTES:
            raise too_large(grid_text.MAX_BYTES, source)
        text = keeping_dots(decode(data, source, grid_text.MAX_BYTES), check_language(language))
        try:
            grid, notes = grid_text.interpret(text, source, block, empty)
        except InputError:
            if not (block or empty):
                refuse_if_no_grid(text, source)
            raise
        return Opened(Puzzle(grid), kind, [*encoding_warnings(data, source), *notes])
    with blaming(source):
        puzzle, notes = parse_as(kind, data)
    notes = [f"{source}: {note}" for note in notes]
    is_declared = kind == "puz" or data.startswith(ZIP_MAGIC) or b" encoding=" in data[:50]
    return Opened(puzzle, kind, notes if is_declared else encoding_warnings(data, source) + notes)


def encoding_warnings(data: bytes, source: str) -> list[str]:
    """Return a warning that names the encoding of a text file, unless it is Unicode."""
    _, encoding = decode_with_encoding(data, source, MAX_BYTES)
    return [f"{source}: {note}" for note in encoding_notes(encoding)]


def _refuse_other_formats(data: bytes, source: str) -> None:
    opening = as_text(data[:_OPENING_BYTES])
    refuse_by_opening(opening or "".join(map(chr, data[:_OPENING_BYTES])), source)
    is_binary = data and (not opening or "\0" in opening)
    if is_binary and not data.startswith((GZIP_MAGIC, *WORKBOOK_MAGIC)):
        raise unknown_format("not a text file", source)


def looks_like_xd(text: str) -> bool:
    return bool(re.search(r"(?mi)^[ \t]{0,20}(## +grid[ \t]*$|[AD]\d+\. .* ~ )", text))


def holds_exolve(text: str) -> bool:
    """Return whether the text has an Exolve puzzle anywhere in it, as a web page may."""
    return "exolve-begin" in text and bool(re.search(r"(?m)^[ \t]{0,80}exolve-grid\b", text))


def placement_text(data: bytes) -> str | None:
    """The file's text, if it is a placement file and so not yet a puzzle."""
    try:
        text = decode(data, None, MAX_BYTES)
    except InputError:
        return None
    return text if is_placement_file(text) else None


def kind_by_opening(text: str) -> str | None:
    """The format of a text that begins like this, if its beginning tells."""
    text = text.lstrip()
    openings = ((kind, x.opening) for kind, x in FORMATS.items() if x.opening)
    return next((kind for kind, x in openings if re.match(x, text, re.IGNORECASE)), None)


def _is_newspapers(text: str) -> bool:
    signs = ('"size"', '"cols"', '"grid"'), ('"body"', '"dimensions"', '"cells"')
    return "ipuz.org" not in text and any(all(x in text for x in keys) for keys in signs)


def is_other_json(data: bytes, source: str) -> bool:
    """Folders of puzzles hold such files too."""
    is_json = source.lower().removesuffix(".gz").endswith(".json")
    return is_json and b"ipuz.org" not in data and _kind_of(data, source) != "newspaper-json"


def _kind_of(data: bytes, source: str) -> str:
    suffix = PurePath(source.lower().removesuffix(".gz")).suffix
    if PUZ_MAGIC in data:
        return "puz"
    if data.startswith(ZIP_MAGIC) and suffix in ("", ".zip", *PUZZLE_SUFFIXES):
        return "jpz"
    try:
        text = decode(data, source, MAX_BYTES)
    except InputError:
        text = ""
    if kind := kind_by_opening(text):
        return "newspaper-json" if kind == "ipuz" and _is_newspapers(text) else kind
    if holds_exolve(text):
        return "exolve"
    if suffix == ".json" and text.lstrip().startswith("["):
        return "ipuz"
    if suffix in PUZZLE_SUFFIXES:
        return suffix[1:]
    return "xd" if looks_like_xd(text) else "grid"


def parse_as(kind: str, data: bytes) -> tuple[Puzzle, list[str]]:
    if not data.strip():
        raise InputError("the file is empty")
    if kind == "puz" and PUZ_MAGIC not in data:
        raise InputError("this is not a .puz file, or it is cut short")
    read = resolve_name(f"gridwright.formats.{FORMATS[kind].reader}")
    return cast(tuple[Puzzle, list[str]], read(data, MAX_BYTES).finish())


def write_as(kind: str, puzzle: Puzzle) -> bytes:
    return cast(bytes, resolve_name(f"gridwright.formats.{FORMATS[kind].writer}")(puzzle))
