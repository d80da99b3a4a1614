"""A Link-a-Pix as pages, in parts if it is too fine for one sheet, and its picture as PNG."""

import io
import math
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

import numpy as np
from PIL import Image, ImageColor

from gridwright.model.pix import PAPER, Picture, PixPuzzle, painted_cells
from gridwright.render import drawing
from gridwright.render.drawing import Page, Typefaces, glyphs_of, paragraph, wrapped
from gridwright.render.paper import Paper
from gridwright.render.png import to_image
from gridwright.render.sheet import MARGIN, Sheets, dotted, key_title

_LARGEST_CELL, _SMALLEST_CELL, _PICTURE_CELL = 26.0, 10.5, 13.0
_HOW_TO_PLAY = (
    "Join equal numbers of one colour by paths of that many squares. Paths never share a square."
)
_FAINT, _STRONG, _OUTLINE = "#C9CCD1", "#7B818A", "#333333"
_BLOCK = 5  # Every fifth line is stronger, to help counting.
_LABEL_ROOM = 16.0
_SHARED_SIDE, _LEAST_SHARED_SIDE = 600, 200  # Facebook shows no smaller picture.
_ACROSS, _TILE, _GAP, _CAPTION = 10, 200, 16, 38
_PIXELS_A_POINT, _CAPTION_SIZE = 1.0, 14.0
_BACKDROP = "#e8eaed"


def pix_pages(
    puzzle: PixPuzzle, faces: drawing.Typefaces, paper: Paper, is_picture: bool, is_key: bool
) -> list[drawing.Page]:
    sheets = Sheets(paper, faces, is_picture, least_width=puzzle.width * _PICTURE_CELL + 2 * MARGIN)
    sheets.write_title(key_title(puzzle.title) if is_key else puzzle.title)
    size, how_to_play = f"{puzzle.width}×{puzzle.height}", None if is_key else _HOW_TO_PLAY
    sheets.write(dotted(size, puzzle.difficulty, how_to_play), 9, colour=drawing.GREY)
    sheets.y += 8
    tall = sheets.bottom - sheets.y - _LABEL_ROOM
    least = 0.1 if is_key or is_picture else _SMALLEST_CELL
    columns, rows = _parts(puzzle.width, sheets.room / least), _parts(puzzle.height, tall / least)
    side = min(_LARGEST_CELL, sheets.room / len(columns[0]), tall / len(rows[0]))
    for number, (ys, xs) in enumerate((ys, xs) for ys in rows for xs in columns):
        if number:
            sheets.turn()
        if len(columns) * len(rows) > 1:
            sheets.write(
                f"Columns {xs[0] + 1} to {xs[-1] + 1}, rows {ys[0] + 1} to {ys[-1] + 1}", 9
            )
            sheets.y += 3
        part = _Part(puzzle, faces, xs, ys, (sheets.width - side * len(xs)) / 2, sheets.y, side)
        sheets.pages[-1].shapes += part.solution() if is_key else part.clues()
        sheets.y += side * len(ys)
    return sheets.finish("")


def _parts(cells: int, most: float) -> list[range]:
    """As few as will do, of about equal size."""
    size = math.ceil(cells / math.ceil(cells / max(int(most), 1)))
    return [range(start, min(start + size, cells)) for start in range(0, cells, size)]


@dataclass(frozen=True)
class _Part:
    puzzle: PixPuzzle
    faces: drawing.Typefaces
    xs: range
    ys: range
    left: float
    top: float
    side: float

    def clues(self) -> Iterator[drawing.Shape]:
        yield from self._grid_lines()
        for x, y, _, colour in self.puzzle.clues:
            if x in self.xs and y in self.ys:  # The outline keeps a pale colour from vanishing.
                yield self._box(x + 0.03, y + 0.03, 0.94, 0.94, _OUTLINE)
                yield self._box(x + 0.06, y + 0.06, 0.88, 0.88, self.puzzle.palette[colour])
        yield from self._numbers(0.66)

    def solution(self) -> Iterator[drawing.Shape]:
        palette, painted = self.puzzle.palette, painted_cells(self.puzzle)
        yield from self._grid_lines()
        for y, row in enumerate(self.puzzle.picture.rows):
            for colour, group in groupby(self.xs, row.__getitem__):
                run = list(group)
                if colour != PAPER:  # They overlap a little, or viewers would show seams.
                    yield self._box(run[0], y, len(run) + 0.04, 1.04, palette[colour])
        for path in self.puzzle.paths:
            line = _towards_ink(palette[painted[path[0]]])
            for (x, y), (right, bottom) in map(sorted, pairwise(path)):
                yield self._box(x + 0.46, y + 0.46, right - x + 0.08, bottom - y + 0.08, line)
        for x, y, _, colour in self.puzzle.clues:
            yield self._box(x + 0.2, y + 0.24, 0.6, 0.52, palette[colour])
        yield from self._numbers(0.45)

    def _box(self, x: float, y: float, width: float, height: float, colour: str) -> drawing.Box:
        """The measures are in cells."""
        return drawing.Box(*self._at(x, y), width * self.side, height * self.side, colour)

    def _at(self, x: float, y: float) -> tuple[float, float]:
        return self.left + (x - self.xs[0]) * self.side, self.top + (y - self.ys[0]) * self.side

    def _grid_lines(self) -> Iterator[drawing.Shape]:
        xs, ys = self.xs, self.ys
        for colour, every, thick in ((_FAINT, 1, 0.03), (_STRONG, _BLOCK, 0.05)):
            for x in sorted({xs.start, xs.stop, *(at for at in xs if at % every == 0)}):
                yield self._box(x - thick / 2, ys.start, thick, len(ys), colour)
            for y in sorted({ys.start, ys.stop, *(at for at in ys if at % every == 0)}):
                yield self._box(xs.start, y - thick / 2, len(xs), thick, colour)

    def _numbers(self, largest: float) -> Iterator[drawing.Shape]:
        for x, y, length, colour in self.puzzle.clues:
            if x in self.xs and y in self.ys:
                digits = drawing.glyphs_of(str(length), self.faces, "Bold")
                size = min(largest, 0.76 / drawing.width_of(digits))
                ink = drawing.ink_on(self.puzzle.palette[colour])
                place = self._at(x + 0.5, y + 0.5 + 0.35 * size)
                yield from drawing.labels(digits, *place, size * self.side, ink, drawing.CENTRED)


def _towards_ink(colour: str) -> str:
    """A line that shows on the colour without hiding the picture."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(drawing.ink_on(colour)[1:]), strict=True)
    return f"#{bytes(round(0.6 * own + 0.4 * ink) for own, ink in pairs).hex()}"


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
