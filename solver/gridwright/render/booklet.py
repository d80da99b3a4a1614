"""The back of a booklet, where the keys are small and share their pages."""

from collections.abc import Sequence
from dataclasses import replace

from gridwright.model.puzzle import Puzzle
from gridwright.render import drawing
from gridwright.render.diagram import Diagram
from gridwright.render.paper import Paper
from gridwright.render.sheet import Sheets, key_title

_GAP, _CAPTION = 24.0, 11.0
_LARGEST_CELL, _SMALLEST_CELL = 20.0, 10.0


def numbered(puzzle: Puzzle, number: int) -> Puzzle:
    """So that its key can be found."""
    is_english = puzzle.details.get("language", "en").startswith("en")
    untitled = f"Puzzle {number}" if is_english else str(number)
    return replace(puzzle, title=f"{number}. {puzzle.title}" if puzzle.title else untitled)


def small_key_pages(
    puzzles: Sequence[Puzzle], faces: drawing.Typefaces, paper: Paper, foot: str
) -> list[drawing.Page]:
    """Two in a row, or one if it is very large."""
    sheets = Sheets(paper, faces)
    sheets.write_title(key_title("", puzzles[0].details.get("language", "")))
    sheets.y += 8
    half, is_left = (sheets.room - _GAP) / 2, True
    top = row_end = sheets.y
    for puzzle in puzzles:
        grid, is_wide = (
            puzzle.grid,
            half / max(puzzle.grid.width, puzzle.grid.height) < _SMALLEST_CELL,
        )
        width = sheets.room if is_wide else half
        title = f"{puzzle.title}: {puzzle.solution_word}" if puzzle.solution_word else puzzle.title
        caption = drawing.wrapped(drawing.glyphs_of(title, faces, "Bold"), width / _CAPTION)[:2]
        above = len(caption) * _CAPTION * drawing.LEADING + 5
        tallest = (sheets.bottom - top) / (1 if is_wide else 2) - above - _GAP
        side = min(_LARGEST_CELL, width / grid.width, tallest / grid.height)
        if is_wide or is_left:
            sheets.y, is_left = row_end, True
        if sheets.y + above + side * grid.height > sheets.bottom:
            sheets.turn()
            is_left, row_end = True, sheets.y
        x = sheets.margin + (0 if is_left else half + _GAP)
        bare = replace(puzzle, diagramless=False, clues={})
        sheets.pages[-1].shapes += drawing.paragraph(caption, x, sheets.y, _CAPTION)
        diagram = Diagram(bare, faces, x, sheets.y + above, side)
        sheets.pages[-1].shapes += diagram.shapes(grid.white_cells)
        row_end = max(row_end, sheets.y + above + side * grid.height + _GAP)
        is_left = is_wide or not is_left
    return sheets.finish(foot)
