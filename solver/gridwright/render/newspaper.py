"""What a solver gets: a crossword with its list flowing round the grid, an arrowword, a key."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from gridwright.model.cells import OPEN
from gridwright.model.grid import Cell, Grid, Slot
from gridwright.model.puzzle import Clue, Puzzle, spelled
from gridwright.render import drawing
from gridwright.render.diagram import Diagram, overlong
from gridwright.render.drawing import LEADING, Page, Typefaces
from gridwright.render.paper import Paper
from gridwright.render.sheet import MARGIN, NOTE_SIZE, Sheets, headings_of, key_title

GUTTER = 12.0
_ITEM_GAP, _HEADING_GAP, _HEADING_SCALE = 0.28, 0.7, 1.1
_LEAST_SQUEEZE = 0.6
_LONGEST_WHOLE = 12  # An item of more lines may be split between columns.
_SPARE_LINES = 0.3  # For the gap between a heading and its first item.
_LARGEST_CELL, _SMALLEST_CELL = 46.0, 17.0
_SIZES, _TIGHTER_SIZES = (11, 10.5, 10, 9.5, 9, 8.5, 8), (9, 8.5, 8, 7.5)
_LARGEST_IN_A_PICTURE = 10
_SIZE_ON_SEVERAL_PAGES = 10.0
_BARE_CELL, _BARE_MARGIN = 24.0, 8.0
_LARGEST_QUESTION_CELL, _PICTURE_CELL, _BOX = 58.0, 46.0, 28.0
_GAP, _NOTE_SIZE, _NOTES_IN_VIEW = 12.0, 9.0, 6


class Item(NamedTuple):
    number: drawing.Line | None  # A heading has none.
    text: drawing.Line


class Column(NamedTuple):
    page: int
    x: float
    top: float
    bottom: float


class Spot(NamedTuple):
    """Where some lines of an item go."""

    item: Item
    lines: Sequence[drawing.Line]
    column: Column
    top: float
    bottom: float


@dataclass
class Flow:
    items: Sequence[Item]
    width: float  # Of a column.
    size: float

    def __post_init__(self) -> None:
        numbers = [drawing.width_of(item.number) for item in self.items if item.number]
        self._indent = (max(numbers, default=0) + 0.5) * self.size
        room = (self.width - self._indent) / self.size
        self._lines = [drawing.wrapped(_squeezed(item.text, room), room) for item in self.items]

    def through(self, columns: Sequence[Column]) -> list[Spot] | None:
        """None if they do not fit. No heading ends a column."""
        step, spots, remaining = self.size * drawing.LEADING, [], iter(columns)
        column = next(remaining)
        y = column.top
        for at, (item, lines) in enumerate(zip(self.items, self._lines, strict=True)):
            if item.number is None and y > column.top:
                y += _HEADING_GAP * self.size
            for start in range(0, len(lines), _LONGEST_WHOLE):
                part = lines[start : start + _LONGEST_WHOLE]
                following = self._lines[at + 1][:_LONGEST_WHOLE] if item.number is None else []
                needed = len(part) + len(following) + (_SPARE_LINES if following else 0)
                while y + needed * step > column.bottom:
                    if (onward := next(remaining, None)) is None:
                        return None
                    column, y = onward, onward.top
                shown = item if start == 0 else item._replace(number=())
                spots.append(Spot(shown, part, column, y, y + len(part) * step))
                y += len(part) * step
            y += _ITEM_GAP * self.size
        return spots

    def levelled(self, columns: Sequence[Column], least_bottom: float = 0.0) -> list[Spot] | None:
        """Like `through`, with the columns of the last page ending as evenly as they can."""
        best = self.through(columns)
        if not best:
            return best
        page = best[-1].column.page
        low, high = least_bottom, max(x.bottom for x in best if x.column.page == page)
        while high - low > 1:
            middle = (low + high) / 2
            cut = [
                x._replace(bottom=middle) if x.page == page else x
                for x in columns
                if x.page <= page
            ]
            if spots := self.through(cut):
                best, high = spots, middle
            else:
                low = middle
        return best

    def write(self, spots: Sequence[Spot], sheets: Sheets) -> None:
        """From the last page on, which is page 0 to the columns."""
        first = len(sheets.pages) - 1
        for spot in spots:
            while first + spot.column.page >= len(sheets.pages):
                sheets.turn()
            sheets.pages[first + spot.column.page].shapes += self._shapes(spot)

    def _shapes(self, spot: Spot) -> Iterator[drawing.Shape]:
        x, size = spot.column.x, self.size
        if spot.item.number is None:
            yield from drawing.paragraph(
                spot.lines, x, spot.top - 0.1 * size, size * _HEADING_SCALE
            )
            return
        right = x + self._indent - 0.5 * size
        yield from drawing.labels(
            spot.item.number,
            right,
            spot.top + drawing.ASCENT * size,
            size,
            anchor=drawing.FLUSH_RIGHT,
        )
        yield from drawing.paragraph(spot.lines, x + self._indent, spot.top, size)


def _squeezed(text: drawing.Line, room: float) -> drawing.Line:
    """A single long word, such as an answer, is set smaller rather than cut."""
    scale = 0.999 * room / max(drawing.width_of(text), 1)
    if not _LEAST_SQUEEZE < scale < 1 or any(glyph.character == " " for glyph in text):
        return text
    return [x._replace(width=x.width * scale, scale=x.scale * scale) for x in text]


class _Layout(NamedTuple):
    columns: int
    spanned: int  # By the grid.
    least_cell: float  # Under this, the layout does not suit the grid.


_LAYOUTS = (_Layout(2, 1, 36), _Layout(3, 2, 31), _Layout(4, 3, _SMALLEST_CELL), _Layout(4, 4, 0))
_TIGHTER = _Layout(5, 3, 21)  # When long clues would otherwise need a second page.


def puzzle_pages(
    puzzle: Puzzle, faces: drawing.Typefaces, paper: Paper, is_picture: bool
) -> list[drawing.Page]:
    items = items_of(puzzle, faces, puzzle.shown) if puzzle.clues else []
    if puzzle.diagramless:
        blank = Grid(((OPEN,) * puzzle.grid.width,) * puzzle.grid.height)
        puzzle = replace(puzzle, grid=blank, circles=frozenset(), colours={}, revealed=frozenset())
    if is_picture and not items and not puzzle.texts:
        return [bare_grid(puzzle, faces, puzzle.revealed)]
    sheets = sheets_for(puzzle, faces, paper, is_picture)
    sheets.heading(puzzle, puzzle.title)
    return _compose(puzzle, sheets, items, puzzle.revealed)


def key_pages(
    puzzle: Puzzle, faces: drawing.Typefaces, paper: Paper, is_picture: bool
) -> list[drawing.Page]:
    sheets = sheets_for(puzzle, faces, paper, is_picture)
    title = key_title(puzzle.title, puzzle.details.get("language", ""))
    sheets.heading(puzzle, title, with_notes=False)
    sheets.write(puzzle.details.get("explanation", ""), NOTE_SIZE, "Italic")
    if "explanation" in puzzle.details:
        sheets.y += 8
    items = items_of(puzzle, faces, lambda slot: Clue(" / ".join(spelled(puzzle, slot))))
    return _compose(replace(puzzle, diagramless=False), sheets, items, puzzle.grid.white_cells)


def bare_grid(puzzle: Puzzle, faces: drawing.Typefaces, lettered: Collection[Cell]) -> drawing.Page:
    diagram = Diagram(puzzle, faces, _BARE_MARGIN, _BARE_MARGIN, _BARE_CELL)
    right, bottom = diagram.corner((puzzle.grid.width, puzzle.grid.height))
    return drawing.Page(right + _BARE_MARGIN, bottom + _BARE_MARGIN, list(diagram.shapes(lettered)))


def sheets_for(puzzle: Puzzle, faces: drawing.Typefaces, paper: Paper, is_picture: bool) -> Sheets:
    least_width = puzzle.grid.width * _SMALLEST_CELL + 2 * MARGIN
    return Sheets(paper, faces, is_picture, least_width=least_width)


def items_of(puzzle: Puzzle, faces: drawing.Typefaces, text: Callable[[Slot], Clue]) -> list[Item]:
    items = []
    for direction, heading in headings_of(puzzle).items():
        slots = puzzle.grid.slots_going(direction)
        if slots:
            items.append(Item(None, drawing.glyphs_of(heading.upper(), faces, "Bold")))
        for slot in slots:
            number = drawing.glyphs_of(str(slot.number), faces, "Bold")
            items.append(Item(number, drawing.glyphs_of(text(slot), faces)))
    return items


def _compose(
    puzzle: Puzzle, sheets: Sheets, items: list[Item], lettered: Collection[Cell]
) -> list[drawing.Page]:
    sheets.leave_room_for_grid()
    layout = next(x for x in _LAYOUTS if _diagram(puzzle, sheets, x).side >= x.least_cell)
    diagram, flow, spots = _fit(puzzle, sheets, items, layout if items else _LAYOUTS[-1])
    sheets.pages[-1].shapes += diagram.shapes(lettered)
    flow.write(spots, sheets)
    sheets.y = max([_foot_of(diagram), *(spot.bottom for spot in spots)])
    return sheets.finish(puzzle.copyright)


def _fit(
    puzzle: Puzzle, sheets: Sheets, items: list[Item], usual: _Layout
) -> tuple[Diagram, Flow, list[Spot]]:
    """The largest type that fits one page, or else a comfortable size on several."""
    largest = _LARGEST_IN_A_PICTURE if sheets.is_picture else max(_SIZES)
    tries = [(usual, size, 1) for size in _SIZES if size <= largest]
    least_cell = min(_TIGHTER.least_cell, 0.85 * _diagram(puzzle, sheets, usual).side)
    if _diagram(puzzle, sheets, _TIGHTER).side >= least_cell:
        tries += [(_TIGHTER, size, 1) for size in _TIGHTER_SIZES]
    # Far too many: as if a line held only 8 letters, and a page 100 lines.
    breaks = sum(glyph.character == "\n" for item in items for glyph in item.text)
    enough_pages = 2 + (breaks + sum(1 + len(item.text) // 8 for item in items)) // 100
    for layout, size, pages in [*tries, (usual, _SIZE_ON_SEVERAL_PAGES, enough_pages)]:
        diagram = _diagram(puzzle, sheets, layout)
        flow = Flow(items, _column_width(sheets, layout), size)
        columns = list(_columns(sheets, layout, diagram, pages))
        if (spots := flow.levelled(columns, _foot_of(diagram) if pages == 1 else 0)) is not None:
            return diagram, flow, spots
    raise RuntimeError("a bug in Gridwright left too few pages for the clues")


def _column_width(sheets: Sheets, layout: _Layout) -> float:
    return (sheets.room + GUTTER) / layout.columns - GUTTER


def _diagram(puzzle: Puzzle, sheets: Sheets, layout: _Layout) -> Diagram:
    grid, room = puzzle.grid, layout.spanned * (_column_width(sheets, layout) + GUTTER) - GUTTER
    side = min(_LARGEST_CELL, room / grid.width, (sheets.bottom - sheets.y) / grid.height)
    left = sheets.width - sheets.margin - (room + side * grid.width) / 2
    return Diagram(puzzle, sheets.faces, left, sheets.y, side)


def _foot_of(diagram: Diagram) -> float:
    return diagram.corner((0, diagram.puzzle.grid.height))[1]


def _columns(sheets: Sheets, layout: _Layout, diagram: Diagram, pages: int) -> Iterator[Column]:
    for page in range(pages):
        for at in range(layout.columns):
            top = (
                diagram.top if at < layout.columns - layout.spanned else _foot_of(diagram) + GUTTER
            )
            x = sheets.margin + at * (_column_width(sheets, layout) + GUTTER)
            yield Column(page, x, sheets.margin if page else top, sheets.bottom)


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
    _place(sheets, puzzle, min(_LARGEST_QUESTION_CELL, tallest), is_key)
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
    diagram = Diagram(puzzle, sheets.faces, (sheets.width - side * grid.width) / 2, sheets.y, side)
    sheets.pages[-1].shapes += diagram.shapes(grid.white_cells if is_key else puzzle.revealed)
    sheets.y += side * grid.height
