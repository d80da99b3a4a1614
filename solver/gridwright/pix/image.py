"""An image's own pixels: upright, in RGBA, and without the enlargement that pixel art often has."""

import io
import logging
import os
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError

from gridwright.model.messages import InputError
from gridwright.system.text import MEGABYTE

Pixels = NDArray[np.uint8]
"""[y, x, channel]"""

MAX_BYTES = 200 * MEGABYTE
_MAX_PIXELS = 64_000_000
_MAX_SIDE, _MAX_WEBP_SIDE = 65_535, 16_384  # What JPEG allows, and a frame of WebP.
_STANDARD_ERROR = threading.Lock()
_WORKING_SIDE = 3000
# Pillow opens many more, one of them by running Ghostscript.
_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP", "AVIF", "ICO", "PPM", "PCX", "QOI", "TGA")
SUFFIXES = """.png .apng .jpg .jpeg .jfif .gif .bmp .tif .tiff .webp .avif .ico .ppm .pgm .pbm .pcx
    .qoi .tga .heic .svg"""
"""What is taken for an image in a folder. The last two are only reported."""
_TOO_LARGE = f"more than the limit of {_MAX_PIXELS // 10**6} million pixels"

logging.getLogger("PIL").addHandler(logging.NullHandler())  # Or it prints what it then raises.

Strengths = NDArray[np.int64]
"""For each line between two columns or rows: along how many pixels it is an edge."""

_FEWEST_LINES = 3  # With fewer, a plain flag would shrink to a cell for each stripe.
_CLEAR_EDGE = 40  # More than the noise of a JPEG.
_AGREEMENT = 0.85
_USED_LINES = 0.5  # Of a grid that is only estimated, this share must hold edges.
_RESOLUTION = 32


def read_pixels(data: bytes, source: str) -> Pixels:
    """Of an animation, the first frame."""
    Image.init()
    if data[8:16] == b"WEBPVP8X":  # Its decoder takes the memory for the canvas when it opens.
        width, height = (1 + int.from_bytes(data[at : at + 3], "little") for at in (24, 27))
        _check_size(width, height, _MAX_WEBP_SIDE, source)
    with _decoding(source):
        image: Image.Image = Image.open(
            io.BytesIO(data), formats=[x for x in _FORMATS if x in Image.OPEN]
        )
    _check_size(image.width, image.height, _MAX_SIDE, source)
    with _decoding(source), _unheard() if image.format == "TIFF" else nullcontext():
        image.load()
        ImageOps.exif_transpose(image, in_place=True)
    image.thumbnail((_WORKING_SIDE, _WORKING_SIDE), Image.Resampling.NEAREST, reducing_gap=None)
    if image.mode[0] in "IF":
        image = _eight_bits(image)
    with _decoding(source):
        return np.array(image.convert("RGBA"))


def _check_size(width: int, height: int, longest: int, source: str) -> None:
    if width * height > _MAX_PIXELS:
        raise InputError(f"it is {width}x{height}, {_TOO_LARGE}", source)
    if max(width, height) > longest:
        raise InputError(f"it is {width}x{height}, and a side may have {longest:,} pixels", source)


