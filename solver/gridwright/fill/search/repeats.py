"""Getting a repeated word out of the best fill, when annealing has not.

The kernel charges a penalty only once both entries are placed, so nothing steers it away from one,
and its neighbourhoods are too small to rebuild a tight corner. Here the word is forbidden outright,
and the area around one of its entries is filled afresh, or else the whole grid.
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

_TRIALS = ((12, 20), (20, 20), (None, 300))
"""The slots to fill afresh, and the steps allowed. Areas between these and the whole grid proved
harder to fill than the whole grid."""

_POLISHING_STEPS = 40
_STEPS_IN_A_TURN = 8  # Together they take about as long as two steps of annealing.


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
        size, steps = _TRIALS[tried[repeat] % len(_TRIALS)]
        tried[repeat] += 1
        area = by_suspicion(problem, range(len(best)), Counter([slot]))[:size]
        local = _without_mark(_keeping_the_rest(model, best, area), area, best, slot, mark)
        fill = yield from within(steps, find_fill(local, seed + trial, GREED))
        if isinstance(fill, tuple):
            yield from _offer_polished(local, fill, incumbent, repeat, seed + trial)


def _offer_polished(
    model: Model, fill: Fill, incumbent: Incumbent, repeat: tuple[int, int], seed: float
) -> Task[None]:
    """Improve a fresh fill until the incumbent takes enough of it to lose the repeat."""
    own = Incumbent(model.problem)
    own.offer(fill)
    incumbent.offer(fill)
    for _ in itertools.islice(anneal(model, own, seed, until=0), _POLISHING_STEPS):
        assert own.best is not None and incumbent.best is not None
        incumbent.offer(own.best)
        if repeat not in repeats_in(model.problem, incumbent.best):
            return
        yield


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
