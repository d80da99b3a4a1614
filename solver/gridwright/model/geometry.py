"""Regions, neighbours and symmetries of cells."""

import re
from collections.abc import Collection, Iterable
from typing import Literal, get_args

from gridwright.model.grid import Bar, Cell, Grid, bar_between, reading_order, sides_of
from gridwright.model.messages import InputError, quoted

_REGION = re.compile(r"\s*(\d{1,4})\s*,\s*(\d{1,4})\s*[-:]\s*(\d{1,4})\s*,\s*(\d{1,4})\s*")

Symmetry = Literal["180", "90", "left-right", "top-bottom", "diagonal", "antidiagonal", "none"]
SYMMETRIES: tuple[Symmetry, ...] = get_args(Symmetry)
NEEDS_A_SQUARE: tuple[Symmetry, ...] = ("90", "diagonal", "antidiagonal")


def region(grid: Grid, text: str) -> list[Cell]:
    """The rectangle between two corners, as in `0,0-4,4`."""
    corners = _REGION.fullmatch(text)
    if not corners:
        raise InputError(f"{quoted(text)} is not a region, such as 0,0-4,4")
    x1, y1, x2, y2 = map(int, corners.groups())
    if (x1, y1) not in grid or (x2, y2) not in grid:
        raise InputError(f"the region {text} leaves the grid, whose cells count from 0,0")
    columns, rows = range(min(x1, x2), max(x1, x2) + 1), range(min(y1, y2), max(y1, y2) + 1)
    return [(x, y) for y in rows for x in columns]


def beside(cell: Cell) -> set[Cell]:
    x, y = cell
    return {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}


def around(cells: Iterable[Cell], distance: int = 1) -> set[Cell]:
    """The cells within so many king's moves of these."""
    steps = range(-distance, distance + 1)
    return {(x + dx, y + dy) for x, y in cells for dx in steps for dy in steps}


def connected_groups(
    cells: Iterable[Cell], by_corners: bool = False, bars: Collection[Bar] = ()
) -> list[list[Cell]]:
    """The largest first, and then in reading order."""
    unseen, groups = set(cells), []
    for start in sorted(unseen, key=reading_order):
        if start in unseen:
            unseen.remove(start)
            group = [start]
            for cell in group:
                touching = unseen & (around([cell]) if by_corners else beside(cell))
                if bars:
                    touching = {other for other in touching if bar_between(cell, other) not in bars}
                unseen -= touching
                group += touching
            groups.append(group)
    return sorted(groups, key=len, reverse=True)


def name_of(symmetry: Symmetry) -> str:
    return f"{symmetry}{'°' * symmetry.isdigit()} symmetry"


def partners(symmetry: Symmetry, cell: Cell, width: int, height: int) -> set[Cell]:
    """The cells that must be blocks whenever this one is, itself included."""
    return {cell, *images(symmetry, cell, width, height)}


def bar_partners(symmetry: Symmetry, bar: Bar, width: int, height: int) -> set[Bar]:
    """The bars that must be drawn whenever this one is, itself included."""
    sides = (images(symmetry, side, width, height) for side in sides_of(bar))
    return {bar, *map(bar_between, *sides)}


def images(symmetry: Symmetry, cell: Cell, width: int, height: int) -> list[Cell]:
    """Where each turn or reflection takes the cell."""
    x, y = cell
    far_x, far_y = width - 1 - x, height - 1 - y
    found: dict[Symmetry, list[Cell]] = {
        "180": [(far_x, far_y)],
        "90": [(far_y, x), (far_x, far_y), (y, far_x)],
        "left-right": [(far_x, y)],
        "top-bottom": [(x, far_y)],
        "diagonal": [(y, x)],
        "antidiagonal": [(far_y, far_x)],
        "none": [],
    }
    return found[symmetry]
