"""Saving a Link-a-Pix as its file, a print or a page, and a folder of them as a gallery."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, get_args
from urllib.parse import quote, urlsplit

from gridwright.formats.pix_file import parse_pix, pix_bytes, read_pix
from gridwright.model.arguments import checks_arguments
from gridwright.model.messages import InputError, check_choice, quoted
from gridwright.model.pix import PixPuzzle, is_solution
from gridwright.pix.batch import address_name
from gridwright.render.paper import PRINTED, Paper, save_print
from gridwright.render.pix.pages import Card, card_of, gallery_page, play_page
from gridwright.render.pix.sheets import picture_png, shared_png
from gridwright.system.saving import SOMETHING_ELSE, check_writable, make_folder, save, save_own
from gridwright.system.text import StrPath

if TYPE_CHECKING:
    from gridwright.pix.solver.solving import PixResult

SUFFIXES = (".json", ".html", *(f".{kind}" for kind in PRINTED))
_SECONDS_TO_CHECK = 10
_NAMES = ("index.html", "play", "pictures", "previews")
_MARK = ".gridwright-site"


@checks_arguments
def write_pix(
    puzzle: PixPuzzle,
    path: StrPath,
    *,
    solution: bool = False,
    paper: Paper = "letter",
    font: StrPath | None = None,
) -> list[str]:
    """Save it in the format of the extension. Returns warnings."""
    return save_pix(puzzle, path, verdict=None, solution=solution, paper=paper, font=font)


def save_pix(
    puzzle: PixPuzzle,
    path: StrPath,
    verdict: "PixResult | None",
    solution: bool,
    paper: Paper,
    font: StrPath | None,
) -> list[str]:
    """`verdict` is the solver's, if the caller has it; otherwise the puzzle is solved here."""
    check_choice("the paper", paper, get_args(Paper))
    kind = kind_named(path, solution)
    lacks_paths = kind != "json" and solution and not is_solution(puzzle, puzzle.paths)
    if kind == "html" or lacks_paths:
        verdict = verdict or _verdict_on(puzzle)
        puzzle = with_only_solution(puzzle, verdict)
    subject = repr(puzzle.clues)
    if kind == "json":
        warnings = save(path, pix_bytes(puzzle), partial(_loss, puzzle))
    elif kind == "html":
        from gridwright.render.pix.pages import play_page

        warnings = save_print(path, play_page(puzzle).encode(), subject)
    else:
        from gridwright.render.drawing import Typefaces
        from gridwright.render.pix.sheets import pix_pages
        from gridwright.render.printing import drawn, font_warnings

        faces = Typefaces(Path(font) if font else None)
        pages = pix_pages(puzzle, faces, paper, kind != "pdf", solution)
        warnings = save_print(path, drawn(pages, kind, puzzle.title), subject)
        warnings += font_warnings(faces)
    return warnings + _doubts(puzzle, verdict or _verdict_on(puzzle, _SECONDS_TO_CHECK))


def _loss(puzzle: PixPuzzle, old: bytes) -> str | None:
    with suppress(InputError):
        before = parse_pix(old, "")
        is_kept = (before.clues, before.palette) == (puzzle.clues, puzzle.palette)
        if is_kept and (puzzle.title or not before.title) and (puzzle.paths or not before.paths):
            return None
    return SOMETHING_ELSE


def _verdict_on(puzzle: PixPuzzle, seconds: float | None = None) -> "PixResult":
    """The solver loads Numba, so it is imported only when needed."""
    from gridwright.pix.solver.solving import USUAL_SECONDS, solve_pix

    return solve_pix(puzzle, time_limit=seconds or USUAL_SECONDS)


def _doubts(puzzle: PixPuzzle, verdict: "PixResult") -> list[str]:
    doubts = []
    if verdict.status != "unique":
        doubts.append(f"it is not proved unique ({verdict.status}: {verdict.reason})")
    if puzzle.paths and not is_solution(puzzle, puzzle.paths):
        doubts.append("the paths in its file are no solution")
    return doubts


def kind_named(path: StrPath, solution: bool) -> str:
    """It refuses, before any work is done, a file that cannot be written."""
    suffix = Path(path).suffix.lower()
    if suffix not in SUFFIXES:
        raise InputError("a Link-a-Pix is saved as .json, .html, .pdf, .png or .svg", str(path))
    if solution and suffix == ".html":
        raise InputError("the page reveals its own solution; save a key as .pdf, .png or .svg")
    check_writable(path)
    return suffix[1:]


def with_only_solution(puzzle: PixPuzzle, verdict: "PixResult | None" = None) -> PixPuzzle:
    """Hints would mislead if there were another, so the file's own paths are not trusted."""
    if not puzzle.clues:
        raise InputError("the puzzle has no clues")
    verdict = verdict or _verdict_on(puzzle)
    if verdict.status != "unique":
        raise InputError(f"it needs exactly one solution ({verdict.status}: {verdict.reason})")
    return replace(puzzle, paths=verdict.paths, difficulty=verdict.difficulty or "")


@dataclass
class Site:
    cards: list[Card] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)  # A line for each puzzle that was left out.


def build_site(
    folder: Path, output: Path, base_url: str, title: str, progress: Callable[[str], object]
) -> Site:
    base_url, site = base_url and _checked(base_url), Site()
    files = sorted(x for x in folder.rglob("*") if x.suffix.lower() == ".json" and x.name[0] != ".")
    if not files:
        raise InputError("there are no puzzles in it; `make_pix` makes them", str(folder))
    _claim(output)
    owners: dict[str, Path] = {}
    for number, file in enumerate(files, 1):
        progress(f"Puzzle {number:,} of {len(files):,}")
        name = address_name(file.stem)
        try:
            if name in owners:
                raise InputError(f"its name clashes with {owners[name]}; rename one")
            puzzle = with_only_solution(read_pix(file))
        except InputError as error:
            site.faults.append(str(error) if error.source else f"{file}: {error}")
            continue
        puzzle = replace(puzzle, title=puzzle.title or file.stem)
        card, owners[name] = card_of(puzzle, name), file
        clues_alone = replace(puzzle, paths=tuple(((x, y),) for x, y, _, _ in puzzle.clues))
        contents = {
            card.page: play_page(puzzle, name, base_url).encode(),
            card.picture: shared_png(puzzle.picture),
            card.preview: picture_png(clues_alone.picture),
        }
        for place, content in contents.items():
            make_folder((output / place).parent)
            save_own(output / place, content)
        site.cards.append(card)
    if site.cards:
        save_own(output / "index.html", gallery_page(title, site.cards, base_url))
    return site


def _claim(output: Path) -> None:
    """A site is written over only if it is one of ours."""
    others = [name for name in _NAMES if (output / name).exists()]
    if others and not (output / _MARK).exists():
        raise InputError(
            f"it has {others[0]} already; give the site a folder of its own", str(output)
        )
    make_folder(output)
    save_own(output / _MARK, "gridwright pix site may write over the files in this folder.\n")


def _checked(url: str) -> str:
    try:
        parts = urlsplit(url.strip())
    except ValueError:
        parts = urlsplit("")
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.query or parts.fragment:
        raise InputError(f"{quoted(url)} is not a base URL, such as https://example.com/puzzles/")
    return parts._replace(path=f"{quote(parts.path, '/%~').rstrip('/')}/").geturl()
