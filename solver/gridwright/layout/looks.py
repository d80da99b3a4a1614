"""What makes a legal pattern look like a published one. These are preferences, never rules."""

from itertools import pairwise

from gridwright.layout.plan import Plan
from gridwright.model.grid import BLOCK, UNDECIDED, Cell, Grid
from gridwright.model.groups import beside, connected_groups

_LARGEST_CLUMP = 6
_LONGEST_CHAIN = 0.7
"""Of blocks that touch even by a corner, as a share of the grid's side."""


def edge_bars(grid: Grid) -> int:
    """How often two blocks lie side by side along the edge."""
    columns = tuple(zip(*grid.cells, strict=True))
    edges = grid.cells[0], grid.cells[-1], columns[0], columns[-1]
    return sum(one == other == BLOCK for edge in edges for one, other in pairwise(edge))


def blemishes(plan: Plan, grid: Grid) -> list[list[Cell]]:
    """Parts that are cut off or hang by one cell, and walls of blocks that could be avoided."""
    if cut_off := connected_groups(grid.white_cells)[1:]:
        return cut_off
    found = [[cell] for cell in _necks(grid)]
    if plan.rules.checking != "half":
        blocks, longest = grid.cells_with(BLOCK), max(_LONGEST_CHAIN * plan.side, _LARGEST_CLUMP)
        walls = [group for group in connected_groups(blocks) if len(group) > _LARGEST_CLUMP]
        walls += [
            group for group in connected_groups(blocks, by_corners=True) if len(group) > longest
        ]
        found += [wall for wall in walls if any(plan.template[at] == UNDECIDED for at in wall)]
    return found


def _necks(grid: Grid) -> list[Cell]:
    """The cells that alone join more than a word's last letter to the rest (Tarjan's method)."""
    white = grid.white_cells
    if not white:
        return []
    root = min(white)
    necks = []
    order = {root: 0}  # In which the search reached each cell.
    lowest = {root: 0}  # The earliest cell that each one, or any cell under it, touches.
    path = [(root, beside(root) & white)]
    while path:
        cell, untried = path[-1]
        if not untried:
            path.pop()
            parent = path[-1][0] if path else root
            lowest[parent] = min(lowest[parent], lowest[cell])
            hanging = len(order) - order[cell]  # The cell and those under it.
            if lowest[cell] >= order[parent] and 1 < hanging < len(white) - 2:
                necks.append(parent)
        elif (other := untried.pop()) in order:
            lowest[cell] = min(lowest[cell], order[other])
        else:
            order[other] = lowest[other] = len(order)
            path.append((other, beside(other) & white))
    return necks
