"""Making a block pattern that is legal, looks published, and is known to fill."""

import itertools
import random
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from gridwright.design.drafting import STEPS_PER_TRIAL, span_costs_for, troubled_spans, try_pattern
from gridwright.fill.request import Request
from gridwright.fill.result import Progress
from gridwright.fill.search.budget import Budget, Job, Task
from gridwright.fill.verify import verified
from gridwright.layout import aims
from gridwright.layout.barred import BarDrafter
from gridwright.layout.drafter import Drafter, Sketch
from gridwright.layout.forced import settle
from gridwright.layout.plan import Plan
from gridwright.layout.themes import Theme, arrange, blank_theme
from gridwright.model.cells import UNDECIDED
from gridwright.model.grid import Grid
from gridwright.rules.construction import Violation

_FUSSY_ATTEMPTS = 4
"""For so many attempts a pattern needs room for a theme, and a fill of good words."""
_UNBLEMISHED_ATTEMPTS = 8
_FIRST_REPAIR_WORK, _REPAIR_GROWTH = 0.4, 1.5
_ANOTHER_THEME = 0.9  # The chance of trying again after one that forced blocks along an edge.
_REDRAWS = 3
_WHIM = 0.35
_SECONDS_FOR_A_FILL = 10.0


@dataclass(frozen=True)
class Pattern:
    """`impossible` is proved, and `reason` names the limits that clash."""

    status: Literal["found", "impossible", "timeout"]
    grid: Grid | None = None
    fillable: bool = False  # A fill from the word list was found and verified.
    reason: str | None = None

    def _repr_png_(self) -> bytes | None:
        return self.grid._repr_png_() if self.grid else None


def find_pattern(plan: Plan, request: Request, get_budget: Callable[[], Budget]) -> Pattern:
    """Return a legal pattern that fills or, if none turns up in time, one that is only legal."""
    settled = settle(plan)
    if isinstance(settled, Violation):
        return Pattern("impossible", reason=settled.message)
    budget = get_budget()  # This may compile kernels, which a refusal should not wait for.
    search = PatternSearch(
        replace(plan, template=settled), request.with_options(first=True), budget
    )
    patience = request.options.time_limit or _SECONDS_FOR_A_FILL
    budget.run(
        [Job(search.work())],
        lambda: search.best.grid is not None and budget.seconds > patience,
        lambda: Progress("designing"),
    )
    return search.best


class PatternSearch:
    """It counts steps, not seconds, so a seed repeats unless the time runs out."""

    def __init__(self, plan: Plan, request: Request, budget: Budget) -> None:
        self._plan, self._request, self._is_over = plan, request, budget.is_spent
        self._chance = random.Random(request.options.seed)
        self._span_costs = span_costs_for(request, trust_typed=True)
        self.best = Pattern("timeout")

    def work(self) -> Task[None]:
        for attempt in itertools.count():
            setbacks = max(attempt - bool(self.best.grid), 0)
            drafter = self._drafter(with_theme=attempt < _FUSSY_ATTEMPTS, setbacks=setbacks)
            draft = drafter.draw()
            is_due = attempt > 1 and self.best.grid is None and not self._plan.is_barred
            if is_due and not self._plan.allows(draft):
                draft = self._repair(draft, _FIRST_REPAIR_WORK * _REPAIR_GROWTH**attempt)
            if (yield from self._pursue(drafter, draft, attempt)):
                return

    def _pursue(self, drafter: Sketch, draft: Grid, attempt: int) -> Task[bool]:
        """Fill the draft, redrawing it round what fails. True if the search is over."""
        options = self._request.options
        floor = options.min_score
        if attempt < _FUSSY_ATTEMPTS:
            floor = max(floor, options.good_score)
        for _ in range(_REDRAWS):
            yield
            if self.best.status == "impossible":
                return True
            if not self._plan.allows(draft):
                break
            if self.best.grid is None or len(draft.slots) > len(self.best.grid.slots):
                self.best = Pattern("found", draft)
            if attempt < _UNBLEMISHED_ATTEMPTS and aims.blemishes(self._plan, draft):
                break
            request = replace(self._request.with_options(min_score=floor), grid=draft)
            trial = yield from try_pattern(request, STEPS_PER_TRIAL * (1 + attempt // 2))
            if trial.incumbent.answer is not None:
                verified(request, trial.incumbent.answer)
                self.best = Pattern("found", draft, fillable=True)
            if self.best.fillable or not self._plan.template.cells_with(UNDECIDED):
                return True
            draft = drafter.redraw(troubled_spans(trial))
        return False

    def _drafter(self, with_theme: bool, setbacks: int) -> Sketch:
        plan, template = self._plan, self._plan.template
        if plan.is_barred:
            return BarDrafter(plan, self._span_costs, self._chance, self._is_over, setbacks)
        theme = blank_theme(plan, self._chance) if with_theme and plan.is_blank else []
        if plan.shape.longest or plan.rules.checking == "half":
            theme = []
        arranged = arrange(plan, (), Theme(theme), self._chance, freedom=1) if theme else None
        if arranged and aims.edge_bars(arranged):
            return self._drafter(self._chance.random() < _ANOTHER_THEME, setbacks)
        styled = replace(plan, template=arranged or template)
        drafter = Drafter(styled, self._span_costs, self._chance, self._is_over, setbacks)
        drafter.add_whim(_WHIM)
        if arranged:
            drafter.keep_rivals_under(min(map(len, theme)))
        return drafter

    def _repair(self, draft: Grid, work_limit: float) -> Grid:
        """The legal pattern nearest to the draft, or else the draft."""
        from gridwright.layout.exact import PatternModel, name_contradiction

        model = PatternModel(self._plan)
        model.aim_near(draft)
        answer = model.solve(self._chance.getrandbits(31), work_limit, self._is_over)
        if answer == "none":
            for is_over in (lambda: True, self._is_over):  # Every limit, then the few that clash.
                self.best = Pattern("impossible", reason=name_contradiction(self._plan, is_over))
        return answer if isinstance(answer, Grid) else draft
