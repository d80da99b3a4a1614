"""Small bar charts side by side, as a PNG."""

import io
import math
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

# Okabe and Ito's palette, which colour-blind readers can tell apart.
_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00")
_MARGIN, _ROW, _PANEL, _LONGEST_BAR, _FONT_SIZE = 24, 36, 250, 150, 16
_PANELS_ACROSS = 3
_LONGEST_LABEL = 40


class Panel(NamedTuple):
    title: str
    values: Sequence[float | None]  # One for each label.
    captions: Sequence[str]


def bar_chart(labels: Sequence[str], panels: Sequence[Panel]) -> bytes:
    """Every bar starts at zero, and each panel has a scale of its own."""
    font = ImageFont.load_default(_FONT_SIZE)
    labels = [x if len(x) <= _LONGEST_LABEL else f"...{x[-_LONGEST_LABEL:]}" for x in labels]
    left = 2 * _MARGIN + int(max(map(font.getlength, labels)))
    band = _ROW * (len(labels) + 1) + _MARGIN
    bands = math.ceil(len(panels) / _PANELS_ACROSS)
    image = Image.new("RGB", (left + _PANEL * _PANELS_ACROSS, _MARGIN + band * bands), "white")
    draw = ImageDraw.Draw(image)
    for number, panel in enumerate(panels):
        row, column = divmod(number, _PANELS_ACROSS)
        x, top = left + column * _PANEL, _MARGIN + row * band
        draw.text((x, top + _ROW // 2), panel.title, "black", font, "lm")
        largest = max(value or 0 for value in panel.values)
        for at, (value, caption) in enumerate(zip(panel.values, panel.captions, strict=True)):
            y = top + _ROW * (at + 1) + _ROW // 2
            length = _LONGEST_BAR * value / largest if value and value > 0 else 0
            draw.rectangle((x, y - 12, x + length, y + 12), _COLOURS[at % len(_COLOURS)])
            draw.text((x + length + 8, y), caption, "#333333", font, "lm")
            if column == 0:
                draw.text((left - _MARGIN, y), labels[at], "black", font, "rm")
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()
