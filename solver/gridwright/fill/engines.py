"""The table of engines, and the two that run the kernel."""

import threading
import time
from collections.abc import Collection
from dataclasses import replace
from pkgutil import resolve_name

import numpy as np

from gridwright.fill.kernel import tries
from gridwright.fill.options import SECONDS_WITHOUT_A_FILL, USUAL_SECONDS, Engine, Options
from gridwright.fill.problem import Fill
from gridwright.fill.request import Request
from gridwright.fill.result import OnProgress
from gridwright.fill.search import optimise
from gridwright.fill.search.budget import UNKNOWN, Attempt, Budget, Job, Task
from gridwright.fill.search.incumbent import Incumbent
from gridwright.fill.search.model import Model, build_model
from gridwright.fill.search.portfolio import Portfolio
from gridwright.fill.search.repeats import anneal_and_remove_repeats
from gridwright.fill.search.restacking import restacking
from gridwright.fill.search.searcher import Searcher
from gridwright.model.cells import OPEN
from gridwright.model.grid import Grid
from gridwright.system.jit import Kernel
from gridwright.system.machine import usable_cores
from gridwright.words.wordlist import WordList

ENGINES: dict[Engine, str] = {
    "auto": "gridwright.fill.engines:run_auto",
    "search": "gridwright.fill.engines:run_kernel",
    "cpsat": "gridwright.fill.cpsat.engine:run",
    "reference": "gridwright.fill.reference:run",
}
"""Each takes an `Attempt`. They are named here and not imported, since some load slowly."""

_STEPS_ALONE = 6
"""An easy grid is filled in these, before another thread could have started."""

_PROVABLE_SLOTS = 20
"""In larger areas a proof of the best fill is so rare that it gets little time."""
_PROVING_SHARE_A_THREAD, _HOPELESS_SHARE = 2.0, 0.03
_RESTACKING_SHARE = 2.0
"""While a stack is junky, a better one gains far more than annealing can, so it gets more time."""


def _fill_two_cells() -> None:
    request = Request(Grid(((OPEN, OPEN),)), WordList(["AT"]), Options(style="plain"))
    searcher = Searcher(build_model(request.problem), seed=0)
    searcher.settle()
    searcher.assume(np.zeros(0, np.int64), np.zeros(0, np.uint8))
    join = tries.Join(*(np.zeros(1, kind) for kind in (tries.NODE, tries.STEP, tries.RING)))
    tries.list_letterings(join, np.zeros((0, 0), np.uint8), 0)


SEARCH_KERNEL = Kernel(tries.list_letterings, _fill_two_cells)


def prepare(
    options: Options, progress: OnProgress | None, cancel: threading.Event | None, *others: Kernel
) -> Budget:
    """The budget for a fill, whose clock starts once the engine and the kernels are loaded."""
    budget = Budget(options.threads or usable_cores(), cancel or threading.Event(), progress)
    resolve_name(ENGINES[options.engine])
    for kernel in (SEARCH_KERNEL, *others):
        budget.load(kernel)
    return replace(
        budget,
        limit=options.time_limit or SECONDS_WITHOUT_A_FILL,
        improving=options.time_limit or USUAL_SECONDS,
        began=time.perf_counter(),
    )


def run_engine(model: Model, incumbent: Incumbent, options: Options, budget: Budget) -> None:
    """Work on the incumbent until its answer is proved, good enough, or out of time."""
    if model.problem.slots:
        resolve_name(ENGINES[options.engine])(Attempt(model, incumbent, options, budget))
    else:
        incumbent.settle_without_slots()


def run_auto(attempt: Attempt) -> None:
    run_kernel(attempt, _hitting_set)


def run_kernel(attempt: Attempt, hitting_set: optimise.HittingSet | None = None) -> None:
    model, incumbent, options, budget = attempt
    if incumbent.best is None:
        _find_first(model, incumbent, options, budget)
    if attempt.is_over():
        return
    seed, threads, until = options.seed, budget.threads, attempt.deadline()
    provable = len(optimise.independent_areas(model.problem)[-1]) <= _PROVABLE_SLOTS
    proving_share = _PROVING_SHARE_A_THREAD * threads if provable else _HOPELESS_SHARE
    annealers = [
        anneal_and_remove_repeats(model, incumbent, seed + thread / 1000, until)
        for thread in range(threads)
    ]
    clean = optimise.clean_portfolio(model, seed) if incumbent.weak else None
    if clean:
        annealers = [
            optimise.helping_while_stuck(annealer, clean, number, incumbent)
            for number, annealer in enumerate(annealers, 1)
        ]
    attempt.run(
        *map(Job, annealers),
        *(
            Job(task, share=_RESTACKING_SHARE * threads)
            for task in restacking(model, incumbent, seed)
        ),
        Job(optimise.bound_weak(model, incumbent, seed, hitting_set, clean)),
        Job(optimise.prove_best(model, incumbent, seed), share=proving_share),
    )


def _find_first(model: Model, incumbent: Incumbent, options: Options, budget: Budget) -> None:
    def report(task: Task[Fill | None]) -> Task[None]:
        fill = yield from task
        if fill is None:
            incumbent.exhausted = True
        else:
            incumbent.offer(fill)

    portfolio = Portfolio(model.with_partials_thinned(), options.seed, optimise.GREED)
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


def _hitting_set(sets: list[set[int]], favoured: Collection[int]) -> set[int] | None:
    from gridwright.fill.cpsat.engine import smallest_hitting_set

    return smallest_hitting_set(sets, favoured)
