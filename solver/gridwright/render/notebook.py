"""Pictures for a notebook. The display hooks of the public classes import this when called."""

from collections.abc import Collection
from dataclasses import replace
from functools import singledispatch
from typing import Any

from gridwright.model.cells import BLOCK, OPEN, is_typed, typed_cell
from gridwright.model.grid import Cell, Grid
from gridwright.model.pix import Picture, PixPuzzle
from gridwright.model.puzzle import Puzzle
from gridwright.render.drawing import LEADING, Page, Typefaces, glyphs_of, paragraph, wrapped
from gridwright.render.newspaper import arrowword_pages, bare_grid, puzzle_pages
from gridwright.render.pix.sheets import pix_pages, shared_png
from gridwright.render.png import to_png
from gridwright.rules.placing import Placed

_TYPED, _MARKED, _UNSETTLED = "#CFE8FF", "#FFD54A", "#E3E3E3"
_CAPTION_SIZE, _CAPTION_WIDTH, _MARGIN = 9.0, 360.0, 8.0
_PIXELS_A_POINT = 1.5


def grid_png(
    grid: Grid, caption: str = "", marked: Collection[Cell] = (), typed: Collection[Cell] = ()
) -> bytes:
    """In the terminal's colours: blue for typed cells, and yellow for marked ones."""
    unsettled = {
        cell: typed_cell(grid[cell])
        for cell in grid.white_cells
        if grid[cell] != OPEN and not is_typed(grid[cell])
    }
    colours = dict.fromkeys(unsettled, _UNSETTLED) | dict.fromkeys(typed, _TYPED)
    colours |= {cell: _MARKED for cell in marked if cell in grid and grid[cell] != BLOCK}
    faces = Typefaces()
    page = bare_grid(Puzzle(grid.replace(unsettled), colours=colours), faces, grid.white_cells)
    if caption:
        _add_caption(page, caption, faces)
    return to_png(page, _PIXELS_A_POINT)


@singledispatch
def png_of(thing: Any) -> bytes:
    return grid_png(thing)


png_of.register(Picture, shared_png)


@png_of.register
def _puzzle_png(puzzle: Puzzle) -> bytes:
    """The constructor's view: the clues together with the answers."""
    shown = replace(puzzle, revealed=puzzle.grid.white_cells, diagramless=False)
    if puzzle.questions:
        pages = arrowword_pages(shown, Typefaces(), "letter", is_picture=True, is_key=False)
    else:
        pages = puzzle_pages(shown, Typefaces(), "letter", is_picture=True)
    return to_png(pages[0], _PIXELS_A_POINT)


@png_of.register
def _pix_png(puzzle: PixPuzzle) -> bytes:
    pages = pix_pages(puzzle, Typefaces(), "letter", is_picture=True, is_key=False)
    return to_png(pages[0], _PIXELS_A_POINT)


@png_of.register
def _placed_png(placed: Placed) -> bytes:
    clashes = placed.violation.cells if placed.violation else ()
    return grid_png(placed.grid, str(placed.violation or ""), marked=(*placed.marks, *clashes))


def _add_caption(page: Page, caption: str, faces: Typefaces) -> None:
    page.width = max(page.width, _CAPTION_WIDTH)
    room = (page.width - 2 * _MARGIN) / _CAPTION_SIZE
    lines = [x for text in caption.split("\n") for x in wrapped(glyphs_of(text, faces), room)]
    page.shapes += paragraph(lines, _MARGIN, page.height, _CAPTION_SIZE)
    page.height += len(lines) * _CAPTION_SIZE * LEADING + _MARGIN
