"""Choosing a small palette whose colours a solver can tell apart."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from gridwright.pix.picture.reading import Pixels

CLOSE = 30
"""Colours that differ by less in all of R, G and B are merged; those close to white are paper."""

Colours = NDArray[np.int64]
"""[colour, R or G or B]"""

_PHOTOGRAPHIC, _FIRST_CUT = 256, 48
_WEIGHTS = np.array([3, 4, 2])  # Roughly how much the eye minds a change in each.


def is_painted(pixels: Pixels) -> NDArray[np.bool_]:
    darkest = np.minimum(np.minimum(pixels[..., 0], pixels[..., 1]), pixels[..., 2])
    painted: NDArray[np.bool_] = (pixels[..., 3] >= 128) & (darkest <= 255 - CLOSE)
    return painted


def nearest(colours: NDArray[np.integer], palette: Colours) -> NDArray[np.int64]:
    distances = [(colours.astype(np.int32) - colour) ** 2 @ _WEIGHTS for colour in palette]
    places: NDArray[np.int64] = np.argmin(distances, axis=0)
    return places


def commonest(colours: NDArray[np.uint8]) -> tuple[Colours, NDArray[np.int64]]:
    """The different colours and their counts, the commonest first."""
    codes, counts = np.unique(colours.astype(np.int64) @ [1 << 16, 1 << 8, 1], return_counts=True)
    order = np.argsort(-counts, kind="stable")
    return codes[order, None] >> [16, 8, 0] & 255, counts[order]


def palette_for(colours: NDArray[np.uint8], most: int) -> Colours:
    """In a merge the commoner colour stays as it is, so pixel art keeps its own."""
    found, counts = commonest(colours)
    if len(found) > _PHOTOGRAPHIC:
        cut = Image.fromarray(colours[None]).quantize(_FIRST_CUT, kmeans=2).convert("RGB")
        found, counts = commonest(np.array(cut)[0])
    kept: list[int] = []
    for at, colour in enumerate(found):
        close = [other for other in kept if np.abs(found[other] - colour).max() < CLOSE]
        if close:
            counts[close[0]] += counts[at]
        elif colour.min() <= 255 - CLOSE or not kept:
            kept.append(at)
    found, counts = found[kept], counts[kept]
    while len(found) > most:  # The colour whose cells lose least by changing goes first.
        distances = (found[:, None] - found[None]) ** 2 @ _WEIGHTS
        np.fill_diagonal(distances, 1 << 30)
        gone = np.argmin(distances.min(1) * counts)
        counts[distances[gone].argmin()] += counts[gone]
        found, counts = np.delete(found, gone, 0), np.delete(counts, gone)
    return found


def dark_cells(pixels: Pixels) -> NDArray[np.bool_]:
    """The darker side of the split of greys that has the most variance between sides (Otsu)."""
    greys = np.where(is_painted(pixels), pixels[..., :3] @ [0.299, 0.587, 0.114], 255).round()
    levels, counts = np.unique(greys, return_counts=True)
    if len(levels) == 1:
        return is_painted(pixels)
    darker, sums = counts.cumsum()[:-1], (counts * levels).cumsum()[:-1]
    spread = (greys.mean() * darker - sums) ** 2 / (darker * (greys.size - darker))
    dark: NDArray[np.bool_] = greys <= levels[spread.argmax()]
    return dark
