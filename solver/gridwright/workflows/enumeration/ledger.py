"""How far an enumeration has come."""

from dataclasses import dataclass, field

from gridwright.fill.exhaustive.part import Part
from gridwright.fill.exhaustive.survey import Fills
from gridwright.workflows.enumeration.fill_file import Mark


@dataclass
class Ledger:
    best: Fills
    parts: list[Part] = field(default_factory=lambda: [Part()])  # All that is still to search.
    count: int = 0
    decisions: int = 0
    written: Mark = field(default_factory=Mark)

    @property
    def searched(self) -> float:
        """An estimate, which is 1 only when nothing is left."""
        return min(max(1 - sum(x.share for x in self.parts), 0.0), 0.999) if self.parts else 1.0
