"""What a word list knows of its entries beside their scores, and whose those scores are."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from gridwright.words import glossary, inferring
from gridwright.words.glossary import UNKNOWN, Facts, Glossary, Keys
from gridwright.words.index import Mask
from gridwright.words.reading import Reading

_WORTH_CACHING = 50_000  # Bytes.
_READINGS_KEPT = 1 << 16


def written_form(words: Iterable[str], spellings: Mapping[str, str]) -> str:
    """A line for each word, with a tab and its spelling if that is not just its letters."""
    return "\n".join(
        f"{word}\t{' '.join(spellings[word].split())}" if word in spellings else word
        for word in words
    )


@lru_cache(maxsize=_READINGS_KEPT)
def _inferred_facts(word: str) -> Facts:
    """Of a theme entry, say, which is asked about for each pattern that is tried."""
    return glossary.glossary_of(inferring.english_lines([word], [word]), "en").facts


@dataclass(frozen=True, eq=False)
class OwnWords:
    """The entries that one of a user's lists has scored. They are read when first needed."""

    written: bytes  # See `written_form`.
    language: str
    is_english: bool | None = None  # If it is known.

    @cached_property
    def glossary(self) -> Glossary:
        if len(self.written) < _WORTH_CACHING:
            return self._read()
        recipe = f"{self.language} {self.is_english}".encode() + glossary.shipped_content()
        return glossary.cached(recipe + self.written, self._read)

    @cached_property
    def has_english(self) -> bool:
        return self.language == "en" and bool(self.glossary.facts["is_english"][0])

    def _read(self) -> Glossary:
        pairs = [line.partition("\t") for line in self.written.decode().split("\n")]
        words, spellings = [x[0] for x in pairs], [x[2] or x[0] for x in pairs]
        is_english = self.is_english
        if is_english is None:
            is_english = self.language == "en" and inferring.looks_english(words)
        if is_english:
            return glossary.glossary_of(inferring.english_lines(words, spellings), "en")
        lines = inferring.foreign_lines(spellings, self.language)
        return glossary.glossary_of(lines, self.language)


class FixedFacts(NamedTuple):
    """The facts of all the words that a resumed search can meet, as they were when it began."""

    keys: Keys  # Rising.
    facts: Facts
    is_own: Mask


@dataclass(frozen=True, eq=False)
class Knowledge:
    language: str
    own: tuple[OwnWords, ...]  # The first that has a word speaks for it.
    has_shipped: bool  # Whether the other words are those of a list that ships.
    fixed: FixedFacts | None = None
    _readings: dict[str, Reading] = field(default_factory=dict)

    @cached_property
    def has_own_english(self) -> bool:
        return any(words.has_english for words in self.own)

    @cached_property
    def has_english(self) -> bool:
        """Asking loads all that judging English takes."""
        has_english = self.has_own_english or (self.language == "en" and self.has_shipped)
        return has_english and len(glossary.english().keys) > 0

    def reading(self, word: str) -> Reading:
        """Of any grid letters, in the list or not."""
        if len(self._readings) > _READINGS_KEPT:
            self._readings.clear()
        if not (reading := self._readings.get(word)):
            reading = self._readings[word] = self.readings([word])[0]
        return reading

    def readings(self, words: list[str]) -> list[Reading]:
        keys, lines = glossary.keys_of_words(words), dict[str, str]()
        for own in reversed(self.own):
            rows = zip(words, own.glossary.rows(keys).tolist(), strict=True)
            lines |= {word: own.glossary.line(row) for word, row in rows if row != UNKNOWN}
        if rest := [word for word in words if word not in lines]:
            if self.has_english:
                lines.update(zip(rest, inferring.english_lines(rest, rest), strict=True))
            else:
                lines.update(zip(rest, inferring.foreign_lines(rest, self.language), strict=True))
        return [glossary.reading_of(lines[word], self.language) for word in words]

    def facts(
        self, keys: Keys, word_at: Callable[[int], str], shipped: Glossary | None = None
    ) -> tuple[Facts, Mask]:
        """Of many words at once, if `has_english`, and which of them the user scored."""
        if self.fixed:
            rows = self.fixed.keys.searchsorted(keys)
            return self.fixed.facts[rows], self.fixed.is_own[rows]
        shipped = shipped or glossary.english()
        rows = shipped.rows(keys)
        facts, is_own = shipped.facts.take(rows), np.zeros(len(keys), bool)
        unknown = rows == UNKNOWN
        for own in reversed(self.own):
            rows = own.glossary.rows(keys)
            found = rows != UNKNOWN
            facts[found], is_own[found] = own.glossary.facts.take(rows[found]), True
        for at in (unknown & ~is_own).nonzero()[0].tolist():
            facts[at : at + 1] = _inferred_facts(word_at(at))
        return facts, is_own

    def breaks(self, keys: Keys) -> Keys:
        """Of many words of the list at once, as in a glossary."""
        breaks = np.zeros(len(keys), np.uint64)
        shipped = [glossary.english()] if self.has_shipped else []
        for known in (*shipped, *(own.glossary for own in reversed(self.own))):
            rows = known.rows(keys)
            breaks = np.where(rows == UNKNOWN, breaks, known.breaks[rows])
        return breaks

    def with_own(self, words: Iterable[str], spellings: Mapping[str, str]) -> Knowledge:
        """With these words scored by the user. So few cannot tell their language themselves."""
        written = written_form(words, spellings).encode()
        if not written:
            return self
        newest = OwnWords(written, self.language, self.has_english)
        return Knowledge(self.language, (newest, *self.own), self.has_shipped)
