"""Finding the entries that a file's clue belongs to, by its cells or by its numbers."""

import re
from collections.abc import Sequence

from gridwright.model.grid import STEPS, Cell, Direction, Grid, Slot

Reference = tuple[str, Direction | None]
"""An entry's number as the file prints it, and its direction."""


class SlotFinder:
    def __init__(self, grid: Grid, labels: dict[str, Cell]) -> None:
        self._starting = {(slot.cells[0], slot.direction): slot for slot in grid.slots}
        self._labels = labels or {str(number): cell for cell, number in grid.numbers.items()}

    def along(self, cells: Sequence[Cell]) -> list[Slot]:
        """The whole slots that make up these cells, or none."""
        slots, at = [], 0
        while at < len(cells):
            options = (self._starting.get((cells[at], direction)) for direction in STEPS)
            slot = next(
                (x for x in options if x and x.cells == tuple(cells[at : at + len(x.cells)])), None
            )
            if slot is None:
                return []
            slots.append(slot)
            at += len(slot.cells)
        return slots

    def numbered(self, references: Sequence[Reference]) -> list[Slot]:
        """A number with no direction goes the way of the first, where it can."""
        slots: list[Slot] = []
        for label, direction in references:
            ways = [direction] if direction else [*(slot.direction for slot in slots[:1]), *STEPS]
            start = self._labels.get(label, (-1, -1))
            found = [self._starting[start, way] for way in ways if (start, way) in self._starting]
            if not found:
                break
            slots.append(found[0])
        return slots


def direction_named(heading: str) -> Direction | None:
    """From the heading of a list of clues, or from the A or D of an entry's name."""
    word = heading.strip().lower()
    if word == "a" or word.startswith(("across", "hori", "waag", "по гор")):
        return "h"
    return "v" if word == "d" or word.startswith(("down", "vert", "senk", "по вер")) else None


def references_in(label: str, direction: Direction | None) -> list[Reference]:
    """From a clue's number: `17`, or `17/5d` for an answer that spans two entries."""
    parts = re.findall(r"(\d+)[\s-]*([a-z]*)", label, re.IGNORECASE)
    if len(parts) < 2:
        return [(label.strip(), direction)]
    further = [(number, direction_named(way[:1])) for number, way in parts[1:]]
    return [(parts[0][0], direction), *further]
