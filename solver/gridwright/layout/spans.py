"""The runs of cells that may become entries."""

from collections.abc import Iterator
from typing import NamedTuple

from gridwright.model.grid import BLOCK, OPEN, UNDECIDED, Cell, Direction, Grid, Slot, line_of_cells


class Span(NamedTuple):
    start: Cell
    direction: Direction
    length: int

    @property
    def cells(self) -> tuple[Cell, ...]:
        return line_of_cells(self.start, self.direction, self.length)

    @property
    def ends(self) -> tuple[Cell, Cell]:
        """The cells just before and just after it, which may be outside the grid."""
        (x, y), length = self.start, self.length
        if self.direction == "h":
            return (x - 1, y), (x + length, y)
        return (x, y - 1), (x, y + length)


def span_of(slot: Slot) -> Span:
    return Span(slot.cells[0], slot.direction, len(slot.cells))


def lines_of(grid: Grid) -> list[Span]:
    rows = [Span((0, y), "h", grid.width) for y in range(grid.height)]
    return rows + [Span((x, 0), "v", grid.height) for x in range(grid.width)]


def spans_in(template: Grid, line: Span) -> Iterator[Span]:
    """Each run of one or more cells that holds no block and can have one at both ends."""
    cells = line.cells
    contents = [BLOCK, *map(template.__getitem__, cells), BLOCK]
    for first in range(1, len(cells) + 1):
        last = first
        while contents[first - 1] in (BLOCK, UNDECIDED) and contents[last] != BLOCK:
            if contents[last + 1] in (BLOCK, UNDECIDED):
                yield Span(cells[first - 1], line.direction, last - first + 1)
            last += 1


def with_word(template: Grid, span: Span, word: str) -> Grid | None:
    """The template with the word and a block at each end, if they fit. `.` is any letter."""
    changes = {end: BLOCK for end in span.ends if end in template}
    if any(template[end] not in (BLOCK, UNDECIDED) for end in changes):
        return None
    for cell, letter in zip(span.cells, word, strict=True):
        if template[cell] in (UNDECIDED, OPEN):
            changes[cell] = letter
        elif template[cell] == BLOCK or letter not in (template[cell], OPEN):
            return None
    return template.replace(changes)
