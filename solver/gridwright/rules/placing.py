"""Putting words into a grid one by one, and stopping at the first that cannot go in."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from gridwright import model
from gridwright.model.cells import BLOCK, OPEN, UNDECIDED, WILD, is_typed, letter_set
from gridwright.model.grid import Cell, Direction, Grid, line_of_cells
from gridwright.model.spelling import length_of, letters_of
from gridwright.rules.construction import Violation

MARK = "$"
LETTER_MISMATCH, SIZE_MISMATCH, OUT_OF_BOUNDS = "letter mismatch", "size mismatch", "out of bounds"


@dataclass(frozen=True)
class Placement:
    """A word and the cell that positions it."""

    cell: Cell
    direction: Direction
    word: str


@dataclass(frozen=True)
class PlacementFile:
    """The content of a placement file: each placement's cell is the word's question cell."""

    width: int
    height: int
    placements: tuple[Placement, ...]


@dataclass(frozen=True)
class Placed:
    """The grid so far and, if a word could not go in, why not and where it would have gone."""

    grid: Grid
    violation: Violation | None = None
    marks: tuple[Cell, ...] = ()

    @property
    def rows(self) -> list[str]:
        """The picture that `gridwright place` prints."""
        marks = set(self.marks)
        return [
            "".join(MARK if (x, y) in marks else cell.lower() for x, cell in enumerate(row))
            for y, row in enumerate(self.grid.cells)
        ]

    def _repr_png_(self) -> bytes:
        return model.png_of(self)


class _Typing:
    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._written: dict[Cell, str] = {}

    def __getitem__(self, cell: Cell) -> str:
        return self._written.get(cell) or self._grid[cell]

    def put(self, placement: Placement, symbols: str) -> Placed | None:
        """Write the symbols from the placement's cell on. The answer is the refusal, if any."""
        if placement.cell not in self._grid:
            return self.refuse(placement, OUT_OF_BOUNDS, [placement.cell])
        wanted = self._spread(placement, letters_of(symbols))
        outside = [cell for cell in wanted if cell not in self._grid]
        inside = [cell for cell in wanted if cell in self._grid]
        clashes = [cell for cell in inside if not _accepts(self[cell], wanted[cell])]
        if not outside and not clashes:
            self._written |= wanted
            return None
        free = [cell for cell in inside if self[cell] in (OPEN, UNDECIDED, WILD)]
        self._written |= {cell: BLOCK for cell in free if wanted[cell] == BLOCK}
        rule = SIZE_MISMATCH if outside else LETTER_MISMATCH
        refusal = self.refuse(placement, rule, outside or clashes)
        return replace(refusal, marks=tuple(cell for cell in free if wanted[cell] != BLOCK))

    def _spread(self, placement: Placement, symbols: Sequence[str]) -> dict[Cell, str]:
        """What each cell would hold. A rebus cell takes as many letters as it has."""
        wanted, used = {}, 0
        for cell in line_of_cells(placement.cell, placement.direction, len(symbols)):
            if used < len(symbols):
                size = length_of(self[cell]) if cell in self._grid and is_typed(self[cell]) else 1
                wanted[cell] = "".join(symbols[used : used + size])
                used += size
        return wanted

    def refuse(self, placement: Placement, rule: str, cells: Iterable[Cell]) -> Placed:
        way = "Horizontal" if placement.direction == "h" else "Vertical"
        start = "{},{}".format(*placement.cell)
        # Scripts match these sentences, and the one about size has no word "cell".
        where = start if rule == SIZE_MISMATCH else f"cell {start}"
        message = f"{way} word '{placement.word.lower()}' can not start from {where} ({rule})"
        return Placed(self.grid(), Violation(rule, message, tuple(cells)))

    def grid(self) -> Grid:
        return self._grid.replace(self._written)


def _accepts(content: str, symbols: str) -> bool:
    choices = letters_of(letter_set(content) or "")
    return content in (OPEN, UNDECIDED, WILD, symbols) or symbols in choices


def replay(layout: PlacementFile) -> Placed:
    """Place each word after its question cell, in an empty grid."""
    typing = _Typing(Grid(((OPEN,) * layout.width,) * layout.height))
    for placement in layout.placements:
        if refusal := typing.put(placement, BLOCK + placement.word):
            return refusal
    return Placed(typing.grid())


def type_words(
    grid: Grid, entries: Iterable[tuple[str, str]], others: Iterable[Placement]
) -> Placed:
    """Type words into a block grid: whole entries by name, others from their first letter."""
    typing = _Typing(grid)
    for name, word in entries:
        slot = grid.slot(name)
        placement = Placement(slot.cells[0], slot.direction, word)
        room = sum(length_of(grid[cell]) if is_typed(grid[cell]) else 1 for cell in slot.cells)
        if length_of(word) != room:
            return typing.refuse(placement, SIZE_MISMATCH, slot.cells)
        if refusal := typing.put(placement, word):
            return refusal
    for placement in others:
        if refusal := typing.put(placement, placement.word):
            return refusal
    return Placed(typing.grid())
