"""Deciding the `?` cells of a grid together with its letters."""

from dataclasses import replace

from gridwright.design import drafting
from gridwright.design.appeal import fewest_weak_then_best
from gridwright.design.drafting import Drafting, Shortlist
from gridwright.fill.request import Request
from gridwright.fill.result import Conflict, Result, as_one_of_many, refusal, unfilled
from gridwright.fill.search.budget import Budget, Task
from gridwright.layout.forced import settle
from gridwright.layout.plan import Plan, undecide
from gridwright.layout.spans import SpanCosts
from gridwright.layout.whole_words import plans_to_try
from gridwright.model.cells import UNDECIDED
from gridwright.rules.construction import Violation
from gridwright.rules.presets import Rules, describe

_FEW_UNDECIDED = 40
"""Up to so many cells, CP-SAT goes through the patterns. With more, they are drafted."""

_FRUITLESS_DRAFTS = 6
_PROVING_WORK = 2
_BLOCK_COST, _TROUBLE_COST = 5, 100


def decide_round_typed_words(request: Request, rules: Rules, budget: Budget) -> Result:
    """Decide the `?` cells. A typed word stays a whole entry, unless that is proved impossible."""
    grid = request.grid
    template = undecide(grid, request.marked) if grid.cells_with(UNDECIDED) else grid
    *closed, as_given = plans_to_try(Plan(template, rules), request.words)
    for plan in closed:
        result = decide_and_fill(request, plan, budget, trust_typed=True)
        if result.status != "impossible":
            return as_one_of_many(result) if result.filled else result
    return decide_and_fill(request, as_given, budget, trust_typed=True)


def decide_and_fill(request: Request, plan: Plan, budget: Budget, trust_typed: bool) -> Result:
    """With `trust_typed`, new blocks may close typed letters into an entry that is in no list."""
    settled = settle(plan)
    if isinstance(settled, Violation):
        return refusal(request.grid, settled)
    plan = replace(plan, template=settled)
    span_costs = drafting.span_costs_for(request, trust_typed)
    shortlist = Shortlist(fewest_weak_then_best(plan), budget, request.options.first)
    drafts = Drafting(plan, span_costs, request, shortlist, budget.is_spent)
    is_drafted = len(settled.cells_with(UNDECIDED)) > _FEW_UNDECIDED
    threads = range(budget.threads if is_drafted else 0)
    shortlist.explore(
        (drafts.work() for _ in threads),
        until=lambda: drafts.finished >= _FRUITLESS_DRAFTS and not shortlist,
    )
    is_complete = False
    if not shortlist.is_time_to_finish():
        tasks = [drafts.work() for _ in threads]
        is_complete, conflict = _enumerate(request, plan, span_costs, shortlist, tasks, budget)
        if conflict:
            return unfilled(request.grid, conflict)
    if not shortlist:
        return unfilled(request.grid)
    (best,) = shortlist.finish(1)
    is_proved = is_complete and all(trial.incumbent.exhausted for trial in shortlist.ranked())
    if is_proved and len(shortlist) == 1:
        return best
    return as_one_of_many(best)


def _enumerate(
    request: Request,
    plan: Plan,
    span_costs: SpanCosts,
    shortlist: Shortlist,
    drafts: list[Task[None]],
    budget: Budget,
) -> tuple[bool, Conflict | None]:
    """Whether every pattern was tried and, if none of them fills, why."""
    from gridwright.design.listing import PatternListing
    from gridwright.layout.exact import PatternModel, name_contradiction

    listing = PatternListing(lambda: PatternModel(plan, span_costs), request, shortlist)
    work = listing.work(
        lambda model: model.aim_to_fill(_BLOCK_COST, _TROUBLE_COST), shortlist.is_time_to_finish
    )
    shortlist.explore([work, *drafts], until=lambda: listing.is_complete)
    if shortlist or not listing.is_complete:
        return listing.is_complete, None
    cells = drafting.troubled_cells(listing.refuted)
    words = f"distinct words scoring {request.options.min_score} or more"
    message = f"no legal choice of blocks ({describe(plan.rules)}) can be filled with {words}"
    if not cells and PatternModel(plan).solve(0, _PROVING_WORK, budget.is_spent) == "none":
        message = name_contradiction(plan, budget.is_spent)
    return True, Conflict(message, (), cells or tuple(request.grid.cells_with(UNDECIDED)))
