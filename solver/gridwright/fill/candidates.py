"""The words that a slot may hold before any crossing is looked at."""

from collections.abc import Collection

import numpy as np

from gridwright.fill.problem import Problem
from gridwright.words.index import Ranks, WordIndex
from gridwright.words.stems import SHARED_RUN, runs


def excluded_ranks(problem: Problem) -> list[Ranks]:
    """For each slot: banned words, typed entries and, if they are avoided, their relatives."""
    index = problem.index
    by_length = {}
    for length in {slot.length for slot in problem.slots}:
        ranks = _ranks_of(index, [*problem.banned, *problem.typed], length)
        if problem.avoid_near_duplicates and problem.typed:
            ranks = np.concatenate([ranks, *_relatives(index, problem.typed, length)])
        by_length[length] = ranks
    return [
        np.append(by_length[slot.length], _ranks_of(index, slot.banned, slot.length))
        if slot.banned
        else by_length[slot.length]
        for slot in problem.slots
    ]


def _ranks_of(index: WordIndex, words: Collection[str], length: int) -> Ranks:
    ranks = [index.rank(word) for word in words if len(word) == length]
    return np.array([rank for rank in ranks if rank is not None], np.intp)


def _relatives(index: WordIndex, words: Collection[str], length: int) -> list[Ranks]:
    stems = [index.stem_key(word) for word in words]
    found = [np.isin(index.shelf(length).stems, stems).nonzero()[0]]
    for run in {run for word in words for run in runs(word)}:
        for start in range(length - SHARED_RUN + 1):
            found.append(index.matching([*[None] * start, *run, *[None] * length][:length]))
    return found
