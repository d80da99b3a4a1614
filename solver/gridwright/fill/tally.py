"""What an enumeration returns."""

from dataclasses import asdict, dataclass
from typing import Any

from gridwright.fill.result import Seconds


@dataclass(frozen=True)
class Found:
    """One of a grid's many fills. The figures are of the entries that it chose."""

    rows: tuple[str, ...]
    weak: int
    mean_score: float | None

    def __str__(self) -> str:
        return "\n".join(self.rows)

    def to_json(self) -> dict[str, Any]:
        return {"rows": list(self.rows), "weak": self.weak, "mean_score": self.mean_score}


@dataclass(frozen=True, kw_only=True)
class Tally:
    """Unless it is `complete`, there may be more fills, and better ones."""

    count: int | None  # None where only the best were wanted, since the others are skipped.
    complete: bool
    best: tuple[Found, ...] = ()
    decisions: int
    searched: float  # An estimate, from 0 to 1.
    seconds: Seconds
    cancelled: bool = False
    warnings: tuple[str, ...] = ()

    def to_json(self) -> dict[str, Any]:
        """The object that `gridwright enumerate --count --json` prints."""
        best = [fill.to_json() for fill in self.best]
        return asdict(self) | {"best": best, "warnings": list(self.warnings)}
