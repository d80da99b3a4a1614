"""Saving a Link-a-Pix as its file, a print or a page to play."""

from dataclasses import replace
from pathlib import Path
from typing import get_args

from gridwright.formats.pix_file import pix_bytes
from gridwright.model.errors import InputError, check_choice
from gridwright.model.pix import PixPuzzle
from gridwright.pix.solver.checking import is_solution
from gridwright.render.paper import Paper
from gridwright.system.atomic import check_writable, write_output
from gridwright.system.text import StrPath
from gridwright.workflows.export import PRINTED

SUFFIXES = (".json", ".html", *(f".{kind}" for kind in PRINTED))
_SECONDS_TO_CHECK = 10


def write_pix(
    puzzle: PixPuzzle,
    path: StrPath,
    *,
    solution: bool = False,
    paper: Paper = "letter",
    font: StrPath | None = None,
) -> list[str]:
    """Save it in the format of the extension. Returns warnings."""
    check_choice("the paper", paper, get_args(Paper))
    kind = kind_named(path, solution)
    if kind == "json":
        write_output(path, pix_bytes(puzzle))
        return _doubts(puzzle)
    if kind == "html":
        from gridwright.render.pix.pages import play_page

        write_output(path, play_page(with_only_solution(puzzle)))
        return []
    from gridwright.render.pix.sheets import pix_pages
    from gridwright.render.typefaces import Typefaces
    from gridwright.workflows.printing import drawn, font_warnings

    if solution and not is_solution(puzzle, puzzle.paths):
        puzzle = with_only_solution(puzzle)
    faces = Typefaces(Path(font) if font else None)
    pages = pix_pages(puzzle, faces, paper, kind != "pdf", solution)
    write_output(path, drawn(pages, kind, puzzle.title))
    return font_warnings(faces) + _doubts(puzzle)


def _doubts(puzzle: PixPuzzle) -> list[str]:
    from gridwright.pix.solver.solving import solve_pix

    result = solve_pix(puzzle, time_limit=_SECONDS_TO_CHECK)
    doubts = [f"it is not proved unique ({result.status}: {result.reason})"] * (
        result.status != "unique"
    )
    is_wrong = bool(puzzle.paths) and not is_solution(puzzle, puzzle.paths)
    return doubts + ["the paths in its file are no solution"] * is_wrong


def kind_named(path: StrPath, solution: bool) -> str:
    """It refuses, before any work is done, a file that cannot be written."""
    suffix = Path(path).suffix.lower()
    if suffix not in SUFFIXES:
        raise InputError("a Link-a-Pix is saved as .json, .html, .pdf, .png or .svg", str(path))
    if solution and suffix == ".html":
        raise InputError("the page reveals its own solution; save a key as .pdf, .png or .svg")
    check_writable(path)
    return suffix[1:]


def with_only_solution(puzzle: PixPuzzle) -> PixPuzzle:
    """Hints would mislead if there were another, so the file's own paths are not trusted."""
    from gridwright.pix.solver.solving import solve_pix

    if not puzzle.clues:
        raise InputError("the puzzle has no clues")
    result = solve_pix(puzzle)
    if result.status != "unique":
        raise InputError(f"it needs exactly one solution ({result.status}: {result.reason})")
    return replace(puzzle, paths=result.paths, difficulty=result.difficulty or "")
