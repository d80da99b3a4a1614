"""Telling the answers that a constructor typed from letters that only their crossings put there."""

from collections.abc import Collection, Container, Iterator, Mapping
from itertools import groupby
from typing import NamedTuple

from gridwright.model.cells import is_typed
from gridwright.model.grid import Cell, Direction, Grid, Slot

Directions = Mapping[Cell, Collection[Direction]]
"""The directions in which each letter was typed. A cell is left out if that is not known."""


class Typing(NamedTuple):
    """What is known of how a grid was typed, beyond its letters."""

    directions: Directions
    marked: Collection[Cell]  # Circled and shaded cells, which are meant to hold letters.
    shortest_word: int  # Fewer letters in a row are taken to be a part of an entry.


class TypedRun(NamedTuple):
    """Typed letters in a line, which may not yet have a block at each end."""

    direction: Direction
    cells: tuple[Cell, ...]


def lies_in_typed_crossings(grid: Grid, cells: Collection[Cell], direction: Direction) -> bool:
    """Return whether each cell belongs to a fully typed entry that runs the other way."""
    crossings = (slot for slot in grid.slots if slot.direction != direction)
    covered = {cell for slot in crossings if is_typed_in_full(grid, slot) for cell in slot.cells}
    return covered.issuperset(cells)


def is_typed_in_full(grid: Grid, slot: Slot) -> bool:
    return bool(grid.word(slot)) and grid.pencilled.isdisjoint(slot.cells)


def spelled_by_crossings(grid: Grid, directions: Directions) -> Iterator[Slot]:
    """Yield the entries that are typed in full, but partly in the other direction alone."""
    for slot in grid.slots:
        ways = (directions.get(cell, [slot.direction]) for cell in slot.cells)
        if is_typed_in_full(grid, slot) and not all(slot.direction in way for way in ways):
            yield slot


def _runs_of_letters(grid: Grid) -> Iterator[TypedRun]:
    """Yield each unbroken run of typed letters, in both directions."""
    for slot in grid.slots:
        for is_letters, cells in groupby(slot.cells, lambda cell: is_typed(grid[cell])):
            if is_letters:
                yield TypedRun(slot.direction, tuple(cells))


def typed_words(
    grid: Grid, directions: Directions, listed: Container[str], shortest: int
) -> Iterator[TypedRun]:
    """Yield the runs of at least `shortest` letters that were typed as words.

    A letter whose direction is not known counts for the longer of its two runs. Letters of
    crossing words at either end belong to the run only if they make it a `listed` word.
    """
    runs = list(_runs_of_letters(grid))
    longest: dict[Cell, int] = {}
    for run in runs:
        for cell in run.cells:
            longest[cell] = max(longest.get(cell, 0), len(run.cells))

    def counts_for(run: TypedRun, cell: Cell) -> bool:
        if cell in directions:
            return run.direction in directions[cell]
        return len(run.cells) == longest[cell]

    for run in runs:
        own = [at for at, cell in enumerate(run.cells) if counts_for(run, cell)]
        cells = run.cells
        is_sure = all(cell in directions for cell in cells)
        if own and is_sure and "".join(grid[cell] for cell in cells) not in listed:
            cells = cells[own[0] : own[-1] + 1]
        if own and len(cells) >= shortest:
            yield TypedRun(run.direction, cells)
