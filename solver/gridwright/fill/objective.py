"""What makes one fill better than another. The engines and the verifier all read it from here.

A word has a *score*, which the list gives and a *floor* tests. The objective gives it a *value*,
and says whether it is *weak*. The best fill has the fewest weak entries, and then the most
*points*: the sum of its values, less its penalties. Penalties are never negative, so a sum of
values bounds the points of any fill.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from gridwright.fill import style
from gridwright.fill.options import Options
from gridwright.fill.style import Batch, Marks, Taste
from gridwright.model.grid import Slot
from gridwright.model.messages import InputError
from gridwright.model.spelling import length_of, spell_or_refuse
from gridwright.words.index import Mask, Shelf, WordIndex, bitset_of
from gridwright.words.parse import MAX_SCORE, MAX_WORD_LENGTH
from gridwright.words.wordlist import WordList, index_behind, knowledge_behind

UNLISTED = -MAX_SCORE - 1
"""The score of a word that was asked for by name, and is not in the list."""

_PREFERENCE = 2
"""A preferred word gains this many times the span of the list's scores."""

_SHARED_WORD_SPANS = 10
"""A word in two entries costs so many spans, which is more than a livelier corner could gain."""

Scores = NDArray[np.int32]

_RANKINGS_KEPT = 8
_PRIZED_ONE_IN, _PRIZED_SPREADS = 20, 3


class Bonus(NamedTuple):
    """A change, up or down, in the value of these words."""

    words: frozenset[str]
    points: int


@dataclass(frozen=True)
class Penalty:
    """The points that two entries lose for each mark that both bear, such as a word in both."""

    marks_of: Callable[[Batch], Marks]  # Not a new lambda each time: rankings are kept by it.
    points: int
    crossing_only: bool = False
    is_repeat: bool = False  # Whether it is so grave that a search is spent on avoiding it.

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
    marks: list[int]


@dataclass(frozen=True)
class Objective:
    good_score: int = Options.good_score
    named: frozenset[str] = frozenset()  # Words asked for by name: never weak, and past any floor,
    named_value: int = 0  # and of this value at least.
    bonuses: tuple[Bonus, ...] = ()
    weak_unless: frozenset[str] | None = None  # If given, all other words are weak.
    penalties: tuple[Penalty, ...] = ()
    taste: Taste | None = None
    shared_word_spans: int = _SHARED_WORD_SPANS

    @property
    def unit(self) -> int:
        """The value of one point of score. Penalties are in values, and all else in points."""
        return self.taste.unit if self.taste else 1

    def batch(self, words: Shelf | list[str]) -> Batch:
        return Batch(words, self.taste.knowledge if self.taste else None)

    def judge(self, batch: Batch, scores: Scores) -> tuple[Scores, Mask, Mask]:
        """Many words at once: their values, which are weak, and which are exempt from floors."""
        weak, named = scores < self.good_score, np.zeros(len(scores), bool)
        if self.weak_unless is not None:
            weak |= ~batch.among(self.weak_unless)
        if not (self.named or self.bonuses or self.taste) or not len(batch):
            return scores, weak, named
        values, unit = scores.astype(np.int64) * self.unit, self.unit
        if self.named:
            named = batch.among(self.named)
            values = np.where(named, np.maximum(values, self.named_value * unit), values)
        if self.taste:
            values -= self.taste.deductions(batch, scores) * ~named
        for words, points in self.bonuses:
            values += batch.among(words) * np.int64(points * unit)
        return values.clip(-2 * MAX_SCORE, 2 * MAX_SCORE).astype(np.int32), weak & ~named, named

    def judge_words(self, words: list[str], scores: list[int | None]) -> list[Standing]:
        batch, listed = self.batch(words), [UNLISTED if x is None else x for x in scores]
        columns = *self.judge(batch, np.array(listed, np.int32)), self.marks(batch)
        return list(map(Standing, scores, *(column.tolist() for column in columns)))

    def marks(self, batch: Batch) -> Marks:
        """Of all the penalties. A mark modulo their number tells which is its own."""
        columns = [np.empty((len(batch), 0), np.int32)]
        for at, penalty in enumerate(self.penalties if len(batch) else ()):
            own = penalty.marks_of(batch)
            columns.append(np.where(own < 0, own, own * len(self.penalties) + at))
        return np.hstack(columns)

    def penalty(self, chosen: Mapping[Slot, list[int]], typed: Mapping[Slot, list[int]]) -> int:
        """For entries with these marks. What two typed ones share is not the fill's doing."""
        total, bearers = 0, defaultdict[int, list[Slot]](list)
        for slot, marks in (*typed.items(), *chosen.items()):
            for mark in marks:
                if mark < 0:
                    continue
                if (others := bearers[mark]) and slot in chosen:
                    penalty = self.penalties[mark % len(self.penalties)]
                    total += penalty.points * sum(penalty.applies_to(slot, x) for x in others)
                others.append(slot)
        return total


