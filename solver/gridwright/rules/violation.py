"""What the rule engine reports."""

from collections.abc import Iterable
from dataclasses import dataclass

from gridwright.model.grid import Cell, reading_order
from gridwright.model.wording import cells_listed


@dataclass(frozen=True)
class Violation:
    """A broken rule: its name, a sentence about it, and the cells (x, y) that break it."""

    rule: str
    message: str
    cells: tuple[Cell, ...] = ()

    def __str__(self) -> str:
        return self.message


def violation_at(rule: str, sentence: str, cells: Iterable[Cell]) -> Violation:
    """One whose message ends with its first few cells, in reading order."""
    ordered = sorted(set(cells), key=reading_order)
    return Violation(rule, f"{sentence}: {cells_listed(ordered, 6)}", tuple(ordered))
