"""Pictures as PNG: cell for cell, enlarged for sharing, and many on a contact sheet."""

import io
import math
import unicodedata
from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageColor

from gridwright.model.pix import Picture
from gridwright.render.drawing import Page, Typefaces, glyphs_of, paragraph, wrapped
from gridwright.render.png import to_image

_SHARED_SIDE, _LEAST_SHARED_SIDE = 600, 200  # Facebook shows no smaller picture.
_ACROSS, _TILE, _GAP, _CAPTION = 10, 200, 16, 38
_PIXELS_A_POINT, _CAPTION_SIZE = 1.0, 14.0
_BACKDROP = "#e8eaed"


def picture_png(picture: Picture) -> bytes:
    """A pixel for each cell. Paper is transparent."""
    colours = [*(ImageColor.getcolor(x, "RGBA") for x in picture.palette), (255, 255, 255, 0)]
    return _png(Image.fromarray(np.array(colours, np.uint8)[np.array(picture.rows)]))


def shared_png(picture: Picture) -> bytes:
    scale = math.ceil(_SHARED_SIDE / max(picture.width, picture.height))
    large = _on_white(picture_png(picture), scale)
    sheet = Image.new(
        "RGB",
        (max(large.width, _LEAST_SHARED_SIDE), max(large.height, _LEAST_SHARED_SIDE)),
        "white",
    )
    sheet.paste(large, ((sheet.width - large.width) // 2, (sheet.height - large.height) // 2))
    return _png(sheet)


def contact_sheet(pictures: Sequence[tuple[str, bytes]]) -> bytes:
    """From captions and prepared pictures."""
    across, faces = min(len(pictures), _ACROSS), Typefaces()
    width, height = _TILE + _GAP, _TILE + _GAP + _CAPTION
    spots = (divmod(number, across) for number in range(len(pictures)))
    corners = [(_GAP + column * width, _GAP + row * height) for row, column in spots]
    page = Page(_GAP + across * width, _GAP + math.ceil(len(pictures) / across) * height)
    for (caption, _), (x, y) in zip(pictures, corners, strict=True):
        lines = wrapped(glyphs_of(_legible(caption, faces), faces), _TILE / _CAPTION_SIZE)
        page.shapes += paragraph(lines[:2], x, y + _TILE + 4, _CAPTION_SIZE)
    sheet = to_image(page, _PIXELS_A_POINT)
    for (_, content), (x, y) in zip(pictures, corners, strict=True):
        tile = _on_white(content, max(_TILE // max(Image.open(io.BytesIO(content)).size), 1))
        sheet.paste(_BACKDROP, (x, y, x + _TILE, y + _TILE))
        sheet.paste(tile, (x + (_TILE - tile.width) // 2, y + (_TILE - tile.height) // 2))
    return _png(sheet)


def _legible(name: str, faces: Typefaces) -> str:
    """A character that no font has is given by its code in hex, so that names can be told apart."""
    composed = unicodedata.normalize("NFC", name)
    glyphs_of(composed, faces)  # It adds to `faces.missing`.
    return "".join(f"<{ord(x):04X}>" if x in faces.missing else x for x in composed)


def _on_white(content: bytes, scale: int) -> Image.Image:
    image = Image.open(io.BytesIO(content)).convert("RGB")  # Its clear pixels are white already.
    return image.resize((image.width * scale, image.height * scale), Image.Resampling.NEAREST)


def _png(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()
