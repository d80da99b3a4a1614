"""Saving a puzzle in any format, saying what that cannot hold, and losing nothing in the way."""

import gzip
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from gridwright.formats.losses import loss_in_replacing, losses
from gridwright.formats.placement_file import write_placements
from gridwright.formats.puzzle_file import FORMATS, parse_as, parse_puzzle, write_as
from gridwright.model.arguments import checks_arguments
from gridwright.model.grid import Grid
from gridwright.model.messages import InputError, check_choice
from gridwright.model.puzzle import Puzzle, as_puzzle, with_slashes_read
from gridwright.render.paper import PRINTED, Paper, Printing, save_print
from gridwright.system.saving import (
    SOMETHING_ELSE,
    check_writable,
    refuse_to_overwrite,
    save,
)
from gridwright.system.text import StrPath

Inputs = Iterable[tuple[str, StrPath | None]]
"""The files that a job reads, each after what it is. None of them is written over."""

_WRITTEN = {name: x for name, x in FORMATS.items() if x.writer}
_VIEWS = (*PRINTED, "html")
KINDS = ("grid", *_WRITTEN, "placements", "csv", *_VIEWS)

_SUFFIXES = {suffix: name for name, x in _WRITTEN.items() for suffix in x.suffixes}
_SUFFIXES |= {f".{name}": name for name in ("csv", *_VIEWS)} | {".htm": "html"}
_OTHERS = """.bmp .cfp .doc .docx .eps .exolve .gif .gz .jpeg .jpg .json .qxw .rtf .tif .tiff .webp
    .xls .xlsx"""
_TITLES = {name: x.title for name, x in FORMATS.items()}
_TITLES |= {"grid": "grid text", "placements": "a placement file"}
_KEEPING_THE_LANGUAGE = ("xd", "ipuz", *_VIEWS)


@checks_arguments
def write_puzzle(
    puzzle: Puzzle | Grid,
    path: StrPath,
    *,
    format: str | None = None,
    solution: bool = False,
    manuscript: bool = False,
    contact: Sequence[str] = (),
    paper: Paper = "letter",
    font: StrPath | None = None,
) -> list[str]:
    """Save the puzzle in the format of its extension. Returns warnings, such as what was lost.

    A file that is in the way gets a backup, unless all that it holds is in the new one.
    """
    lines = [contact] if isinstance(contact, str) else contact
    printing = Printing(solution, manuscript, lines, paper, font)
    return destination(path, format, printing).save(as_puzzle(puzzle))


@dataclass(frozen=True)
class Destination:
    """Where and how a puzzle is saved. It is made before the work, so that a slip costs none."""

    path: Path | None  # Without one, the front end shows the content.
    kind: str
    printing: Printing
    texts: Mapping[str, Any] = field(default_factory=dict)  # Such as a title, to be set.
    language: str = "en"

    @property
    def is_view(self) -> bool:
        """A print or a page, from which no puzzle can be read back."""
        return self.kind in _VIEWS

    @property
    def holds_clues(self) -> bool:
        return self.kind not in ("grid", "placements")

    @property
    def is_grid_text(self) -> bool:
        return self.kind == "grid" and not self.printing.solution

    def content(self, puzzle: Puzzle, grids: Sequence[Grid] = ()) -> tuple[bytes, list[str]]:
        """And warnings. `grids` are all the fills, which only grid text can hold."""
        content, warnings = encode(self._with_texts(puzzle), self.kind, self.printing)
        if grids and self.is_grid_text:
            content = "\n".join(f"{grid}\n" for grid in grids).encode()
        elif len(grids) > 1:
            warnings.append("only the best fill is saved; a .txt or .json file holds them all")
        return content, warnings

    def save(self, puzzle: Puzzle, grids: Sequence[Grid] = ()) -> list[str]:
        assert self.path
        content, warnings = self.content(puzzle, grids)
        if self.is_view:
            return save_print(self.path, content, str(puzzle.grid)) + warnings
        return save(self.path, content, partial(_loss, self.path.name, content)) + warnings

    @property
    def takes_booklet(self) -> bool:
        return self.kind == "pdf" and not self.printing.manuscript

    def booklet(self, puzzles: Sequence[Puzzle]) -> tuple[bytes, list[str]]:
        """And warnings. A title is the booklet's, and each puzzle keeps its own."""
        from gridwright.render.printing import booklet

        titled = [replace(self._with_texts(puzzle), title=puzzle.title) for puzzle in puzzles]
        return booklet(titled, self.printing, self.texts.get("title", ""))

    def save_booklet(self, puzzles: Sequence[Puzzle]) -> list[str]:
        """As a series grows, it replaces the booklet of all but the last puzzle."""
        assert self.path
        content, warnings = self.booklet(puzzles)
        earlier, subject = (" ".join(str(x.grid) for x in own) for own in (puzzles[:-1], puzzles))
        return save_print(self.path, content, subject, earlier) + warnings

    def _with_texts(self, puzzle: Puzzle) -> Puzzle:
        has_headings = self.language != "en" and self.kind in _KEEPING_THE_LANGUAGE
        details = {**puzzle.details, "language": self.language} if has_headings else puzzle.details
        return replace(puzzle, details=details, **self.texts)


