"""What makes one fill better than another. The engines and the verifier all read it from here.

A word has a *score*, which the list gives and a *floor* tests. The objective gives it a *value*,
and says whether it is *weak*. The best fill has the fewest weak entries, and then the most
*points*: the sum of its values, less its penalties. Penalties are never negative, so a sum of
values bounds the points of any fill.
"""

from __future__ import annotations

import itertools
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from gridwright.fill.options import Options
from gridwright.model.grid import Slot
from gridwright.model.messages import InputError
from gridwright.model.spelling import spell_or_refuse
from gridwright.words.index import Mask, Shelf, WordIndex, bitset_of
from gridwright.words.parse import MAX_SCORE, MAX_WORD_LENGTH
from gridwright.words.wordlist import WordList, index_behind

UNLISTED = -MAX_SCORE - 1
"""The score of a word that was asked for by name, and is not in the list."""

_PREFERENCE = 2
"""A preferred word gains this many times the span of the list's scores."""

Scores = NDArray[np.int32]
Among = Callable[[Collection[str]], Mask]
"""Tells which of the words being judged are in a set."""

_RANKINGS_KEPT = 8


class Bonus(NamedTuple):
    """A change, up or down, in the value of these words."""

    words: frozenset[str]
    points: int


@dataclass(frozen=True)
class Penalty:
    """The points that two entries lose for each mark that both bear, such as a word in both."""

    marks_of: Callable[[str], set[str]]  # Not a new lambda each time: rankings are kept by it.
    points: int
    crossing_only: bool = False

    def __post_init__(self) -> None:
        if self.points < 0:
            raise ValueError("a negative penalty would break every bound")

    def applies_to(self, one: Slot, other: Slot) -> bool:
        return not (self.crossing_only and set(one.cells).isdisjoint(other.cells))


class Standing(NamedTuple):
    """The judgement of one word."""

    score: int | None
    value: int
    weak: bool
    exempt: bool


@dataclass(frozen=True)
class Objective:
    good_score: int = Options.good_score
    named: frozenset[str] = frozenset()  # Words asked for by name: never weak, and past any floor,
    named_value: int = 0  # and of this value at least.
    bonuses: tuple[Bonus, ...] = ()
    weak_unless: frozenset[str] | None = None  # If given, all other words are weak.
    penalties: tuple[Penalty, ...] = ()

    def judge(self, scores: Scores, among: Among) -> tuple[Scores, Mask, Mask]:
        """Many words at once: their values, which are weak, and which are exempt from floors."""
        values, weak, named = scores, scores < self.good_score, np.zeros(len(scores), bool)
        if self.weak_unless is not None:
            weak |= ~among(self.weak_unless)
        if self.named:
            named = among(self.named)
            values = np.where(named, np.maximum(values, self.named_value), values)
        for words, points in self.bonuses:
            raised = values + among(words) * np.int64(points)
            values = raised.clip(-2 * MAX_SCORE, 2 * MAX_SCORE).astype(np.int32)
        return values, weak & ~named, named

    def judge_word(self, word: str, score: int | None) -> Standing:
        scores = np.array([UNLISTED if score is None else score], np.int32)
        values, weak, exempt = self.judge(scores, lambda words: np.array([word in words]))
        return Standing(score, values.item(), weak.item(), exempt.item())

    def penalty(self, chosen: Mapping[Slot, str], typed: Mapping[Slot, str]) -> int:
        """What two typed entries share is not the fill's doing."""
        total = 0
        for penalty in self.penalties:
            bearers = defaultdict[str, list[Slot]](list)
            for slot, word in (*typed.items(), *chosen.items()):
                for mark in penalty.marks_of(word):
                    if slot in chosen:
                        pairs = sum(penalty.applies_to(slot, other) for other in bearers[mark])
                        total += pairs * penalty.points
                    bearers[mark].append(slot)
        return total


