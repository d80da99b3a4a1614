"""Measuring text, breaking it into lines, and turning those into labels."""

import unicodedata
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from gridwright.model.puzzle import Clue, pieces_of
from gridwright.model.wording import printable
from gridwright.render.drawing import BLACK, Label
from gridwright.render.typefaces import Face, Typefaces, Weight

LEADING = 1.17
ASCENT = 0.9
"""From the top of a line to its baseline, at size 1."""
CENTRED, FLUSH_RIGHT = 0.5, 1.0
"""Anchors: the part of a line that lies left of its `x`."""

_SMALL_SCALE, _RISES = 0.7, {"sup": 0.33, "sub": -0.15}
_BREAKS_AFTER = " -–—/"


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
