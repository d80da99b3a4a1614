"""A crossword grid and the slots that run through it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from gridwright.model.errors import InputError, quoted
from gridwright.model.spelling import spell_or_refuse

Cell = tuple[int, int]
"""x and y, from 0,0 at the top left."""

Direction = Literal["h", "v"]

BLOCK = "#"
OPEN = "."
UNDECIDED = "?"
MAX_SIDE = 100
_MARKS = {BLOCK, OPEN, UNDECIDED}
STEPS: dict[Direction, Cell] = {"h": (1, 0), "v": (0, 1)}


def is_typed(content: str) -> bool:
    """Whether a cell holds a letter or a rebus."""
    return content.isalpha()


def letter_set(content: str) -> str | None:
    """The letters of a cell such as `[AEI]`."""
    return content[1:-1] if content.startswith("[") else None


def check_size(width: int, height: int, source: str | None = None) -> None:
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise InputError(f"the grid is {width}x{height}; each side must be 1 to {MAX_SIDE}", source)


def line_of_cells(start: Cell, direction: Direction, length: int) -> tuple[Cell, ...]:
    (x, y), (dx, dy) = start, STEPS[direction]
    return tuple((x + dx * step, y + dy * step) for step in range(length))


@dataclass(frozen=True)
class Slot:
    """A run of two or more cells, which holds one entry."""

    number: int
    direction: Direction
    cells: tuple[Cell, ...]

    @property
    def name(self) -> str:
        return f"{self.number}{'A' if self.direction == 'h' else 'D'}"


@dataclass(frozen=True)
class Grid:
    """Rows of cells: `#`, `.`, `?`, a letter, the letters of a rebus, or a set like `[AE]`."""

    cells: tuple[tuple[str, ...], ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "cells", tuple(map(tuple, self.cells)))
        check_size(len(self.cells[0]) if self.cells else 0, len(self.cells))
        if len(set(map(len, self.cells))) > 1:
            raise InputError("the rows of a grid must be of one length")
        for content in {content for row in self.cells for content in row} - _MARKS:
            is_set = content[:1] + content[-1:] == "[]"
            if not (content[1:-1] if is_set else content).isalpha():
                raise InputError(f"a cell cannot hold {quoted(content)}")

    @property
    def width(self) -> int:
        return len(self.cells[0])

    @property
    def height(self) -> int:
        return len(self.cells)

    @property
    def rows(self) -> list[str]:
        """The grid as text, with each rebus in parentheses."""
        return [
            "".join(f"({cell})" if len(cell) > 1 and is_typed(cell) else cell for cell in row)
            for row in self.cells
        ]

    def __str__(self) -> str:
        return "\n".join(self.rows)

    def __getitem__(self, cell: Cell) -> str:
        return self.cells[cell[1]][cell[0]]

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def __iter__(self) -> Iterator[Cell]:
        """Every cell's position, in reading order."""
        return ((x, y) for y in range(self.height) for x in range(self.width))

    @cached_property
    def white_cells(self) -> frozenset[Cell]:
        """The cells that are not blocks."""
        return frozenset(
            (x, y)
            for y, row in enumerate(self.cells)
            for x, content in enumerate(row)
            if content != BLOCK
        )

    @cached_property
    def slots(self) -> tuple[Slot, ...]:
        """The numbered slots: all the across ones, then the down ones."""
        white = self.white_cells
        found: dict[Direction, list[Slot]] = {"h": [], "v": []}
        number = 1
        for x, y in sorted(white, key=lambda cell: cell[::-1]):
            starts_a_slot = False
            for direction, (dx, dy) in STEPS.items():
                if (x - dx, y - dy) not in white and (x + dx, y + dy) in white:
                    run = [(x, y)]
                    while (following := (run[-1][0] + dx, run[-1][1] + dy)) in white:
                        run.append(following)
                    found[direction].append(Slot(number, direction, tuple(run)))
                    starts_a_slot = True
            number += starts_a_slot
        return (*found["h"], *found["v"])

    def slot(self, name: str) -> Slot:
        """The slot called `17A`, `17a` or `17-Across`."""
        match = re.fullmatch(r"\s*(\d{1,5})[\s-]*(a|across|d|down)\s*", name, re.IGNORECASE)
        if not match:
            raise InputError(f"{quoted(name)} is not the name of an entry, such as 17A or 3D")
        wanted = f"{int(match[1])}{match[2][0].upper()}"
        for slot in self.slots:
            if slot.name == wanted:
                return slot
        raise InputError(f"the grid has no entry {wanted}")

    def word(self, slot: Slot) -> str | None:
        """The slot's entry, if all of it is typed."""
        word = "".join([self.cells[y][x] for x, y in slot.cells])
        return word if is_typed(word) else None

    def cells_with(self, content: str) -> list[Cell]:
        """The positions of the cells that hold just this, in reading order."""
        return [
            (x, y)
            for y, row in enumerate(self.cells)
            for x, own in enumerate(row)
            if own == content
        ]

    def replace(self, changes: Mapping[Cell, str]) -> Grid:
        """A copy in which the given cells have new content."""
        rows = [list(row) for row in self.cells]
        for (x, y), content in changes.items():
            rows[y][x] = content
        return Grid(tuple(map(tuple, rows)))


def respell(grid: Grid, language: str) -> Grid:
    """The grid with its letters spelled as a word list in that language spells them."""
    spelled = {}
    for content in {content for row in grid.cells for content in row} - _MARKS:
        if letters := letter_set(content):
            choices = dict.fromkeys(spell_or_refuse(letter, language) for letter in letters)
            if any(len(choice) > 1 for choice in choices):
                raise InputError(f"a letter of the set {content} is spelled with two letters")
            spelled[content] = f"[{''.join(choices)}]"
        else:
            spelled[content] = spell_or_refuse(content, language)
    if all(old == new for old, new in spelled.items()):
        return grid
    return Grid(tuple(tuple(spelled.get(cell, cell) for cell in row) for row in grid.cells))
