"""From a grid whose blocks are all decided to a `Result`, perhaps after emptying part of it."""

from collections.abc import Callable
from dataclasses import replace
from itertools import chain

from gridwright.fill.alternatives import find_alternatives
from gridwright.fill.engines import run_engine
from gridwright.fill.explain.conflict import explain, hardest_region
from gridwright.fill.problem import Fill
from gridwright.fill.request import Request
from gridwright.fill.result import Result, Seconds, unfilled
from gridwright.fill.search.budget import Budget
from gridwright.fill.search.incumbent import Incumbent
from gridwright.fill.search.model import Model, build_model
from gridwright.fill.shared_words import shared_word_warnings
from gridwright.fill.verify import faults, verified
from gridwright.model.cells import OPEN
from gridwright.model.geometry import region
from gridwright.model.grid import Cell, Grid
from gridwright.words.wordlist import unscored_warnings

_THEME_LENGTH = 9


def fill_letters(request: Request, original: Grid, budget: Budget) -> Result:
    """`original` is the grid before a refill emptied part of it."""
    return conclude(request, *search(request, original, budget), budget)


def search(request: Request, original: Grid, budget: Budget) -> tuple[Model, Incumbent]:
    problem, options = request.problem, request.options
    model, incumbent = build_model(problem), Incumbent(problem)
    # A refill starts from what was there, so it can only get better. `first` asks for any fill.
    is_refill = options.refill and not options.first
    if is_refill and not faults(request.with_options(max_weak=None), original):
        incumbent.offer(problem.fill_of_grid(original))
    if not budget.cancel.is_set():
        run_engine(model, incumbent, options, budget.divided(options.alternatives))
    return model, incumbent


def conclude(request: Request, model: Model, incumbent: Incumbent, budget: Budget) -> Result:
    # A solver that was slow to stop may still write to it, so read it once, the proof first.
    proved, best = incumbent.exhausted, incumbent.answer
    empty = replace(unfilled(request.grid), entries=request.entries(None))
    if best is None:
        if proved:
            conflict = explain(request, model, incumbent, budget)
            return replace(empty, status="impossible", conflict=conflict)
        return replace(empty, hardest=hardest_region(request.problem, incumbent.failures))
    first = None if incumbent.found_at is None else incumbent.found_at - budget.began
    unscored = unscored_warnings(request.words)

    def result_of(fill: Fill) -> Result:
        entries = request.entries(fill)
        return replace(
            empty,
            seconds=Seconds(load=0, first=first, total=0),
            status="filled",
            grid=verified(request, fill),
            entries=entries,
            warnings=(*unscored, *shared_word_warnings(request, entries)),
            unscored=bool(unscored),
            unavoidable_weak=incumbent.weak if proved else incumbent.unavoidable_weak,
        )

    fills = [best, *find_alternatives(model, best, request.options, budget)]
    main, *others = map(result_of, sorted(fills, key=request.problem.worth, reverse=True))
    return replace(main, status="optimal" if proved else "filled", alternatives=tuple(others))


def first_possible(request: Request, solve: Callable[[Request], Result]) -> Result:
    """The result of the first of the request's variants that is not impossible."""
    *strict, last = request.variants()
    for variant in strict:
        if not (result := solve(variant.with_options(explain=False))).conflict:
            return result
    result = solve(last)
    if strict and result.filled:
        warning = "no fill avoids near-duplicates, so they were allowed"
        return replace(result, warnings=(*result.warnings, warning))
    return result


def emptied_for_refill(request: Request) -> Grid:
    """The parts of `options.refill` are entries (`17A`) and rectangles (`0,0-4,4`)."""
    grid, parts = request.grid, request.options.refill
    named = {grid.slot(part) for part in parts if "," not in part}
    regions = [region(grid, part) for part in parts if "," in part]
    cells = set(chain(*regions, *(slot.cells for slot in named))) & grid.white_cells
    if grid.pencilled:
        # Typed letters stay, but for those of an entry that was typed whole and is named.
        typed = [slot for slot in request.typed if grid.pencilled.isdisjoint(slot.cells)]
        kept = {cell for slot in typed if slot not in named for cell in slot.cells}
        cells &= grid.pencilled.union(*(slot.cells for slot in named.intersection(typed))) - kept
    else:
        cells -= _likely_typed(request, cells)
    # A rebus cannot be chosen by a fill, so it stays.
    return grid.replace({cell: OPEN for cell in cells if len(grid[cell]) == 1})


def _likely_typed(request: Request, emptied: set[Cell]) -> set[Cell]:
    """For a grid that does not know: entries that only pass through and are long, or that the
    list could not give back. That is how theme entries survive."""
    cells, floor = set[Cell](), request.options.min_score
    for slot, word in request.typed.items():
        is_unlisted = request.words.get(word, floor - 1) < floor
        is_wanted = is_unlisted and word not in request.limits(slot).banned
        if (len(word) >= _THEME_LENGTH or is_wanted) and not emptied.issuperset(slot.cells):
            cells.update(slot.cells)
    return cells
