"""Which tasks each engine runs, and how they share the time."""

import time
from collections.abc import Callable, Collection
from contextlib import suppress

from gridwright.fill.options import Options
from gridwright.fill.problem import Fill
from gridwright.fill.search.budget import Budget
from gridwright.fill.search.cores import bound_weak
from gridwright.fill.search.incumbent import Incumbent
from gridwright.fill.search.model import Model
from gridwright.fill.search.optimise import GREED, anneal, independent_areas, prove_best
from gridwright.fill.search.portfolio import Portfolio
from gridwright.fill.search.tasks import UNKNOWN, Job, Task

_STEPS_ALONE = 6
"""An easy grid is filled in these, before another thread could have started."""

_PROVABLE_SLOTS = 20
"""In larger areas a proof of the best fill is so rare that it gets little time."""
_PROVING_SHARE_A_THREAD, _HOPELESS_SHARE = 2.0, 0.03


def run_engine(model: Model, incumbent: Incumbent, options: Options, budget: Budget) -> None:
    """Work on the board until its answer is proved, good enough, or out of time."""

    def deadline() -> float:
        found_at = incumbent.found_at or time.perf_counter()
        polished = max(budget.began + budget.improving, found_at + budget.polish)
        return min(polished, budget.began + budget.limit)

    def is_done() -> bool:
        if incumbent.exhausted or incumbent.found_at is None:
            return incumbent.exhausted
        return options.first or time.perf_counter() >= deadline()

    def is_over() -> bool:
        return is_done() or budget.is_spent()

    if not model.problem.slots:
        incumbent.settle_without_slots()
    elif options.engine == "cpsat":
        from gridwright.fill.cpsat.engine import solve_whole

        whole = solve_whole(model, incumbent, options.first, options.seed, budget.threads, is_over)
        budget.run([Job(whole)], is_done, incumbent.progress)
    elif options.engine == "reference":
        budget.run(
            [Job(_list_fills(incumbent, options.seed, is_over))], is_done, incumbent.progress
        )
    else:
        if incumbent.best is None:
            _find_first(model, incumbent, options, budget)
        if not is_over():
            jobs = _improving_jobs(model, incumbent, options, budget.threads, deadline())
            budget.run(jobs, is_done, incumbent.progress)


def _find_first(model: Model, incumbent: Incumbent, options: Options, budget: Budget) -> None:
    def report(task: Task[Fill | None]) -> Task[None]:
        fill = yield from task
        if fill is None:
            incumbent.exhausted = True
        else:
            incumbent.offer(fill)

    portfolio = Portfolio(model, options.seed, GREED)
    lead = report(portfolio.lead())
    for _ in range(_STEPS_ALONE):
        if budget.is_spent() or next(lead, UNKNOWN) is UNKNOWN:
            break
    else:  # It is still searching.
        tasks = [lead, *(report(portfolio.help(number)) for number in range(1, budget.threads))]
        budget.run(
            map(Job, tasks), lambda: bool(incumbent.exhausted or incumbent.best), incumbent.progress
        )
    incumbent.failures = portfolio.failures


def _improving_jobs(
    model: Model, incumbent: Incumbent, options: Options, threads: int, until: float
) -> list[Job]:
    seed = options.seed
    provable = len(independent_areas(model.problem)[-1]) <= _PROVABLE_SLOTS
    proving_share = _PROVING_SHARE_A_THREAD * threads if provable else _HOPELESS_SHARE
    hitting_set = _hitting_set if options.engine == "auto" else None
    return [
        *(Job(anneal(model, incumbent, seed + thread / 1000, until)) for thread in range(threads)),
        Job(bound_weak(model, incumbent, seed, hitting_set)),
        Job(prove_best(model, incumbent, seed), share=proving_share),
    ]


def _hitting_set(sets: list[set[int]], favoured: Collection[int]) -> set[int] | None:
    from gridwright.fill.cpsat.hitting import smallest_hitting_set

    return smallest_hitting_set(sets, favoured)


def _list_fills(incumbent: Incumbent, seed: int, is_over: Callable[[], bool]) -> Task[None]:
    from gridwright.fill import reference

    with suppress(reference.Stopped):
        for words in reference.every_fill(incumbent.problem, seed, is_over):
            incumbent.offer(incumbent.problem.fill_of_words(words))
            yield
        incumbent.exhausted = True
