"""Going through a plan's patterns with CP-SAT, which can prove that none is left."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

from gridwright.fill.request import Request
from gridwright.fill.tasks import Task
from gridwright.fill.trial import Trial, try_pattern
from gridwright.layout.exact import PatternModel
from gridwright.layout.plan import Plan
from gridwright.layout.prospects import Prospects
from gridwright.layout.spans import span_of
from gridwright.workflows.exploring import STEPS_PER_TRIAL, troubled_spans
from gridwright.workflows.shortlist import Shortlist

_FIRST_EFFORT = 0.25


class PatternListing:
    def __init__(
        self,
        plan: Plan,
        prospects: Prospects,
        request: Request,
        shortlist: Shortlist,
    ) -> None:
        self._plan, self._prospects = plan, prospects
        self.is_complete = False  # Every pattern has been filled, or proved impossible.
        self.refuted: list[Trial] = []
        self._request, self._shortlist = request, shortlist

    @cached_property
    def model(self) -> PatternModel:
        """Built on first use, inside a task, since a large one must not hold up the clock."""
        return PatternModel(self._plan, self._prospects)

    def learn(self, trial: Trial) -> None:
        grid, troubles = trial.request.grid, troubled_spans(trial)
        self._shortlist.add(grid, trial)
        self.model.forbid_pattern(grid)
        if trial.is_impossible:
            self.refuted.append(trial)
            # The proof may rest on not repeating the typed entries, so those are part of it.
            typed = [span_of(slot) for slot in grid.slots if grid.word(slot)]
            self.model.forbid([span for spans in (*troubles, typed) for span in spans])
        else:
            for spans in troubles:
                self.model.avoid(spans)

    def work(self, aim: Callable[[PatternModel], None], is_over: Callable[[], bool]) -> Task[None]:
        """`aim` sets the model's objective before each search."""
        seed, effort, undecided = self._request.options.seed, _FIRST_EFFORT, []
        while True:
            aim(self.model)
            answer = self.model.solve(seed, effort, is_over)
            yield
            if answer == "none":
                break
            if answer == "unknown":
                effort *= 2
                continue
            trial = yield from try_pattern(replace(self._request, grid=answer), STEPS_PER_TRIAL)
            self.learn(trial)
            if trial.board.answer is None and not trial.is_impossible:
                undecided.append((trial.request, STEPS_PER_TRIAL))
        for request, steps in undecided:  # It grows, until each has a verdict.
            trial = yield from try_pattern(request, 4 * steps)
            self.learn(trial)
            if trial.board.answer is None and not trial.is_impossible:
                undecided.append((request, 4 * steps))
        self.is_complete = True
