"""The grid of a puzzle, as shapes."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from gridwright.model.grid import BLOCK, Cell, Direction, Slot, answer_of, sides_of
from gridwright.model.puzzle import Puzzle
from gridwright.render.drawing import BLACK, WHITE, Box, Ring, Shape, ink_on
from gridwright.render.questions import QuestionCell, overlong, questions_by_cell
from gridwright.render.typefaces import Typefaces
from gridwright.render.typesetting import CENTRED, FLUSH_RIGHT, glyphs_of, labels, width_of

# As parts of a cell's side.
_RULE, _FRAME, _BAR = 0.022, 0.06, 0.12
_NUMBER, _LETTER = 0.29, 0.58
_LONGEST_ON_ONE_LINE = 4
_QUESTION_TINT, _SOLUTION_TINT = "#DFE8F2", "#FFF0B3"


@dataclass(frozen=True)
class Diagram:
    puzzle: Puzzle
    faces: Typefaces
    left: float
    top: float
    side: float  # Of one cell.

    def shapes(self, lettered: Collection[Cell]) -> Iterator[Shape]:
        """The answers show in the `lettered` cells."""
        grid = self.puzzle.grid
        for cell in grid:
            if cell not in grid.voids and self._colour(cell) != WHITE:
                yield Box(*self.corner(cell), self.side, self.side, self._colour(cell))
        for cell in grid:
            if cell in grid.white_cells:
                yield from self._marks(cell)
                if cell in lettered:
                    yield from self._answer(cell)
        yield from self._rules("h")
        yield from self._rules("v")
        for cell, slots in questions_by_cell(self.puzzle).items():
            question_cell = QuestionCell(self.puzzle, self.faces, cell, slots)
            yield from question_cell.shapes(*self.corner(cell), self.side, self._notes)

    @property
    def _is_arrowword(self) -> bool:
        return bool(self.puzzle.questions or self.puzzle.solution_cells)

    @cached_property
    def _notes(self) -> list[Slot]:
        return overlong(self.puzzle, self.faces)

    def corner(self, cell: Cell) -> tuple[float, float]:
        return self.left + cell[0] * self.side, self.top + cell[1] * self.side

    def _colour(self, cell: Cell) -> str:
        puzzle = self.puzzle
        if puzzle.grid[cell] == BLOCK:
            return puzzle.colours.get(cell, _QUESTION_TINT if puzzle.questions else BLACK)
        return puzzle.colours.get(cell, _SOLUTION_TINT if cell in puzzle.solution_cells else WHITE)

    def _marks(self, cell: Cell) -> Iterator[Shape]:
        (x, y), side, ink = self.corner(cell), self.side, ink_on(self._colour(cell))
        is_circled = cell in self.puzzle.circles
        if is_circled:
            yield Ring(x + side / 2, y + side / 2, side * (0.5 - _RULE), side * _RULE, ink)
        if cell in self.puzzle.solution_cells:
            place = glyphs_of(str(self.puzzle.solution_cells.index(cell) + 1), self.faces, "Bold")
            yield from labels(place, x + 0.94 * side, y + 0.93 * side, 0.2 * side, ink, FLUSH_RIGHT)
        is_numbered = not (self.puzzle.diagramless or self._is_arrowword)
        if is_numbered and (number := self.puzzle.grid.numbers.get(cell)):
            digits, size = glyphs_of(str(number), self.faces), side * _NUMBER
            inset = side * (0.09 if self.puzzle.grid.bars else 0.06)
            if is_circled:  # The ring gives way to the number.
                yield Box(
                    x, y, 1.3 * inset + size * width_of(digits), inset + size, self._colour(cell)
                )
            yield from labels(digits, x + inset, y + inset + 0.76 * size, size, ink)

    def _answer(self, cell: Cell) -> Iterator[Shape]:
        (x, y), side = self.corner(cell), self.side
        glyphs = glyphs_of(answer_of(self.puzzle.grid[cell]), self.faces)
        half = (len(glyphs) + 1) // 2
        lines = [glyphs] if len(glyphs) <= _LONGEST_ON_ONE_LINE else [glyphs[:half], glyphs[half:]]
        size = side * min(_LETTER / len(lines), 0.84 / max(*map(width_of, lines), 0.1))
        middle = 0.52 if self._is_arrowword else 0.6  # Clear of the number.
        baseline = y + middle * side + size * (0.86 - len(lines) / 2)
        for number, line in enumerate(lines):
            ink = ink_on(self._colour(cell))
            yield from labels(line, x + side / 2, baseline + number * size, size, ink, CENTRED)

    def _rules(self, direction: Direction) -> Iterator[Box]:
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
                    yield Box(x - thick / 2, y - thick / 2, *size)

    def _thickness(self, cell: Cell, direction: Direction) -> float:
        grid = self.puzzle.grid
        if (cell, direction) in grid.bars:
            return _BAR
        inside = sum(at in grid and at not in grid.voids for at in sides_of((cell, direction)))
        return {0: 0, 1: _FRAME, 2: _RULE}[inside]
