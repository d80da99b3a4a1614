"""Making a puzzle of each image in a folder, on all cores, so that a second run resumes."""

import hashlib
import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

from gridwright.formats.pix_file import pix_bytes
from gridwright.model.errors import InputError
from gridwright.model.pix import Difficulty, Picture
from gridwright.pix.making import make_pix
from gridwright.pix.picture.preparing import Preparation, prepare
from gridwright.pix.picture.reading import MAX_BYTES
from gridwright.render.pix.pictures import contact_sheet, picture_png
from gridwright.system.atomic import make_folder, write_output
from gridwright.system.parallel import in_order
from gridwright.system.text import read_bytes
from gridwright.workflows.pix.sources import Source

_ON_A_SHEET = 100


@dataclass(frozen=True)
class Order:
    folder: Path
    preparation: Preparation
    difficulty: Difficulty
    seed: int
    keeps_other_seeds: bool  # Whether a puzzle from another seed will do, as none was asked for.

    def puzzle_file(self, source: Source) -> Path:
        return self.folder / f"{source.name}.json"

    def picture_file(self, source: Source) -> Path:
        return self.folder / "pictures" / f"{source.name}.png"


class Outcome(NamedTuple):
    source: Source
    status: Literal["prepared", "made", "kept", "duplicate", "failed"]
    detail: str = ""  # The measured difficulty, the image that it repeats, or what went wrong.
    fingerprint: str = ""
    recipe: dict[str, str] | None = None  # Hashes of the image, its path and the options.
    picture: Picture | None = None


def make_all(
    sources: Sequence[Source], order: Order, pool: Executor, ahead: int
) -> Iterator[Outcome]:
    """At most twice `ahead` pictures are in memory at once."""
    make_folder(order.folder / "pictures")
    prepared = in_order(pool, partial(_prepare, order), sources, ahead)
    return in_order(pool, partial(_make, order), _without_duplicates(prepared), ahead)


def _prepare(order: Order, source: Source) -> Outcome:
    try:
        data = read_bytes(source.path, MAX_BYTES)
        recipe = {
            "image": _digest(data),
            "path": _digest(bytes(source.path.resolve())),
            "options": _digest(
                repr((*vars(order.preparation).values(), order.difficulty)).encode()
            ),
        }
        before = _made_before(order, source, recipe)
        same = ["image", "options", *["seed"] * (not order.keeps_other_seeds)]
        wanted = {**recipe, "seed": order.seed}
        if all(before.get(x) == wanted[x] for x in same) and order.picture_file(source).is_file():
            return Outcome(source, "kept", str(before["difficulty"]), str(before.get("picture")))
        picture, file = (
            prepare(data, str(source.path), order.preparation),
            order.picture_file(source),
        )
        if not before and file.exists() and read_bytes(file, MAX_BYTES) != picture_png(picture):
            raise _clash(source, file)
    except InputError as error:
        return Outcome(source, "failed", str(error))
    except MemoryError:
        return Outcome(source, "failed", f"{source.path}: out of memory")
    return Outcome(source, "prepared", "", picture.fingerprint, recipe, picture)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def _made_before(order: Order, source: Source, recipe: dict[str, str]) -> dict[str, object]:
    """The record of the puzzle under this name, which must be of this image or an earlier state."""
    file = order.puzzle_file(source)
    if not file.exists():
        return {}
    with suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
        content = json.loads(file.read_bytes())
        if any(content["made"][name] == recipe[name] for name in ("image", "path")):
            return {**content["made"], "difficulty": content["difficulty"]}
    raise _clash(source, file)


def _clash(source: Source, file: Path) -> InputError:
    return InputError(f"its name clashes with {file}, which is kept; rename one", str(source.path))


def _without_duplicates(outcomes: Iterable[Outcome]) -> Iterator[Outcome]:
    firsts: dict[str, Path] = {}
    for outcome in outcomes:
        first = firsts.setdefault(outcome.fingerprint, outcome.source.path)
        is_repeat = outcome.status == "prepared" and first != outcome.source.path
        yield Outcome(outcome.source, "duplicate", str(first)) if is_repeat else outcome


def _make(order: Order, outcome: Outcome) -> Outcome:
    """The puzzle's file is written last, so it stands for a finished job."""
    source, picture = outcome.source, outcome.picture
    if picture is None:
        return outcome
    seed = zlib.crc32(f"{order.seed} {outcome.fingerprint}".encode())
    puzzle = make_pix(picture, difficulty=order.difficulty, seed=seed)
    made = {"seed": order.seed, **(outcome.recipe or {}), "picture": outcome.fingerprint}
    write_output(order.picture_file(source), picture_png(picture))
    write_output(
        order.puzzle_file(source), pix_bytes(replace(puzzle, title=source.path.stem), made=made)
    )
    return Outcome(source, "made", puzzle.difficulty)


def write_contact_sheets(order: Order) -> list[Path]:
    """Of all the folder's puzzles, whichever run made them."""
    shown = [
        x
        for x in sorted(order.folder.glob("pictures/*.png"))
        if (order.folder / f"{x.stem}.json").exists()
    ]
    files = []
    for number, start in enumerate(range(0, len(shown), _ON_A_SHEET), 1):
        pictures = [(x.stem, read_bytes(x, MAX_BYTES)) for x in shown[start : start + _ON_A_SHEET]]
        files.append(order.folder / f"contact-sheet{f'-{number}' * (number > 1)}.png")
        write_output(files[-1], contact_sheet(pictures))
    return files
