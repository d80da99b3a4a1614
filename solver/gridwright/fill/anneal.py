"""Improving the board's fill, window by window."""

import time

from gridwright.fill.board import Board
from gridwright.fill.kernel.network import Model
from gridwright.fill.kernel.search import EXHAUSTED
from gridwright.fill.kernel.searcher import SLICE, Searcher
from gridwright.fill.tasks import Task

GREED = 1.0
"""A word that scores one spread below its slot's best has about 1/e of its say in a letter."""

_FIRST_TEMPERATURE = 0.7
_OWN_PATH = 0.8
"""For this much of the time each thread keeps to its own fill, so that there are two to combine."""


def anneal(model: Model, board: Board, seed: float, until: float) -> Task[None]:
    """Cool down until the clock (`time.perf_counter`) says `until`, then go on cold."""
    problem, began = model.problem, time.perf_counter()
    searcher = Searcher(model, seed, greed=GREED)
    if board.best is None or not searcher.settle():
        return
    searcher.fill = board.best
    while True:
        done = min((time.perf_counter() - began) / max(until - began, 1e-3), 1)
        if searcher.improve(_FIRST_TEMPERATURE * (1 - done), 4 * SLICE) == EXHAUSTED:
            return
        board.offer(searcher.fill)
        if done > _OWN_PATH or board.weak < len(problem.weak_slots(searcher.fill)):
            searcher.fill = board.best
        yield
