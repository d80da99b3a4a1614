"""Going through a plan's patterns with CP-SAT, which can prove that none is left."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import Generic, TypeVar

from gridwright.design import drafting
from gridwright.design.drafting import Shortlist, Trial
from gridwright.fill.request import Request
from gridwright.fill.search.budget import Task
from gridwright.layout.exact import PatternModel
from gridwright.layout.spans import span_of

_FIRST_WORK_LIMIT = 0.25
_STEPS_GROWTH = 4


Model = TypeVar("Model", bound=PatternModel)


class PatternListing(Generic[Model]):
    def __init__(
        self, new_model: Callable[[], Model], request: Request, shortlist: Shortlist
    ) -> None:
        self._new_model, self._request, self._shortlist = new_model, request, shortlist
        self.is_complete = False  # Every pattern has been filled, or proved impossible.
        self.refuted: list[Trial] = []

    @cached_property
    def _model(self) -> Model:
        """Built on first use, inside a task, since a large one must not hold up the clock."""
        return self._new_model()

    def learn(self, trial: Trial) -> None:
        grid, troubles = trial.request.grid, drafting.troubled_spans(trial)
        self._shortlist.add(grid, trial)
        self._model.forbid_pattern(grid)
        if trial.is_impossible:
            self.refuted.append(trial)
            # The proof may rest on not repeating the typed entries, so those are part of it.
            typed = [span_of(slot) for slot in grid.slots if grid.word(slot)]
            self._model.forbid([span for spans in (*troubles, typed) for span in spans])
        else:
            for spans in troubles:
                self._model.avoid(spans)

    def work(self, aim: Callable[[Model], None], is_over: Callable[[], bool]) -> Task[None]:
        """`aim` sets the model's objective before each search."""
        seed, work_limit = self._request.options.seed, _FIRST_WORK_LIMIT
        unsettled: list[tuple[Request, int]] = []  # And the steps that were too few for each.

        def attempt(request: Request, steps: int) -> Task[None]:
            trial = yield from drafting.try_pattern(request, steps)
            self.learn(trial)
            if trial.incumbent.answer is None and not trial.is_impossible:
                unsettled.append((request, steps))

        while True:
            aim(self._model)
            answer = self._model.solve(seed, work_limit, is_over)
            yield
            if answer == "none":
                break
            if answer == "unknown":
                work_limit *= 2
                continue
            yield from attempt(replace(self._request, grid=answer), drafting.STEPS_PER_TRIAL)
        for request, steps in unsettled:  # It grows, until each has a verdict.
            yield from attempt(request, _STEPS_GROWTH * steps)
        self.is_complete = True
