"""Filling a grid that is being worked on: only a part of it, round its hopeless areas, and with
as few changes as it takes to the letters that an earlier fill pencilled in."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Literal

from gridwright.fill.analyse import analysis_of, without_undecided
from gridwright.fill.problem import is_chosen
from gridwright.fill.request import Request
from gridwright.fill.result import Progress, Region, Result, unfilled
from gridwright.fill.search.budget import UNKNOWN, Budget, Task, within
from gridwright.fill.search.model import Model, build_model
from gridwright.fill.search.optimise import GREED
from gridwright.fill.search.portfolio import find_fill
from gridwright.fill.solve import fill_letters, first_possible
from gridwright.fill.verify import faults
from gridwright.model.cells import OPEN, WILD
from gridwright.model.grid import Cell, Grid, Slot

Keep = Literal["nothing", "if unfinished", "always"]
"""When to keep the pencilled letters that are not near a gap or a broken entry. With the second,
a fill that has neither gives way to a new one."""

_STEPS_PER_RING, _STEPS_FOR_THE_REST = 8, 60
_MOST_RINGS = 6
_CLEAN_RINGS = 2  # Few changes matter too, so the search for a better ring is short.


@dataclass(frozen=True)
class Filling:
    """What the result proves holds only with the letters that were kept."""

    result: Result
    grids: tuple[Grid, ...]  # The best first. Cells that were not to be filled are as they were.
    hopeless: tuple[Region, ...] = ()  # Proved to have no fill, and left empty.
    kept_letters: bool = False  # Some pencilled letters were not up for change.
    open_rest: bool = False  # Open cells lie outside the part,
    rest_fills: bool = False  # and are known to have a fill that goes with it.


def erased(grid: Grid, cells: Iterable[Cell] | None = None) -> Grid:
    """Without its pencilled letters, or without those in these cells."""
    pencilled = grid.pencilled if cells is None else grid.pencilled.intersection(cells)
    return grid.replace(dict.fromkeys(pencilled, OPEN)) if pencilled else grid


def slots_in(grid: Grid, regions: Iterable[Region]) -> list[Slot]:
    names = {name for region in regions for name in region.entries}
    return [slot for slot in grid.slots if slot.name in names]


def fill_part(
    request: Request,
    part: Collection[Cell] | None,
    keep: Keep,
    budget: Budget,
    to_improve: Collection[Slot] = (),
) -> Filling:
    """Fill the part's open and pencilled cells. `to_improve` are mended as broken entries are."""
    bare = replace(request, grid=erased(request.grid, part))
    lenient = bare.with_options(near_duplicates="allow", time_limit=None)
    hopeless = analysis_of(lenient, budget).dead
    filling = _fill_around(request, bare, part, keep, to_improve, hopeless, budget)
    if filling.result.conflict:  # A first look misses the conflicts that take a search to prove.
        deeper = analysis_of(lenient.with_options(time_limit=budget.limit), budget).dead
        if deeper and deeper != hopeless:
            return _fill_around(request, bare, part, keep, to_improve, deeper, budget)
    return filling


def _fill_around(
    given: Request,
    bare: Request,
    part: Collection[Cell] | None,
    keep: Keep,
    to_improve: Collection[Slot],
    hopeless: list[Region],
    budget: Budget,
) -> Filling:
    request = without_undecided(bare).ignoring(slots_in(bare.grid, hopeless))
    slots = [slot for slot in request.grid.slots if slot not in request.ignored]
    cells = {cell for slot in slots for cell in slot.cells if is_chosen(bare.grid[cell])}
    cells.difference_update(*(region.cells for region in hopeless))
    rest = set() if part is None else cells.difference(part)
    cells -= rest
    if hopeless and not cells:
        return Filling(unfilled(given.grid), (), tuple(hopeless))
    rest_fills = bool(rest) and _fills(_model_of(request), _STEPS_FOR_THE_REST, budget)
    if rest and not rest_fills:
        request = replace(request, grid=request.grid.replace(dict.fromkeys(rest, WILD)))
    weak = [slot for slot in to_improve if not cells.isdisjoint(slot.cells)]
    loose = {cell for slot in (*_unsound(given, slots, cells), *weak) for cell in slot.cells}
    is_mending = keep == "always" or (keep == "if unfinished" and bool(loose))
    if is_mending:
        request = _keeping_most(request, given, cells, loose, budget)
    kept = {cell for cell in given.grid.pencilled if not is_chosen(request.grid[cell])}

    def settled(filled: Grid) -> Grid:
        return (
            _without_needless_changes(request, given.grid, filled, loose) if is_mending else filled
        )

    def written(filled: Grid) -> Grid:
        grid = bare.grid.replace({cell: filled[cell] for cell in cells})
        return replace(grid, pencilled=bare.grid.pencilled | cells)

    def tell(progress: Progress) -> None:
        budget.report(replace(progress, grid=progress.grid and written(settled(progress.grid))))

    telling = replace(budget, progress=tell) if budget.progress else budget
    result = first_possible(request, lambda x: fill_letters(x, x.grid, telling))
    if result.filled and (calmer := settled(result.grid)) != result.grid:
        result = replace(result, grid=calmer, status="filled", unavoidable_weak=0)
    grids = dict.fromkeys(written(x.grid) for x in (result, *result.alternatives) if x.filled)
    return Filling(result, tuple(grids), tuple(hopeless), bool(kept), bool(rest), rest_fills)


