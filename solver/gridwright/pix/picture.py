"""Cropping, reducing and recolouring an image until it can be a puzzle's picture."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor

from gridwright.model.arguments import checks_arguments
from gridwright.model.messages import InputError, check_range
from gridwright.model.pix import PAPER, Picture
from gridwright.pix.image import MAX_BYTES, Pixels, read_pixels, true_pixels
from gridwright.system.text import StrPath, read_bytes, source_name

MAX_SIZE, MAX_COLOURS = 100, 15
_FLAT_COLOURS, _FLAT_SHARE, _SAMPLES = 16, 0.85, 5
_USUAL_COVER = 0.4
_CLEAR = (255, 255, 255, 0)

Cells = NDArray[np.int64]

CLOSE = 30
"""Colours that differ by less in all of R, G and B are merged; those close to white are paper."""

Colours = NDArray[np.int64]
"""[colour, R or G or B]"""

_PHOTOGRAPHIC, _FIRST_CUT = 256, 48
_WEIGHTS = np.array([3, 4, 2])  # Roughly how much the eye minds a change in each.


@dataclass(frozen=True)
class Preparation:
    size: tuple[int, int] = (MAX_SIZE, MAX_SIZE)
    colours: int = MAX_COLOURS
    despeckle: bool = False
    black_and_white: bool = False
    paint_white: bool = False
    keep_scale: bool = False

    def __post_init__(self) -> None:
        for side in self.size:
            check_range("each side", side, 1, MAX_SIZE)
        check_range("the number of colours", self.colours, 1, MAX_COLOURS)


@checks_arguments
def read_picture(
    path: StrPath,
    *,
    size: int | tuple[int, int] = MAX_SIZE,
    colours: int = MAX_COLOURS,
    despeckle: bool = False,
    black_and_white: bool = False,
    paint_white: bool = False,
    keep_scale: bool = False,
) -> Picture:
    """An image, cropped and reduced to so many colours and to fit `size`, a side or two."""
    sides = (size, size) if isinstance(size, int) else size
    settings = Preparation(sides, colours, despeckle, black_and_white, paint_white, keep_scale)
    return prepare(read_bytes(path, MAX_BYTES), source_name(path), settings)


def prepare(data: bytes, source: str, settings: Preparation) -> Picture:
    pixels = read_pixels(data, source)
    if settings.paint_white:
        pixels[..., :3][~is_painted(pixels)] = 255 - CLOSE
    pixels[pixels[..., 3] < 128] = _CLEAR  # What is hidden must make no edges.
    pixels = pixels[_bounds(is_painted(pixels), source, margin=1)]
    if not settings.keep_scale:  # What must shrink anyway, or is noisy, has no detail to protect.
        may_lose = max(pixels.shape) > MAX_SIZE + 2 or not Image.fromarray(pixels).getcolors()
        pixels = true_pixels(pixels, may_lose)
    pixels = _reduced(pixels[_bounds(is_painted(pixels), source)], settings.size)
    painted = dark_cells(pixels) if settings.black_and_white else is_painted(pixels)
    _bounds(painted, source)
    paint = pixels[painted][:, :3]
    palette = (
        np.zeros((1, 3), int) if settings.black_and_white else palette_for(paint, settings.colours)
    )
    cells = np.full(painted.shape, PAPER)
    cells[painted] = nearest(paint, palette)
    cells = _despeckled(cells) if settings.despeckle else cells
    rows = cells[_bounds(cells != PAPER, source)].tolist()
    used = sorted({cell for row in rows for cell in row} - {PAPER})
    places = {cell: place for place, cell in enumerate(used)} | {PAPER: PAPER}
    return Picture(
        _kept_apart(["#{:02x}{:02x}{:02x}".format(*palette[cell]) for cell in used]),
        tuple(tuple(map(places.__getitem__, row)) for row in rows),
    )


def _kept_apart(palette: list[str]) -> tuple[str, ...]:
    """A colour that anyone could take for an earlier, commoner one moves as little as will do."""
    from gridwright.render.pix.colours import APART, distance, near

    kept: list[str] = []

    def room(colour: str) -> float:
        """None if reading the picture again would merge it with another, or with the paper."""
        own, *others = (np.array(ImageColor.getrgb(x)) for x in (colour, "#ffffff", *kept))
        if any(np.abs(own - other).max() < CLOSE for other in others):
            return 0
        return min((distance(colour, other) for other in kept), default=APART)

    for colour in palette:
        kept.append(
            next((x for x in near(colour) if room(x) >= APART), "") or max(near(colour), key=room)
        )
    return tuple(kept)


def _bounds(painted: NDArray[np.bool_], source: str, margin: int = 0) -> tuple[slice, slice]:
    if not painted.any():
        raise InputError("nothing is left to paint: it is white, transparent or too faint", source)
    rows, columns = (
        slice(max(used[0] - margin, 0), used[-1] + 1 + margin)
        for used in (np.flatnonzero(painted.any(axis)) for axis in (1, 0))
    )
    return rows, columns


def _reduced(pixels: Pixels, size: tuple[int, int]) -> Pixels:
    """A cell of a photograph is a mean; in a drawing, blends would make colours of their own."""
    scale = min(size[0] / pixels.shape[1], size[1] / pixels.shape[0])
    if scale >= 1:
        return pixels
    height, width = (max(round(side * scale), 1) for side in pixels.shape[:2])
    flat = Image.fromarray(np.where(pixels[..., 3:] < 128, np.uint8(255), pixels[..., :3]))
    samples = np.array(flat.resize((width * _SAMPLES, height * _SAMPLES), Image.Resampling.NEAREST))
    found, counts = commonest(samples.reshape(-1, 3))
    if counts[:_FLAT_COLOURS].sum() < _FLAT_SHARE * counts.sum():
        return np.array(Image.fromarray(pixels).resize((width, height), Image.Resampling.BOX))
    painted = is_painted(pixels)
    cover = np.array(
        Image.fromarray(painted.astype(np.float32)).resize((width, height), Image.Resampling.BOX)
    )
    # In a line drawing no cell is well covered, so less will do.
    is_inked = cover >= min(_USUAL_COVER, np.percentile(cover[cover > 0], 90) / 2)
    paint = pixels[painted][:, :3]
    found, counts = commonest(paint[:: 1 + len(paint) // 100_000])
    inks = found[counts >= min(counts[0], counts.sum() / is_inked.sum() / 2)][: 2 * _FLAT_COLOURS]
    places = np.where(samples.min(2) > 255 - CLOSE, -1, nearest(samples, inks))
    places = places.reshape(height, _SAMPLES, width, _SAMPLES)
    votes = np.array([(places == at).sum((1, 3)) for at in range(len(inks))])
    chosen = np.where(is_inked[..., None], inks[votes.argmax(0)], 255).astype(np.uint8)
    return np.array(Image.fromarray(chosen).convert("RGBA"))


def _despeckled(cells: Cells) -> Cells:
    """A cell with no neighbour of its colour, corners included, takes their commonest."""
    cells = cells.copy()
    for y, x in np.ndindex(cells.shape):
        near = Counter(cells[max(y - 1, 0) : y + 2, max(x - 1, 0) : x + 2].ravel().tolist())
        if near.pop(cells.item(y, x)) == 1 and near:
            cells[y, x] = near.most_common(1)[0][0]
    return cells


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
    brightness = (pixels[..., :3] @ [299, 587, 114] + 500) // 1000  # Whole numbers sum exactly.
    greys = np.where(is_painted(pixels), brightness, 255).astype(float)
    levels, counts = np.unique(greys, return_counts=True)
    if len(levels) == 1:
        return is_painted(pixels)
    darker, sums = counts.cumsum()[:-1], (counts * levels).cumsum()[:-1]
    spread = (greys.mean() * darker - sums) ** 2 / (darker * (greys.size - darker))
    dark: NDArray[np.bool_] = greys <= levels[spread.argmax()]
    return dark
