"""How far an enumeration has come."""

from dataclasses import dataclass, field

from gridwright.fill.exhaustive.part import Part
from gridwright.fill.exhaustive.survey import Fills
from gridwright.workflows.enumeration.fill_file import Mark


@dataclass
class Ledger:
    best: Fills  # Empty, unless only the best are wanted.
    parts: list[Part] = field(default_factory=lambda: [Part()])  # All that is still to search.
    count: int = 0
    decisions: int = 0
    written: Mark = field(default_factory=Mark)  # How much of the file of fills is accounted for.

    @property
    def share_left(self) -> float:
        return sum(part.share for part in self.parts)