def _keeping_most(
    request: Request, given: Request, cells: set[Cell], loose: set[Cell], budget: Budget
) -> Request:
    """With the pencilled letters put back, outside the narrowest ring round `loose` that fills as
    well as the rest did. Failing that it is the narrowest without a weak entry, and then one ring
    beyond the narrowest that fills at all."""
    standard, clean, filling = _standard_of(given), list[Request](), list[Request]()
    for ring in islice(_rings(request, loose), _MOST_RINGS):
        if not (kept := cells & given.grid.pencilled - ring):
            break
        trial = replace(request, grid=request.grid.replace({x: given.grid[x] for x in kept}))
        if not trial.problem.slots:
            return trial
        strict = trial.variants()[0]
        model = _model_of(strict)
        if clean or _fills(model.good_in(range(len(model.problem.slots))), _STEPS_PER_RING, budget):
            if _fills(_model_of(strict.with_options(min_score=standard)), _STEPS_PER_RING, budget):
                return trial
            clean.append(trial)
            if len(clean) == _CLEAN_RINGS:
                break
        elif filling or _fills(model, _STEPS_PER_RING, budget):
            filling.append(trial)
    return clean[0] if clean else filling[:2][-1] if filling else request


def _without_needless_changes(
    request: Request, before: Grid, after: Grid, loose: set[Cell]
) -> Grid:
    """A ring is wider than a mend needs. Changes that no chain of changed entries ties to `loose`
    are taken back, if the fill stays right."""
    changed = {cell for cell in before.pencilled if after[cell] != before[cell]}
    tied = {cell for cell in loose if after[cell] != before[cell]}
    slots = set(request.grid.slots)
    while reached := {slot for slot in slots if not tied.isdisjoint(slot.cells)}:
        slots -= reached
        tied |= changed & {cell for slot in reached for cell in slot.cells}
    if changed <= tied:
        return after
    calmer = after.replace({cell: before[cell] for cell in changed - tied})
    return after if faults(request.variants()[0], calmer) else calmer


def _rings(request: Request, ring: set[Cell]) -> Iterator[set[Cell]]:
    """Each adds the entries that cross the last. A typed letter passes no change on."""
    slots = [slot for slot in request.grid.slots if slot not in request.ignored]
    while True:
        yield ring
        changing = {cell for cell in ring if is_chosen(request.grid[cell])}
        ring = ring.union(*(x.cells for x in slots if not changing.isdisjoint(x.cells)))


def _standard_of(given: Request) -> int:
    """The score that nine in ten of the pencilled entries reach."""
    grid, options = given.grid, given.options
    filled = (
        word for slot, word in given.typed.items() if not grid.pencilled.isdisjoint(slot.cells)
    )
    scores = sorted(given.words[word] for word in filled if word in given.words)
    return max(options.min_score, options.good_score, *scores[len(scores) // 10 :][:1])


def _unsound(given: Request, slots: list[Slot], cells: set[Cell]) -> Iterator[Slot]:
    """Those with a gap to fill, or with pencilled letters that no longer make an allowed word."""
    grid, uses = given.grid, Counter(given.typed.values())
    for slot in slots:
        word, (floor, banned) = grid.word(slot), given.limits(slot)
        if cells.isdisjoint(slot.cells):
            continue
        if not word or uses[word] > 1 or word in banned or given.words.get(word, floor - 1) < floor:
            yield slot


def _model_of(request: Request) -> Model:
    return build_model(request.problem)


def _fills(model: Model, steps: int, budget: Budget) -> bool:
    """False may also mean that the steps ran out."""
    found = []

    def search() -> Task[None]:
        found.append((yield from within(steps, find_fill(model, 0, GREED))))

    budget.run_to_the_end([search()], "searching")
    return any(fill is not None and fill is not UNKNOWN for fill in found)


def one_trouble_each(
    request: Request, hopeless: Collection[Region], budget: Budget
) -> list[Request]:
    """For each hopeless area, the request in which it is the only trouble. If the rest of the grid
    is too hard to fill at once, that has just the area and the entries that cross it."""
    grid = request.grid
    rest = request.ignoring(slots_in(grid, hopeless))
    is_easy = not rest.problem.slots or _fills(_model_of(rest), _STEPS_FOR_THE_REST, budget)
    requests = []
    for region in hopeless:
        others = slots_in(grid, [other for other in hopeless if other is not region])
        far = [slot for slot in grid.slots if set(region.cells).isdisjoint(slot.cells)]
        requests.append(request.ignoring(others if is_easy else [*others, *far]))
    return requests
