"""A static gallery of a folder's puzzles, for any file host."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from urllib.parse import quote, urlsplit

from gridwright.formats.pix_file import read_pix
from gridwright.model.messages import InputError, quoted
from gridwright.pix.batch import address_name
from gridwright.pix.export import with_only_solution
from gridwright.render.pix.pages import Card, card_of, gallery_page, play_page
from gridwright.render.pix.pictures import picture_png, shared_png
from gridwright.system.saving import make_folder, save_own

_NAMES = ("index.html", "play", "pictures", "previews")
_MARK = ".gridwright-site"


@dataclass
class Site:
    cards: list[Card] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)  # A line for each puzzle that was left out.


def build_site(
    folder: Path, output: Path, base_url: str, title: str, progress: Callable[[str], object]
) -> Site:
    base_url, site = _checked(base_url), Site()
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
