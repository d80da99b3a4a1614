"""A crossword grid and the slots that run through it."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from gridwright import model
from gridwright.model.cells import (
    BLOCK,
    MARKS,
    OPEN,
    UNDECIDED,
    WILD,
    answer_of,
    as_text,
    can_be_typed,
    is_typed,
    letter_set,
)
from gridwright.model.messages import InputError, check_lists, quoted
from gridwright.model.spelling import is_letters, joined, length_of, letters_of, spell_or_refuse

Cell = tuple[int, int]
"""x and y, from 0,0 at the top left."""

Direction = Literal["h", "v"]

Bar = tuple[Cell, Direction]
"""A thick line that stops entries in that direction before the cell: on its left, or its top."""


MAX_SIDE = 100
STEPS: dict[Direction, Cell] = {"h": (1, 0), "v": (0, 1)}


def check_size(width: int, height: int, source: str | None = None) -> None:
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise InputError(f"the grid is {width}x{height}; each side must be 1 to {MAX_SIDE}", source)


def reading_order(cell: Cell) -> tuple[int, int]:
    """A key for sorting: row by row."""
    return cell[1], cell[0]


def line_of_cells(start: Cell, direction: Direction, length: int) -> tuple[Cell, ...]:
    (x, y), (dx, dy) = start, STEPS[direction]
    return tuple((x + dx * step, y + dy * step) for step in range(length))


def sides_of(bar: Bar) -> tuple[Cell, Cell]:
    (x, y), (dx, dy) = bar[0], STEPS[bar[1]]
    return (x - dx, y - dy), (x, y)


def bar_between(one: Cell, other: Cell) -> Bar:
    return max(one, other), "h" if one[1] == other[1] else "v"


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
    """Rows of cells: `#`, `.`, `?`, `*`, a letter or symbol, a rebus, or a set like `[AE]`."""

    cells: tuple[tuple[str, ...], ...]
    bars: frozenset[Bar] = frozenset()
    voids: frozenset[Cell] = frozenset()  # Blocks that lie outside a shaped grid.
    # The cells whose letters a fill chose. All others were typed, or nobody knows.
    pencilled: frozenset[Cell] = field(default=frozenset(), kw_only=True, compare=False, repr=False)
    # From `read_grid` and `parse_grid`: what was left out, or read in a way that may surprise.
    warnings: tuple[str, ...] = field(default=(), kw_only=True, compare=False, repr=False)

    def __post_init__(self) -> None:
        check_lists(self.cells)  # Searches make too many grids for `check_fields`.
        object.__setattr__(self, "cells", tuple(map(tuple, self.cells)))
        object.__setattr__(self, "pencilled", frozenset(self.pencilled))
        check_size(len(self.cells[0]) if self.cells else 0, len(self.cells))
        if len(set(map(len, self.cells))) > 1:
            raise InputError("the rows of a grid must be of one length")
        for content in {content for row in self.cells for content in row} - MARKS:
            is_set = content[:1] + content[-1:] == "[]"
            if not (is_letters(content[1:-1]) if is_set else can_be_typed(content)):
                raise InputError(f"a cell cannot hold {quoted(content)}")
        bars = (bar for bar in self.bars if all(side in self for side in sides_of(bar)))
        voids = (cell for cell in self.voids if cell in self and self[cell] == BLOCK)
        object.__setattr__(self, "bars", frozenset(bars))
        object.__setattr__(self, "voids", frozenset(voids))

    @property
    def width(self) -> int:
        return len(self.cells[0])

    @property
    def height(self) -> int:
        return len(self.cells)

    @property
    def rows(self) -> list[str]:
        """The grid as text, with each rebus or symbol in parentheses. Bars do not show."""
        return ["".join(map(as_text, row)) for row in self.cells]

    def __str__(self) -> str:
        return "\n".join(self.rows)

    def _repr_png_(self) -> bytes:
        return model.png_of(self)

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
        white, bars = self.white_cells, self.bars
        found: dict[Direction, list[Slot]] = {"h": [], "v": []}
        number = 1
        for x, y in sorted(white, key=reading_order):
            starts_a_slot = False
            for direction, (dx, dy) in STEPS.items():
                if (x - dx, y - dy) in white and not (bars and ((x, y), direction) in bars):
                    continue
                run = [(x, y)]
                while (following := (run[-1][0] + dx, run[-1][1] + dy)) in white:
                    if bars and (following, direction) in bars:
                        break
                    run.append(following)
                if len(run) > 1:
                    found[direction].append(Slot(number, direction, tuple(run)))
                    starts_a_slot = True
            number += starts_a_slot
        return (*found["h"], *found["v"])

    def slot(self, name: str) -> Slot:
        """The slot called `17A`, `17a`, `17-Across` or, as in .xd files, `A17`."""
        usual = re.sub(r"^([adAD])(\d+)$", r"\2\1", name.strip())
        match = re.fullmatch(r"(\d{1,5})[\s-]*(a|across|d|down)", usual, re.IGNORECASE)
        if not match:
            raise InputError(f"{quoted(name)} is not the name of an entry, such as 17A or 3D")
        wanted = f"{int(match[1])}{match[2][0].upper()}"
        if wanted not in self._by_name:
            raise InputError(f"the grid has no entry {wanted}")
        return self._by_name[wanted]

    @cached_property
    def _by_name(self) -> dict[str, Slot]:
        return {slot.name: slot for slot in self.slots}

    def slots_going(self, direction: Direction) -> list[Slot]:
        return [slot for slot in self.slots if slot.direction == direction]

    @property
    def is_filled(self) -> bool:
        return all(is_typed(self[cell]) for cell in self.white_cells)

    def word(self, slot: Slot) -> str | None:
        """The slot's entry, if all of it is typed."""
        word = "".join([self.cells[y][x] for x, y in slot.cells])
        return None if OPEN in word or UNDECIDED in word or WILD in word or "[" in word else word

    def spelled(self, slot: Slot) -> str:
        """The slot's answer as a solver writes it, with a dot for each cell that is not typed."""
        return "".join(answer_of(self[cell]) or OPEN for cell in slot.cells)

    @cached_property
    def numbers(self) -> dict[Cell, int]:
        """The number in each cell that starts a slot."""
        return {slot.cells[0]: slot.number for slot in self.slots}

    def cells_with(self, content: str) -> list[Cell]:
        """The positions of the cells that hold just this, in reading order."""
        return [
            (x, y)
            for y, row in enumerate(self.cells)
            for x, own in enumerate(row)
            if own == content
        ]

    def replace(self, changes: Mapping[Cell, str]) -> Grid:
        """A copy in which the given cells have new content, which counts as typed."""
        rows = [list(row) for row in self.cells]
        for (x, y), content in changes.items():
            rows[y][x] = content
        return with_cells(self, rows, self.pencilled.difference(changes))


