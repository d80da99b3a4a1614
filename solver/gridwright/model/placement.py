"""Words that a constructor puts down by hand."""

from dataclasses import dataclass

from gridwright.model.grid import Cell, Direction


@dataclass(frozen=True)
class Placement:
    """A word and the cell that positions it."""

    cell: Cell
    direction: Direction
    word: str


@dataclass(frozen=True)
class Layout:
    """The content of a placement file: each placement's cell is the word's question cell."""

    width: int
    height: int
    placements: tuple[Placement, ...]
