"""A Link-a-Pix puzzle, and the picture that it hides."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal, NamedTuple

from gridwright import model
from gridwright.model.arguments import check_fields
from gridwright.model.grid import Cell
from gridwright.model.messages import InputError, quoted

MAX_PIX_SIDE, MAX_PALETTE = 200, 256
PAPER = -1
"""In a picture, a cell that is not painted."""

Difficulty = Literal["easy", "medium", "hard"]
Path = tuple[Cell, ...]


class PixClue(NamedTuple):
    x: int
    y: int
    length: int
    colour: int  # Its place in the palette.


@dataclass(frozen=True)
class Picture:
    """Cells in a few colours."""

    palette: tuple[str, ...]  # As #rrggbb.
    rows: tuple[tuple[int, ...], ...]  # Places in the palette, or PAPER.

    def __post_init__(self) -> None:
        check_fields(self)

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    def _repr_png_(self) -> bytes:
        return model.png_of(self)


@dataclass(frozen=True)
class PixPuzzle:
    """A Link-a-Pix: pairs of numbers, each to be joined by a path of so many cells."""

    width: int
    height: int
    palette: tuple[str, ...]
    clues: tuple[PixClue, ...]
    paths: tuple[Path, ...] = ()  # A solution, if one is known. Each 1 is a path too.
    title: str = field(default="", kw_only=True)
    difficulty: str = field(default="", kw_only=True)

    def __post_init__(self) -> None:
        check_fields(self)
        size = f"{self.width}x{self.height}"
        if not (1 <= self.width <= MAX_PIX_SIDE and 1 <= self.height <= MAX_PIX_SIDE):
            raise InputError(f"the puzzle is {size}; each side must be 1 to {MAX_PIX_SIDE}")
        if len(self.palette) > MAX_PALETTE:
            raise InputError(f"the palette has more than {MAX_PALETTE} colours")
        for written in self.palette:
            if not re.fullmatch("#[0-9a-fA-F]{6}", written):
                raise InputError(f"{quoted(written)} is not a colour, such as #ff8800")
        seen = set()
        for x, y, length, colour in self.clues:
            if not (0 <= x < self.width and 0 <= y < self.height):
                raise InputError(f"the clue at ({x},{y}) is off the {size} grid")
            if not 0 <= colour < len(self.palette):
                raise InputError(f"the clue at ({x},{y}) has colour {colour}, not in the palette")
            if length < 1:
                raise InputError(f"the clue at ({x},{y}) is {length}; the least is 1")
            if (x, y) in seen:
                raise InputError(f"there are two clues at ({x},{y})")
            seen.add((x, y))

    def _repr_png_(self) -> bytes:
        return model.png_of(self)

    @property
    def picture(self) -> Picture:
        painted = painted_cells(self)
        rows = [[painted.get((x, y), PAPER) for x in range(self.width)] for y in range(self.height)]
        return Picture(self.palette, tuple(map(tuple, rows)))


def painted_cells(puzzle: PixPuzzle) -> dict[Cell, int]:
    """The colour of each cell that the paths paint."""
    ends = {(clue.x, clue.y): clue.colour for clue in puzzle.clues}
    return {cell: ends[path[0]] for path in puzzle.paths if path[0] in ends for cell in path}


def bends(path: Path) -> int:
    return sum(a[0] != b[0] and a[1] != b[1] for a, b in zip(path, path[2:], strict=False))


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
