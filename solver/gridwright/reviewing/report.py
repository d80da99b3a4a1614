"""What a review says, as data, as JSON and as text."""

import re
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from typing import Any

from gridwright.model.grid import Cell, Slot, reading_order
from gridwright.model.messages import counted

_WIDTH = 100
_JOINER = "\N{NO-BREAK SPACE}"


@dataclass(frozen=True)
class Finding:
    """One remark: its kind, a sentence, and the entries and cells (x, y) that it is about."""

    kind: str
    message: str
    entries: tuple[str, ...] = ()
    cells: tuple[Cell, ...] = ()

    def __str__(self) -> str:
        return f"{self.kind}: {self.message}"


@dataclass(frozen=True)
class Note(Finding):
    """A remark on what may well be meant, or on what could not be judged."""


def places(slots: Iterable[Slot]) -> tuple[tuple[str, ...], tuple[Cell, ...]]:
    """The `entries` and `cells` of a finding."""
    distinct = dict.fromkeys(slots)
    cells = {cell for slot in distinct for cell in slot.cells}
    return tuple(slot.name for slot in distinct), tuple(sorted(cells, key=reading_order))


@dataclass(frozen=True)
class Figure:
    """A count of the grid, beside that of published grids if there are any of its kind."""

    value: float
    published: float | None = None
    usual: tuple[float, float] | None = None  # Nine in ten published grids lie within this.


@dataclass(frozen=True)
class Review:
    """What an editor would ask to have changed, and how the grid compares."""

    kind: str  # themed, themeless, sunday, mini, american, british, barred, shaped or arrowword
    findings: tuple[Finding, ...]
    notes: tuple[Finding, ...]
    theme: tuple[str, ...]  # The entries that were taken for the theme.
    figures: dict[str, Figure]
    compared_with: str | None

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    def __str__(self) -> str:
        lines = [*map(str, self.findings), *(f"note: {note.message}" for note in self.notes)]
        verdict = counted(len(self.findings), "finding") if self.findings else "No findings"
        parts = ["\n".join(map(_wrapped, lines)), "\n".join(self._table()), f"{verdict}."]
        return "\n\n".join(filter(None, parts))

    def _table(self) -> Iterator[str]:
        if self.compared_with:
            yield f"{'':<21}{'Here':>5}{'Published':>11}  Usual"
        for name, figure in self.figures.items():
            line = f"{_LABELS[name]:<21}{figure.value:>5g}"
            if figure.published is not None:
                line += f"{figure.published:>11g}"
            if figure.usual:
                low, high = figure.usual
                remark = "low" if figure.value < low else "high" if figure.value > high else ""
                line += f"  {f'{low:g} to {high:g}':<12}{remark}"
            yield line.rstrip()
        if self.compared_with:
            yield f"Published: {self.compared_with}."


_LABELS = {
    "words": "Words",
    "blocks": "Blocks",
    "threes": "Three-letter entries",
    "long_phrases": "Long phrases",
    "flow": "Flow",
}


def _wrapped(line: str) -> str:
    """`17A OREO (45)` stays on one line."""
    joined = re.sub(r"(?<=\d[AD]) (?=[A-Z]{2})| (?=\(-?\d)", _JOINER, line)
    text = textwrap.fill(
        joined, _WIDTH, subsequent_indent="    ", break_long_words=False, break_on_hyphens=False
    )
    return text.replace(_JOINER, " ")
