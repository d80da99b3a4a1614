"""From a plan to a filled arrowword, by layouts that the annealer drafts or CP-SAT lists."""

import itertools
import random
import threading
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from gridwright.design import drafting
from gridwright.design.arrowword.reasons import plain_conflict, proved_conflict, unspellable
from gridwright.design.drafting import Shortlist, Trial
from gridwright.design.packing import Packer
from gridwright.fill.engines import prepare
from gridwright.fill.options import Options
from gridwright.fill.request import Request
from gridwright.fill.result import Entry, OnProgress, Progress, Result, gave_up, unfilled
from gridwright.fill.search.budget import Budget, Task
from gridwright.layout.arrowword import plan
from gridwright.layout.arrowword.drafter import ARROWWORD_KERNEL, ArrowDrafter
from gridwright.layout.arrowword.plan import ArrowPlan, arrange, find_letters
from gridwright.layout.plan import Plan
from gridwright.layout.spans import SpanCosts
from gridwright.model.cells import UNDECIDED
from gridwright.model.grid import Grid
from gridwright.model.puzzle import Puzzle
from gridwright.rules.arrowword import (
    QUESTION_SHARE,
    UNCROSSED_SHARE,
    arrowword_faults,
    assign_questions,
    quality_of,
)
from gridwright.rules.placing import PlacementFile

_FIRST_DRAFTS = 6
_FEW_UNDECIDED = 80  # Up to here, CP-SAT is quick to find the layouts with the fewest flaws.
_MOST_SETBACKS = 24
_PACKINGS_PER_DRAFT = 40
_CELLS_PER_TRIAL = 400  # A larger grid gets the steps of several.
_TOO_SPARSE = 0.25
_HOSTS = 3  # The best layouts, in which a solution word is planted.
_ATTEMPTS_PER_HOST = 8  # While it fits none, the next best joins them after so many.
_SECONDS = 20.0
_CELLS_A_SECOND, _LEAST_SECONDS = 40, 1.5
"""Without a time limit, a grid that fills is improved for a time that suits its size, and a
second more for each preferred word."""

_BEFORE_PLANTING = 0.6  # The share of the time before a solution word's letters are forced.


