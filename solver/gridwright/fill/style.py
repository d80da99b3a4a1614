"""An editor's taste, as points to take off English entries and marks that two should not share.

Nothing is ever added, so no word of ours outranks one that the user scored higher. Off the user's
own words come only ticks, which are so small that they break ties and no more.
"""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from gridwright.fill.options import Style
from gridwright.model.spelling import length_of
from gridwright.words.glossary import KINDS, UNKNOWN, Facts, keys_of_words, keys_on
from gridwright.words.index import Mask, Shelf
from gridwright.words.knowledge import Knowledge
from gridwright.words.reading import LONG, Kind

Marks = NDArray[np.int32]
"""A row for each word, padded with -1."""

LEAST_SPAN = 200
"""A style spreads the values of words over about so many points, however close their scores."""

HARD_CROSSING, HARD_CROSSING_TICKS = 60, 4

_MOST_OFF = 300
_TICKS_A_POINT = 4096
_POINTS_A_TICK = 20  # So all the ticks of a Sunday grid come to less than a point.
_LARGEST_SCORE = 100_000  # Beyond it, ticks would overflow the kernel's 32 bits.
_TOP_SCORE, _UNKNOWN_FAMILIARITY = 100, 30

# The points that each kind loses as a short entry, and as a long one.
_OFF: dict[Style, dict[Kind, tuple[int, int]]] = {
    "lively": {
        "phrase": (0, 0),
        "name": (5, 85),
        "word": (0, 70),
        "inflection": (2, 150),
        "abbreviation": (8, 120),
        "partial": (50, 120),
    },
    "easy": {
        "phrase": (5, 0),
        "name": (20, 25),
        "word": (0, 0),
        "inflection": (4, 10),
        "abbreviation": (35, 50),
        "partial": (60, 60),
    },
}
_FULL_NAME = 10  # In the lively style, in place of what a long name loses.
_UNSOUND = 150, 240
"""What a short and a long entry lose for being no real thing, times the chance of that."""

_MADE_UP, _WELL_KNOWN = 38, 98  # A phrase's score between these gives that chance.
_SURE_WORD, _DOUBTFUL_WORD, _DOUBT = 80, 50, 0.35  # A word's grows with the square, to this.
_FLATTENING = 0.7
_EVERYDAY, _STRANGENESS = 65, 2.0  # The easy style takes so much a point of familiarity under this.


class Batch:
    """Words that are judged together: a shelf, or a few by name."""

    def __init__(self, words: Shelf | list[str], knowledge: Knowledge | None) -> None:
        self._words, self._knowledge = words, knowledge

    def __len__(self) -> int:
        return len(self._words)

    @property
    def words(self) -> list[str]:
        return self._words.words() if isinstance(self._words, Shelf) else self._words

    @property
    def are_long(self) -> Mask:
        own = self._words
        lengths = [own.length] if isinstance(own, Shelf) else list(map(length_of, own))
        return np.array(lengths) >= LONG

    def among(self, words: Collection[str]) -> Mask:
        own = self._words
        return own.among(words) if isinstance(own, Shelf) else np.array([x in words for x in own])

    @cached_property
    def known(self) -> tuple[Facts, Mask]:
        """What is known of each word, and whether the user scored it."""
        assert self._knowledge
        own = self._words
        if isinstance(own, Shelf):
            return self._knowledge.facts(keys_on(own), own.word)
        return self._knowledge.facts(keys_of_words(own), own.__getitem__)


@dataclass(frozen=True)
class Taste:
    style: Style
    knowledge: Knowledge
    unit: int  # The value of a point of score. It is over 1 to leave room for ticks.

    def deductions(self, batch: Batch, scores: NDArray[np.int32]) -> NDArray[np.int64]:
        """In units of value."""
        facts, is_own = batch.known
        by_kind = np.zeros((256, 2))
        for letter, kind in KINDS.items():
            by_kind[ord(letter)] = _OFF[self.style][kind]
        is_long, is_phrase = batch.are_long.astype(int), facts["words"] > 1
        off = by_kind[facts["kind"].view(np.uint8), is_long]
        familiarity = facts["familiarity"].astype(int)
        familiarity[familiarity == UNKNOWN] = _UNKNOWN_FAMILIARITY
        # The user's scale is unknown, and has had its say.
        merit = np.where(is_own, _UNKNOWN_FAMILIARITY + familiarity, scores).clip(0, _TOP_SCORE)
        if self.style == "easy":
            off += _STRANGENESS * (_EVERYDAY - familiarity).clip(min=0)
        else:
            off[is_phrase & (facts["kind"] == b"n")] = _FULL_NAME
            off += (merit - _SURE_WORD).clip(min=0) * _FLATTENING  # HOUSE is no better than OBOE.
        phrase_doubt = (_WELL_KNOWN - merit) / (_WELL_KNOWN - _MADE_UP)
        word_doubt = (
            _DOUBT * ((_SURE_WORD - merit).clip(min=0) / (_SURE_WORD - _DOUBTFUL_WORD)) ** 2
        )
        doubt = np.where(is_phrase & batch.are_long, phrase_doubt, word_doubt).clip(0, 1)
        off += doubt * np.take(_UNSOUND, is_long)
        points = off.clip(max=_MOST_OFF).astype(np.int64) * facts["is_english"]
        ticks = points // _POINTS_A_TICK * (self.unit > 1)
        return np.asarray(np.where(is_own, ticks, points * self.unit), np.int64)


def taste_for(style: Style, knowledge: Knowledge, score_range: tuple[int, int]) -> Taste | None:
    """None if the scores alone count."""
    if style == "plain" or not knowledge.has_english:
        return None
    needs_ticks = knowledge.has_own_english and max(map(abs, score_range)) <= _LARGEST_SCORE
    return Taste(style, knowledge, _TICKS_A_POINT if needs_ticks else 1)


def roots(batch: Batch) -> Marks:
    marks: Marks = batch.known[0]["roots"]
    return marks


@dataclass(frozen=True)
class RootsOfOthers:
    """Gives the marks of `roots` to every word but these."""

    words: frozenset[str]

    def __call__(self, batch: Batch) -> Marks:
        return np.where(batch.among(self.words)[:, None], np.int32(-1), roots(batch))


def obscurity(batch: Batch) -> Marks:
    return np.where(batch.known[0]["is_obscure"], 0, -1).astype(np.int32)[:, None]


def obscurity_unvouched(batch: Batch) -> Marks:
    """The user's score vouches for a word."""
    return np.where(batch.known[1][:, None], np.int32(-1), obscurity(batch))
