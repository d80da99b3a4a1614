"""Finds the entries that a file's clues belong to, by their cells or by their numbers."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from gridwright.model.grid import STEPS, Cell, Direction, Grid, Slot
from gridwright.model.puzzle import Clue

Label = tuple[str, Direction | None]
"""An entry's number as the file prints it, and its direction."""

NUMBERS = r"\d+[adAD]?(?: ?(?:[-‐‑–—/,&+]|and|to) ?[AD]?\d+(?:[- ]?(?i:across|down|ac|dn|a|d))?)*"
"""Matches what stands before a clue in a line of text: `17`, `17/5d` or `1-2`."""

# How headings begin, in the languages that we print.
_ACROSS = re.compile("a$|across|hori|waag|vodor|van[dn]|vaak|våg|pozi|soldan|yatay|οριζ|по гор")
_DOWN = re.compile("d$|down|vert|senk|svis|lod|pyst|pion|yukar|dikey|κ[αά]θ|по вер")
_PART = re.compile(r"(?:\b([ad]))?(\d+)(?:[\s-]?(across|down|ac|dn|a|d)\b)?", re.IGNORECASE)
_RANGE = re.compile(r"\s*\d+(?:\s*(?:[-‐‑–—]|\.\.|to)\s*\d+)+[.\s]*")


class ListedClue(NamedTuple):
    """A clue as a file places it: by its cells, or else by the numbers of its entries."""

    clue: Clue
    references: list[Label]
    cells: Sequence[Cell] = ()
    location: Cell | None = None  # Its question cell, in an arrowword.
    answers: tuple[str, ...] = ()  # Where the file spells them out.


def direction_named(heading: str) -> Direction | None:
    """Return the direction that a list's heading names, or the A or D of an entry's name."""
    word = heading.strip().lower()
    return "h" if _ACROSS.match(word) else "v" if _DOWN.match(word) else None


def labels_in(written: str, direction: Direction | None) -> list[Label]:
    """Split a clue's number, such as `17/5d`, into the entries that its answer spans.

    A range such as `1-2` stays whole, since it usually names the first and last cell of one entry.
    """
    parts = [
        (number, direction_named((before or after)[:1]))
        for before, number, after in _PART.findall(written)
    ]
    if len(parts) < 2 or _RANGE.fullmatch(written):
        return [(written.strip(), direction or (parts[0][1] if parts else None))]
    return [(parts[0][0], direction or parts[0][1]), *parts[1:]]


def first_number(label: str) -> str:
    """Return 1 for `1-2`, `1.` and `1a`. A label that starts with no number is returned whole."""
    number = re.match(r"\d+", label)
    return number[0] if number else label


class SlotFinder:
    def __init__(self, grid: Grid, labels: dict[str, Cell]) -> None:
        self._starting = {(slot.cells[0], slot.direction): slot for slot in grid.slots}
        self._labels = labels or {str(number): cell for cell, number in grid.numbers.items()}

    def entries_of(self, listed: ListedClue) -> list[Slot]:
        return self.along(listed.cells) or self.numbered(listed.references)

    def along(self, cells: Sequence[Cell]) -> list[Slot]:
        """Return the whole slots that make up these cells, or none."""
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

    def numbered(self, labels: Sequence[Label]) -> list[Slot]:
        """Return the labelled slots. One with no direction goes the way of the first, if it can."""
        slots: list[Slot] = []
        for label, direction in labels:
            ways = [direction] if direction else [*(slot.direction for slot in slots[:1]), *STEPS]
            start = self._labels.get(label) or self._labels.get(first_number(label), (-1, -1))
            found = [self._starting[start, way] for way in ways if (start, way) in self._starting]
            if not found:
                break
            slots.append(found[0])
        return slots

    def named_by_range(self, listed: ListedClue) -> list[Slot]:
        """Return the further entries that a number such as `1-3` names if it is a link."""
        if len(listed.references) != 1 or not _RANGE.fullmatch(listed.references[0][0]):
            return []
        label, direction = listed.references[0]
        first, *further = re.findall(r"\d+", label)
        return self.numbered([(first, direction), *((number, None) for number in further)])[1:]
