"""Opening an image, upright and with eight bits to each of R, G, B and A."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError

from gridwright.model.errors import InputError
from gridwright.system.text import MEGABYTE

Pixels = NDArray[np.uint8]
"""[y, x, channel]"""

MAX_BYTES = 200 * MEGABYTE
_MAX_PIXELS = 64_000_000
_WORKING_SIDE = 3000
# Pillow opens many more, one of them by running Ghostscript.
_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP", "AVIF", "ICO", "PPM", "PCX", "QOI", "TGA")
SUFFIXES = """.png .apng .jpg .jpeg .jfif .gif .bmp .tif .tiff .webp .avif .ico .ppm .pgm .pbm .pcx
    .qoi .tga .heic .svg"""
"""What is taken for an image in a folder. The last two are only reported."""
_TOO_LARGE = f"more than the limit of {_MAX_PIXELS // 10**6} million pixels"


def read_pixels(data: bytes, source: str) -> Pixels:
    """Of an animation, the first frame."""
    Image.init()
    with _decoding(source):
        image: Image.Image = Image.open(
            io.BytesIO(data), formats=[x for x in _FORMATS if x in Image.OPEN]
        )
    if image.width * image.height > _MAX_PIXELS:
        raise InputError(f"it is {image.width}x{image.height}, {_TOO_LARGE}", source)
    with _decoding(source):
        image.load()
        ImageOps.exif_transpose(image, in_place=True)
    image.thumbnail((_WORKING_SIDE, _WORKING_SIDE), Image.Resampling.NEAREST, reducing_gap=None)
    if image.mode[0] in "IF":
        image = _eight_bits(image)
    with _decoding(source):
        return np.array(image.convert("RGBA"))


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
