"""The grid of a puzzle as shapes, with an arrowword's clues and arrows fitted into their cells."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import groupby
from typing import NamedTuple

from gridwright.model.cells import BLOCK
from gridwright.model.geometry import beside, connected_groups
from gridwright.model.grid import MAX_SIDE, STEPS, Cell, Direction, Grid, Slot, blocks_of, sides_of
from gridwright.model.puzzle import Clue, Emphasis, Puzzle, printed_in
from gridwright.render import drawing

_SIZES = (0.19, 0.18, 0.17, 0.16, 0.15, 0.14)
_SMALLEST_FOR_A_LONG_WORD = 0.125
_ROOM, _PADDING, _LEADING = 0.91, 0.05, 1.04
_HEAD, _SHAFT = 0.13, 0.028  # An arrow's head is so long, and its shaft so thick.
_REACH, _TURN = 0.12, 0.16  # A bent one goes so far out of the cell, and then so far along it.
_DIVIDER = 0.014
_TOO_TALL = 2.0

Outline = list[tuple[float, float]]

# As parts of a cell's side.
_RULE, _FRAME, _BAR = 0.022, 0.06, 0.12
_NUMBER, _LETTER = 0.29, 0.58
_LONGEST_ON_ONE_LINE = 4
_QUESTION_TINT, _SOLUTION_TINT, _GAP_TINT = "#DFE8F2", "#FFF0B3", "#B8B8B8"


class Setting(NamedTuple):
    lines: list[drawing.Line]
    size: float

    @property
    def height(self) -> float:
        return len(self.lines) * self.size * _LEADING + _PADDING


def is_criss_cross(grid: Grid) -> bool:
    """It has gaps in place of blocks, and many of its letters are in one word only."""
    letters = sum(len(slot.cells) for slot in grid.slots)
    return bool(grid.voids) and not blocks_of(grid) and letters < 1.8 * len(grid.white_cells)


def _enclosed_gaps(grid: Grid) -> Iterator[Cell]:
    """Those of a criss-cross, which would pass for cells to write in."""
    for gap in connected_groups(grid.voids) if is_criss_cross(grid) else ():
        if all(other in grid for cell in gap for other in beside(cell)):
            yield from gap


def questions_by_cell(puzzle: Puzzle) -> dict[Cell, list[Slot]]:
    """In a shared cell, the clue whose arrow leaves higher is on top; or else the across one."""
    cells = defaultdict[Cell, list[Slot]](list)
    for slot in sorted(puzzle.grid.slots, key=lambda slot: (slot.cells[0][1], slot.direction)):
        if slot.name in puzzle.questions:
            cells[puzzle.questions[slot.name]].append(slot)
    return cells


def overlong(puzzle: Puzzle, faces: drawing.Typefaces) -> list[Slot]:
    """The entries whose clues do not fit, and so go in notes."""
    cells = [QuestionCell(puzzle, faces, *item) for item in questions_by_cell(puzzle).items()]
    pairs = (pair for cell in cells for pair in zip(cell.slots, cell.settings(), strict=True))
    return [slot for slot, setting in pairs if setting is None]


def fits_cell(clue: Clue, *, shared: bool) -> bool:
    """Tell whether the clue fits a question cell or, if that is shared, half of one."""
    return None not in _set_together((_as_printed(clue),) * (1 + shared), _usual_faces())


@cache
def _usual_faces() -> drawing.Typefaces:
    return drawing.Typefaces()


def _as_printed(clue: Clue) -> Clue:
    """Only what shows, and fit to be a key even if it was made with lists."""
    return Clue(clue.printed, emphasis=tuple(Emphasis(*span) for span in clue.emphasis))


@lru_cache(maxsize=MAX_SIDE**2 // 2)  # A page asks four times for each cell.
def _set_together(given: tuple[Clue, ...], faces: drawing.Typefaces) -> list[Setting | None]:
    """The largest type in which the clues fit together. The longer one gives way to a note."""
    clues: list[Clue | None] = list(given)
    while True:
        for size in _SIZES:
            found = [_set(clue or Clue("*"), size, faces) for clue in clues]
            heights = [setting.height if setting else _TOO_TALL for setting in found]
            if sum(heights) <= 1:
                return [x if clue else None for clue, x in zip(clues, found, strict=True)]
        clues[heights.index(max(heights))] = None


def _set(clue: Clue, size: float, faces: drawing.Typefaces) -> Setting | None:
    """Smaller where that keeps a long word whole, since there is no telling where it breaks."""
    glyphs = drawing.glyphs_of(clue, faces)
    size = min(size, 0.999 * _ROOM / _widest_word(glyphs))
    if size < _SMALLEST_FOR_A_LONG_WORD:
        return None
    return Setting(drawing.wrapped(glyphs, _ROOM / size), size)


@dataclass(frozen=True)
class QuestionCell:
    puzzle: Puzzle
    faces: drawing.Typefaces
    cell: Cell
    slots: Sequence[Slot]

    def settings(self) -> list[Setting | None]:
        clues = (_as_printed(self.puzzle.shown(slot)) for slot in self.slots)
        return _set_together(tuple(clues), self.faces)

    def bands(self, notes: Mapping[Slot, int]) -> Iterator[tuple[Slot, Setting, float, float]]:
        """Each clue as it is set, with the top and the height of its part of the cell."""
        settings = [
            setting
            or Setting([drawing.glyphs_of(f"*{notes[slot]}", self.faces, "Bold")], _SIZES[0])
            for slot, setting in zip(self.slots, self.settings(), strict=True)
        ]
        spare, top = (1 - sum(setting.height for setting in settings)) / len(settings), 0.0
        for slot, setting in zip(self.slots, settings, strict=True):
            yield slot, setting, top, setting.height + spare
            top += setting.height + spare

    def shapes(
        self, x: float, y: float, side: float, notes: Mapping[Slot, int]
    ) -> Iterator[drawing.Shape]:
        for slot, setting, top, height in self.bands(notes):
            spare = height - setting.height
            if top:
                yield drawing.Box(x, y + side * (top - _DIVIDER / 2), side, side * _DIVIDER)
            for number, line in enumerate(setting.lines):
                baseline = top + (spare + _PADDING) / 2 + setting.size * (0.8 + number * _LEADING)
                yield from drawing.labels(
                    line,
                    x + side / 2,
                    y + side * baseline,
                    side * setting.size,
                    anchor=drawing.CENTRED,
                )
            outline = self._arrow(slot, top + height / 2)
            yield drawing.Polygon(
                tuple((x + side * across, y + side * down) for across, down in outline)
            )

    def _arrow(self, slot: Slot, middle: float) -> Outline:
        """Its outline, from the cell's corner. `middle` is the height of the clue's centre."""
        (x, y), (start_x, start_y) = self.cell, slot.cells[0]
        out, way = (start_x - x, start_y - y), STEPS[slot.direction]
        side = out if out != way else way[::-1]
        shares_exit = sum(other.cells[0] == slot.cells[0] for other in self.slots) > 1
        # Where on the cell's edge it leaves.
        along = middle if out[0] else 0.5 + shares_exit * (0.25 if out == way else -0.2)
        if out != way:
            along = min(max(along - _TURN, 0.1), 1 - _TURN - _HEAD - 0.05)
        outline = _straight_arrow() if out == way else _bent_arrow()
        origin = (max(out[0], 0), along) if out[0] else (along, max(out[1], 0))
        return [
            (origin[0] + on * way[0] + off * side[0], origin[1] + on * way[1] + off * side[1])
            for on, off in outline
        ]


def _widest_word(glyphs: drawing.Line) -> float:
    """A hyphen ends a word, and counts as a part of it."""
    words = re.finditer("[^ -]*-?", "".join(glyph.character for glyph in glyphs))
    return max(0.1, *(drawing.width_of(glyphs[word.start() : word.end()]) for word in words))


def _straight_arrow() -> Outline:
    """Each point is so far on in the word's direction, and so far off to its side."""
    return [(0, -0.7 * _HEAD), (_HEAD, 0), (0, 0.7 * _HEAD)]


