"""Improving the incumbent by neighbourhood search, and proving it best by branch and bound."""

import itertools
import time

from gridwright.fill.kernel.search import EXHAUSTED, FOUND
from gridwright.fill.problem import Fill, Problem
from gridwright.fill.search.budget import Task
from gridwright.fill.search.cores import bound_weak
from gridwright.fill.search.incumbent import Incumbent, connected_parts, splice
from gridwright.fill.search.model import Model
from gridwright.fill.search.portfolio import Portfolio
from gridwright.fill.search.searcher import SLICE, Searcher

GREED = 1.0
"""A word whose value is one spread below its slot's best has about 1/e of its say in a letter."""

_FIRST_TEMPERATURE = 0.7
_OWN_PATH = 0.8
"""For this much of the time each thread keeps to its own fill, so that there are two to combine."""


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
        if done > _OWN_PATH or incumbent.weak < len(problem.weak_slots(searcher.fill)):
            searcher.fill = incumbent.best
        yield


def independent_areas(problem: Problem) -> list[list[int]]:
    """Groups of slots that share no open cell. Rules for the whole grid tie them all together."""
    slots = range(len(problem.slots))
    if problem.has_requirements or problem.max_weak is not None:
        return [list(slots)]
    return sorted(connected_parts(problem, slots, lambda *_: True), key=len)


def prove_best(model: Model, incumbent: Incumbent, seed: float) -> Task[None]:
    """The board must have a fill. Better ones that turn up on the way are offered to it."""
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