class LayoutSearch:
    def __init__(
        self,
        plan: ArrowPlan,
        themes: Sequence[str],
        span_costs: SpanCosts,
        request: Request,
        budget: Budget,
    ) -> None:
        self._plan, self._themes, self._span_costs = plan, themes, span_costs
        self._request, self._budget = request, budget
        self._quality = lru_cache(1000)(lambda x: quality_of(x, assign_questions(x, plan.straight)))
        self._packer = Packer(plan, request, plan.given, span_costs, self._packing_drafter)
        self._rank = self._packer.ranking(self._looks, 1 if plan.straight else 2, self._faults)
        first = request.options.first and not self._packer.words
        self._shortlist = Shortlist(self._rank, budget, first)
        self._attempts, self._finished, self._setbacks = itertools.count(), 0, 0
        self._steps = drafting.STEPS_PER_TRIAL * (1 + plan.area // _CELLS_PER_TRIAL)
        self.refuted: list[Trial] | None = None  # Every layout that was left, if none fills.

    def best(self) -> Result | None:
        shortlist = self._shortlist
        shortlist.explore(self._drafting(), lambda: self._needs_exact_search() or self._is_packed())
        if self._needs_exact_search() and not shortlist.is_time_to_finish():
            self._list_exactly()
        return shortlist.finish(1)[0] if shortlist else None

    def best_with_letters(self, word: str, budget: Budget) -> Result | None:
        """After `best`: a fill of one of the best layouts in which the word's letters are typed."""
        hosts = self._shortlist.ranked()
        shortlist = Shortlist(self._rank, budget, self._request.options.first)

        def work(chance: random.Random) -> Task[None]:
            for attempt in itertools.count():
                further = 0 if shortlist else attempt // _ATTEMPTS_PER_HOST
                host = chance.choice(hosts[: _HOSTS + further])
                filled = host.request.problem.filled_grid(host.incumbent.answer or ())
                grid = plan.plant(host.request.grid, filled, word, self._span_costs, chance)
                yield
                if grid:
                    trial = yield from drafting.try_pattern(
                        replace(self._request, grid=grid), self._steps
                    )
                    shortlist.add(grid, trial)

        shortlist.explore(work(self._chance()) for _ in range(budget.threads))
        return shortlist.finish(1)[0] if shortlist else None

    def _chance(self) -> random.Random:
        return random.Random(f"{self._request.options.seed} {next(self._attempts)}")

    def _drafting(self) -> list[Task[None]]:
        return [self._draft() for _ in range(self._budget.threads)]

    def _draft(self) -> Task[None]:
        while True:
            chance, shortlist = self._chance(), self._shortlist
            if not shortlist:
                self._setbacks = min(self._finished, _MOST_SETBACKS)
            # Once something fills, better-looking layouts get further tries.
            is_settled = shortlist or self._setbacks == _MOST_SETBACKS
            setbacks = chance.randint(0, self._setbacks + 1) if is_settled else self._setbacks
            if template := arrange(self._plan, self._themes, chance):
                plan = replace(self._plan, template=template)
                drafter = ArrowDrafter(
                    plan, self._span_costs, chance, self._budget.is_spent, setbacks
                )
                yield from drafting.pursue(plan, drafter, self._request, shortlist, self._steps)
            self._finished += 1
            yield
            if shortlist:
                yield from self._packer.pack(shortlist, chance, _PACKINGS_PER_DRAFT)

    def _packing_drafter(self, plan: Plan, chance: random.Random) -> ArrowDrafter:
        assert isinstance(plan, ArrowPlan)
        setbacks = chance.randint(0, self._setbacks + 3)
        return ArrowDrafter(plan, self._span_costs, chance, self._budget.is_spent, setbacks)

    def _is_packed(self) -> bool:
        return self._request.options.first and self._packer.is_stuck

    def _needs_exact_search(self) -> bool:
        """CP-SAT knows nothing of theme words, which could go anywhere."""
        if self._themes or self._finished < _FIRST_DRAFTS:
            return False
        if (trial := self._shortlist.best()) is None:
            return True
        if self._packer.words:
            return False
        best = self._quality(trial.request.grid)
        is_small = len(self._plan.template.cells_with(UNDECIDED)) <= _FEW_UNDECIDED
        return is_small and bool(best.blank_cells or best.two_letter_words)

    def _list_exactly(self) -> None:
        from gridwright.design.listing import PatternListing
        from gridwright.layout.exact import ArrowModel

        shortlist = self._shortlist
        listing = PatternListing(
            lambda: ArrowModel(self._plan, self._span_costs), self._request, shortlist
        )
        work = listing.work(ArrowModel.aim_to_please, shortlist.is_time_to_finish)
        shortlist.explore(
            [work, *self._drafting()], lambda: listing.is_complete or self._is_packed()
        )
        if listing.is_complete and not shortlist:
            self.refuted = listing.refuted

    def _faults(self, trial: Trial) -> float:
        """In preferred words."""
        quality = self._quality(trial.request.grid)
        return trial.incumbent.weak + (quality.two_letter_words + quality.clusters) / 2

    def _looks(self, trial: Trial) -> tuple[float, ...]:
        """The unit of flaws is a cluster of question cells."""
        quality = self._quality(trial.request.grid)
        flaws = 2 * (trial.incumbent.weak + quality.two_letter_words) - trial.mean_points / 8
        flaws += quality.adjacent_uncrossed / 2 + quality.clusters + 8 * quality.length_error
        if self._plan.straight:  # Its frame of questions puts the ideal shares out of reach.
            return quality.blank_cells, flaws
        flaws += 40 * abs(quality.question_share - QUESTION_SHARE)
        flaws += 60 * max(quality.uncrossed_share - UNCROSSED_SHARE, 0)
        is_sparse = max(quality.question_share, quality.uncrossed_share) > _TOO_SPARSE
        return quality.blank_cells, is_sparse, flaws


def budget_for(
    plan: ArrowPlan,
    options: Options,
    progress: OnProgress | None,
    cancel: threading.Event | None,
    has_own_weak: bool,
) -> Budget:
    def without_weak(report: Progress) -> object:
        return progress and progress(replace(report, weak=None))

    budget = prepare(options, without_weak if has_own_weak else progress, cancel, ARROWWORD_KERNEL)
    usual = min(max(plan.area / _CELLS_A_SECOND, _LEAST_SECONDS), _SECONDS)
    usual = min(usual + len(options.prefer), _SECONDS)
    return replace(
        budget, limit=options.time_limit or _SECONDS, improving=options.time_limit or usual
    )


def complete(
    plan: ArrowPlan,
    placements: PlacementFile,
    themes: list[str],
    hidden: str,
    asked: Request,
    budget: Budget,
) -> Result:
    template, floor = plan.template, asked.options.min_score
    span_costs = drafting.span_costs_for(asked, frozenset(plan.given))
    conflict = plain_conflict(plan, themes, span_costs, floor) or unspellable(hidden, plan, asked)
    if conflict:
        return unfilled(template, conflict)
    improving = budget.improving * _BEFORE_PLANTING if hidden else budget.improving
    search = LayoutSearch(plan, themes, span_costs, asked, replace(budget, improving=improving))
    result = search.best()
    if search.refuted is not None:
        conflict = proved_conflict(plan, placements, search.refuted, span_costs, floor, budget)
        return unfilled(template, conflict)
    if result is None:
        return gave_up(template, f"no layout that was tried could be filled; try {_advice(plan)}")
    if None in find_letters(result.grid, hidden, random.Random(0)):
        lack = f"no fill that was found has all the letters of {hidden}"
        return search.best_with_letters(hidden, budget) or gave_up(template, lack)
    return result


def _advice(plan: ArrowPlan) -> str:
    remedies = ["fewer given words"] if plan.given else []
    if plan.rules.max_words is not None:
        remedies.append("a higher `max_words`")
    return " or ".join([*remedies, "a longer list"])


def puzzle_of(grid: Grid, straight: bool, hidden: str, seed: int) -> Puzzle:
    questions = assign_questions(grid, straight)
    if found := [fault.message for fault in arrowword_faults(grid, questions, straight)]:
        raise RuntimeError(f"a bug in Gridwright produced a wrong arrowword: {'; '.join(found)}")
    cells = tuple(filter(None, find_letters(grid, hidden, random.Random(seed))))
    return Puzzle(grid, questions=questions, solution_cells=cells)


def as_asked(entry: Entry, plan: ArrowPlan, request: Request) -> Entry:
    """Weak by the user's terms. Letters that were typed by chance or planted give no entry."""
    given = entry.word in plan.given
    is_weak = not given and request.objective.judge_words([entry.word], [entry.score])[0].weak
    return replace(entry, given=given, weak=is_weak)
