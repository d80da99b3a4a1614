"""A page as a PNG."""

import io
import math
from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont

from gridwright.render.drawing import WHITE, Box, Face, Label, Page, Polygon, Ring

_PIXELS_A_POINT, _MOST_PIXELS = 3.0, 60e6
_SMOOTHING = 4  # Pillow draws curves with hard edges, so they are drawn larger and reduced.


def to_png(page: Page, pixels_a_point: float = _PIXELS_A_POINT) -> bytes:
    scale = min(pixels_a_point, math.sqrt(_MOST_PIXELS / (page.width * page.height)))
    file = io.BytesIO()
    to_image(page, scale).save(file, "PNG", dpi=(72 * scale, 72 * scale))
    return file.getvalue()


def to_image(page: Page, scale: float) -> Image.Image:
    image = Image.new("RGB", (round(page.width * scale), round(page.height * scale)), WHITE)
    draw = ImageDraw.Draw(image)
    for shape in page.shapes:
        match shape:
            case Box(x, y, width, height, colour):
                # Rounding the size apart from the place keeps equal lines equally thick.
                left, top = round(x * scale), round(y * scale)
                across, down = (max(round(side * scale), 1) for side in (width, height))
                draw.rectangle((left, top, left + across - 1, top + down - 1), colour)
            case Ring(x, y, radius, thickness, colour):
                mask = _ring(round((2 * radius + thickness) * scale), thickness * scale)
                corner = round(x * scale - mask.width / 2), round(y * scale - mask.height / 2)
                image.paste(colour, corner, mask)
            case Polygon(points, colour):
                _fill(image, [(x * scale, y * scale) for x, y in points], colour)
            case Label(x, y, text, face, size, colour):
                _write(draw, Label(x * scale, y * scale, text, face, size * scale, colour))
    return image


def _fill(image: Image.Image, points: list[tuple[float, float]], colour: str) -> None:
    xs, ys = zip(*points, strict=True)
    left, top = math.floor(min(xs)), math.floor(min(ys))
    size = math.ceil(max(xs) - left + 1) * _SMOOTHING, math.ceil(max(ys) - top + 1) * _SMOOTHING
    mask = Image.new("L", size)
    large = [((x - left) * _SMOOTHING, (y - top) * _SMOOTHING) for x, y in points]
    ImageDraw.Draw(mask).polygon(large, 255)
    image.paste(colour, (left, top), mask.reduce(_SMOOTHING))


def _write(draw: ImageDraw.ImageDraw, label: Label) -> None:
    """Letter by letter, as Pillow rounds each one's width and a whole word would drift."""
    x, font = label.x, _font(label.face, max(label.size, 1))
    for character in label.text:
        draw.text((x, label.y), character, label.colour, font, anchor="ls")
        x += label.size * label.face.widths[character]


@lru_cache(64)
def _font(face: Face, size: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(face.path, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(8)
def _ring(diameter: int, thickness: float) -> Image.Image:
    large = max(diameter, 1) * _SMOOTHING
    mask = Image.new("L", (large, large))
    outline = max(round(thickness * _SMOOTHING), 1)
    ImageDraw.Draw(mask).ellipse((0, 0, large - 1, large - 1), outline=255, width=outline)
    return mask.reduce(_SMOOTHING)
