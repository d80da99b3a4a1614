"""How freely a solver can move through a grid: by the graph of its entries and their crossings."""

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from gridwright.model.grid import Cell, Grid

_SMALLEST_CORNER = 6  # Entries.
_MOST_ENTRIES = 1500  # Beyond this, the search takes seconds.


def flow(grid: Grid) -> float:
    """White cells times the second-smallest eigenvalue of the graph's Laplacian.

    It is 0 for a grid in several pieces. Published 15x15s have about 27, or 43 without a theme.
    """
    crossings = _crossings(grid)
    if len(crossings) < 2:
        return 0.0
    laplacian = np.diag(crossings.sum(1)) - crossings
    return max(float(np.linalg.eigvalsh(laplacian)[1]), 0.0) * len(grid.white_cells)


def closed_corners(grid: Grid) -> list[list[Cell]]:
    """The cells of each area of several entries into which only one entry leads."""
    slots = grid.slots
    if len(slots) > _MOST_ENTRIES:
        return []
    crossed = [set(row.nonzero()[0].tolist()) for row in _crossings(grid)]
    areas = [
        area
        for door in range(len(slots))
        for area in _parts_without(crossed, door)
        if _SMALLEST_CORNER <= len(area) < len(slots) / 2
    ]
    outermost = [area for area in areas if not any(area < other for other in areas)]
    return [sorted({cell for at in area for cell in slots[at].cells}) for area in outermost]


def _parts_without(crossed: list[set[int]], door: int) -> list[frozenset[int]]:
    """What the entries that cross this one fall into without it, if they do fall apart."""
    parts, unseen = [], set(crossed[door])
    while unseen:
        part = [unseen.pop()]
        seen = {door, *part}
        for slot in part:
            new = crossed[slot] - seen
            seen |= new
            part += new
            unseen -= new
            if not (unseen or parts):
                return []
        parts.append(frozenset(part))
    return parts


def _crossings(grid: Grid) -> NDArray[np.float64]:
    through = defaultdict[Cell, list[int]](list)
    for number, slot in enumerate(grid.slots):
        for cell in slot.cells:
            through[cell].append(number)
    crossings = np.zeros((len(grid.slots), len(grid.slots)))
    for one, other in (pair for pair in through.values() if len(pair) == 2):
        crossings[one, other] = crossings[other, one] = 1
    return crossings
