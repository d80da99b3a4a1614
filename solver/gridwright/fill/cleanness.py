"""How few weak entries a fill can have once a candidate is in the grid."""

import time
from collections.abc import Callable, Iterable

from gridwright.fill.problem import Fill
from gridwright.fill.request import Request
from gridwright.fill.search.budget import UNKNOWN, Budget, Task, within
from gridwright.fill.search.incumbent import Incumbent
from gridwright.fill.search.model import Model, build_model
from gridwright.fill.search.optimise import GREED, anneal
from gridwright.fill.search.portfolio import find_fill
from gridwright.fill.verify import verified
from gridwright.model.grid import Slot

# More steps find cleaner fills, but keep the later candidates waiting.
_STEPS_FOR_A_CLEAN_FILL, _STEPS_FOR_ANY_FILL, _STEPS_TO_IMPROVE = 12, 60, 12


def count_weak_with_each(
    request: Request,
    slot: Slot,
    words: Iterable[str],
    budget: Budget,
    each: Callable[[str, int], object],
) -> None:
    """Call `each` with a word and the weak entries of the cleanest fill found with it in the slot.

    The count is that of a real fill, so a cleaner one may exist. A word is passed over if no fill
    is found soon.
    """
    problem = request.problem
    number = [open_slot.slot for open_slot in problem.slots].index(slot)
    model = build_model(problem)

    def count() -> Task[None]:
        for word in words:
            rank = problem.slots[number].table.rank(word)
            fill = None if rank is None else (yield from _cleanest(model, number, rank))
            if fill is not None:
                verified(request, fill)
                each(word, len(problem.weak_slots(fill)))

    for _ in count():
        if budget.is_spent():
            return


def _cleanest(model: Model, slot: int, rank: int) -> Task[Fill | None]:
    model = model.choosing(slot, rank)
    others = set(range(len(model.problem.slots))) - {slot}
    fill = yield from within(_STEPS_FOR_A_CLEAN_FILL, find_fill(model.good_in(others), 0, GREED))
    if fill is not None and fill is not UNKNOWN:
        return fill
    fill = yield from within(_STEPS_FOR_ANY_FILL, find_fill(model, 0, GREED))
    if fill is None or fill is UNKNOWN:
        return None
    incumbent = Incumbent(model.problem)
    incumbent.offer(fill)
    yield from within(_STEPS_TO_IMPROVE, anneal(model, incumbent, 0, time.perf_counter()))
    return incumbent.best
