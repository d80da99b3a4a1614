"""A quick verdict on a block pattern: how well it fills, and which entries stand in the way."""

import time
from dataclasses import dataclass
from statistics import fmean

from gridwright.fill.anneal import GREED, anneal
from gridwright.fill.board import Board
from gridwright.fill.conflict import hardest_slots
from gridwright.fill.culprits import by_suspicion, narrow_down
from gridwright.fill.hunt import Hunt
from gridwright.fill.kernel.network import Model, build_model
from gridwright.fill.request import Request
from gridwright.fill.tasks import UNKNOWN, Task, within
from gridwright.fill.weak_bound import bound_weak
from gridwright.model.grid import Slot

_STEPS_PER_SUSPECT = 6
_POLISHING_STEPS = 3


@dataclass(frozen=True, eq=False)
class Trial:
    request: Request
    model: Model
    board: Board
    troubles: list[list[Slot]]
    """Sets of slots that cannot all be filled, or not with good words, or not quickly."""

    @property
    def is_impossible(self) -> bool:
        """Proved, and then so is any grid with all the slots of `troubles`."""
        return self.board.exhausted and self.board.answer is None

    @property
    def mean_score(self) -> float:
        return fmean(self.request.problem.scores(self.board.best)) if self.board.best else 0.0


def try_pattern(request: Request, steps: int) -> Task[Trial]:
    problem, options = request.problem, request.options
    model, board = build_model(problem), Board(problem)
    everyone = range(len(problem.slots))

    def trial(troubles: list[list[int]]) -> Trial:
        slots = [[problem.slots[slot].slot for slot in trouble] for trouble in troubles]
        return Trial(request, model, board, slots)

    if not problem.slots:
        board.settle_without_slots()
        return trial([])
    hunt = Hunt(model, options.seed, GREED)
    fill = yield from within(steps, hunt.lead())
    if fill is UNKNOWN:
        return trial([hardest_slots(problem, hunt.failures)])
    if fill is None:
        board.exhausted = True
        clash = by_suspicion(problem, everyone, hunt.failures)
        yield from narrow_down(list(clash), model.only, _STEPS_PER_SUSPECT, clash)
        return trial([clash])
    board.offer(fill)
    if options.first and board.answer is not None:
        return trial([])
    yield from within(steps, bound_weak(model, board, options.seed, None))
    if board.exhausted:  # It has too many weak entries, and the wishes may share the blame.
        return trial([list(everyone) if problem.has_wishes else board.slots_in_cores])
    yield from within(_POLISHING_STEPS, anneal(model, board, options.seed, time.perf_counter()))
    assert board.best is not None
    explained = board.slots_in_cores
    others = [[slot] for slot in problem.weak_slots(board.best) if slot not in explained]
    return trial([*map(sorted, board.cores), *others])
