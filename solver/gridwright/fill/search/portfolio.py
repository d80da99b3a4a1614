"""Finding any fill, or proving that there is none.

Nearly all fills of a wide-open grid draw their long entries from a small part of the list: the
words whose letters cross well. So beside the complete search, others keep to the words that belief
propagation finds likely. They find a fill far sooner, and prove nothing."""

import threading
from collections import Counter
from collections.abc import Generator
from dataclasses import dataclass
from itertools import count

import numpy as np
from numpy.typing import NDArray

from gridwright.fill.kernel.branching import LEAST_BELIEF
from gridwright.fill.kernel.search import EXHAUSTED, FOUND, LEFT_OUT, PAUSED
from gridwright.fill.problem import Fill
from gridwright.fill.search.budget import Task
from gridwright.fill.search.model import Model
from gridwright.fill.search.searcher import Searcher
from gridwright.words.index import Ranks

LONG = 7
"""Shorter slots keep all their words: cutting those loses fills and saves little."""

_ROUNDS = 5
_SAMPLE_SIZE = 6000
_SLOTS_PER_STEP = 4
_LEAST_WEIGHT, _LEAST_SHARE = 1e-300, 1e-6  # Either may come to be a divisor.

Weights = NDArray[np.float64]

_SHARES = (0.6, 0.75, 0.9, 0.97, 0.995)
"""The narrowed lists that are tried, each as the share of a slot's fills that it should keep."""

_PLAIN_STEPS = 12
"""Most grids are done by now, and estimating likely words would cost more than it saves."""

_WIDENING = (0, 1, 0, 2)
"""Turns alternate between the narrowest list that may have a fill and one so much wider."""

_FIRST_TURN = 40  # In steps.
_TURN_GROWTH = 1.6  # Every two turns.


@dataclass(frozen=True)
class Likelihood:
    beliefs: list[Weights]  # for each slot: [position, letter]
    ranks: dict[int, Ranks]  # for each long slot: its words, the likeliest first
    shares: dict[int, Weights]  # and the share of its fills that the words up to each explain

    def narrow(self, model: Model, share: float) -> Model:
        """The model with only the words that make up this share of each long slot's fills."""
        return model.without(
            {
                slot: ranks[np.searchsorted(self.shares[slot], share) + 1 :]
                for slot, ranks in self.ranks.items()
            }
        )

    def teach(self, searcher: Searcher) -> None:
        """Start its choice of letters from these beliefs."""
        firsts = searcher.model.net.slots["first_place"].tolist()
        for first, beliefs in zip(firsts, self.beliefs, strict=True):
            searcher.state.beliefs[first : first + len(beliefs)] = beliefs + LEAST_BELIEF


def estimate(root: Searcher, long: int = LONG) -> Task[Likelihood]:
    """`root` must be settled and have a fill left, as far as it knows."""
    problem = root.model.problem
    alphabet = len(problem.alphabet)
    active = [slot for slot, count in enumerate(root.model.word_counts) if count != LEFT_OUT]
    domains = {slot: root.domain(slot) for slot in active}
    beliefs = [np.ones((slot.length, alphabet)) for slot in problem.slots]

    def weigh(slot: int, ranks: Ranks) -> tuple[NDArray[np.uint8], Weights]:
        """The words' letters by position, and how well each word suits the crossing slots."""
        columns = problem.slots[slot].table.letters[ranks].T.copy()
        weights = np.ones(len(ranks))
        for crossing in problem.crossings[slot]:
            theirs = beliefs[crossing.other][crossing.other_position]
            weights *= theirs.take(columns[crossing.position])
        return columns, weights + _LEAST_WEIGHT

    for step, slot in enumerate(active * _ROUNDS):
        sample = domains[slot][:: len(domains[slot]) // _SAMPLE_SIZE + 1]
        columns, weights = weigh(slot, sample)
        for crossing in problem.crossings[slot]:
            sums = np.bincount(columns[crossing.position], weights, alphabet)
            sums = sums / beliefs[crossing.other][crossing.other_position]
            beliefs[slot][crossing.position] = sums / sums.max() + _LEAST_SHARE
        if step % _SLOTS_PER_STEP == 0:
            yield
    ranks, shares = {}, {}
    for slot in active:
        if problem.slots[slot].length >= long:
            _, weights = weigh(slot, domains[slot])
            order = np.argsort(-weights)
            ranks[slot] = domains[slot][order]
            shares[slot] = weights[order].cumsum() / weights.sum()
            yield
    return Likelihood(beliefs, ranks, shares)


class Portfolio:
    """A complete search, and searches among likely words only. Threads can join in."""

    def __init__(self, model: Model, seed: float, greed: float = 0.0) -> None:
        self._model, self._seed = model, seed
        self._searcher = Searcher(model, seed, greed=greed)
        self._likelihood: Likelihood | None = None
        self._barren_share = 0.0  # No fill keeps to so few words.
        self._estimating = threading.Lock()
        self._helped = False

    @property
    def failures(self) -> Counter[int]:
        """How often the complete search saw each slot run out of words."""
        return Counter(dict(enumerate(self._searcher.failures)))

    def lead(self) -> Task[Fill | None]:
        """A fill, or None when it is proved that none exists."""
        narrowed = self._among_likely_words(0)
        for step in count():
            outcome = self._searcher.advance()
            if outcome != PAUSED:
                break
            yield
            if step >= _PLAIN_STEPS:
                # Alone, the lead gives the narrowed lists two thirds of its time; helped, a half.
                for _ in range(1 if self._helped else 2):
                    if fill := next(narrowed, None):
                        return fill
                    yield
        return self._searcher.fill if outcome == FOUND else None

    def help(self, number: int) -> Task[Fill | None]:
        """The same answer as `lead`, by another route."""
        self._helped = True
        for fill in self._among_likely_words(number):
            if fill:
                return fill
            yield
        searcher = Searcher(self._model, self._seed + number / 1000)
        while (outcome := searcher.advance()) == PAUSED:
            yield
        return searcher.fill if outcome == FOUND else None

    def _among_likely_words(self, number: int) -> Generator[Fill | None, None, None]:
        """None after each step, until a fill. It ends when even the widest list has none."""
        if all(slot.length < LONG for slot in self._model.problem.slots):
            return
        searcher = Searcher(self._model, self._seed + (number + 0.5) / 1000)
        if not searcher.settle():
            return
        likelihood = yield from self._estimate(searcher)
        likelihood.teach(searcher)
        for turn in count():
            shares = [share for share in _SHARES if share > self._barren_share]
            if not shares:
                return
            widening = _WIDENING[(turn + number) % len(_WIDENING)]
            share = shares[min(widening, len(shares) - 1)]
            searcher.start(likelihood.narrow(self._model, share))
            for _ in range(int(_FIRST_TURN * _TURN_GROWTH ** (turn / 2))):
                outcome = searcher.advance()
                if outcome == EXHAUSTED:
                    self._barren_share = max(self._barren_share, share)
                yield searcher.fill if outcome == FOUND else None
                if share <= self._barren_share:
                    break

    def _estimate(self, root: Searcher) -> Task[Likelihood]:
        """The first to ask works it out, and the others wait."""
        if self._estimating.acquire(blocking=False):
            self._likelihood = yield from estimate(root)
            self._likelihood.teach(self._searcher)
        while self._likelihood is None:
            yield
        return self._likelihood


def find_fill(model: Model, seed: float, greed: float = 0.0) -> Task[Fill | None]:
    """A fill, or None when it is proved that none exists."""
    return Portfolio(model, seed, greed).lead()
