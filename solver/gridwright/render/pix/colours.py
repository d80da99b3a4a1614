"""Which colours look alike, also to the colour-blind, and how to tell them apart."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product

from coloraide import Color
from coloraide.spaces.din99o import DIN99o

APART = 10.0
"""The least distance between two colours of a puzzle that we make. About 2 is just noticeable."""
SHAPES = 6
_ALIKE = 38.0  # Colours that are nearer than this get clues of different shapes.
_SHIFTS = sorted(
    product(range(-40, 41, 2), range(-24, 25, 6)), key=lambda x: math.hypot(x[0], x[1] / 2)
)
"""In lightness, and from blue to yellow, which nearly everyone sees. The smallest come first."""


class _Colour(Color):
    """With DIN99o, a space in which equal distances look about equal."""


_Colour.register(DIN99o())


@lru_cache(maxsize=1 << 14)
def _as_seen(colour: str) -> list[list[float]]:
    """With normal vision, and without each of the three kinds of cone."""
    usual = _Colour(colour)
    lacking = (
        usual.filter(kind, out_space="srgb").clip() for kind in ("protan", "deutan", "tritan")
    )
    return [seen.convert("din99o").coords() for seen in (usual, *lacking)]


def distance(one: str, other: str) -> float:
    """To the eye that finds them most alike."""
    return min(map(math.dist, _as_seen(one), _as_seen(other)))


def near(colour: str) -> Iterator[str]:
    """It, and then others that could stand for it, the likest first."""
    yield colour
    lightness, redness, yellowness = _Colour(colour).convert("lab").coords()
    for lighter, yellower in _SHIFTS[1:]:
        shifted = _Colour("lab", [lightness + lighter, redness, yellowness + yellower])
        yield shifted.convert("srgb").clip().to_string(hex=True)


def shapes_for(palette: Sequence[str]) -> list[int]:
    """For each colour, the first shape that no like colour has, or else that of the least like."""
    shapes: list[int] = []
    for colour in palette:
        nearest = [_ALIKE] * SHAPES
        for other, shape in zip(palette, shapes, strict=False):
            nearest[shape] = min(nearest[shape], distance(colour, other))
        shapes.append(nearest.index(max(nearest)))
    return shapes
