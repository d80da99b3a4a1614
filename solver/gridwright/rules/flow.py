"""How freely a solver can move through a grid: by the graph of its entries and their crossings."""

import math
from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from gridwright.model.grid import Cell, Grid, reading_order

_SMALLEST_CORNER = 6  # Entries.
_MOST_ENTRIES = 1500  # Beyond this, the search takes seconds.
_DECIMALS = 6
"""Linear algebra rounds differently on each processor, from about the twelfth decimal on. Symmetric
grids are full of exact ties, which that must not break, so every figure is rounded to this."""


def flow(grid: Grid) -> float:
    """White cells times the second-smallest eigenvalue of the graph's Laplacian.

    It is 0 for a grid in several pieces, and grids of any size that are as open have about as much.
    """
    if len(grid.slots) < 2:
        return 0.0
    eigenvalue = round(float(np.linalg.eigvalsh(_laplacian(grid))[1]), _DECIMALS)
    return abs(eigenvalue) * len(grid.white_cells)


def narrows(grid: Grid) -> list[Cell]:
    """Return the crossings, beginning with those that hold the flow back most.

    They are where the Fiedler vector is steepest. If its eigenvalue is a multiple one, the choice
    of vectors is arbitrary, but a distance over all of them is not.
    """
    values, vectors = np.linalg.eigh(_laplacian(grid))
    heights = vectors[:, np.abs(values - values[1]) < 10**-_DECIMALS].tolist()
    steps = {
        cell: round(math.dist(heights[one], heights[other]), _DECIMALS)
        for cell, (one, other) in _pairs(grid).items()
    }
    return sorted(steps, key=lambda cell: (-steps[cell], reading_order(cell)))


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
    parts, unseen = list[frozenset[int]](), set(crossed[door])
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


def _pairs(grid: Grid) -> dict[Cell, list[int]]:
    """The two entries of each checked cell."""
    through = defaultdict[Cell, list[int]](list)
    for number, slot in enumerate(grid.slots):
        for cell in slot.cells:
            through[cell].append(number)
    return {cell: pair for cell, pair in through.items() if len(pair) == 2}


def _crossings(grid: Grid) -> NDArray[np.float64]:
    crossings = np.zeros((len(grid.slots), len(grid.slots)))
    for one, other in _pairs(grid).values():
        crossings[one, other] = crossings[other, one] = 1
    return crossings


def _laplacian(grid: Grid) -> NDArray[np.float64]:
    crossings = _crossings(grid)
    laplacian: NDArray[np.float64] = np.diag(crossings.sum(1)) - crossings
    return laplacian