def objective_for(words: WordList, options: Options, terms: Objective) -> Objective:
    """The terms that the options ask for, with a job's own."""
    required, preferred = (spelled_names(x, words) for x in (options.include, options.prefer))
    least, most = index_behind(words).score_range
    span, named = max(most - least, 1), required | preferred
    floors = options.good_score, options.min_score, *options.entry_min_score.values()
    bonuses, penalties = terms.bonuses, terms.penalties
    extremes = min(least, *floors), max(most, *floors)
    if taste := style.taste_for(options.style, knowledge_behind(words), extremes):
        span = max(span, style.LEAST_SPAN)
        penalties += _penalties_of(taste, span, terms.shared_word_spans, preferred)
    if preferred:
        bonuses += (Bonus(preferred, _PREFERENCE * span),)
    return replace(
        terms,
        good_score=options.good_score,
        named=named,
        named_value=max(floors) if named else 0,
        bonuses=bonuses,
        penalties=penalties,
        taste=taste,
    )


def _penalties_of(
    taste: Taste, span: int, shared_word_spans: int, preferred: frozenset[str]
) -> tuple[Penalty, ...]:
    """A shared word is a fact, and outweighs any score. Obscurity is our guess."""
    one_span, repeat = span * taste.unit, shared_word_spans * span * taste.unit
    if preferred:  # One of them is still worth having if it shares a word.
        penalties = [
            Penalty(style.RootsOfOthers(preferred), repeat - one_span, is_repeat=True),
            Penalty(style.roots, one_span),
        ]
    else:
        penalties = [Penalty(style.roots, repeat, is_repeat=True)]
    hard_crossing = style.HARD_CROSSING * taste.unit
    penalties.append(Penalty(style.obscurity_unvouched, hard_crossing, crossing_only=True))
    if taste.unit > 1:
        penalties.append(Penalty(style.obscurity, style.HARD_CROSSING_TICKS, crossing_only=True))
    return tuple(penalties)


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
    marks: Marks
    _floors: dict[int, Passing] = field(default_factory=dict)

    @cached_property
    def prized(self) -> int:
        """How many of the first words stand far above all the rest, as preferred ones do."""
        usual = self.values[self.good // _PRIZED_ONE_IN : self.good]
        if not len(usual):
            return 0
        bar = usual[0] + _PRIZED_SPREADS * usual[:: len(usual) // 50 + 1].std()
        return int(np.count_nonzero(self.values[: self.good // _PRIZED_ONE_IN] > bar))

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
        unlisted = [x for x in objective.named if index.shelf(length_of(x)).rank(x) is None]
        self._index = index.overlaid(dict.fromkeys(sorted(unlisted), UNLISTED))
        self._objective, self._tables = objective, dict[int, Table]()
        self.alphabet = self._index.alphabet

    def table(self, length: int) -> Table:
        if length not in self._tables:
            self._tables.setdefault(length, self._ranked(self._index.shelf(length)))
        return self._tables[length]

    def _ranked(self, shelf: Shelf) -> Table:
        batch = self._objective.batch(shelf)
        values, weak, exempt = self._objective.judge(batch, shelf.scores)
        marks, good = self._objective.marks(batch), len(shelf) - int(np.count_nonzero(weak))
        if weak[:good].any() or (values[1:] > values[:-1]).any():
            order = np.lexsort((-values, weak))
            shelf, values, exempt = shelf.select(order), values[order], exempt[order]
            marks = marks.take(order, axis=0)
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
