"""Emptying part of a grid, so that it can be filled again."""

from collections.abc import Collection, Iterable

from gridwright.fill.request import Request
from gridwright.model.geometry import region
from gridwright.model.grid import OPEN, Cell, Grid, Slot

_THEME_LENGTH = 9


def emptied_for_refill(request: Request) -> Grid:
    """The parts of `options.refill` are entries (`17A`) and rectangles (`0,0-4,4`)."""
    grid, parts = request.grid, request.options.refill
    cells = {cell for part in parts for cell in _cells_of(grid, part)}
    if grid.pencilled:
        # Typed letters stay, but for those of an entry that was typed whole and is named.
        typed = [slot for slot in request.typed if grid.pencilled.isdisjoint(slot.cells)]
        named = {grid.slot(part) for part in parts if "," not in part}.intersection(typed)
        kept = {cell for slot in typed if slot not in named for cell in slot.cells}
        cells &= grid.pencilled.union(*(slot.cells for slot in named)) - kept
    else:
        cells -= _likely_typed(request, cells)
    # A rebus cannot be chosen by a fill, so it stays.
    return grid.replace({cell: OPEN for cell in cells if len(grid[cell]) == 1})


def _likely_typed(request: Request, emptied: set[Cell]) -> set[Cell]:
    """For a grid that does not know: entries that only pass through and are long, or that the
    list could not give back. That is how theme entries survive."""
    cells, floor = set[Cell](), request.options.min_score
    for slot, word in request.typed.items():
        is_unlisted = request.words.get(word, floor - 1) < floor
        is_wanted = is_unlisted and word not in request.limits(slot).banned
        if (len(word) >= _THEME_LENGTH or is_wanted) and not emptied.issuperset(slot.cells):
            cells.update(slot.cells)
    return cells


def _cells_of(grid: Grid, part: str) -> Iterable[Cell]:
    if "," not in part:
        return grid.slot(part).cells
    return grid.white_cells.intersection(region(grid, part))


def own_cells(grid: Grid, given_up: Collection[Slot]) -> set[Cell]:
    """The cells of these entries that no other typed entry needs."""
    kept = [slot for slot in grid.slots if slot not in given_up and grid.word(slot)]
    cells = {cell for slot in given_up for cell in slot.cells}
    return cells.difference(*(slot.cells for slot in kept))
