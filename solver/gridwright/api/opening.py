"""Opening what a user names: a puzzle in any format, placements, a Link-a-Pix, or themes."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from gridwright.formats import placement_file
from gridwright.formats.grid_text import STARS_READ_AS_WILD, AmbiguousStars
from gridwright.formats.pix_file import is_pix, parse_pix
from gridwright.formats.puzzle_file import (
    MAX_BYTES,
    PUZZLE_SUFFIXES,
    Opened,
    encoding_warnings,
    is_other_json,
    parse_puzzle,
    placement_text,
)
from gridwright.model.arguments import checks_arguments
from gridwright.model.cells import BLOCK
from gridwright.model.grid import Grid
from gridwright.model.messages import InputError
from gridwright.model.pix import PixPuzzle
from gridwright.model.puzzle import Puzzle
from gridwright.rules.placing import Placed, replay
from gridwright.system.text import StrPath, clean_line_ends, decode, read_bytes, source_name

if TYPE_CHECKING:
    from gridwright.formats.clued_words import CluedWords

_SUFFIXES = (".txt", ".xml", ".json", *PUZZLE_SUFFIXES)


class Placements(NamedTuple):
    """A placement file, which is not yet a puzzle."""

    text: str
    source: str
    notes: Iterable[str] = ()

    def placed(self, language: str) -> Placed:
        return replay(placement_file.parse_placements(self.text, language, self.source))


@checks_arguments
def read_puzzle(path: StrPath, *, block: str | None = None, empty: str | None = None) -> Puzzle:
    """A puzzle from a file in any format, or from standard input for `-`."""
    puzzle, _, notes = open_puzzle(path, block, empty)
    return replace(puzzle, warnings=tuple(notes))


@checks_arguments
def read_grid(path: StrPath, *, block: str | None = None, empty: str | None = None) -> Grid:
    """Only the grid. `block` and `empty` name the marks of grid text, where they are unusual."""
    puzzle, _, notes = open_puzzle(path, block, empty)
    return replace(puzzle.grid, warnings=tuple(notes))


def open_puzzle(
    path: StrPath, block: str | None = None, empty: str | None = None, language: str = "en"
) -> Opened:
    return parse_puzzle(read_bytes(path, MAX_BYTES), source_name(path), block, empty, language)


def open_to_fill(
    path: StrPath, block: str | None, empty: str | None, language: str
) -> Opened | Placements:
    return parse_to_fill(read_bytes(path, MAX_BYTES), source_name(path), block, empty, language)


def parse_to_fill(
    data: bytes, source: str, block: str | None, empty: str | None, language: str
) -> Opened | Placements:
    if text := placement_text(data):
        return Placements(text, source, encoding_warnings(data, source))
    return parse_puzzle(data, source, block, empty, language)


def open_to_convert(
    path: StrPath, block: str | None, empty: str | None, language: str
) -> Opened | PixPuzzle:
    data, source = read_bytes(path, MAX_BYTES), source_name(path)
    return (
        parse_pix(data, source)
        if is_pix(data)
        else parse_puzzle(data, source, block, empty, language)
    )


def open_to_enumerate(path: StrPath, block: str | None, empty: str | None, language: str) -> Opened:
    """Open grids with a symmetric pattern of wild cells are usual here, and not refused."""
    data, source = read_bytes(path, MAX_BYTES), source_name(path)
    try:
        return parse_puzzle(data, source, block, empty, language)
    except AmbiguousStars:
        opened = parse_puzzle(data, source, BLOCK, empty, language)
        return opened._replace(notes=[STARS_READ_AS_WILD, *opened.notes])


def open_placements(path: StrPath) -> Placements:
    data, source = read_bytes(path, placement_file.MAX_BYTES), source_name(path)
    text = decode(data, source, placement_file.MAX_BYTES)
    if text.lstrip().startswith(("{", "<")):
        raise InputError("this is no placement file; `refill` changes a finished one", source)
    return Placements(text, source, encoding_warnings(data, source))


def theme_entries(
    named: Iterable[str], path: StrPath | None, language: str
) -> tuple[list[str], dict[str, str], list[str]]:
    """Those named and those of a theme file, the file's clues by entry, and warnings."""
    from gridwright.formats.theme_file import read_themes

    rows, notes = read_themes(path, language) if path else ([], [])
    return [*named, *(x.answer for x in rows)], {x.answer: x.clue for x in rows if x.clue}, notes


def read_pasted(text: str, *, phrases: bool) -> "CluedWords":
    """Return the likeliest reading of a pasted list. A doubt is a sentence on its rows."""
    from gridwright.formats.clued_words import parse_clued_words

    found = parse_clued_words(clean_line_ends(text), phrases=phrases)
    # The advice after a doubt is on how to change a file, and here the user corrects a table.
    doubts = {x.doubt: f"{x.doubt.split(';')[0].capitalize()}." for x in found.rows if x.doubt}
    return found._replace(rows=[x._replace(doubt=doubts.get(x.doubt, "")) for x in found.rows])


def puzzle_files(places: Iterable[str]) -> Iterator[tuple[str, bool]]:
    """The files named, and those in the folders named, with week-2 before week-10.

    With each comes whether it was named itself. Folders hold other files too.
    """

    def order(path: Path) -> list[str]:
        return [x.zfill(20) if x.isdigit() else x.lower() for x in re.split("([0-9]+)", str(path))]

    for place in places:
        if not Path(place).is_dir():
            yield place, True
            continue
        for path in sorted(Path(place).rglob("*"), key=order):
            is_hidden = any(part.startswith(".") for part in path.relative_to(place).parts)
            is_file = path.suffix.lower() in _SUFFIXES and path.is_file() and not is_hidden
            if is_file and not _is_other_json(path):
                yield str(path), False


def _is_other_json(path: Path) -> bool:
    with suppress(InputError):  # Whoever opens it reports that.
        return path.suffix.lower() == ".json" and is_other_json(
            read_bytes(path, MAX_BYTES), path.name
        )
    return False


def open_all(
    places: Iterable[str],
    block: str | None = None,
    empty: str | None = None,
    language: str = "en",
    with_notes: bool = True,
) -> tuple[list[Puzzle], list[str]]:
    """The puzzles of files and folders, and warnings of what in the folders is no puzzle."""
    puzzles, warnings = [], []
    for name, is_named in puzzle_files(places):
        try:
            opened = open_to_fill(name, block, empty, language)
            if isinstance(opened, Placements):
                puzzles.append(Puzzle(opened.placed(language).grid))
            else:
                puzzles.append(opened.puzzle)
                warnings += opened.notes * with_notes
        except InputError as error:
            if is_named:
                raise
            warnings.append(f"passed over {error}")
    return puzzles, warnings
