"""How many weak entries no fill can avoid, by implicit hitting sets.

A *core* is a set of slots that provably cannot all be good. Every fill is weak somewhere in each
core, so the smallest set of slots that touches them all is a lower bound. If the grid fills with
only those slots weak, the bound is reached; if not, that failure yields another core.
"""

from collections.abc import Callable, Collection

from gridwright.fill.board import Board
from gridwright.fill.culprits import by_suspicion, narrow_down
from gridwright.fill.hunt import Hunt
from gridwright.fill.kernel.network import Model
from gridwright.fill.tasks import Task

HittingSet = Callable[[list[set[int]], Collection[int]], set[int] | None]

_STEPS_PER_TRIAL = 6


def bound_weak(
    model: Model, board: Board, seed: float, hitting_set: HittingSet | None
) -> Task[None]:
    """Without a solver for hitting sets, it stops at cores that share no slot."""
    problem = model.problem
    may_be_weak = {
        slot for slot, count in enumerate(model.word_counts) if problem.good_counts[slot] < count
    }
    cores = board.cores
    excused: set[int] = set()
    bound = 0
    while board.weak > bound:
        strict = may_be_weak - excused
        hunt = Hunt(model.good_in(strict), seed + len(cores))
        fill = yield from hunt.lead()
        if fill is None:
            core = by_suspicion(problem, strict, hunt.failures)
            yield from narrow_down(list(core), model.good_in, _STEPS_PER_TRIAL, core)
            bound += all(excused >= earlier for earlier in cores)  # It overlaps no other.
            cores.append(set(core))
            excused |= cores[-1]
        else:
            board.offer(fill)
            if board.weak <= bound or hitting_set is None:
                return
            assert board.best is not None
            smallest = hitting_set(cores, problem.weak_slots(board.best))
            if smallest is None:
                return
            excused, bound = smallest, len(smallest)
        board.prove_weak(bound)
        yield
