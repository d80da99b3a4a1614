"""The `cpsat` engine: the kernel only propagates, and CP-SAT does all the searching."""

import math
from collections.abc import Callable

from gridwright.fill.board import Board
from gridwright.fill.cpsat.solving import solve_tables
from gridwright.fill.kernel.network import Model
from gridwright.fill.kernel.searcher import Searcher
from gridwright.fill.tasks import Task

_FIRST_TABLE_SIZE = 1500
_GROWTH = 3


def solve_whole(
    model: Model, board: Board, first: bool, seed: int, workers: int, is_over: Callable[[], bool]
) -> Task[None]:
    """Begin with each slot's best words and widen, since whole tables take gigabytes.

    Only a round with every word in it proves anything.
    """
    root = Searcher(model, seed)
    if not root.settle():
        board.exhausted = True
        return
    domains = [root.domain(slot) for slot in range(len(model.word_counts))]
    size = _FIRST_TABLE_SIZE
    while not is_over():
        cuts = {slot: int(ranks[size]) for slot, ranks in enumerate(domains) if len(ranks) > size}
        root.start(model.limited(cuts))
        if root.settle():
            tables = [root.domain(slot) for slot in range(len(domains))]
            # Any fill comes much sooner than a good one.
            for improving in (False, True):
                if improving == (board.best is not None) and not (improving and first):
                    proved = yield from solve_tables(
                        tables,
                        board,
                        improving=improving,
                        seed=seed,
                        workers=workers,
                        seconds=math.inf,
                        is_over=is_over,
                    )
                    if proved and not cuts:
                        board.exhausted = True
        if not cuts:
            return
        size *= _GROWTH
        yield
