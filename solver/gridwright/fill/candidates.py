"""The words that a slot may hold before any crossing is looked at."""

from collections.abc import Collection
from functools import cache

import numpy as np

from gridwright.fill.problem import OpenSlot, Problem
from gridwright.words.index import Ranks, WordIndex
from gridwright.words.indexing import stem_key
from gridwright.words.stems import SHARED_RUN, runs


def excluded_ranks(problem: Problem) -> list[Ranks]:
    """For each slot: banned words, typed entries and, if they are avoided, their relatives."""
    index = problem.index

    @cache
    def everywhere(length: int, is_partial: bool) -> Ranks:
        taken = () if is_partial else problem.typed
        ranks = _ranks_of(index, [*problem.banned, *taken], length)
        if problem.avoid_near_duplicates and taken:
            return np.concatenate([ranks, *_relatives(index, taken, length)])
        return ranks

    def for_slot(slot: OpenSlot) -> Ranks:
        ranks = everywhere(slot.length, slot.is_partial)
        return (
            np.append(ranks, _ranks_of(index, slot.banned, slot.length)) if slot.banned else ranks
        )

    return list(map(for_slot, problem.slots))


def _ranks_of(index: WordIndex, words: Collection[str], length: int) -> Ranks:
    ranks = [index.rank(word) for word in words if len(word) == length]
    return np.array([rank for rank in ranks if rank is not None], np.intp)


def _relatives(index: WordIndex, words: Collection[str], length: int) -> list[Ranks]:
    stems = [stem_key(index, word) for word in words]
    found = [np.isin(index.shelf(length).stems, stems).nonzero()[0]]
    for run in {run for word in words for run in runs(word)}:
        for start in range(length - SHARED_RUN + 1):
            pattern: list[str | None] = [None] * length
            pattern[start : start + SHARED_RUN] = run
            found.append(index.matching(pattern))
    return found
