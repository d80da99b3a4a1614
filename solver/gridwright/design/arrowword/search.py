"""Trying layouts: drafted by the annealer and, where that is not enough, listed by CP-SAT."""

import itertools
import random
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from gridwright.design.drafting import STEPS_PER_TRIAL, pursue
from gridwright.design.shortlist import Shortlist, Trial, try_pattern
from gridwright.fill.request import Request
from gridwright.fill.result import Result
from gridwright.fill.search.budget import Budget
from gridwright.fill.search.tasks import Task
from gridwright.layout.arrowword import solution_word
from gridwright.layout.arrowword.drafter import ArrowDrafter
from gridwright.layout.arrowword.plan import ArrowPlan, arrange
from gridwright.layout.spans import SpanCosts
from gridwright.model.grid import UNDECIDED
from gridwright.rules.arrowword import QUESTION_SHARE, UNCROSSED_SHARE, assign_questions, quality_of

_FIRST_DRAFTS = 6
_FEW_UNDECIDED = 80  # Up to here, CP-SAT is quick to find the layouts with the fewest flaws.
_MOST_SETBACKS = 24
_CELLS_PER_TRIAL = 400  # A larger grid gets the steps of several.
_TOO_SPARSE = 0.25
_HOSTS = 3  # The best layouts, in which a solution word is planted.
_ATTEMPTS_PER_HOST = 8  # While it fits none, the next best joins them after so many.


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
        self._shortlist = Shortlist(self._rank, budget, request.options.first)
        self._attempts, self._finished, self._setbacks = itertools.count(), 0, 0
        self._steps = STEPS_PER_TRIAL * (1 + plan.area // _CELLS_PER_TRIAL)
        self.refuted: list[Trial] | None = None  # Every layout that was left, if none fills.

    def best(self) -> Result | None:
        shortlist = self._shortlist
        shortlist.explore(self._drafting(), until=self._needs_exact_search)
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
                grid = solution_word.plant(
                    host.request.grid, filled, word, self._span_costs, chance
                )
                yield
                if grid:
                    trial = yield from try_pattern(replace(self._request, grid=grid), self._steps)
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
                yield from pursue(plan, drafter, self._request, shortlist, self._steps)
            self._finished += 1
            yield

    def _needs_exact_search(self) -> bool:
        """CP-SAT knows nothing of theme words, which could go anywhere."""
        if self._themes or self._finished < _FIRST_DRAFTS:
            return False
        if (trial := self._shortlist.best()) is None:
            return True
        best = self._quality(trial.request.grid)
        is_small = len(self._plan.template.cells_with(UNDECIDED)) <= _FEW_UNDECIDED
        return is_small and bool(best.blank_cells or best.two_letter_words)

    def _list_exactly(self) -> None:
        from gridwright.design.listing import PatternListing
        from gridwright.layout.arrowword.exact import ArrowModel

        shortlist = self._shortlist
        listing = PatternListing(
            lambda: ArrowModel(self._plan, self._span_costs), self._request, shortlist
        )
        work = listing.work(ArrowModel.aim_to_please, shortlist.is_time_to_finish)
        shortlist.explore([work, *self._drafting()], until=lambda: listing.is_complete)
        if listing.is_complete and not shortlist:
            self.refuted = listing.refuted

    def _rank(self, trial: Trial) -> tuple[float, ...]:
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
