"""The loop that every design shares: draft a pattern, try it, redraw it, and race the best."""

import itertools
import math
import random
import threading
import time
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, replace

from gridwright.fill.engines import run_engine
from gridwright.fill.explain.conflict import hardest_slots
from gridwright.fill.options import Options
from gridwright.fill.request import Request
from gridwright.fill.result import Progress, Result
from gridwright.fill.search.budget import UNKNOWN, Budget, Job, Task, within
from gridwright.fill.search.incumbent import Incumbent
from gridwright.fill.search.model import Model, build_model
from gridwright.fill.search.optimise import GREED, anneal, bound_weak, by_suspicion, shrink_core
from gridwright.fill.search.portfolio import Portfolio, find_fill
from gridwright.fill.solve import conclude
from gridwright.layout.drafter import Drafter, Sketch
from gridwright.layout.plan import Plan
from gridwright.layout.spans import Span, SpanCosts, Trust, span_of
from gridwright.model.geometry import around
from gridwright.model.grid import Cell, Grid, Slot
from gridwright.model.messages import InputError
from gridwright.words.reading import LONG

_STEPS_PER_SUSPECT = 6
_POLISHING_STEPS = _HINTED_STEPS = 3
EXPLORING = 0.7
"""The usual share of the time that goes to trying patterns. The rest improves their fills."""

_RUNNERS_UP = 3
_KEPT = 120
STEPS_PER_TRIAL = 60
_PATIENCE = 3
"""A line of drafts ends after so many redraws in a row that were no better."""
_HOPELESS = 5
"""One is enough if it has so many more weak entries than the best pattern."""


@dataclass(frozen=True, eq=False)
class Trial:
    request: Request
    model: Model
    incumbent: Incumbent
    troubles: list[list[Slot]]
    """Sets of slots that cannot all be filled, or not with good words, or not quickly."""
    drafter: Sketch | None = None  # That drew its pattern.

    @property
    def is_impossible(self) -> bool:
        """Proved, and then so is any grid with all the slots of `troubles`."""
        return self.incumbent.exhausted and self.incumbent.answer is None

    @property
    def mean_points(self) -> float:
        problem, best = self.request.problem, self.incumbent.best
        if not best:
            return 0.0
        weak = len(problem.weak_slots(best))
        points = (problem.worth(best) + weak * problem.weak_penalty) / problem.objective.unit
        return points / len(best)

    def hint_for(self, variant: Grid) -> dict[Cell, str]:
        """The letters of its fill that lie in no entry near where the variant differs."""
        assert self.incumbent.best is not None
        grid, filled = self.request.grid, self.request.problem.filled_grid(self.incumbent.best)
        changed = around(cell for cell in variant if variant[cell] != grid[cell])
        freed = (slot.cells for slot in variant.slots if not changed.isdisjoint(slot.cells))
        return {cell: filled[cell] for cell in variant.white_cells.difference(*freed)}


def try_pattern(
    request: Request,
    steps: int,
    hint: Mapping[Cell, str] | None = None,
    is_hasty: bool = False,
) -> Task[Trial]:
    """`hint` has letters from the fill of a pattern much like it.

    If it `is_hasty`, a fill is polished only for a moment, and only to be rid of weak entries.
    """
    problem, options = request.problem, request.options
    model, incumbent = build_model(problem), Incumbent(problem)
    everyone = range(len(problem.slots))

    def trial(troubles: list[list[int]]) -> Trial:
        slots = [[problem.slots[slot].slot for slot in trouble] for trouble in troubles]
        return Trial(request, model, incumbent, slots)

    def polishing() -> int:
        return int(incumbent.weak > 0) if is_hasty else _POLISHING_STEPS

    if not problem.slots:
        incumbent.settle_without_slots()
        return trial([])
    portfolio = Portfolio(model, options.seed, GREED)
    if hint:
        hinted = model.holding(hint)
        near = yield from within(_HINTED_STEPS, find_fill(hinted, options.seed, GREED))
        if near and near is not UNKNOWN:
            incumbent.offer(near)
            yield from within(polishing(), anneal(hinted, incumbent, options.seed, 0))
    fill = incumbent.best or (yield from within(steps, portfolio.lead()))
    if fill is UNKNOWN:
        return trial([hardest_slots(problem, portfolio.failures)])
    if fill is None:
        incumbent.exhausted = True
        core = by_suspicion(problem, everyone, portfolio.failures)
        yield from shrink_core(list(core), model.only, _STEPS_PER_SUSPECT, core)
        return trial([core])
    incumbent.offer(fill)
    if options.first and incumbent.answer is not None:
        return trial([])
    yield from within(steps, bound_weak(model, incumbent, options.seed, None))
    if (
        incumbent.exhausted
    ):  # It has too many weak entries, and the requirements may share the blame.
        return trial([list(everyone) if problem.has_requirements else incumbent.slots_in_cores])
    yield from within(polishing(), anneal(model, incumbent, options.seed, time.perf_counter()))
    assert incumbent.best is not None
    explained = incumbent.slots_in_cores
    others = [[slot] for slot in problem.weak_slots(incumbent.best) if slot not in explained]
    return trial([*map(sorted, incumbent.cores), *others])


Rank = Callable[[Trial], tuple[float, ...]]
"""Lower is better."""


