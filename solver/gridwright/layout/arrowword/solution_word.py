"""The marked cells that spell an arrowword's solution word."""

import math
import random

from gridwright.layout.spans import SpanCosts
from gridwright.model.grid import OPEN, Cell, Grid, Slot

_WHIM = 0.3


def find_letters(filled: Grid, word: str, chance: random.Random) -> list[Cell | None]:
    """A cell for each letter that the grid has enough of: in different words, and far apart."""
    cells: list[Cell | None] = []
    for letter in word:
        taken = [cell for cell in cells if cell]
        marked_slots = [slot for slot in filled.slots if set(slot.cells) & set(taken)]
        crowded = {cell for slot in marked_slots for cell in slot.cells}
        merits = {
            cell: (
                cell not in crowded,
                min((math.dist(cell, x) for x in taken), default=0) + chance.random(),
            )
            for cell in filled.cells_with(letter)
            if cell not in taken
        }
        cells.append(max(merits, key=merits.__getitem__, default=None))
    return cells


def plant(
    pattern: Grid, filled: Grid, word: str, span_costs: SpanCosts, chance: random.Random
) -> Grid | None:
    """The pattern with the word's letters typed in: where a fill had them, or where they suit."""
    found = find_letters(filled, word, chance)
    planted = pattern.replace({cell: filled[cell] for cell in found if cell})
    for letter in (letter for letter, cell in zip(word, found, strict=True) if not cell):
        costs = {cell: chance.gauss(0, _WHIM) for cell in planted.cells_with(OPEN)}
        for slot in planted.slots:
            for cell in costs.keys() & slot.cells:
                costs[cell] += _cost(planted, slot, cell, letter, span_costs)
        best = min(costs, key=costs.__getitem__, default=None)
        if best is None or costs[best] == math.inf:
            return None
        planted = planted.replace({best: letter})
    return planted


def _cost(grid: Grid, slot: Slot, cell: Cell, letter: str, span_costs: SpanCosts) -> float:
    contents = tuple(letter if at == cell else grid[at] for at in slot.cells)
    # A word that is typed in full would escape the fill's checks.
    return span_costs.of_contents(contents) if OPEN in contents else math.inf
