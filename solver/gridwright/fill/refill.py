"""Emptying part of a grid, so that it can be filled again."""

import re
from collections.abc import Collection, Iterable

from gridwright.model.errors import InputError, quoted
from gridwright.model.grid import OPEN, Cell, Grid, Slot
from gridwright.words.wordlist import WordList

_THEME_LENGTH = 9
_REGION = re.compile(r"\s*(\d{1,4})\s*,\s*(\d{1,4})\s*[-:]\s*(\d{1,4})\s*,\s*(\d{1,4})\s*")


def empty_parts(grid: Grid, parts: Collection[str], words: WordList, min_score: int) -> Grid:
    """Parts are entries (`17A`) and rectangles (`0,0-4,4`).

    An entry that only passes through keeps its letters there if it is long, or if the list could
    not give it back: that is how theme entries survive.
    """
    named = {cell for part in parts for cell in _cells_of(grid, part)}
    cells = set(named)
    for slot in grid.slots:
        word = grid.word(slot)
        if not word or named.issuperset(slot.cells):
            continue
        if len(word) >= _THEME_LENGTH or words.get(word, min_score - 1) < min_score:
            cells.difference_update(slot.cells)
    # A rebus cannot be chosen by a fill, so it stays.
    return grid.replace({cell: OPEN for cell in cells if len(grid[cell]) == 1})


def _cells_of(grid: Grid, part: str) -> Iterable[Cell]:
    if "," not in part:
        return grid.slot(part).cells
    corners = _REGION.fullmatch(part)
    if not corners:
        raise InputError(f"{quoted(part)} is neither an entry like 17A nor a region like 0,0-4,4")
    x1, y1, x2, y2 = map(int, corners.groups())
    if (x1, y1) not in grid or (x2, y2) not in grid:
        raise InputError(f"the region {part} leaves the grid, whose cells count from 0,0")
    columns, rows = range(min(x1, x2), max(x1, x2) + 1), range(min(y1, y2), max(y1, y2) + 1)
    return [(x, y) for x, y in grid.white_cells if x in columns and y in rows]


def own_cells(grid: Grid, given_up: Collection[Slot]) -> set[Cell]:
    """The cells of these entries that no other typed entry needs."""
    kept = [slot for slot in grid.slots if slot not in given_up and grid.word(slot)]
    cells = {cell for slot in given_up for cell in slot.cells}
    return cells.difference(*(slot.cells for slot in kept))
