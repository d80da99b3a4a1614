"""What the rule engine reports."""

from dataclasses import dataclass

from gridwright.model.grid import Cell


@dataclass(frozen=True)
class Violation:
    """A broken rule: its name, a sentence about it, and the cells (x, y) that break it."""

    rule: str
    message: str
    cells: tuple[Cell, ...] = ()

    def __str__(self) -> str:
        return self.message
