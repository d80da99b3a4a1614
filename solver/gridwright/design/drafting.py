"""Trying patterns, and telling the pattern models what each fill showed."""

import itertools
import random
from collections.abc import Callable, Iterable
from dataclasses import replace

from gridwright.design.shortlist import Rank, Shortlist, Trial, try_pattern
from gridwright.fill.options import Options
from gridwright.fill.request import Request
from gridwright.fill.search.budget import Task
from gridwright.layout import aims
from gridwright.layout.aims import usual_blocks
from gridwright.layout.drafter import Drafter, Sketch
from gridwright.layout.plan import Plan
from gridwright.layout.spans import Span, SpanCosts, Trust, span_of
from gridwright.model.grid import Cell, Grid
from gridwright.model.messages import InputError

STEPS_PER_TRIAL = 60
_PATIENCE = 3
"""A line of drafts ends after so many redraws in a row that were no better."""


def span_costs_for(request: Request, trust_typed: Trust = False) -> SpanCosts:
    # Proofs rest on the counts, so they take the lowest floor that any entry has.
    floor = min([request.options.min_score, *request.options.entry_min_score.values()])

    def count_words(pattern: list[str | None]) -> tuple[int, int]:
        table = request.ranking.table(len(pattern))
        ranks = table.matching(pattern)
        ranks = ranks[table.passing(floor).mask[ranks]]
        return len(ranks), int(ranks.searchsorted(table.good))

    return SpanCosts(count_words, trust_typed)


def check_no_entry_is_named(options: Options) -> None:
    if options.entry_ban or options.entry_min_score:
        raise InputError("bans and floors for one entry need a grid that has entries")


def troubled_spans(trial: Trial) -> list[list[Span]]:
    return [list(map(span_of, trouble)) for trouble in trial.troubles]


def troubled_cells(trials: Iterable[Trial]) -> tuple[Cell, ...]:
    slots = [slot for trial in trials for trouble in trial.troubles for slot in trouble]
    return tuple(dict.fromkeys(cell for slot in slots for cell in slot.cells))


def fewest_weak_then_best(plan: Plan) -> Rank:
    """Blocks make any grid easier, so those beyond the usual number count against a pattern."""
    usual = 1.1 * usual_blocks(plan)
    usual *= 2 if plan.rules.checking == "half" else 1
    is_blemished: dict[Grid, bool] = {}

    def rank(trial: Trial) -> tuple[float, ...]:
        grid = trial.request.grid
        if grid not in is_blemished:
            is_blemished[grid] = bool(aims.blemishes(plan, grid))
        extra = max(plan.area - len(grid.white_cells) - usual, 0)
        return (
            is_blemished[grid],
            trial.incumbent.weak,
            (extra + aims.edge_bars(grid)) / 2 - trial.mean_points,
        )

    return rank


def pursue(
    plan: Plan, drafter: Sketch, request: Request, shortlist: Shortlist, steps: int
) -> Task[bool]:
    """Draft, fill, and redraw round what went wrong. False if no draft was even legal."""
    draft, family, setbacks = drafter.draw(), object(), 0
    for attempt in itertools.count():
        yield
        if not plan.allows(draft):
            return attempt > 0
        trial = yield from try_pattern(replace(request, grid=draft), steps)
        setbacks = 0 if shortlist.add(family, trial) else setbacks + 1
        if not trial.troubles or setbacks > _PATIENCE:
            break
        draft = drafter.redraw(troubled_spans(trial))
    return True


class Drafting:
    """Lines of drafts for one settled plan, on any number of threads."""

    def __init__(
        self,
        plan: Plan,
        span_costs: SpanCosts,
        request: Request,
        shortlist: Shortlist,
        is_over: Callable[[], bool],
    ) -> None:
        self._plan, self._span_costs, self._request = plan, span_costs, request
        self._shortlist, self._is_over = shortlist, is_over
        self._numbers = itertools.count()
        self.finished = 0

    def work(self) -> Task[None]:
        for number in self._numbers:
            chance = random.Random(f"{self._request.options.seed} {number}")
            setbacks = 0 if self._shortlist else self.finished // 2
            drafter = Drafter(self._plan, self._span_costs, chance, self._is_over, setbacks)
            steps = STEPS_PER_TRIAL * (1 + setbacks // 2)
            yield from pursue(self._plan, drafter, self._request, self._shortlist, steps)
            self.finished += 1
