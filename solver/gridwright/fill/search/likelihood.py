"""Which words are likely to be in a fill at all, estimated by belief propagation.

Nearly all fills of a wide-open grid draw their long entries from a small part of the list: the
words whose letters cross well. Searching only those finds a fill far sooner, and proves nothing.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gridwright.fill.kernel.beliefs import LEAST_BELIEF
from gridwright.fill.kernel.search import LEFT_OUT
from gridwright.fill.search.model import Model
from gridwright.fill.search.searcher import Searcher
from gridwright.fill.search.tasks import Task
from gridwright.words.index import Ranks

LONG = 7
"""Shorter slots keep all their words: cutting those loses fills and saves little."""

_ROUNDS = 5
_SAMPLE_SIZE = 6000
_SLOTS_PER_STEP = 4
_LEAST_WEIGHT, _LEAST_SHARE = 1e-300, 1e-6  # Either may come to be a divisor.

Weights = NDArray[np.float64]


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