def objective_for(words: WordList, options: Options, terms: Objective) -> Objective:
    """The terms that the options ask for, with a job's own."""
    required, preferred = (spelled_names(x, words) for x in (options.include, options.prefer))
    least, most = index_behind(words).score_range
    preference = [Bonus(preferred, _PREFERENCE * max(most - least, 1))] if preferred else []
    named = required | preferred
    floors = options.good_score, options.min_score, *options.entry_min_score.values()
    return replace(
        terms,
        good_score=options.good_score,
        named=named,
        named_value=max(floors) if named else 0,
        bonuses=(*terms.bonuses, *preference),
    )


def spelled_names(written: Collection[str], words: WordList) -> frozenset[str]:
    spelled = frozenset(spell_or_refuse(text, words.language) for text in written)
    if too_long := [word for word in spelled if len(word) > MAX_WORD_LENGTH]:
        raise InputError(f"{min(too_long)[:20]}... has over {MAX_WORD_LENGTH} letters")
    return spelled


@dataclass(frozen=True, eq=False)
class Table(Shelf):
    """The words of one length by *rank*: the good ones and then the weak, each by falling value."""

    values: Scores
    good: int  # How many are not weak.
    exempt: Mask
    marks: NDArray[np.int32]  # of each rank, as `Ranking.marks_of` gives them
    _floors: dict[int, Passing] = field(default_factory=dict)

    def passing(self, floor: int) -> Passing:
        if floor not in self._floors:
            mask = (self.scores >= floor) | self.exempt
            end = len(mask) - int(mask[::-1].argmax()) if mask.any() else 0
            self._floors[floor] = Passing(mask, bitset_of(mask), end)
        return self._floors[floor]


class Passing(NamedTuple):
    """The words that pass a floor."""

    mask: Mask
    bitset: NDArray[np.int64]
    end: int  # No rank from here on does.


class Ranking:
    """A word list's tables. Each is made when first needed, on the list's own arrays if it can."""

    def __init__(self, index: WordIndex, objective: Objective) -> None:
        unlisted = [x for x in objective.named if index.shelf(len(x)).rank(x) is None]
        self._index = index.overlaid(dict.fromkeys(sorted(unlisted), UNLISTED))
        self._objective, self._tables = objective, dict[int, Table]()
        self.alphabet = self._index.alphabet
        self._mark_numbers = defaultdict[str, int](itertools.count().__next__)

    def marks_of(self, words: Iterable[str]) -> NDArray[np.int32]:
        """A row for each, padded with -1. A mark modulo the number of penalties is its penalty."""
        penalties, numbers = self._objective.penalties, self._mark_numbers
        marks = [
            [
                numbers[x] * len(penalties) + at
                for at, one in enumerate(penalties)
                for x in one.marks_of(word)
            ]
            for word in words
        ]
        width = max(map(len, marks), default=0)
        rows = [own + [-1] * (width - len(own)) for own in marks]
        return np.array(rows, np.int32).reshape(len(marks), width)

    def table(self, length: int) -> Table:
        if length not in self._tables:
            self._tables.setdefault(length, self._ranked(self._index.shelf(length)))
        return self._tables[length]

    def _ranked(self, shelf: Shelf) -> Table:
        objective = self._objective
        values, weak, exempt = objective.judge(shelf.scores, shelf.among)
        good = len(shelf) - int(np.count_nonzero(weak))
        if weak[:good].any() or (values[1:] > values[:-1]).any():
            order = np.lexsort((-values, weak))
            shelf, values, exempt = shelf.select(order), values[order], exempt[order]
        marks = self.marks_of(shelf.words() if objective.penalties else ())
        arrays = shelf.rows, shelf.scores, shelf.stems, shelf.bitsets
        return Table(shelf.alphabet, *arrays, values, good, exempt, marks)


_RANKINGS = WeakKeyDictionary[WordIndex, dict[Objective, Ranking]]()


def ranking_of(words: WordList, objective: Objective) -> Ranking:
    """The last few are kept, since an editor asks again with each keystroke."""
    index = index_behind(words)
    kept = _RANKINGS.setdefault(index, {})
    if len(kept) > _RANKINGS_KEPT:
        kept.clear()
    return kept.get(objective) or kept.setdefault(objective, Ranking(index, objective))
