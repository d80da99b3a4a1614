"""What goes into the clue store, and what comes out."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

Progress = Callable[[str], None]
"""Is told, in a few words, how far the work has come."""


class Kind(IntEnum):
    """The numbers are part of the store's format."""

    ORDINARY = 0
    DEFINITION = 1
    CRYPTIC = 2


Row = tuple[str, str, int, str, int, int]
"""Answer, text, kind, credit, year and rank. Plain tuples, since millions pass through.

An unknown year is 0. The rank orders the definitions of one answer, lowest first.
"""


class Candidate(NamedTuple):
    text: str  # A cryptic clue keeps its enumeration.
    source: str  # The publication, the file or the dictionary.
    year: int | None  # Of its latest use.
    uses: int
    kind: Kind

    @property
    def credit(self) -> str:
        return f"{self.source} {self.year}" if self.year else self.source


class Source(NamedTuple):
    """Something that was imported."""

    number: int
    name: str
    clues: int
    added: str  # An ISO date.


@dataclass
class Imported:
    """The account of one import."""

    source: str
    read: int = 0
    added: int = 0  # Pairs of answer and clue that the store did not have.
    files: int = 0
    other_files: int = 0  # In a folder or a zip, and neither puzzles nor tables.
    skipped: int = 0
    first_skips: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)  # A line for each unreadable file.


def note_skip(account: Imported, place: str, reason: str) -> None:
    account.skipped += 1
    if len(account.first_skips) < 3:
        account.first_skips.append(f"{place} ({reason})")
