"""The check that every solution passes. It uses nothing of the solver."""

import math
from collections.abc import Sequence
from itertools import pairwise

from gridwright.model.pix import Path, PixPuzzle


def is_solution(puzzle: PixPuzzle, paths: Sequence[Path]) -> bool:
    clues = {(x, y): (length, colour) for x, y, length, colour in puzzle.clues}
    lengths = {(clue.x, clue.y): clue.length for clue in puzzle.clues}
    cells = [cell for path in paths for cell in path]
    return (
        len(set(cells)) == len(cells)
        and all(0 <= x < puzzle.width and 0 <= y < puzzle.height for x, y in cells)
        and {end for path in paths for end in (path[0], path[-1])} == clues.keys()
        and all(clues[path[0]] == clues[path[-1]] for path in paths)
        and all(lengths[path[0]] == len(path) for path in paths)
        and all(math.dist(*step) == 1 for path in paths for step in pairwise(path))
    )
