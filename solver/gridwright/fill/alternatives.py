"""Further fills, each unlike all the earlier ones."""

import math
from collections import defaultdict
from dataclasses import replace

import numpy as np

from gridwright.fill.engines import run_engine
from gridwright.fill.options import Options
from gridwright.fill.problem import Fill, Problem
from gridwright.fill.search.budget import Budget, Task, within
from gridwright.fill.search.incumbent import Incumbent
from gridwright.fill.search.model import Model, build_model
from gridwright.fill.search.optimise import GREED
from gridwright.fill.search.portfolio import find_fill

LEAST_DIFFERENCE = 1 / 3
"""Of any two fills, each has this share of words at least that the other has nowhere."""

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
        words = {slot.table.word(rank) for rank in ranks}
        slots.append(replace(slot, banned=slot.banned | words))
    return replace(problem, slots=tuple(slots))


def _depart(model: Model, earlier: list[Fill], seed: int) -> Task[tuple[Bans, Fill] | None]:
    """Ban all of an earlier fill's words slot by slot, the longest first, while a fill remains."""
    slots, whole = model.problem.slots, model.problem.whole
    bans: Bans = [set() for _ in slots]
    witness = None  # A fill that keeps to the bans so far.

    for fill in earlier:
        used = defaultdict[int, set[int]](set)  # By length.
        for slot in whole:
            used[slots[slot].length].add(fill[slot])
        changed = {slot for slot in whole if bans[slot] >= used[slots[slot].length]}
        for slot in sorted(set(whole) - changed, key=lambda slot: -slots[slot].length):
            if len(changed) >= _AIMED_DIFFERENCE * len(whole):
                break
            before, bans[slot] = bans[slot], bans[slot] | used[slots[slot].length]
            if witness is None or witness[slot] in bans[slot]:
                trial = model.without({at: np.array([*own], int) for at, own in enumerate(bans)})
                found = yield from within(_STEPS_PER_TRIAL, find_fill(trial, seed, GREED))
                if not isinstance(found, tuple):
                    bans[slot] = before
                    continue
                witness = found
            changed.add(slot)
        if len(changed) < math.ceil(LEAST_DIFFERENCE * len(whole)):
            return None
    return (bans, witness) if witness else None
