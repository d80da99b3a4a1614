"""Cores: small sets of slots that provably cannot all be filled, or not all with good words.

Every fill is weak somewhere in each core of the second kind, so the smallest set of slots that
touches them all is a lower bound. If the grid fills with only those slots weak, the bound is
reached; if not, that failure yields another core.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable

from gridwright.fill.problem import Problem
from gridwright.fill.search.budget import Task, within
from gridwright.fill.search.incumbent import Incumbent
from gridwright.fill.search.model import Model
from gridwright.fill.search.portfolio import Portfolio, find_fill


def by_suspicion(problem: Problem, slots: Iterable[int], failures: Counter[int]) -> list[int]:
    """Start at the slot that failed most, and keep adding the one most tied to those so far."""
    left = set(slots)
    unvisited = set(range(len(problem.slots)))  # The way to a suspect may lead through others.
    most = max(failures.values(), default=0) + 1
    pull = dict.fromkeys(unvisited, 0.0)
    order = []
    while left:
        slot = max(unvisited, key=lambda slot: (pull[slot] + failures[slot] / most, -slot))
        unvisited.remove(slot)
        if slot in left:
            left.remove(slot)
            order.append(slot)
        for crossing in problem.crossings[slot]:
            pull[crossing.other] += 1 / len(problem.crossings[crossing.other])
    return order


def shrink_core(
    suspects: list[int],
    model_with: Callable[[Collection[int]], Model],
    steps: int,
    found: list[int],
) -> Task[None]:
    """Keep `found` at the smallest part of the suspects for which the model is proved unfillable.

    All of the suspects together must be known to be. Each trial gets so many steps.
    """

    def suffices(slots: list[int]) -> Task[bool]:
        proved = (yield from within(steps, find_fill(model_with(set(slots)), seed=0))) is None
        if proved and len(slots) < len(found):
            found[:] = slots
        return proved

    # First the shortest front part that will do.
    kept, size = suspects, 1
    while size < len(kept):
        if (yield from suffices(kept[:size])):
            kept = kept[:size]
        size += 1 + size // 2
    # Then, from the least suspect on, drop as many at once as will go.
    end, chunk = len(kept), max(len(kept) // 4, 1)
    while end > 0:
        start = max(end - chunk, 0)
        if (yield from suffices(kept[:start] + kept[end:])):
            kept, end = kept[:start] + kept[end:], start
        elif end - start > 1:
            chunk //= 2
        else:
            end = start


HittingSet = Callable[[list[set[int]], Collection[int]], set[int] | None]

_STEPS_PER_TRIAL = 6


def bound_weak(
    model: Model, incumbent: Incumbent, seed: float, hitting_set: HittingSet | None
) -> Task[None]:
    """Without a solver for hitting sets, it stops at cores that share no slot."""
    problem = model.problem
    may_be_weak = {
        slot for slot, count in enumerate(model.word_counts) if problem.slots[slot].good < count
    }
    cores = incumbent.cores
    excused: set[int] = set()
    bound = 0
    while incumbent.weak > bound:
        strict = may_be_weak - excused
        portfolio = Portfolio(model.good_in(strict), seed + len(cores))
        fill = yield from portfolio.lead()
        if fill is None:
            core = by_suspicion(problem, strict, portfolio.failures)
            yield from shrink_core(list(core), model.good_in, _STEPS_PER_TRIAL, core)
            bound += all(excused >= earlier for earlier in cores)  # It overlaps no other.
            cores.append(set(core))
            excused |= cores[-1]
        else:
            incumbent.offer(fill)
            if incumbent.weak <= bound or hitting_set is None:
                return
            assert incumbent.best is not None
            smallest = hitting_set(cores, problem.weak_slots(incumbent.best))
            if smallest is None:
                return
            excused, bound = smallest, len(smallest)
        incumbent.prove_weak(bound)
        yield
