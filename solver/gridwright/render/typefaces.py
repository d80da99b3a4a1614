"""The fonts that come with Gridwright, so that print looks the same on every machine."""

import struct
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

from fontTools.ttLib import TTFont, TTLibError

from gridwright.model.errors import InputError

Weight = Literal["Regular", "Bold", "Italic"]

_FOLDER = Path(__file__).with_name("fonts")
_REPLACEMENT = "\N{REPLACEMENT CHARACTER}"


@dataclass(frozen=True, eq=False)
class Face:
    path: Path
    widths: dict[str, float]  # Of each character that it has, at size 1.
    weight: Weight = "Regular"


@cache
def _load(path: Path, weight: Weight = "Regular") -> Face:
    try:
        with TTFont(path, fontNumber=0, lazy=True) as font:
            if "glyf" not in font:
                raise InputError("only fonts with TrueType outlines can be embedded", str(path))
            advances, unit = font["hmtx"].metrics, font["head"].unitsPerEm
            names = font.getBestCmap() or {}
            return Face(
                path, {chr(x): advances[name][0] / unit for x, name in names.items()}, weight
            )
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror}", str(path)) from None
    except (TTLibError, KeyError, AssertionError, struct.error):
        raise InputError("this is not a TrueType font", str(path)) from None


class Typefaces:
    """Finds a face for each character, and remembers those that none has."""

    def __init__(self, spare: Path | None = None) -> None:
        self._spares = [_load(spare)] if spare else []
        self.missing: set[str] = set()

    def find(self, character: str, weight: Weight) -> tuple[str, Face]:
        """The character to draw, and its face."""
        usual = _load(_FOLDER / f"LiberationSans-{weight}.ttf", weight)
        if character in usual.widths:
            return character, usual
        symbols = _load(_FOLDER / "DejaVuSans.ttf")
        for face in (*self._spares, symbols):
            if character in face.widths:
                return character, face
        self.missing.add(character)
        return _REPLACEMENT, symbols