def numbered_paths(path: Path, count: int, inputs: Inputs) -> list[Path]:
    """week-1.txt, week-2.txt and so on for week.txt, each checked as a place to save."""
    paths = [path.with_name(f"{path.stem}-{n}{path.suffix}") for n in range(1, count + 1)]
    for own in paths:
        check_writable(own)
        refuse_to_overwrite(inputs, own)
    return paths


def destination(
    path: StrPath | None,
    format: str | None,
    printing: Printing,
    inputs: Inputs = (),
    text: str = "grid",
) -> Destination:
    """`text` is the format of a `.txt` file."""
    if path is not None:
        check_writable(path)
        refuse_to_overwrite(inputs, path)
    kind = format or _format_named(path or "")
    if kind == "grid" and not (format or printing.solution):
        kind = text
    check_choice("the format", kind, KINDS)
    printing.check(kind)
    return Destination(None if path is None else Path(path), kind, printing)


def text_file(path: StrPath, inputs: Inputs = (), other_kinds: Collection[str] = ()) -> Path:
    """Checked as a place for text that is no puzzle, or for one of the other kinds."""
    check_writable(path)
    refuse_to_overwrite(inputs, path)
    suffix = Path(path).suffix.lower()
    if suffix in {*_SUFFIXES, *_OTHERS.split()} - {".csv", ".json", *other_kinds}:
        raise InputError(f"this command cannot write {suffix} files; use .txt", str(path))
    return Path(path)


def save_text(path: Path, text: str) -> list[str]:
    """A name that ends in `.gz` is compressed. Returns warnings."""
    if path.suffix.lower() == ".gz":
        return save(path, gzip.compress(text.encode(), 6, mtime=0))
    return save(path, text)


def _loss(name: str, new: bytes, old: bytes) -> str | None:
    """The old file is known in full only if it reads without remark, and if writing it again gives
    back all of its words. Comments and other programs' settings do not come back."""

    def words_in(data: bytes) -> set[bytes]:
        return set(re.findall(rb"[a-z0-9]+", data.lower()))

    with suppress(InputError):
        before, kind, notes = parse_puzzle(old, name)
        if lost := loss_in_replacing(before, parse_puzzle(new, name).puzzle):
            return lost
        is_known = kind in KINDS and not notes
        if is_known and words_in(old) <= words_in(encode(before, kind, Printing())[0]):
            return None
    return SOMETHING_ELSE


def _format_named(path: StrPath) -> str:
    suffix = Path(path).suffix.lower()
    is_slip = any(sorted(suffix) == sorted(x) for x in _SUFFIXES if x != suffix)  # Such as .pfd.
    if f".{Path(path).name.lower()}" in _SUFFIXES:
        raise InputError(f"name a file, such as puzzle.{Path(path).name}", str(path))
    if is_slip or suffix in _OTHERS.split():
        usual = ".txt, .puz, .ipuz, .jpz, .xd, .csv, .png, .svg, .pdf or .html"
        raise InputError(f"a puzzle cannot be saved as {suffix}; use {usual}", str(path))
    return _SUFFIXES.get(suffix, "grid")


def check_holds(kind: str, grid: Grid) -> None:
    if grid.bars and kind in FORMATS and not FORMATS[kind].has_bars:
        raise InputError(f"{_TITLES[kind]} has no bars, so its numbers would be wrong; use .ipuz")


def check_keeps_new_bars(kind: str) -> None:
    """Before bars are chosen, which would be lost."""
    if kind == "grid" or (kind in FORMATS and not FORMATS[kind].has_bars):
        raise InputError(f"{_TITLES[kind]} has no bars; save a barred grid as .ipuz, .jpz or .xd")


def encode(puzzle: Puzzle, kind: str, printing: Printing) -> tuple[bytes, list[str]]:
    """The file's content, and the warnings."""
    check_holds(kind, puzzle.grid)
    if kind not in ("grid", "placements") or printing.solution:
        puzzle = with_slashes_read(puzzle)
    if kind in _VIEWS:
        from gridwright.render.printing import printed

        return printed(puzzle, kind, printing)
    if kind == "csv" or (kind == "grid" and printing.solution):
        from gridwright.formats.entry_list import answer_key, clue_sheet

        return (clue_sheet if kind == "csv" else answer_key)(puzzle), []
    if kind == "placements":
        content = write_placements(puzzle)
        saved = Puzzle(Grid(puzzle.grid.cells), questions=puzzle.questions)
    elif kind == "grid":
        content, saved = f"{puzzle.grid}\n".encode(), Puzzle(Grid(puzzle.grid.cells))
    else:
        content = write_as(kind, puzzle)
        saved, _ = parse_as(kind, content)
    warnings = []
    if lost := losses(puzzle, saved):
        others = ", or `format` across-lite" * ("the clues" in lost and not puzzle.questions)
        advice = f" (use .ipuz{others})" * (kind in ("grid", "placements"))
        warnings.append(f"{_TITLES[kind]} cannot hold {'; '.join(lost)}{advice}")
    if kind in ("puz", "across-lite"):
        from gridwright.formats import puz

        warnings += puz.warnings(puzzle) if kind == "puz" else puz.across_lite_warnings(puzzle)
    if kind in ("puz", "across-lite") and not puzzle.grid.is_filled:
        warnings.append(f"the grid is not filled, so the {_TITLES[kind]} file has no solution")
    return content, warnings
