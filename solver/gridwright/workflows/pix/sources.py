"""Finding the images of a batch, and the name that each one's files get."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from gridwright.model.errors import InputError
from gridwright.pix.picture.reading import SUFFIXES

_LONGEST_NAME = 60  # Even of four-byte letters, a file system takes so many.
_WINDOWS_DEVICE = re.compile("con|prn|aux|nul|(com|lpt)[0-9¹²³]")  # No file may have these names.


class Source(NamedTuple):
    path: Path
    name: str
    namesake: Path | None  # An earlier image, which has the name that this one would have had.


def address_name(text: str) -> str:
    """Lower case, with a hyphen for anything but letters and digits."""
    plain = unicodedata.normalize("NFC", text).lower()
    kept = "".join(x if unicodedata.category(x)[0] in "LMN" or x == "_" else "-" for x in plain)
    name = re.sub("-+", "-", kept[:_LONGEST_NAME]).strip("-") or "picture"
    return f"{name}-picture" if _WINDOWS_DEVICE.fullmatch(name) else name


def find_sources(places: Sequence[str], output: Path) -> list[Source]:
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
            sources.append(Source(path, name, None))
            continue
        spare = next(x for n in range(2, 2 * len(paths) + 2) if (x := f"{name}-{n}") not in taken)
        taken.add(spare)
        sources.append(Source(path, spare, firsts[name]))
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
