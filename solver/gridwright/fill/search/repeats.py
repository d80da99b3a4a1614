"""Getting a repeated word out of the best fill, when annealing has not.

The kernel charges a penalty only once both entries are placed, so nothing steers it away from one,
and its neighbourhoods are too small to rebuild a tight corner. Here the word is forbidden outright,
and ever more of the grid around one of its entries is filled afresh.
"""

import itertools
import random
from collections import Counter

import numpy as np

from gridwright.fill.problem import Fill
from gridwright.fill.search.budget import Task, within
from gridwright.fill.search.incumbent import Incumbent
from gridwright.fill.search.model import Model
from gridwright.fill.search.optimise import GREED, anneal, by_suspicion, repeats_in
from gridwright.fill.search.portfolio import find_fill

_AREA_SIZES = (12, 18, 27, 40, None)  # In slots. The last is the whole grid.
_STEPS_PER_TRIAL, _POLISHING_STEPS = 40, 4
_STEPS_IN_A_TURN = 4  # Together they take about as long as one step of annealing.


def anneal_and_remove_repeats(
    model: Model, incumbent: Incumbent, seed: float, until: float
) -> Task[None]:
    """Anneal, and take turns with `remove_repeats` while the best fill has a repeat."""
    removing = remove_repeats(model, incumbent, seed)
    for _ in anneal(model, incumbent, seed, until):
        yield
        assert incumbent.best is not None
        if repeats_in(model.problem, incumbent.best):
            may_lose_weak = incumbent.weak > incumbent.unavoidable_weak  # That matters more.
            yield from within(1 if may_lose_weak else _STEPS_IN_A_TURN, removing)


def remove_repeats(model: Model, incumbent: Incumbent, seed: float) -> Task[None]:
    """Offer the incumbent fills that lack one of its repeats. This task never ends."""
    problem, chance = model.problem, random.Random(str(seed))
    tried = Counter[tuple[int, int]]()
    for trial in itertools.count():
        yield
        best = incumbent.best
        if best is None or not (repeats := repeats_in(problem, best)):
            continue
        slot, mark = repeat = min(repeats, key=lambda x: (tried[x], chance.random()))
        rounds, stage = divmod(tried[repeat], len(_AREA_SIZES))
        tried[repeat] += 1
        area = by_suspicion(problem, range(len(best)), Counter([slot]))[: _AREA_SIZES[stage]]
        local = _without_mark(_keeping_the_rest(model, best, area), area, best, slot, mark)
        steps = _STEPS_PER_TRIAL * (1 + rounds)
        fill = yield from within(steps, find_fill(local, seed + trial, GREED))
        if isinstance(fill, tuple):
            polished = Incumbent(problem)
            polished.offer(fill)
            yield from within(_POLISHING_STEPS, anneal(local, polished, seed + trial, until=0))
            incumbent.offer(polished.best or fill)


def _keeping_the_rest(model: Model, fill: Fill, area: list[int]) -> Model:
    """Return the model in which only the area may change, and no further entry may be weak."""
    problem, everyone = model.problem, set(range(len(fill)))
    grid = problem.filled_grid(fill)
    kept = {cell: grid[cell] for at in everyone - set(area) for cell in problem.slots[at].cells}
    return model.good_in(everyone - set(problem.weak_slots(fill))).holding(kept)


def _without_mark(model: Model, area: list[int], fill: Fill, slot: int, mark: int) -> Model:
    """Return the model in which the slot loses the mark, and no other of the area gains it."""
    problem = model.problem
    bearers = {at: (problem.slots[at].table.marks == mark).any(axis=1) for at in area}
    return model.without(
        {at: np.flatnonzero(own) for at, own in bearers.items() if at == slot or not own[fill[at]]}
    )
