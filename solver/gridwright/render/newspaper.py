"""The blank puzzle and the answer key: the grid at the top right, and a list flowing round it."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from typing import NamedTuple

from gridwright.model.grid import OPEN, Cell, Grid, Slot
from gridwright.model.puzzle import Clue, Puzzle
from gridwright.render.board import Board
from gridwright.render.captions import headings_of, key_title
from gridwright.render.columns import GUTTER, Column, Flow, Item, Spot
from gridwright.render.drawing import Page
from gridwright.render.paper import Paper
from gridwright.render.sheet import MARGIN, NOTE_SIZE, Sheets
from gridwright.render.typefaces import Typefaces
from gridwright.render.typesetting import glyphs_of

_LARGEST_CELL, _SMALLEST_CELL = 46.0, 17.0
_SIZES, _TIGHTER_SIZES = (11, 10.5, 10, 9.5, 9, 8.5, 8), (9, 8.5, 8, 7.5)
_LARGEST_IN_A_PICTURE = 10
_SIZE_ON_SEVERAL_PAGES = 10.0
_BARE_CELL, _BARE_MARGIN = 24.0, 8.0


class _Layout(NamedTuple):
    columns: int
    spanned: int  # By the grid.
    least_cell: float  # Under this, the layout does not suit the grid.


_LAYOUTS = (_Layout(2, 1, 36), _Layout(3, 2, 31), _Layout(4, 3, _SMALLEST_CELL), _Layout(4, 4, 0))
_TIGHTER = _Layout(5, 3, 21)  # When long clues would otherwise need a second page.


def puzzle_pages(puzzle: Puzzle, faces: Typefaces, paper: Paper, is_picture: bool) -> list[Page]:
    items = _items(puzzle, faces, puzzle.shown) if puzzle.clues else []
    if puzzle.diagramless:
        blank = Grid(((OPEN,) * puzzle.grid.width,) * puzzle.grid.height)
        puzzle = replace(puzzle, grid=blank, circles=frozenset(), colours={}, revealed=frozenset())
    if is_picture and not items and not puzzle.texts:
        return [bare_grid(puzzle, faces, puzzle.revealed)]
    sheets = _sheets(puzzle, faces, paper, is_picture)
    sheets.heading(puzzle, puzzle.title)
    return _compose(puzzle, sheets, items, puzzle.revealed)


def key_pages(puzzle: Puzzle, faces: Typefaces, paper: Paper, is_picture: bool) -> list[Page]:
    sheets = _sheets(puzzle, faces, paper, is_picture)
    title = key_title(puzzle.title, puzzle.details.get("language", ""))
    sheets.heading(puzzle, title, with_notes=False)
    sheets.write(puzzle.details.get("explanation", ""), NOTE_SIZE, "Italic")
    if "explanation" in puzzle.details:
        sheets.y += 8
    items = _items(puzzle, faces, lambda slot: Clue(puzzle.grid.spelled(slot)))
    return _compose(replace(puzzle, diagramless=False), sheets, items, puzzle.grid.white_cells)


def bare_grid(puzzle: Puzzle, faces: Typefaces, lettered: Collection[Cell]) -> Page:
    board = Board(puzzle, faces, _BARE_MARGIN, _BARE_MARGIN, _BARE_CELL)
    right, bottom = board.corner((puzzle.grid.width, puzzle.grid.height))
    return Page(right + _BARE_MARGIN, bottom + _BARE_MARGIN, list(board.shapes(lettered)))


def _sheets(puzzle: Puzzle, faces: Typefaces, paper: Paper, is_picture: bool) -> Sheets:
    least_width = puzzle.grid.width * _SMALLEST_CELL + 2 * MARGIN
    return Sheets(paper, faces, is_picture, least_width=least_width)


def _items(puzzle: Puzzle, faces: Typefaces, text: Callable[[Slot], Clue]) -> list[Item]:
    items = []
    for direction, heading in headings_of(puzzle).items():
        slots = puzzle.grid.slots_going(direction)
        if slots:
            items.append(Item(None, glyphs_of(heading.upper(), faces, "Bold")))
        for slot in slots:
            number = glyphs_of(str(slot.number), faces, "Bold")
            items.append(Item(number, glyphs_of(text(slot), faces)))
    return items


def _compose(
    puzzle: Puzzle, sheets: Sheets, items: list[Item], lettered: Collection[Cell]
) -> list[Page]:
    sheets.leave_room_for_grid()
    layout = next(x for x in _LAYOUTS if _board(puzzle, sheets, x).side >= x.least_cell)
    board, flow, spots = _fit(puzzle, sheets, items, layout if items else _LAYOUTS[-1])
    first = len(sheets.pages) - 1
    sheets.pages[first].shapes += board.shapes(lettered)
    for spot in spots:
        while first + spot.column.page >= len(sheets.pages):
            sheets.turn()
        sheets.pages[first + spot.column.page].shapes += flow.shapes(spot)
    sheets.y = max([_foot_of(board), *(spot.bottom for spot in spots)])
    return sheets.finish(puzzle.copyright)


def _fit(
    puzzle: Puzzle, sheets: Sheets, items: list[Item], usual: _Layout
) -> tuple[Board, Flow, list[Spot]]:
    """The largest type that fits one page, or else a comfortable size on several."""
    largest = _LARGEST_IN_A_PICTURE if sheets.is_picture else max(_SIZES)
    tries = [(usual, size, 1) for size in _SIZES if size <= largest]
    least_cell = min(_TIGHTER.least_cell, 0.85 * _board(puzzle, sheets, usual).side)
    if _board(puzzle, sheets, _TIGHTER).side >= least_cell:
        tries += [(_TIGHTER, size, 1) for size in _TIGHTER_SIZES]
    # Far too many: as if a line held only 8 letters, and a page 100 lines.
    enough_pages = 2 + sum(1 + len(item.text) // 8 for item in items) // 100
    for layout, size, pages in [*tries, (usual, _SIZE_ON_SEVERAL_PAGES, enough_pages)]:
        board = _board(puzzle, sheets, layout)
        flow = Flow(items, _column_width(sheets, layout), size)
        columns = list(_columns(sheets, layout, board, pages))
        if (spots := flow.levelled(columns, _foot_of(board) if pages == 1 else 0)) is not None:
            return board, flow, spots
    raise RuntimeError("a bug in Gridwright left too few pages for the clues")


def _column_width(sheets: Sheets, layout: _Layout) -> float:
    return (sheets.room + GUTTER) / layout.columns - GUTTER


def _board(puzzle: Puzzle, sheets: Sheets, layout: _Layout) -> Board:
    grid, room = puzzle.grid, layout.spanned * (_column_width(sheets, layout) + GUTTER) - GUTTER
    side = min(_LARGEST_CELL, room / grid.width, (sheets.bottom - sheets.y) / grid.height)
    left = sheets.width - sheets.margin - (room + side * grid.width) / 2
    return Board(puzzle, sheets.faces, left, sheets.y, side)


def _foot_of(board: Board) -> float:
    return board.corner((0, board.puzzle.grid.height))[1]


def _columns(sheets: Sheets, layout: _Layout, board: Board, pages: int) -> Iterator[Column]:
    for page in range(pages):
        for at in range(layout.columns):
            top = board.top if at < layout.columns - layout.spanned else _foot_of(board) + GUTTER
            x = sheets.margin + at * (_column_width(sheets, layout) + GUTTER)
            yield Column(page, x, sheets.margin if page else top, sheets.bottom)
