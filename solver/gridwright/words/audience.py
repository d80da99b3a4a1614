"""Which entries of the shipped lists suit which solvers. wordlists/README.md has the standards."""

from __future__ import annotations

import gzip
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from functools import cache
from typing import Literal

from gridwright.system.machine import shipped

Audience = Literal["general", "children", "any"]
Subject = Literal["clean", "mature", "unfit"]

_MOST_FOR_PLAIN = 40  # A plain entry that a child may not know is weak, so fills avoid it.


@dataclass(frozen=True)
class Marks:
    """Sets of entries, in grid letters."""

    unfit: frozenset[str]  # These do not belong in a family newspaper.
    mature: frozenset[str]  # These are about drugs, drink, gambling, violence or adult life.
    known: frozenset[str]  # A ten-year-old knows these,
    plain: frozenset[str]  # and may know these.
    unfit_words: frozenset[str]  # These two judge a phrase that no shipped list has.
    mature_words: frozenset[str]

    def lines(self) -> list[str]:
        return [f"{x.name}\t{' '.join(sorted(getattr(self, x.name)))}" for x in fields(self)]

    def kept_for(self, audience: Audience, scores: Mapping[str, int]) -> dict[str, int]:
        """Return the part of a shipped list that suits the audience."""
        if audience == "children":
            plain = {x: min(scores[x], _MOST_FOR_PLAIN) for x in self.plain & scores.keys()}
            return plain | {x: scores[x] for x in self.known & scores.keys()}
        left_out = self.unfit if audience == "general" else frozenset()
        return {entry: score for entry, score in scores.items() if entry not in left_out}

    def subject(self, entry: str, unlisted_words: Iterable[str] = ()) -> Subject:
        """Judge an entry by its label or, if no shipped list has it, by its words."""
        words = {entry, *unlisted_words}
        if entry in self.unfit or not self.unfit_words.isdisjoint(words):
            return "unfit"
        is_mature = entry in self.mature or not self.mature_words.isdisjoint(words)
        return "mature" if is_mature else "clean"


def shipped_content() -> bytes:
    return shipped("wordlists/audiences.tsv.gz").read_bytes()


@cache
def shipped_marks() -> Marks:
    lines = (line.split("\t") for line in gzip.decompress(shipped_content()).decode().splitlines())
    return Marks(**{name: frozenset(entries.split()) for name, entries in lines})
