"""The two lists that the default one is made from, and the labels that judge their entries."""

import gzip
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from lexicon import grid_spelling

from gridwright.words.glossary import KINDS, reading_of
from gridwright.words.reading import Kind, Reading

FOLDER = Path(__file__).parent
NEDIGER = FOLDER / "nediger-2026-08-13.tsv.gz"

Tier = Literal["asset", "usable", "racy", "last-resort"]
_TIERS: dict[str, Tier] = {
    "99": "asset",
    "asset": "asset",
    "51": "usable",
    "usable": "usable",
    "listed": "usable",
    "49": "racy",
    "racy": "racy",
    "25": "last-resort",
    "last-resort": "last-resort",
}


class Listing(NamedTuple):
    """What Nediger's list says of an entry."""

    spelling: str
    tier: Tier


class Earlier(NamedTuple):
    """What version 0.1 of our list, which came from the Collaborative list, says of an entry."""

    score: int
    reading: Reading


@dataclass(frozen=True)
class Labels:
    """The model-labelled files, by grid spelling. labels/README.md has their standards."""

    grades: dict[str, int]
    known_to_children: set[str]
    too_hard: set[str]  # For children, even as a last resort.
    subjects: dict[str, str]
    subjects_of_words: dict[str, str]
    parts: dict[str, list[str]]
    kinds: dict[str, Kind]
    spellings: dict[str, str]  # These correct guesses for entries that Nediger lacks.


def content_of(path: Path) -> bytes:
    data = path.read_bytes()
    return gzip.decompress(data) if path.suffix == ".gz" else data


def _lines(path: Path) -> list[str]:
    return content_of(path).decode().splitlines()


def read_nediger() -> dict[str, Listing]:
    """Read lines of an entry and its tier, which may be a name or Nediger's own number."""
    listings: dict[str, Listing] = {}
    for line in filter(None, _lines(NEDIGER)):
        spelling, tier = re.split("[\t;]", line)[:2]
        # An entry with digits is dropped whole: R2D2 must not become RD.
        if (entry := grid_spelling(spelling)).isalpha() and len(entry) > 1:
            listings.setdefault(entry, Listing(spelling, _TIERS[tier]))
    return listings


def read_earlier() -> dict[str, Earlier]:
    scores = dict(line.split(";") for line in _lines(FOLDER / "0.1" / "default.dict.gz"))
    readings = (reading_of(line, "en") for line in _lines(FOLDER / "0.1" / "glossary.tsv.gz"))
    return {
        entry: Earlier(int(scores[entry]), reading)
        for reading in readings
        if (entry := "".join(reading.words)) in scores
    }


def read_labels() -> Labels:
    def read(name: str) -> dict[str, str]:
        return dict(line.split("\t") for line in _lines(FOLDER / "labels" / f"{name}.tsv"))

    grades = read("grades")
    return Labels(
        grades={entry: int(label[0]) for entry, label in grades.items()},
        known_to_children={entry for entry, label in grades.items() if label.endswith("k")},
        too_hard={entry for entry, label in grades.items() if label.endswith("h")},
        spellings=read("spellings"),
        subjects=read("subjects"),
        subjects_of_words=read("subjects_of_words"),
        kinds={entry: KINDS[kind[0]] for entry, kind in read("kinds").items()},
        parts={word: parts.split() for word, parts in read("parts").items()},
    )
