"""Rescuing an impossible or junky grid with the fewest extra blocks."""

from dataclasses import replace

from gridwright.design import drafting
from gridwright.design.drafting import Drafting, Shortlist, Trial
from gridwright.design.listing import PatternListing
from gridwright.fill.request import Request
from gridwright.fill.result import Remedy, Result, as_one_of_many
from gridwright.fill.search.budget import Budget, Task
from gridwright.fill.solve import conclude, search
from gridwright.fill.verify import verified
from gridwright.layout.exact import PatternModel
from gridwright.layout.forced import settle
from gridwright.layout.plan import Plan, undecide
from gridwright.layout.spans import SpanCosts
from gridwright.model.cells import BLOCK
from gridwright.model.grid import Cell, Grid
from gridwright.model.messages import cells_listed, counted
from gridwright.rules.presets import Rules, describe

_MANY_BLOCKS = 12
"""From so many on, counting up from none may never arrive, so patterns are drafted as well."""

_REMEDY_BLOCKS = 6
_REMEDY_SECONDS = 2.0
_PARTS_OF_THE_TIME, _SECONDS_AS_IT_IS = 5, 3.0  # The grid as it is gets one part.
_BLOCK_COST = 200
"""It outweighs what the spans' own costs can differ by, so fewer blocks are tried first."""


def fill_with_blocks(request: Request, original: Grid, rules: Rules, budget: Budget) -> Result:
    """With no fill, the fewest blocks that give one. Else the fewest weak entries, then blocks."""
    options = request.options
    span_costs = drafting.span_costs_for(request)
    seconds = min(budget.improving / 2, _SECONDS_AS_IT_IS)
    quick = budget.divided(_PARTS_OF_THE_TIME).for_at_most(seconds)
    model, incumbent = search(request, original, quick)
    as_it_is = Trial(request, model, incumbent, [])
    if incumbent.answer is not None and (options.first or not incumbent.weak):
        shortlist = Shortlist(lambda _: (), budget, options.first)
        shortlist.add(request.grid, as_it_is)
        return shortlist.finish(1)[0]
    shortlist, is_complete = _explore(
        request, span_costs, rules, options.add_blocks, budget, as_it_is
    )
    if shortlist:
        best = as_one_of_many(shortlist.finish(1)[0])
        return replace(best, added_blocks=_added(request.grid, best.grid))
    result = conclude(request, model, incumbent, budget)
    if not result.conflict:
        return result
    if not is_complete:
        return replace(result, status="timeout", conflict=None)
    blocks = f"{counted(options.add_blocks, 'more block')} ({describe(rules)})"
    message = f"{result.conflict.message}, and up to {blocks} give no fill from the list"
    return replace(result, conflict=replace(result.conflict, message=message))


def block_remedy(request: Request, rules: Rules, budget: Budget) -> Remedy | None:
    """The grid must have no fill."""
    request = request.with_options(first=True, explain=False, alternatives=1)
    budget = budget.for_at_most(_REMEDY_SECONDS)
    shortlist, _ = _explore(
        request, drafting.span_costs_for(request), rules, _REMEDY_BLOCKS, budget
    )
    best = shortlist.best()
    if best is None or best.incumbent.answer is None:
        return None
    filled = verified(best.request, best.incumbent.answer)
    cells = _added(request.grid, filled)
    message = f"add {counted(len(cells), 'block')}, at {cells_listed(cells)}"
    return Remedy("block", message, tuple(filled.rows), cells=cells)


def _added(before: Grid, after: Grid) -> tuple[Cell, ...]:
    return tuple(cell for cell in after.cells_with(BLOCK) if before[cell] != BLOCK)


def _explore(
    request: Request,
    span_costs: SpanCosts,
    rules: Rules,
    most: int,
    budget: Budget,
    as_it_is: Trial | None = None,
) -> tuple[Shortlist, bool]:
    """The patterns that fill, and whether all that could be better were tried."""
    grid = request.grid
    has_a_fill = as_it_is is not None and as_it_is.incumbent.answer is not None

    def blocks(trial: Trial) -> int:
        return grid.width * grid.height - len(trial.request.grid.white_cells)

    def rank(trial: Trial) -> tuple[float, ...]:
        if has_a_fill:
            return trial.incumbent.weak, blocks(trial), -trial.mean_points
        return blocks(trial), trial.incumbent.weak, -trial.mean_points

    def aim(model: PatternModel) -> None:
        best = shortlist.best()
        if best and not (has_a_fill and best.incumbent.weak):
            model.limit_blocks(blocks(best))
        # As in `rank`: a weak core outweighs all the blocks, or only a small part of one.
        trouble_cost = _BLOCK_COST * (most + 1) if has_a_fill else _BLOCK_COST // 9
        model.aim_to_fill(_BLOCK_COST, trouble_cost)

    def work() -> Task[None]:
        listing.learn((yield from drafting.try_pattern(request, drafting.STEPS_PER_TRIAL)))
        yield from listing.work(aim, shortlist.is_time_to_finish)

    shortlist = Shortlist(rank, budget, request.options.first)
    if as_it_is:
        shortlist.add(grid, as_it_is)
    limit = len(grid.cells_with(BLOCK)) + most
    if rules.max_blocks is not None:
        limit = min(limit, rules.max_blocks)
    plan = Plan(undecide(grid, request.marked), replace(rules, max_blocks=limit))
    listing = PatternListing(lambda: PatternModel(plan, span_costs), request, shortlist)
    tasks = [work()]
    if most >= _MANY_BLOCKS and not has_a_fill and isinstance(settled := settle(plan), Grid):
        settled_plan = replace(plan, template=settled)
        tasks.append(Drafting(settled_plan, span_costs, request, shortlist, budget.is_spent).work())
    shortlist.explore(tasks, until=lambda: listing.is_complete)
    return shortlist, listing.is_complete
