"""What is left for each entry and cell, and which areas are hopeless."""

from collections import Counter, deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

import numpy as np

from gridwright.fill.explain.conflict import region_of
from gridwright.fill.kernel.search import EXHAUSTED
from gridwright.fill.problem import Problem
from gridwright.fill.request import Request
from gridwright.fill.result import Region
from gridwright.fill.search.budget import Budget, Task
from gridwright.fill.search.model import Model, build_model, excluded_ranks
from gridwright.fill.search.optimise import by_suspicion, shrink_core
from gridwright.fill.search.portfolio import Portfolio
from gridwright.fill.search.searcher import Searcher
from gridwright.model.cells import BLOCK, OPEN, UNDECIDED, WILD, is_typed, letter_set
from gridwright.model.geometry import beside
from gridwright.model.grid import Cell, Grid, Slot
from gridwright.model.spelling import joined
from gridwright.words.index import Ranks

_GLANCE = 100_000
"""The work of a look for conflicts that propagation misses: a part of an easy first fill's."""

_STEPS_PER_TRIAL = 3

Look = Callable[[Model], Task[Counter[int] | None]]
"""Searches a model. If it proves that there is no fill, it tells how often each slot failed."""


@dataclass(frozen=True)
class Analysis:
    """What propagation leaves, without the hopeless areas. A fill can use nothing else."""

    counts: dict[str, int]  # By entry name. A typed entry has 1, and a hopeless one 0.
    letters: dict[Cell, str]  # In the order of the alphabet. A typed cell has what it holds.
    dead: list[Region]  # Each is proved to have no fill, whatever the rest of the grid holds.


def analysis_of(request: Request, budget: Budget) -> Analysis:
    request, grid = without_undecided(request), request.grid
    problem = request.problem
    model, cores = build_model(problem), list[list[int]]()
    if request.options.time_limit:
        budget.run_to_the_end([find_hopeless(model, cores, search_to_the_end)], "searching")
        cores = list(map(list, cores))
    root = Searcher(model, seed=0)
    domains: list[tuple[list[int], list[int]]] = []

    def glance(rest: Model) -> Task[Counter[int] | None]:
        root.start(rest)
        root.state.agenda["failures"] = 0
        if root.settle():
            domains.append((root.state.domains["size"].tolist(), root.letters))
            if root.advance(_GLANCE) != EXHAUSTED:
                return None
        yield
        return Counter(dict(enumerate(root.failures)))

    deque(find_hopeless(model, cores, glance), maxlen=0)
    sizes, masks = domains[-1]
    counts = {slot.slot: size for slot, size in zip(problem.slots, sizes, strict=True)}
    letters = _letters_left(grid, model, masks, [slot for slot in counts if not counts[slot]])
    counts |= dict.fromkeys(request.typed, 1)
    for slot in set(grid.slots) - counts.keys():
        counts[slot] = len(ranks_left(request, slot, letters))
    return Analysis(
        {slot.name: counts[slot] for slot in grid.slots},
        letters,
        [region_of(problem, area) for area in _areas(problem, cores)],
    )


def without_undecided(request: Request) -> Request:
    """A block may yet cut an entry that has a `?`, so such an entry binds no other."""
    grid = request.grid
    if not (undecided := set(grid.cells_with(UNDECIDED))):
        return request
    opened = replace(request, grid=grid.replace(dict.fromkeys(undecided, OPEN)))
    return opened.ignoring([slot for slot in grid.slots if not undecided.isdisjoint(slot.cells)])


def find_hopeless(model: Model, cores: list[list[int]], look: Look) -> Task[None]:
    """Add cores that share no slot, until a look at the rest finds nothing wrong with it."""
    problem = model.problem
    alive = set(range(len(problem.slots))).difference(*cores)
    while (failures := (yield from look(model.only(alive)))) is not None:
        suspects = (x for x in alive if failures[x] or not problem.slots[x].passing.end)
        wordless = [[slot] for slot in suspects if not len(problem.slots[slot].fitting())]
        cores += wordless or [by_suspicion(problem, alive, failures)]
        if not wordless:
            yield from shrink_core(list(cores[-1]), model.only, _STEPS_PER_TRIAL, cores[-1])
        alive.difference_update(*cores)


def search_to_the_end(model: Model) -> Task[Counter[int] | None]:
    portfolio = Portfolio(model, seed=0)
    return portfolio.failures if (yield from portfolio.lead()) is None else None


def _areas(problem: Problem, cores: list[list[int]]) -> list[list[int]]:
    """Cores that touch are one area."""
    areas: list[tuple[list[int], set[Cell]]] = []
    for core in cores:
        cells = {cell for slot in core for cell in problem.slots[slot].cells}
        reach = cells.union(*map(beside, cells))
        for area in [area for area in areas if not reach.isdisjoint(area[1])]:
            areas.remove(area)
            core, cells = core + area[0], cells | area[1]
        areas.append((core, cells))
    return sorted(sorted(slots) for slots, _ in areas)


def _letters_left(
    grid: Grid, model: Model, masks: list[int], hopeless: list[Slot]
) -> dict[Cell, str]:
    alphabet, every = model.problem.alphabet, joined(model.problem.alphabet)
    spelled = {
        mask: joined([letter for code, letter in enumerate(alphabet) if mask >> code & 1])
        for mask in set(masks)
    }
    left = dict(zip(model.positions, map(spelled.get, masks), strict=True))
    if hopeless:
        others = {cell for slot in set(grid.slots).difference(hopeless) for cell in slot.cells}
        left |= {cell: "" for slot in hopeless for cell in slot.cells if cell not in others}
    return {
        (x, y): cell if is_typed(cell) else left.get((x, y), letter_set(cell) or every) or ""
        for y, row in enumerate(grid.cells)
        for x, cell in enumerate(row)
        if cell not in (BLOCK, WILD, UNDECIDED)
    }


def ranks_left(request: Request, slot: Slot, letters: Mapping[Cell, str]) -> Ranks:
    """The entry's words, if all of its cells are to hold letters, and these where given."""
    alone = request.open_slot(slot)
    pattern = tuple(
        own if is_typed(request.grid[cell]) else letters.get(cell, own)
        for cell, own in zip(alone.cells, alone.pattern, strict=True)
    )
    (excluded,) = excluded_ranks(request.problem, [alone])
    fitting = replace(alone, pattern=pattern).fitting()
    return fitting[~np.isin(fitting, excluded)]
