"""Further fills, each unlike all the earlier ones."""

import math
from dataclasses import replace

import numpy as np

from gridwright.fill.engines import run_engine
from gridwright.fill.options import Options
from gridwright.fill.problem import Fill, Problem
from gridwright.fill.search.budget import Budget
from gridwright.fill.search.incumbent import Incumbent
from gridwright.fill.search.model import Model, build_model
from gridwright.fill.search.optimise import GREED
from gridwright.fill.search.portfolio import find_fill
from gridwright.fill.search.tasks import Task, within

LEAST_DIFFERENCE = 1 / 3
"""Any two fills differ in at least this share of the open entries."""

_AIMED_DIFFERENCE = 1 / 2
_STEPS_PER_TRIAL = 8

Bans = list[set[int]]
"""For each slot, the ranks that it may not hold."""


def find_alternatives(model: Model, best: Fill, options: Options, budget: Budget) -> list[Fill]:
    """Up to `options.alternatives - 1` fills, in equal parts of the time that is left."""
    fills = [best]
    while len(fills) < options.alternatives and model.problem.whole and not budget.is_spent():
        fill = _next_fill(model, fills, options, budget.divided(options.alternatives - len(fills)))
        if fill is None:
            break
        fills.append(fill)
    return fills[1:]


def _next_fill(model: Model, earlier: list[Fill], options: Options, budget: Budget) -> Fill | None:
    problem = model.problem
    found: list[tuple[Bans, Fill]] = []

    def search() -> Task[None]:
        # Preferably with no weak entry where the best fill has none.
        good = set(range(len(problem.slots))) - set(problem.weak_slots(earlier[0]))
        for variant in (model.good_in(good), model):
            if departure := (yield from _depart(variant, earlier, options.seed + len(earlier))):
                found.append(departure)
                return

    budget.run_to_the_end([search()], "searching")
    if not found:
        return None
    bans, fill = found[0]
    incumbent = Incumbent(_with_bans(problem, bans))
    incumbent.offer(fill)
    run_engine(
        build_model(incumbent.problem),
        incumbent,
        options,
        replace(budget, polish=budget.polish / 10),
    )
    return incumbent.answer


def _with_bans(problem: Problem, bans: Bans) -> Problem:
    slots = []
    for slot, ranks in zip(problem.slots, bans, strict=True):
        words = {problem.index.word(slot.length, rank) for rank in ranks}
        slots.append(replace(slot, banned=slot.banned | words))
    return replace(problem, slots=tuple(slots))


def _depart(model: Model, earlier: list[Fill], seed: int) -> Task[tuple[Bans, Fill] | None]:
    """Ban earlier words slot by slot, the longest first, for as long as a fill remains."""
    slots, whole = model.problem.slots, model.problem.whole
    bans: Bans = [set() for _ in slots]
    witness = None  # A fill that keeps to the bans so far.

    def difference(fill: Fill) -> int:
        return sum(rank in banned for rank, banned in zip(fill, bans, strict=True))

    for fill in earlier:
        for slot in sorted(whole, key=lambda slot: -slots[slot].length):
            if difference(fill) >= _AIMED_DIFFERENCE * len(whole):
                break
            if fill[slot] in bans[slot]:
                continue
            bans[slot].add(fill[slot])
            if witness is not None and witness[slot] != fill[slot]:
                continue
            trial = model.without({at: np.array(list(own), int) for at, own in enumerate(bans)})
            found = yield from within(_STEPS_PER_TRIAL, find_fill(trial, seed, GREED))
            if isinstance(found, tuple):
                witness = found
            else:
                bans[slot].remove(fill[slot])
        if difference(fill) < math.ceil(LEAST_DIFFERENCE * len(whole)):
            return None
    return (bans, witness) if witness else None
