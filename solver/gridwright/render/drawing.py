"""A page as shapes and text, set in the fonts that ship so that it looks the same everywhere."""

import struct
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Literal, NamedTuple

from fontTools.ttLib import TTFont, TTLibError

from gridwright.model.messages import InputError, printable
from gridwright.model.puzzle import Clue, pieces_of

Weight = Literal["Regular", "Bold", "Italic"]

_FOLDER = Path(__file__).with_name("fonts")
_REPLACEMENT = "\N{REPLACEMENT CHARACTER}"

BLACK, GREY, WHITE = "#000000", "#555555", "#FFFFFF"
LEADING = 1.17
ASCENT = 0.9
"""From the top of a line to its baseline, at size 1."""

CENTRED, FLUSH_RIGHT = 0.5, 1.0
"""Anchors: the part of a line that lies left of its `x`."""

_SMALL_SCALE, _RISES = 0.7, {"sup": 0.33, "sub": -0.15}
_BREAKS_AFTER = " -–—/"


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


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    colour: str = BLACK


class Ring(NamedTuple):
    x: float
    y: float
    radius: float
    thickness: float
    colour: str = BLACK


class Polygon(NamedTuple):
    points: tuple[tuple[float, float], ...]
    colour: str = BLACK


class Label(NamedTuple):
    """Text in one face, from the left end of its baseline."""

    x: float
    y: float
    text: str
    face: Face
    size: float
    colour: str = BLACK


Shape = Box | Ring | Polygon | Label


@dataclass
class Page:
    width: float
    height: float
    shapes: list[Shape] = field(default_factory=list)


def ink_on(background: str) -> str:
    """Black or white, whichever has more contrast."""
    red, green, blue = (int(background[at : at + 2], 16) / 255 for at in (1, 3, 5))
    luminance = 0.2126 * red**2.2 + 0.7152 * green**2.2 + 0.0722 * blue**2.2
    return BLACK if luminance > 0.18 else WHITE


class Glyph(NamedTuple):
    """Its measures are those at size 1."""

    character: str
    width: float
    face: Face
    scale: float = 1.0
    rise: float = 0.0  # Above the baseline.


Line = Sequence[Glyph]


def glyphs_of(text: Clue | str, faces: Typefaces, weight: Weight = "Regular") -> list[Glyph]:
    clue = Clue(text) if isinstance(text, str) else text
    glyphs = []
    for piece, styles in pieces_of(clue, clue.printed):
        own: Weight = "Italic" if "i" in styles else "Bold" if "b" in styles else weight
        rise = sum(_RISES.get(style, 0) for style in styles)
        scale = _SMALL_SCALE if rise else 1.0
        for written in unicodedata.normalize("NFC", printable(piece)):
            if written == "\n":
                _, face = faces.find(" ", own)
                glyphs.append(Glyph(written, 0, face))
            elif not _is_invisible(written):
                character, face = faces.find(written, own)
                glyphs.append(Glyph(character, face.widths[character] * scale, face, scale, rise))
    return glyphs


def _is_invisible(character: str) -> bool:
    return unicodedata.category(character) == "Cf" or character == "\N{VARIATION SELECTOR-16}"


def width_of(line: Line) -> float:
    return sum(glyph.width for glyph in line)


def wrapped(glyphs: Line, room: float) -> list[Line]:
    """Lines of at most that width at size 1. A word is cut only if it fits on no line."""
    lines: list[Line] = []
    start, last_break, used = 0, 0, 0.0
    for at, glyph in enumerate(glyphs):
        if glyph.character == "\n":
            lines.append(glyphs[start:at])
            start, used = at + 1, 0.0
            continue
        while used + glyph.width > room and glyph.character != " " and at > start:
            end = last_break if last_break > start else at
            lines.append(glyphs[start:end])
            start, used = end, width_of(glyphs[end:at])
        used += glyph.width
        if glyph.character in _BREAKS_AFTER:
            last_break = at + 1
    return [_trimmed(line) for line in (*lines, glyphs[start:])]


def _trimmed(line: Line) -> Line:
    return line[: len("".join(glyph.character for glyph in line).rstrip(" "))]


def labels(
    line: Line, x: float, baseline: float, size: float, colour: str = BLACK, anchor: float = 0.0
) -> Iterator[Label]:
    x -= anchor * size * width_of(line)
    for (face, scale, rise), group in groupby(line, lambda x: (x.face, x.scale, x.rise)):
        run = list(group)
        text = "".join(glyph.character for glyph in run)
        yield Label(x, baseline - rise * size, text, face, size * scale, colour)
        x += size * width_of(run)


def paragraph(
    lines: Sequence[Line], x: float, top: float, size: float, colour: str = BLACK
) -> Iterator[Label]:
    """It is `len(lines) * LEADING * size` tall."""
    for number, line in enumerate(lines):
        yield from labels(line, x, top + size * (ASCENT + number * LEADING), size, colour)
