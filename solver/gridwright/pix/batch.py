"""Making a puzzle of each image in a folder, on all cores, so that a second run resumes."""

import hashlib
import json
import re
import unicodedata
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

from gridwright.formats.pix_file import pix_bytes
from gridwright.model.messages import InputError
from gridwright.model.pix import PAPER, Difficulty, Picture
from gridwright.pix.image import MAX_BYTES, SUFFIXES
from gridwright.pix.making import load_kernels, make_pix
from gridwright.pix.picture import Preparation, prepare
from gridwright.render.paper import save_print
from gridwright.render.pix.sheets import contact_sheet, picture_png
from gridwright.system import parallel
from gridwright.system.machine import usable_cores
from gridwright.system.parallel import Pool
from gridwright.system.saving import make_folder, save_own
from gridwright.system.text import read_bytes

_LONGEST_NAME = 60  # Even of four-byte letters, a file system takes so many.
_WINDOWS_DEVICE = re.compile("con|prn|aux|nul|(com|lpt)[0-9¹²³]")  # No file may have these names.
_ON_A_SHEET = 100


class SourceImage(NamedTuple):
    path: Path
    name: str
    namesake: Path | None  # An earlier image, which has the name that this one would have had.


def address_name(text: str) -> str:
    """Lower case, with a hyphen for anything but letters and digits."""
    plain = unicodedata.normalize("NFC", text).lower()
    kept = "".join(x if unicodedata.category(x)[0] in "LMN" or x == "_" else "-" for x in plain)
    name = re.sub("-+", "-", kept[:_LONGEST_NAME]).strip("-") or "picture"
    return f"{name}-picture" if _WINDOWS_DEVICE.fullmatch(name) else name


def find_sources(places: Sequence[str], output: Path) -> list[SourceImage]:
    """In a fixed order, so that a second run gives the same names."""
    paths = list(
        dict.fromkeys(path for place in places for path in _images_in(Path(place), output))
    )
    if not paths:
        raise InputError("there are no images in it", ", ".join(places))
    firsts: dict[str, Path] = {}
    for path in paths:
        firsts.setdefault(address_name(path.stem), path)
    sources, taken = [], set(firsts)
    for path in paths:
        name = address_name(path.stem)
        if firsts[name] == path:
            sources.append(SourceImage(path, name, None))
            continue
        spare = next(x for n in range(2, 2 * len(paths) + 2) if (x := f"{name}-{n}") not in taken)
        taken.add(spare)
        sources.append(SourceImage(path, spare, firsts[name]))
    return sources


def _images_in(place: Path, output: Path) -> Iterator[Path]:
    own, here = output.resolve(), place.resolve()
    if own == here or own / "pictures" in (here, here.parent):
        raise InputError(
            "the puzzles need a folder of their own, apart from the images", str(output)
        )
    if not place.is_dir():
        yield place
        return
    for path in sorted(place.rglob("*")):
        inner = path.relative_to(place)
        is_own = own.is_relative_to(here) and (here / inner).is_relative_to(own)
        is_hidden = any(part.startswith(".") for part in inner.parts)
        if path.suffix.lower() in SUFFIXES.split() and not (is_own or is_hidden) and path.is_file():
            yield path


@dataclass(frozen=True)
class Batch:
    folder: Path
    preparation: Preparation
    difficulty: Difficulty
    seed: int
    keeps_other_seeds: bool  # Whether a puzzle from another seed will do, as none was asked for.

    def puzzle_file(self, source: SourceImage) -> Path:
        return self.folder / f"{source.name}.json"

    def picture_file(self, source: SourceImage) -> Path:
        return self.folder / "pictures" / f"{source.name}.png"


class Outcome(NamedTuple):
    source: SourceImage
    status: Literal["pending", "made", "kept", "duplicate", "failed"]
    detail: str = ""  # The measured difficulty, the image that it repeats, or what went wrong.


class _Job(NamedTuple):
    """An image on its way to a puzzle. Workers open no file, so they can be on any machine."""

    outcome: Outcome
    recipe: dict[str, str] | None = None  # Hashes of the image, its path and the options.
    image: bytes = b""
    stray_picture: bytes | None = None  # A file that is in the way, unless it is this very picture.
    picture: Picture | None = None
    fingerprint: str = ""
    files: tuple[bytes, ...] = ()  # Of the picture and of the puzzle.


def workers_for(
    images: int, threads: int | None, scheduler: str | None
) -> AbstractContextManager[Pool]:
    if scheduler is not None:
        from gridwright.system.cluster import connected

        return connected(scheduler)
    load_kernels()  # Or else every process would compile them.
    count = min(threads or usable_cores(), images)
    return parallel.processes(count) if count > 1 else parallel.threads(1)


