"""The Link-a-Pix file, which is JSON. Every later release must read version 1."""

import re
from typing import Any

from gridwright.formats.json_text import Json, dump_json, load_json
from gridwright.model.arguments import checks_arguments
from gridwright.model.messages import InputError, blaming, one_line, quoted
from gridwright.model.pix import PixClue, PixPuzzle
from gridwright.system.text import MEGABYTE, StrPath, as_text, decode, read_bytes, source_name

VERSION = 1
MAX_BYTES = 16 * MEGABYTE

_NEEDED = ("width", "height", "palette", "clues")


@checks_arguments
def read_pix(path: StrPath) -> PixPuzzle:
    """A Link-a-Pix puzzle from its file, or from standard input for `-`."""
    return parse_pix(read_bytes(path, MAX_BYTES), source_name(path))


def is_pix(data: bytes) -> bool:
    text = as_text(data)
    return '"palette"' in text and '"kind"' not in text and "{" in text[:100]


def parse_pix(data: bytes, source: str) -> PixPuzzle:
    if data.startswith((b"\x89PNG", b"\xff\xd8\xff", b"GIF8")):
        raise InputError("this is a picture, not a puzzle; `make_pix` makes one", source)
    with blaming(source):
        return _puzzle_of(load_json(decode(data, None, MAX_BYTES)))


def _puzzle_of(content: Json) -> PixPuzzle:
    if missing := [name for name in _NEEDED if name not in content]:
        raise InputError(f"this is not a Link-a-Pix file: it has no {missing[0]}")
    (version,) = _numbers([content.get("version", VERSION)], "the version")
    if version > VERSION:
        raise InputError(
            f"the file has version {version}, from a newer Gridwright; upgrade to use it"
        )
    width, height = _numbers([content["width"], content["height"]], "the width and the height", 2)
    paths = [
        tuple(
            (x, y)
            for x, y in (_numbers(cell, "a path's cell", 2) for cell in _list(path, "a path"))
        )
        for path in _list(content.get("paths") or [], "paths")
    ]
    return PixPuzzle(
        width,
        height,
        tuple(map(_colour, _list(content["palette"], "the palette"))),
        tuple(PixClue(*_numbers(clue, "a clue", 4)) for clue in _list(content["clues"], "clues")),
        tuple(filter(None, paths)),
        title=one_line(str(content.get("title") or "")),
        difficulty=one_line(str(content.get("difficulty") or "")),
    )


def _list(value: Any, what: str) -> list[Any]:
    if not isinstance(value, list):
        raise InputError(f"{what} must be a list, not {quoted(str(value))}")
    return value


def _numbers(value: Any, what: str, count: int = 1) -> list[int]:
    """Some programs write 3 as 3.0."""
    numbers = [
        x for x in _list(value, what) if type(x) in (int, float) and abs(x) < 1e9 and x % 1 == 0
    ]
    if len(numbers) != count or len(value) != count:
        kind = f"{count} whole numbers" if count > 1 else "a whole number"
        raise InputError(f"{what} must be {kind}, not {quoted(str(value))}")
    return list(map(int, numbers))


def _colour(value: Any) -> str:
    match = re.fullmatch("#?([0-9a-f]{6})|#?([0-9a-f]{3})", str(value).strip().lower())
    return f"#{match[1] or ''.join(2 * digit for digit in match[2])}" if match else str(value)


def pix_bytes(puzzle: PixPuzzle, **more: object) -> bytes:
    content = {"version": VERSION, "title": puzzle.title, "difficulty": puzzle.difficulty, **more}
    content = {name: value for name, value in content.items() if value != ""}
    content |= {name: getattr(puzzle, name) for name in _NEEDED}
    return dump_json(content | ({"paths": puzzle.paths} if puzzle.paths else {}))
