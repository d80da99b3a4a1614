"""A page as a list of shapes, which the PDF, SVG and PNG writers all draw.

Lengths are in points, from the top left corner. Colours are `#RRGGBB`.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from gridwright.render.typefaces import Face

BLACK, GREY, WHITE = "#000000", "#555555", "#FFFFFF"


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
