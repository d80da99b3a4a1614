"""The `cpsat` engine: the kernel only propagates, and CP-SAT does all the searching."""

from collections.abc import Callable, Iterator

from gridwright.fill.board import Board
from gridwright.fill.cpsat.solving import Goal, solve_tables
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
            for goal in _goals(board, first):
                if not (yield from solve_tables(tables, board, goal, seed, workers, is_over)):
                    return
        if not cuts:
            board.exhausted = not first or board.answer is None
            return
        size *= _GROWTH
        yield


def _goals(board: Board, first: bool) -> Iterator[Goal]:
    """One after the other: CP-SAT proves far less with both figures in one objective."""
    if board.best is None:
        yield "any fill"
    if board.best is not None and not first:
        if board.weak:
            yield "fewest weak"
        yield "highest score"
