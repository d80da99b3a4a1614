"""After a first fill: improving it, bounding its weak entries by cores, and proving it best.

A *core* is a small set of slots that provably cannot all be filled, or not all with good words."""

import itertools
import time
from collections import Counter
from collections.abc import Callable, Collection, Iterable

from gridwright.fill.kernel.search import EXHAUSTED, FOUND
from gridwright.fill.problem import Fill, Problem
from gridwright.fill.search.budget import Task, within
from gridwright.fill.search.incumbent import Incumbent, connected_parts, splice
from gridwright.fill.search.model import Model
from gridwright.fill.search.portfolio import Portfolio, find_fill
from gridwright.fill.search.searcher import SLICE, Searcher

HittingSet = Callable[[list[set[int]], Collection[int]], set[int] | None]

_STEPS_PER_TRIAL = 6
GREED = 1.0
"""A word whose value is one spread below its slot's best has about 1/e of its say in a letter."""

_MANY_WEAK, _HELPING_STEPS = 6, 6
_FIRST_TEMPERATURE = 2.5
_OWN_PATH = 0.8
"""For this much of the time each thread keeps to its own fill, so that there are two to combine."""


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


def _may_be_weak(model: Model) -> set[int]:
    slots = model.problem.slots
    return {slot for slot, count in enumerate(model.word_counts) if slots[slot].good < count}


def clean_portfolio(model: Model, seed: float) -> Portfolio:
    """Return the search for a fill that has no weak entry."""
    return Portfolio(model.good_in(_may_be_weak(model)), seed)


def helping_while_stuck(
    annealing: Task[None], clean: Portfolio, number: int, incumbent: Incumbent
) -> Task[None]:
    """Anneal, but give most of the time to the search for a clean fill while many entries are weak.

    Small changes cannot mend a wide-open area, which has to be filled afresh.
    """
    helping = clean.help(number)
    for step in annealing:
        yield step
        for _ in range(_HELPING_STEPS):
            if incumbent.weak < _MANY_WEAK or incumbent.cores:
                break
            try:
                yield next(helping)
            except StopIteration as end:
                if end.value is not None:
                    incumbent.offer(end.value)
                yield from annealing
                return


def bound_weak(
    model: Model,
    incumbent: Incumbent,
    seed: float,
    hitting_set: HittingSet | None,
    clean: Portfolio | None = None,
) -> Task[None]:
    """Every fill is weak somewhere in each core, so the smallest set that touches them all is a
    bound. If the grid fills with only those slots weak it is reached, and if not there is another
    core. Without a solver for hitting sets, this stops at cores that share no slot."""
    problem, may_be_weak = model.problem, _may_be_weak(model)
    cores = incumbent.cores
    excused: set[int] = set()
    bound = 0
    while incumbent.weak > bound:
        strict = may_be_weak - excused
        portfolio, clean = clean or Portfolio(model.good_in(strict), seed + len(cores)), None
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


def repeats_in(problem: Problem, fill: Fill) -> list[tuple[int, int]]:
    """Return each open slot that has a word of another entry, with the mark of that word."""
    penalties = problem.objective.penalties
    if not any(penalty.is_repeat for penalty in penalties):
        return []
    borne = [
        (slot, mark)
        for slot in problem.whole
        for mark in problem.slots[slot].table.marks[fill[slot]].tolist()
        if mark >= 0 and penalties[mark % len(penalties)].is_repeat
    ]
    uses = Counter([*(mark for _, mark in borne), *problem.typed_marks.ravel().tolist()])
    return [(slot, mark) for slot, mark in borne if uses[mark] > 1]


def _faults(problem: Problem, fill: Fill) -> tuple[int, int]:
    return len(problem.weak_slots(fill)), len(repeats_in(problem, fill))


def anneal(model: Model, incumbent: Incumbent, seed: float, until: float) -> Task[None]:
    """Cool down until the clock (`time.perf_counter`) says `until`, then go on cold."""
    problem, began = model.problem, time.perf_counter()
    searcher = Searcher(model, seed, greed=GREED)
    if incumbent.best is None or not searcher.settle():
        return
    searcher.fill = incumbent.best
    while True:
        done = min((time.perf_counter() - began) / max(until - began, 1e-3), 1)
        if searcher.improve(_FIRST_TEMPERATURE * (1 - done), 4 * SLICE) == EXHAUSTED:
            return
        incumbent.offer(searcher.fill)
        if done > _OWN_PATH or _faults(problem, incumbent.best) < _faults(problem, searcher.fill):
            searcher.fill = incumbent.best
        yield


def independent_areas(problem: Problem) -> list[list[int]]:
    """Groups of slots that share no open cell. Rules for the whole grid tie them all together."""
    slots = range(len(problem.slots))
    if problem.has_requirements or problem.max_weak is not None:
        return [list(slots)]
    return sorted(connected_parts(problem, slots, lambda *_: True), key=len)


def prove_best(model: Model, incumbent: Incumbent, seed: float) -> Task[None]:
    """The incumbent must have a fill. Better ones that turn up on the way are offered to it."""
    areas = independent_areas(model.problem)
    if len(areas) == 1 or not (yield from _prove_by_area(model, incumbent, areas, seed)):
        searcher = _prover(model, seed)
        while True:
            searcher.aim_for(incumbent.worth_to_beat())
            outcome = searcher.advance()
            if outcome == EXHAUSTED:
                break
            if outcome == FOUND:
                incumbent.offer(searcher.fill)
            yield
    incumbent.exhausted = True


def _prove_by_area(
    model: Model, incumbent: Incumbent, areas: list[list[int]], seed: float
) -> Task[bool]:
    """The whole tree is the product of the areas' trees, so search those one by one.

    False if the best words of two areas turn out to repeat each other, or to incur a penalty.
    """
    assert incumbent.best is not None
    problem, bound = model.problem, 0
    for area in areas:
        searcher = _prover(model.only(set(area)), seed)
        most, outcome = problem.worth(incumbent.best, area), None
        while outcome != EXHAUSTED:
            most = max(most, problem.worth(incumbent.best, area))
            searcher.aim_for(most + 1)
            outcome = searcher.advance()
            if outcome == FOUND:
                better = splice(problem, incumbent.best, searcher.fill, area)
                if better is None:
                    return False
                incumbent.offer(better)
                most = problem.worth(better, area)
            yield
        bound += most
    return incumbent.worth_to_beat() > bound


def _prover(model: Model, seed: float) -> Searcher:
    searcher = Searcher(model, seed, greed=GREED)
    searcher.stop_restarting()
    return searcher


def acceptable_fill(
    model: Model, seed: float, portfolio: Portfolio | None = None
) -> Task[Fill | None]:
    """Any fill within `max_weak`, or None when it is proved that there is none."""
    fill = yield from (portfolio or Portfolio(model, seed, GREED)).lead()
    if fill is None:
        return None
    incumbent = Incumbent(model.problem)
    incumbent.offer(fill)
    tasks = (
        anneal(model, incumbent, seed, until=0),
        bound_weak(model, incumbent, seed, None),
        prove_best(model, incumbent, seed),
    )
    for task in itertools.cycle(tasks):
        if incumbent.exhausted or incumbent.answer is not None:
            break
        next(task, None)
        yield
    return incumbent.answer