class Shortlist:
    def __init__(
        self, rank: Rank, budget: Budget, first: bool, wanted: int = 1, exploring: float = EXPLORING
    ) -> None:
        """With `first`, it is time to finish as soon as so many are wanted and found."""
        self._rank, self._budget, self._exploring = rank, budget, exploring
        self._enough = wanted if first else math.inf
        self._trials: dict[Hashable, Trial] = {}
        self._found_at: float | None = None
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return len(self._trials)

    def add(self, family: Hashable, trial: Trial, deciding: int | None = None) -> bool:
        """Keep it if it is the best of its family, whose patterns are too alike to offer two.

        With `deciding`, it need only be as good in so many figures of its rank.
        """
        with self._lock:
            grid = trial.request.grid
            same_grid = (key for key, kept in self._trials.items() if kept.request.grid == grid)
            family = next(same_grid, family)
            known = self._trials.get(family)
            if trial.incumbent.answer is None:
                return False
            if known and self._rank(known) <= self._rank(trial)[:deciding]:
                return False
            self._trials[family] = trial
            self._found_at = self._found_at or time.perf_counter()
            if len(self._trials) > _KEPT:
                del self._trials[max(self._trials, key=lambda key: self._rank(self._trials[key]))]
            return True

    def ranked(self) -> list[Trial]:
        return [trial for _, trial in self.ranked_families()]

    def ranked_families(self) -> list[tuple[Hashable, Trial]]:
        with self._lock:
            return sorted(self._trials.items(), key=lambda pair: self._rank(pair[1]))

    def best(self) -> Trial | None:
        return next(iter(self.ranked()), None)

    def is_time_to_finish(self) -> bool:
        budget = self._budget
        is_late = budget.seconds > self._exploring * budget.improving
        return budget.is_spent() or bool(self._trials and (is_late or len(self) >= self._enough))

    def explore(
        self, tasks: Iterable[Task[None]], until: Callable[[], bool] = lambda: False
    ) -> None:
        self._budget.run(
            map(Job, tasks), lambda: self.is_time_to_finish() or until(), self._progress
        )

    def finish(self, count: int) -> list[Result]:
        """The best so many, after heats between a few more and a final."""
        budget = self._budget
        end = min(max(budget.improving, budget.seconds + budget.polish), budget.limit)
        heats = self.ranked()[: count + _RUNNERS_UP]
        halfway = (budget.seconds + end) / 2
        if len(heats) > count:
            self._improve(heats, halfway)
        finalists = self.ranked()[:count]
        # A pattern's own alternatives need time too.
        parts = finalists[0].request.options.alternatives
        self._improve(finalists[::-1], budget.seconds + (end - budget.seconds) / parts)
        first = self._found_at and self._found_at - budget.began
        results = [
            conclude(trial.request, trial.model, trial.incumbent, budget)
            for trial in sorted(finalists, key=self._rank)
        ]
        return [replace(one, seconds=replace(one.seconds, first=first)) for one in results]

    def _improve(self, trials: list[Trial], end: float) -> None:
        budget = replace(self._budget, improving=end, polish=0)
        for done, trial in enumerate(trials):
            trial.incumbent.cores.clear()  # `bound_weak` begins afresh, and counts only its own.
            share = budget.divided(len(trials) - done)
            run_engine(trial.model, trial.incumbent, trial.request.options, share)

    def _progress(self) -> Progress:
        best = self.best()
        return (
            replace(best.incumbent.progress(), stage="designing") if best else Progress("designing")
        )


def span_costs_for(
    request: Request, trust_typed: Trust = False, *, with_taste: bool = False
) -> SpanCosts:
    """`with_taste`, a long word counts as good only if the style leaves it some value."""
    # Proofs rest on the counts, so they take the lowest floor that any entry has.
    floor = min([request.options.min_score, *request.options.entry_min_score.values()])

    def count_words(pattern: list[str | None]) -> tuple[int, int]:
        table = request.ranking.table(len(pattern))
        ranks = table.matching(pattern)
        ranks = ranks[table.passing(floor).mask[ranks]]
        good = ranks[: ranks.searchsorted(table.good)]
        if with_taste and len(pattern) >= LONG and request.objective.taste:
            good = good[table.values[good] >= 0]
        return len(ranks), len(good)

    return SpanCosts(count_words, trust_typed)


def check_no_entry_is_named(options: Options) -> None:
    if options.entry_ban or options.entry_min_score:
        raise InputError("bans and floors for one entry need a grid that has entries")


def troubled_spans(trial: Trial) -> list[list[Span]]:
    return [list(map(span_of, trouble)) for trouble in trial.troubles]


def troubled_cells(trials: Iterable[Trial]) -> tuple[Cell, ...]:
    slots = [slot for trial in trials for trouble in trial.troubles for slot in trouble]
    return tuple(dict.fromkeys(cell for slot in slots for cell in slot.cells))


def pursue(
    plan: Plan, drafter: Sketch, request: Request, shortlist: Shortlist, steps: int
) -> Task[bool]:
    """Draft, fill, and redraw round what went wrong. False if no draft was even legal."""
    draft, setbacks = drafter.draw(), 0
    for attempt in itertools.count():
        yield
        if not plan.allows(draft):
            return attempt > 0
        trial = yield from try_pattern(replace(request, grid=draft), steps)
        setbacks = 0 if shortlist.add(drafter, replace(trial, drafter=drafter)) else setbacks + 1
        if not trial.troubles or setbacks > _PATIENCE:
            break
        best = shortlist.best() if setbacks else None  # It ranks every trial afresh.
        if best and trial.incumbent.weak > best.incumbent.weak + _HOPELESS:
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
