"""The clock, the threads and the line to the caller, for one call of the library."""

import math
import threading
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from gridwright.fill.options import Options
from gridwright.fill.result import OnProgress, Progress, Result, Seconds, Stage
from gridwright.fill.search.incumbent import Incumbent
from gridwright.fill.search.model import Model
from gridwright.fill.search.tasks import Job, Task, run_jobs
from gridwright.system.jit import Kernel


@dataclass(frozen=True)
class Budget:
    threads: int
    cancel: threading.Event
    progress: OnProgress | None
    limit: float = math.inf  # The seconds after `began` at which all work stops,
    improving: float = math.inf  # and at which it stops if there is a fill,
    polish: float = 1.0  # unless that fill is less than so many seconds old.
    began: float = field(default_factory=time.perf_counter)

    @property
    def seconds(self) -> float:
        return time.perf_counter() - self.began

    def is_spent(self) -> bool:
        return self.cancel.is_set() or self.seconds >= self.limit

    def divided(self, parts: int) -> "Budget":
        """The budget for the first of so many fills, which share the time left for improving."""
        now = self.seconds
        improving = now + max(self.improving - now, 0) / parts
        return replace(self, improving=improving, polish=self.polish / parts)

    def for_at_most(self, seconds: float) -> "Budget":
        return replace(self, limit=min(self.limit, self.seconds + seconds))

    def load(self, kernel: Kernel) -> None:
        """Unless it is cancelled."""
        kernel.load(self.cancel, lambda: self.report(Progress("compiling")))

    def report(self, progress: Progress) -> None:
        if self.progress:
            self.progress(replace(progress, seconds=self.seconds))

    def timed(self, result: Result, called: float) -> Result:
        """`called` is when the library was called, by `time.perf_counter`."""
        seconds = Seconds(self.began - called, result.seconds.first, self.seconds)
        others = tuple(replace(other, seconds=seconds) for other in result.alternatives)
        return replace(result, seconds=seconds, alternatives=others, cancelled=self.cancel.is_set())

    def run_to_the_end(self, tasks: Iterable[Task[None]], stage: Stage) -> None:
        """Or until the budget is spent."""
        self.run(map(Job, tasks), lambda: False, lambda: Progress(stage))

    def run(
        self, jobs: Iterable[Job], is_done: Callable[[], bool], report: Callable[[], Progress]
    ) -> None:
        def tick() -> None:
            if self.progress:
                self.report(report())

        run_jobs(jobs, self.threads, lambda: is_done() or self.is_spent(), tick)


class Attempt(NamedTuple):
    """What an engine is given. It offers the incumbent its fills, and tells it what is proved."""

    model: Model
    incumbent: Incumbent
    options: Options
    budget: Budget

    def deadline(self) -> float:
        """For improving, by `time.perf_counter`."""
        budget, found_at = self.budget, self.incumbent.found_at or time.perf_counter()
        polished = max(budget.began + budget.improving, found_at + budget.polish)
        return min(polished, budget.began + budget.limit)

    def is_over(self) -> bool:
        if self.incumbent.exhausted or self.budget.is_spent():
            return True
        has_a_fill = self.incumbent.found_at is not None
        return has_a_fill and (self.options.first or time.perf_counter() >= self.deadline())

    def run(self, *jobs: Job) -> None:
        self.budget.run(jobs, self.is_over, self.incumbent.progress)