def make_all(sources: Sequence[SourceImage], batch: Batch, workers: Pool) -> Iterator[Outcome]:
    make_folder(batch.folder / "pictures")
    read = (_read(batch, source) for source in sources)
    prepared = _without_duplicates(workers.in_order(partial(_prepare, batch), read))
    for job in workers.in_order(partial(_make, batch), prepared):
        source = job.outcome.source
        # The puzzle's file is written last, so it stands for a finished job.
        paths = batch.picture_file(source), batch.puzzle_file(source)
        for path, content in zip(paths, job.files, strict=False):
            save_own(path, content)
        yield job.outcome


def _read(batch: Batch, source: SourceImage) -> _Job:
    file = batch.picture_file(source)
    try:
        image = read_bytes(source.path, MAX_BYTES)
        options = repr((*vars(batch.preparation).values(), batch.difficulty))
        recipe = {
            "image": _digest(image),
            "path": _digest(bytes(source.path.resolve())),
            "options": _digest(options.encode()),
        }
        before = _made_before(batch, source, recipe)
        stray = read_bytes(file, MAX_BYTES) if not before and file.exists() else None
    except InputError as error:
        return _Job(Outcome(source, "failed", str(error)))
    same = ["image", "options", *["seed"] * (not batch.keeps_other_seeds)]
    wanted = {**recipe, "seed": batch.seed}
    if all(before.get(x) == wanted[x] for x in same) and file.is_file():
        kept = Outcome(source, "kept", str(before["difficulty"]))
        return _Job(kept, fingerprint=str(before.get("picture")))
    return _Job(Outcome(source, "pending"), recipe, image, stray)


def _prepare(batch: Batch, job: _Job) -> _Job:
    source = job.outcome.source
    if job.outcome.status != "pending":
        return job
    try:
        picture = prepare(job.image, str(source.path), batch.preparation)
        if job.stray_picture not in (None, picture_png(picture)):
            raise _clash(source, batch.picture_file(source))
    except InputError as error:
        return _Job(Outcome(source, "failed", str(error)))
    except MemoryError:
        return _Job(Outcome(source, "failed", f"{source.path}: out of memory"))
    return _Job(job.outcome, job.recipe, picture=picture, fingerprint=_fingerprint(picture))


def _fingerprint(picture: Picture) -> str:
    """Equal for duplicates: a hash of the cells, the size and the number of colours."""
    cells = [picture.palette[at] if at != PAPER else "" for row in picture.rows for at in row]
    digest = hashlib.sha256(",".join(cells).encode()).hexdigest()[:24]
    return f"{digest}-{picture.width}x{picture.height}-{len(set(cells) - {''})}"


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def _made_before(batch: Batch, source: SourceImage, recipe: dict[str, str]) -> dict[str, object]:
    """The record of the puzzle under this name, which must be of this image or an earlier state."""
    file = batch.puzzle_file(source)
    if not file.exists():
        return {}
    with suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
        content = json.loads(file.read_bytes())
        if any(content["made"][name] == recipe[name] for name in ("image", "path")):
            return {**content["made"], "difficulty": content["difficulty"]}
    raise _clash(source, file)


def _clash(source: SourceImage, file: Path) -> InputError:
    return InputError(f"its name clashes with {file}, which is kept; rename one", str(source.path))


def _without_duplicates(jobs: Iterable[_Job]) -> Iterator[_Job]:
    firsts: dict[str, Path] = {}
    for job in jobs:
        source = job.outcome.source
        first = firsts.setdefault(job.fingerprint, source.path)
        is_repeat = job.picture is not None and first != source.path
        yield _Job(Outcome(source, "duplicate", str(first))) if is_repeat else job


def _make(batch: Batch, job: _Job) -> _Job:
    source, picture = job.outcome.source, job.picture
    if picture is None:
        return job
    seed = zlib.crc32(f"{batch.seed} {job.fingerprint}".encode())
    puzzle = make_pix(picture, difficulty=batch.difficulty, seed=seed)
    made = {"seed": batch.seed, **(job.recipe or {}), "picture": job.fingerprint}
    titled = replace(puzzle, title=source.path.stem.replace("_", " "))
    files = picture_png(picture), pix_bytes(titled, made=made)
    return _Job(Outcome(source, "made", puzzle.difficulty), files=files)


def write_contact_sheets(batch: Batch) -> tuple[list[Path], list[str]]:
    """Of all the folder's puzzles, whichever run made them. Returns the files, and warnings."""
    shown = [
        x
        for x in sorted(batch.folder.glob("pictures/*.png"))
        if (batch.folder / f"{x.stem}.json").exists()
    ]
    files, warnings = [], []
    for number, start in enumerate(range(0, len(shown), _ON_A_SHEET), 1):
        pictures = [(x.stem, read_bytes(x, MAX_BYTES)) for x in shown[start : start + _ON_A_SHEET]]
        files.append(batch.folder / f"contact-sheet{f'-{number}' * (number > 1)}.png")
        warnings += save_print(files[-1], contact_sheet(pictures), "the folder")
    return files, warnings
