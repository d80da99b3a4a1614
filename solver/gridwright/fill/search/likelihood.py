"""Which words are likely to be in a fill, by belief propagation.

Nearly all fills of a wide-open grid draw their long entries from a small part of the list: the
words whose letters cross well."""

import numpy as np
from numpy.typing import NDArray

from gridwright.fill.kernel.beliefs import LEAST_BELIEF
from gridwright.fill.kernel.records import Integers
from gridwright.fill.search.budget import Task
from gridwright.fill.search.model import Model
from gridwright.fill.search.searcher import Searcher
from gridwright.words.index import Ranks

SHARES = (0.7, 0.85, 0.95, 0.995)
"""The narrowed lists, each as the share of a slot's chances that it keeps."""

_MANY_CROSSINGS = 7
"""A slot with fewer keeps all its words: cutting those loses fills and saves little."""

_ROUNDS = 2  # More of them let a few words of a long slot take all the weight.
_SAMPLE_SIZE, _SAMPLE_IN_SEARCH = 6000, 3000
_SLOTS_PER_STEP = 4
_LEAST_WEIGHT, _LEAST_SHARE = 1e-300, 1e-6  # Either may come to be a divisor.

Weights = NDArray[np.float64]


class Likelihood:
    """It keeps only beliefs and bitsets, since a weight for each word of each slot is too much."""

    def __init__(self, model: Model) -> None:
        problem = model.problem
        self._model = model
        self._beliefs = [np.ones((x.length, len(problem.alphabet))) for x in problem.slots]
        self._likeliest: dict[float, dict[int, Integers]] = {share: {} for share in SHARES}

    def estimate(self, root: Searcher) -> Task[None]:
        """`root` must be settled and have a fill left, as far as it knows."""
        problem, beliefs = self._model.problem, self._beliefs
        for step, slot in enumerate(self._model.active_slots * _ROUNDS):
            domain = root.domain(slot)
            columns, weights = self._weigh(slot, domain[:: len(domain) // _SAMPLE_SIZE + 1])
            for crossing in problem.crossings[slot]:
                sums = np.bincount(columns[crossing.position], weights, len(problem.alphabet))
                sums = sums / beliefs[crossing.other][crossing.other_position]
                beliefs[slot][crossing.position] = sums / sums.max() + _LEAST_SHARE
            if step % _SLOTS_PER_STEP == 0:
                yield

    def ranked(self, root: Searcher, slot: int) -> tuple[Ranks, Weights]:
        """The slot's words, the likeliest first, and in proportion the fills that each is in."""
        domain = root.domain(slot)
        _, weights = self._weigh(slot, domain)
        order = np.argsort(-weights, kind="stable")
        return domain[order], weights[order]

    def find_likeliest(self, root: Searcher) -> Task[None]:
        """After `estimate`, and before `narrowed`."""
        problem = self._model.problem
        for slot in narrowable_slots(self._model):
            ranks, weights = self.ranked(root, slot)
            chances = _tempered(weights).cumsum()
            for share, bitsets in self._likeliest.items():
                kept = ranks[: np.searchsorted(chances, share * chances[-1]) + 1]
                bitsets[slot] = problem.slots[slot].table.bitset(kept)
            yield

    def narrowed(self, share: float) -> Model:
        """The model with only the words that make up this share of each long slot's chances."""
        return self._model.among(self._likeliest[share])

    def teach(self, searcher: Searcher) -> None:
        """Rest its choice of letters on these beliefs. Their weights call for a larger sample."""
        firsts = searcher.model.net.slots["first_place"].tolist()
        for first, beliefs in zip(firsts, self._beliefs, strict=True):
            searcher.state.priors[first : first + len(beliefs)] = beliefs + LEAST_BELIEF
        searcher.state.run["sample_size"] = _SAMPLE_IN_SEARCH

    def _weigh(self, slot: int, ranks: Ranks) -> tuple[NDArray[np.uint8], Weights]:
        """The words' letters by position, and how well each word suits the crossing slots."""
        problem = self._model.problem
        columns = problem.slots[slot].table.letters[ranks].T.copy()
        weights = np.ones(len(ranks))
        for crossing in problem.crossings[slot]:
            theirs = self._beliefs[crossing.other][crossing.other_position]
            weights *= theirs.take(columns[crossing.position])
        return columns, weights + _LEAST_WEIGHT


def _tempered(weights: Weights) -> Weights:
    """Raise the weights to the power 13/16, by square roots, which round alike on every machine.

    The fills of a likely word come in clusters, and one of them is enough.
    """
    square_root = np.sqrt(weights)
    fourth_root = np.sqrt(square_root)
    return np.asarray(square_root * fourth_root * np.sqrt(np.sqrt(fourth_root)))


def narrowable_slots(model: Model) -> list[int]:
    return [x for x in model.active_slots if len(model.problem.crossings[x]) >= _MANY_CROSSINGS]
