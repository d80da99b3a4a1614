"""Saving a puzzle in any format, and saying what that format cannot hold."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal, cast, get_args

from gridwright.formats.losses import losses
from gridwright.formats.placement_file import write_placements
from gridwright.formats.puzzle_file import parse_as
from gridwright.model.errors import InputError, check_choice
from gridwright.model.grid import Grid
from gridwright.model.puzzle import Puzzle, as_puzzle
from gridwright.render.paper import PRINTED, Paper, Printing
from gridwright.system.saving import check_writable, write_output
from gridwright.system.text import StrPath

_Readable = Literal["grid", "across-lite", "puz", "ipuz", "jpz", "jpz-zipped", "xd"]
Format = Literal[_Readable, "placements", "csv", "png", "svg", "pdf", "html"]

_SUFFIXES = {f".{name}": name for name in ("puz", "ipuz", "jpz", "xd", "csv", "html", *PRINTED)}
_SUFFIXES |= {".htm": "html", ".xml": "jpz", ".zip": "jpz-zipped"}
_OTHERS = ".bmp .cfp .doc .docx .eps .gif .gz .jpeg .jpg .json .rtf .tif .tiff .webp .xls .xlsx"
NOT_PLAIN_TEXT = frozenset([*_SUFFIXES, *_OTHERS.split()]) - {".csv", ".json"}
_TITLES = {"grid": "grid text", "across-lite": "Across Lite text", "jpz-zipped": ".jpz"}
_TITLES["placements"] = "a placement file"


def write_puzzle(
    puzzle: Puzzle | Grid,
    path: StrPath,
    *,
    format: Format | None = None,
    solution: bool = False,
    manuscript: bool = False,
    contact: Sequence[str] = (),
    paper: Paper = "letter",
    font: StrPath | None = None,
) -> list[str]:
    """Save the puzzle in the format of its extension. Returns warnings, such as what was lost."""
    check_writable(path)
    lines = [contact] if isinstance(contact, str) else contact
    printing = Printing(solution, manuscript, lines, paper, font)
    content, warnings = encode(as_puzzle(puzzle), format or format_named(path), printing)
    write_output(path, content)
    return warnings


def format_named(path: StrPath) -> Format:
    suffix = Path(path).suffix.lower()
    is_slip = any(sorted(suffix) == sorted(x) for x in _SUFFIXES if x != suffix)  # Such as .pfd.
    if f".{Path(path).name.lower()}" in _SUFFIXES:
        raise InputError(f"name a file, such as puzzle.{Path(path).name}", str(path))
    if is_slip or suffix in _OTHERS.split():
        usual = ".txt, .puz, .ipuz, .jpz, .xd, .csv, .png, .svg, .pdf or .html"
        raise InputError(f"a puzzle cannot be saved as {suffix}; use {usual}", str(path))
    return cast(Format, _SUFFIXES.get(suffix, "grid"))


def check_holds(kind: Format, grid: Grid) -> None:
    if grid.bars and kind in ("puz", "across-lite"):
        raise InputError(f"{_title(kind)} has no bars, so its numbers would be wrong; use .ipuz")


def encode(puzzle: Puzzle, kind: Format, printing: Printing) -> tuple[bytes, list[str]]:
    """The file's content, and the warnings."""
    check_choice("the format", kind, get_args(Format))
    printing.check(kind)
    check_holds(kind, puzzle.grid)
    if kind in (*PRINTED, "html"):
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
        content = _writer(kind)(puzzle)
        saved, _ = parse_as(kind.removesuffix("-zipped"), content)
    warnings = []
    if lost := losses(puzzle, saved):
        others = ", or --format across-lite" * ("the clues" in lost and not puzzle.questions)
        advice = f" (use .ipuz{others})" * (kind in ("grid", "placements"))
        warnings.append(f"{_title(kind)} cannot hold {'; '.join(lost)}{advice}")
    if kind in ("puz", "across-lite") and not puzzle.grid.is_filled:
        warnings.append(f"the grid is not filled, so the {_title(kind)} file has no solution")
    return content, warnings


def _title(kind: Format) -> str:
    return _TITLES.get(kind, f".{kind}")


def _writer(kind: Format) -> Callable[[Puzzle], bytes]:
    from gridwright.formats import across_lite, ipuz, jpz, puz, xd

    return {
        "across-lite": across_lite.write,
        "puz": puz.write,
        "ipuz": ipuz.write,
        "jpz": jpz.write,
        "jpz-zipped": jpz.write_zipped,
        "xd": xd.write,
    }[kind]
