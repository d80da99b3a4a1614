"""A numbered grid as a PNG."""

import io

from PIL import Image, ImageDraw, ImageFont

from gridwright.model.grid import BLOCK, Grid, is_typed

_CELL, _MARGIN, _LINE, _FRAME = 60, 20, 2, 4
_NUMBER_SIZE, _LETTER_SIZE = 17, 34


def grid_png(grid: Grid) -> bytes:
    right, bottom = _MARGIN + _CELL * grid.width, _MARGIN + _CELL * grid.height
    image = Image.new("L", (right + _MARGIN, bottom + _MARGIN), "white")
    draw = ImageDraw.Draw(image)
    draw.rectangle((_MARGIN - _FRAME, _MARGIN - _FRAME, right + _FRAME - 1, bottom + _FRAME - 1), 0)
    numbers = {slot.cells[0]: str(slot.number) for slot in grid.slots}
    number_font = ImageFont.load_default(_NUMBER_SIZE)
    for cell in grid:
        left, top = (_MARGIN + _CELL * at for at in cell)
        near, far, content = _LINE // 2, _CELL - _LINE // 2 - 1, grid[cell]
        if content != BLOCK:
            draw.rectangle((left + near, top + near, left + far, top + far), "white")
            draw.text((left + 4, top + 1), numbers.get(cell, ""), "black", number_font)
        if is_typed(content):
            font = ImageFont.load_default(min(_LETTER_SIZE, 1.3 * _CELL / len(content)))
            draw.text((left + _CELL / 2, top + 0.6 * _CELL), content, "black", font, "mm")
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()