def _bent_arrow() -> Outline:
    """Out of the cell, and then along its side."""
    half, inner, outer = _SHAFT / 2, _REACH - _SHAFT / 2, _REACH + _SHAFT / 2
    head = [(_TURN, _REACH + 0.6 * _HEAD), (_TURN + _HEAD, _REACH), (_TURN, _REACH - 0.6 * _HEAD)]
    to_head = [(-half, 0), (-half, outer), (_TURN, outer)]
    return [*to_head, *head, (_TURN, inner), (half, inner), (half, 0)]


@dataclass(frozen=True)
class Diagram:
    puzzle: Puzzle
    faces: drawing.Typefaces
    left: float
    top: float
    side: float  # Of one cell.

    def shapes(self, lettered: Collection[Cell]) -> Iterator[drawing.Shape]:
        """The answers show in the `lettered` cells."""
        grid = self.puzzle.grid
        for cell in _enclosed_gaps(grid):  # They overlap, or seams would show.
            yield drawing.Box(*self.corner(cell), 1.02 * self.side, 1.02 * self.side, _GAP_TINT)
        for cell in grid:
            if cell not in grid.voids and self._colour(cell) != drawing.WHITE:
                yield drawing.Box(*self.corner(cell), self.side, self.side, self._colour(cell))
        for cell in grid:
            if cell in grid.white_cells:
                yield from self._marks(cell)
                if cell in lettered:
                    yield from self._answer(cell)
        yield from self._rules("h")
        yield from self._rules("v")
        for cell, slots in questions_by_cell(self.puzzle).items():
            question_cell = QuestionCell(self.puzzle, self.faces, cell, slots)
            yield from question_cell.shapes(*self.corner(cell), self.side, self.notes)

    @property
    def _is_arrowword(self) -> bool:
        return bool(self.puzzle.questions or self.puzzle.solution_cells)

    @cached_property
    def notes(self) -> dict[Slot, int]:
        """The number of each clue that is too long for its cell."""
        return {slot: at for at, slot in enumerate(overlong(self.puzzle, self.faces), 1)}

    def corner(self, cell: Cell) -> tuple[float, float]:
        return self.left + cell[0] * self.side, self.top + cell[1] * self.side

    def _colour(self, cell: Cell) -> str:
        puzzle = self.puzzle
        if puzzle.grid[cell] == BLOCK:
            return puzzle.colours.get(cell, _QUESTION_TINT if puzzle.questions else drawing.BLACK)
        return puzzle.colours.get(
            cell, _SOLUTION_TINT if cell in puzzle.solution_cells else drawing.WHITE
        )

    def _marks(self, cell: Cell) -> Iterator[drawing.Shape]:
        (x, y), side, ink = self.corner(cell), self.side, drawing.ink_on(self._colour(cell))
        is_circled = cell in self.puzzle.circles
        if is_circled:
            yield drawing.Ring(x + side / 2, y + side / 2, side * (0.5 - _RULE), side * _RULE, ink)
        if cell in self.puzzle.solution_cells:
            place = drawing.glyphs_of(
                str(self.puzzle.solution_cells.index(cell) + 1), self.faces, "Bold"
            )
            yield from drawing.labels(
                place, x + 0.94 * side, y + 0.93 * side, 0.2 * side, ink, drawing.FLUSH_RIGHT
            )
        is_numbered = not (self.puzzle.diagramless or self._is_arrowword)
        if is_numbered and (number := self.puzzle.grid.numbers.get(cell)):
            digits, size = drawing.glyphs_of(str(number), self.faces), side * _NUMBER
            inset = side * (0.09 if self.puzzle.grid.bars else 0.06)
            if is_circled:  # The ring gives way to the number.
                yield drawing.Box(
                    x,
                    y,
                    1.3 * inset + size * drawing.width_of(digits),
                    inset + size,
                    self._colour(cell),
                )
            yield from drawing.labels(digits, x + inset, y + inset + 0.76 * size, size, ink)

    def _answer(self, cell: Cell) -> Iterator[drawing.Shape]:
        (x, y), side = self.corner(cell), self.side
        glyphs = drawing.glyphs_of(printed_in(self.puzzle, cell), self.faces)
        half = (len(glyphs) + 1) // 2
        lines = [glyphs] if len(glyphs) <= _LONGEST_ON_ONE_LINE else [glyphs[:half], glyphs[half:]]
        size = side * min(_LETTER / len(lines), 0.84 / max(*map(drawing.width_of, lines), 0.1))
        middle = 0.52 if self._is_arrowword else 0.6  # Clear of the number.
        baseline = y + middle * side + size * (0.86 - len(lines) / 2)
        for number, line in enumerate(lines):
            ink = drawing.ink_on(self._colour(cell))
            yield from drawing.labels(
                line, x + side / 2, baseline + number * size, size, ink, drawing.CENTRED
            )

    def _rules(self, direction: Direction) -> Iterator[drawing.Box]:
        """The lines that entries in this direction cross, joined where they are equally thick."""
        grid = self.puzzle.grid
        lines, length = (grid.width, grid.height) if direction == "h" else (grid.height, grid.width)
        for line in range(lines + 1):
            cells = [(line, at) if direction == "h" else (at, line) for at in range(length)]
            for part, group in groupby(cells, lambda cell: self._thickness(cell, direction)):
                run, thick = list(group), part * self.side
                (x, y), long = self.corner(run[0]), len(run) * self.side + thick
                size = (thick, long) if direction == "h" else (long, thick)
                if thick:
                    yield drawing.Box(x - thick / 2, y - thick / 2, *size)

    def _thickness(self, cell: Cell, direction: Direction) -> float:
        grid = self.puzzle.grid
        if (cell, direction) in grid.bars:
            return _BAR
        inside = sum(at in grid and at not in grid.voids for at in sides_of((cell, direction)))
        return {0: 0, 1: _FRAME, 2: _RULE}[inside]
