"""Opening a puzzle in any format. Its content decides which, and only then its name."""

import re
from pathlib import PurePath
from typing import NamedTuple

from gridwright.formats import grid_text
from gridwright.formats.json_text import load_json
from gridwright.formats.pix_file import is_pix
from gridwright.formats.placement_file import is_placement_file
from gridwright.model.errors import InputError
from gridwright.model.grid import Grid
from gridwright.model.puzzle import Puzzle
from gridwright.system.text import (
    MEGABYTE,
    ZIP_MAGIC,
    StrPath,
    decode,
    read_bytes,
    source_name,
    too_large,
)

MAX_BYTES = 16 * MEGABYTE
PUZZLE_SUFFIXES = (".puz", ".ipuz", ".jpz", ".xd", ".cfp")
PUZ_MAGIC = b"ACROSS&DOWN\0"

_OPENINGS = {
    "ipuz": r"ipuz\s*\(|\{",
    "across-lite": "<ACROSS PUZZLE",
    "cfp": r"(<\?xml[^>]*>\s*)?<CROSSFIRE",
    "jpz": r"<(\?xml|(\w+:)?(crossword|rectangular-puzzle))",
}


class Opened(NamedTuple):
    puzzle: Puzzle
    kind: str  # The format's name; grid text is "grid".
    notes: list[str]  # What was left out, or read in a way that may surprise.


def read_puzzle(path: StrPath, *, block: str | None = None, empty: str | None = None) -> Puzzle:
    """A puzzle from a file in any format, or from standard input for `-`."""
    return open_puzzle(path, block, empty).puzzle


def read_grid(path: StrPath, *, block: str | None = None, empty: str | None = None) -> Grid:
    """Only the grid. `block` and `empty` name the marks of grid text, where they are unusual."""
    return open_puzzle(path, block, empty).puzzle.grid


def open_puzzle(path: StrPath, block: str | None = None, empty: str | None = None) -> Opened:
    return parse_puzzle(read_bytes(path, MAX_BYTES), source_name(path), block, empty)


def parse_puzzle(
    data: bytes, source: str, block: str | None = None, empty: str | None = None
) -> Opened:
    kind = _kind_of(data, source)
    if kind == "ipuz" and is_pix(data):
        raise InputError("this is a Link-a-Pix puzzle, for gridwright pix or convert", source)
    if kind == "grid":
        if placement_text(data):
            raise InputError("this is a placement file, for place, arrowword or fill", source)
        if len(data) > grid_text.MAX_BYTES:
            raise too_large(grid_text.MAX_BYTES, source)
        text = decode(data, source, grid_text.MAX_BYTES)
        grid, notes = grid_text.interpret(text, source, block, empty)
        return Opened(Puzzle(grid), kind, notes)
    try:
        puzzle, notes = parse_as(kind, data)
    except InputError as error:
        raise InputError(str(error), source) from None
    return Opened(puzzle, kind, [f"{source}: {note}" for note in notes])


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
    return next((kind for kind, x in _OPENINGS.items() if re.match(x, text, re.IGNORECASE)), None)


def _kind_of(data: bytes, source: str) -> str:
    suffix = PurePath(source.lower().removesuffix(".gz")).suffix
    if PUZ_MAGIC in data:
        return "puz"
    if data.startswith(ZIP_MAGIC) and suffix in ("", ".zip", *PUZZLE_SUFFIXES):
        return "jpz"
    try:
        text = decode(data, source, MAX_BYTES)
    except InputError:
        text = data.decode("ascii", "ignore")
    if kind := kind_by_opening(text):
        return kind
    if suffix in PUZZLE_SUFFIXES:
        return suffix[1:]
    is_xd = re.search(r"(?mi)^[ \t]{0,20}(## +grid[ \t]*$|[AD]\d+\. .* ~ )", text)
    return "xd" if is_xd else "grid"


def parse_as(kind: str, data: bytes) -> tuple[Puzzle, list[str]]:
    """The readers are imported here, so that filling grid text waits for none of them."""
    from gridwright.formats import across_lite, cfp, ipuz, jpz, puz, xd, xml_file

    if not data.strip():
        raise InputError("the file is empty")
    if kind == "puz":
        if PUZ_MAGIC not in data:
            raise InputError("this is not a .puz file, or it is cut short")
        return puz.read(data).finish()
    if kind in ("jpz", "cfp"):
        if data.startswith(ZIP_MAGIC):
            data = xml_file.unzipped(data, MAX_BYTES)
        root = xml_file.parse(data, MAX_BYTES)
        return (cfp.read(root) if root.tag == cfp.ROOT else jpz.read(root)).finish()
    text = decode(data, None, MAX_BYTES)
    if kind == "ipuz":
        return ipuz.read(load_json(text)).finish()
    return (xd.read(text) if kind == "xd" else across_lite.read(text)).finish()