@contextmanager
def _unheard() -> Iterator[None]:
    """libtiff writes its complaints straight to the process's standard error."""
    with _STANDARD_ERROR, Path(os.devnull).open("wb") as nowhere:
        usual = os.dup(2)
        os.dup2(nowhere.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(usual, 2)
            os.close(usual)


@contextmanager
def _decoding(source: str) -> Iterator[None]:
    """Only for calls of Pillow, whose decoders raise errors of nearly every type."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            yield
    except Image.DecompressionBombError:
        raise InputError(f"it has {_TOO_LARGE}", source) from None
    except UnidentifiedImageError:
        raise InputError("this is not an image that can be read; save it as PNG", source) from None
    except MemoryError:
        raise
    except Exception:
        raise InputError("the image is damaged or cut short", source) from None


def _eight_bits(image: Image.Image) -> Image.Image:
    """Pillow would clip deep greys to white."""
    values = np.nan_to_num(np.array(image, np.float32)).clip(0)
    # Cameras and scanners often use only the lower bits.
    full = next((most for most in (1, 255, 4095) if values.max() <= most), 65535)
    grey = Image.fromarray((values * (255 / max(full, values.max()))).round().astype(np.uint8))
    if isinstance(clear := image.info.get("transparency"), int):
        grey.putalpha(Image.fromarray(values != clear).convert("L"))
    return grey


def true_pixels(pixels: Pixels, may_lose: bool) -> Pixels:
    """The image as it was drawn, or as it is. No detail is lost unless that is allowed."""
    jumps = [_jumps(pixels), _jumps(pixels.swapaxes(0, 1))]
    lines = [np.flatnonzero(jump.any(0)) + 1 for jump in jumps]
    if min(map(len, lines)) < _FEWEST_LINES:
        return pixels
    scale = float(np.gcd.reduce(np.concatenate([np.diff(own) for own in lines])))
    phases = [float(own[0]) for own in lines]
    if scale == 1:
        strengths = [(jump > _CLEAR_EDGE * may_lose).sum(0) for jump in jumps]
        if not (estimate := _estimate(strengths)):
            return pixels
        scale, phases = estimate
    columns, rows = (
        _centres(side, scale, phase)
        for side, phase in zip(pixels.shape[1::-1], phases, strict=True)
    )
    # Two edges between neighbouring samples would be a detail that sampling misses.
    gaps = [np.searchsorted(at, own) for at, own in zip((columns, rows), lines, strict=True)]
    is_lossless = all(np.diff(own).all() for own in gaps)
    return pixels[np.ix_(rows, columns)] if is_lossless or may_lose else pixels


def _jumps(pixels: Pixels) -> NDArray[np.uint8]:
    left, right = pixels[:, :-1], pixels[:, 1:]
    change = np.maximum(left, right) - np.minimum(left, right)
    jumps: NDArray[np.uint8] = np.maximum.reduce([change[..., at] for at in range(4)])
    return jumps


def _estimate(strengths: list[Strengths]) -> tuple[float, list[float]] | None:
    """For an uneven scale or a lossy file: the coarsest wave on whose crests the edges lie."""
    if not all(own.any() for own in strengths):
        return None
    length = _RESOLUTION * max(map(len, strengths))
    spectra = [np.fft.rfft(np.append(0, own), length) / own.sum() for own in strengths]
    frequencies = np.fft.rfftfreq(length)
    agreement = np.minimum(*map(np.abs, spectra))
    is_peak = (agreement >= np.roll(agreement, 1)) & (agreement >= np.roll(agreement, -1))
    # Rounding to whole pixels moves each edge by up to half of one.
    for at in np.flatnonzero(is_peak & (agreement > _AGREEMENT * np.sinc(frequencies)))[1:]:
        scale = float(1 / frequencies[at])
        phases = [float(-np.angle(spectrum[at]) / (2 * np.pi) * scale) for spectrum in spectra]
        if all(_is_used(own, scale, x) for own, x in zip(strengths, phases, strict=True)):
            return scale, phases
    return None


def _is_used(strengths: Strengths, scale: float, phase: float) -> bool:
    lines = np.unique(np.round((np.flatnonzero(strengths) + 1 - phase) / scale))
    return bool(len(lines) > max(2 * _FEWEST_LINES, _USED_LINES * (lines[-1] - lines[0])))


def _centres(side: int, scale: float, phase: float) -> NDArray[np.int64]:
    """A cell that the border cuts counts if a third of it is there."""
    starts = np.arange(phase % scale - scale, side, scale)
    firsts, lasts = starts.clip(0, side), (starts + scale).clip(0, side)
    return np.array((firsts + lasts)[lasts - firsts > scale / 3] / 2, np.int64)
