"""The `cpsat` engine: the kernel only propagates, and CP-SAT does all the searching."""

import time
from collections.abc import Callable, Iterator

import numpy as np

from gridwright.fill.board import Board
from gridwright.fill.cpsat.solving import Goal, solve_tables
from gridwright.fill.kernel.network import Model
from gridwright.fill.kernel.searcher import Searcher
from gridwright.fill.likelihood import estimate
from gridwright.fill.problem import Fill
from gridwright.fill.tasks import Task
from gridwright.words.index import Ranks

_FIRST_TABLE_SIZE = 200
_GROWTH = 3
_SECONDS_PER_WORD = 0.015
"""A round that leaves words out is given up after this long for each word of a table."""


def solve_whole(
    model: Model, board: Board, first: bool, seed: int, workers: int, is_over: Callable[[], bool]
) -> Task[None]:
    """Begin with a few words for each slot and widen, since whole tables take gigabytes.

    Only a round with every word in it proves anything.
    """
    root = Searcher(model, seed)
    if not root.settle():
        board.exhausted = True
        return
    slots = range(len(model.word_counts))
    likeliest = (yield from estimate(root, long=1)).ranks
    for slot, ranks in likeliest.items():
        is_weak = ranks >= model.problem.good_counts[slot]
        likeliest[slot] = ranks[np.argsort(is_weak, kind="stable")]
    size = _FIRST_TABLE_SIZE
    while not is_over():
        proved = all(len(ranks) <= size for ranks in likeliest.values())
        for goal in _goals(board, first):
            dropped = {slot: _left_out(likeliest[slot], size, board.best, slot) for slot in slots}
            is_whole = not any(map(len, dropped.values()))
            stop = is_over if is_whole else _or_after(size * _SECONDS_PER_WORD, is_over)
            root.start(model.without(dropped))
            if root.settle():
                tables = list(map(root.domain, slots))
                proved &= yield from solve_tables(tables, board, goal, seed, workers, stop)
        if proved:
            board.exhausted = not first or board.answer is None
            return
        size *= _GROWTH


def _left_out(likeliest: Ranks, size: int, best: Fill | None, slot: int) -> Ranks:
    """To improve a fill, its own word and those that score most stay beside the likeliest."""
    if best is None:
        return likeliest[size:]
    return np.setdiff1d(likeliest[size:], np.append(np.sort(likeliest)[:size], best[slot]))


def _or_after(seconds: float, is_over: Callable[[], bool]) -> Callable[[], bool]:
    deadline = time.perf_counter() + seconds
    return lambda: is_over() or time.perf_counter() > deadline


def _goals(board: Board, first: bool) -> Iterator[Goal]:
    """One after the other: CP-SAT proves far less with both figures in one objective."""
    if board.best is None:
        yield "any fill"
    if board.best is not None and not first:
        if board.weak:
            yield "fewest weak"
        yield "highest score"
