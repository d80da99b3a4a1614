"""An arrowword's page: the grid, boxes for its solution word, and clues too long for a cell."""

from gridwright.model.grid import Grid
from gridwright.model.puzzle import Puzzle
from gridwright.render.diagram import Diagram, overlong
from gridwright.render.drawing import LEADING, Page, Typefaces
from gridwright.render.paper import Paper
from gridwright.render.sheet import MARGIN, Sheets, key_title

_LARGEST_CELL, _PICTURE_CELL, _BOX = 58.0, 46.0, 28.0
_GAP, _NOTE_SIZE, _NOTES_IN_VIEW = 12.0, 9.0, 6


def arrowword_pages(
    puzzle: Puzzle, faces: Typefaces, paper: Paper, is_picture: bool, is_key: bool
) -> list[Page]:
    grid, notes = puzzle.grid, overlong(puzzle, faces)
    sheets = Sheets(paper, faces, is_picture, least_width=grid.width * _PICTURE_CELL + 2 * MARGIN)
    language = puzzle.details.get("language", "")
    title = key_title(puzzle.title, language) if is_key else puzzle.title
    sheets.heading(puzzle, title, with_notes=not is_key)
    sheets.leave_room_for_grid()
    below = (_GAP + _BOX) * bool(puzzle.solution_cells) + _GAP * bool(notes)
    below += min(len(notes), _NOTES_IN_VIEW) * _NOTE_SIZE * LEADING + 1
    tallest = (sheets.bottom - sheets.y - below) / grid.height
    _place(sheets, puzzle, min(_LARGEST_CELL, tallest), is_key)
    if puzzle.solution_cells:
        boxes = Grid((tuple(grid[cell] for cell in puzzle.solution_cells),))
        strip = Puzzle(boxes, solution_cells=tuple(boxes))
        sheets.y += _GAP
        _place(sheets, strip, _BOX, is_key)
    sheets.y += _GAP * bool(notes)
    for number, slot in enumerate(notes, 1):
        sheets.write(f"*{number}  {puzzle.shown(slot).printed}", _NOTE_SIZE)
    return sheets.finish(puzzle.copyright)


def _place(sheets: Sheets, puzzle: Puzzle, largest_side: float, is_key: bool) -> None:
    grid = puzzle.grid
    side = min(largest_side, sheets.room / grid.width)
    board = Diagram(puzzle, sheets.faces, (sheets.width - side * grid.width) / 2, sheets.y, side)
    sheets.pages[-1].shapes += board.shapes(grid.white_cells if is_key else puzzle.revealed)
    sheets.y += side * grid.height