def with_cells(grid: Grid, rows: Iterable[Iterable[str]], pencilled: frozenset[Cell]) -> Grid:
    """A grid with the same bars and outline."""
    return Grid(tuple(map(tuple, rows)), grid.bars, grid.voids, pencilled=pencilled)


def positions_by_row(grid: Grid) -> list[list[Cell]]:
    return [[(x, y) for x in range(grid.width)] for y in range(grid.height)]


def blocks_of(grid: Grid) -> list[Cell]:
    """In reading order, without those that lie outside a shaped grid."""
    return [cell for cell in grid.cells_with(BLOCK) if cell not in grid.voids]


def respell(grid: Grid, language: str) -> Grid:
    """The grid with its letters spelled as a word list in that language spells them."""
    spelled = {}
    for content in {content for row in grid.cells for content in row} - MARKS:
        if letters := letter_set(content):
            choices = dict.fromkeys(
                spell_or_refuse(letter, language) for letter in letters_of(letters)
            )
            if any(length_of(choice) > 1 for choice in choices):
                raise InputError(f"a letter of the set {content} is spelled with two letters")
            spelled[content] = f"[{joined([*choices])}]"
        elif is_letters(content):
            spelled[content] = spell_or_refuse(content, language)
    if all(old == new for old, new in spelled.items()):
        return grid
    rows = ([spelled.get(cell, cell) for cell in row] for row in grid.cells)
    return with_cells(grid, rows, grid.pencilled)


def own_cells(grid: Grid, given_up: Collection[Slot]) -> set[Cell]:
    """The cells of these entries that no other typed entry needs."""
    kept = [slot for slot in grid.slots if slot not in given_up and grid.word(slot)]
    cells = {cell for slot in given_up for cell in slot.cells}
    return cells.difference(*(slot.cells for slot in kept))
