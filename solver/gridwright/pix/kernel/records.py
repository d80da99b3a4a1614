"""The kernel's data. A number that changes is an array of one, as tuples cannot be assigned to."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridwright.system.jit import inlined

Ints = NDArray[np.int64]

NOBODY = -1
NO_CLUE, WALL = 0, -1
DIRECTIONS = 4
_COLOUR_CODES = 1 << 12  # More than any palette has.


class Cutting(NamedTuple):
    """Cells lie row by row in one array, inside a wall that is as thick as the longest path."""

    row: int  # the step from a cell to the one below it
    longest: int  # the most cells that a path may have
    xs: Ints  # for each cell
    ys: Ints
    colours: Ints  # for each cell; negative on paper
    clues: Ints  # for each cell: NO_CLUE, WALL, or what `clue_of` gives
    owners: Ints  # for each cell: its path, or NOBODY
    paths: Ints  # [path, place]: the cell
    lengths: Ints  # for each path; 0 once it is merged into another
    levels: Ints  # for each path: see `proofs`


class Change(NamedTuple):
    """Two paths, and what they are swapped with: the proposal, and after the swap the past."""

    paths: Ints
    cells: Ints  # [first or second, place]; with room for two paths joined
    lengths: Ints
    levels: Ints


class Walk(NamedTuple):
    """Room for a depth-first search."""

    cells: Ints  # by depth
    tried: Ints  # by depth: how many directions
    lowest: Ints  # by depth: the lowest level among the other paths that it has crossed
    seen: NDArray[np.bool_]  # for each cell: whether it is on the walk
    budget: Ints  # one number: the steps that the proofs of this round may still take


class Journal(NamedTuple):
    """The paths whose levels were raised, in order."""

    size: Ints  # one number
    paths: Ints
    old_levels: Ints
    turned: Ints  # whether the path was reversed, to be proved from its other end


@inlined
def clue_of(length: int, colour: int) -> int:
    """One number for both, by which a longer clue is greater."""
    return length * _COLOUR_CODES + colour


@inlined
def step_of(cutting: Cutting, direction: int) -> int:
    """Up, left, down or right."""
    return (1 if direction & 1 else cutting.row) * (1 if direction & 2 else -1)
