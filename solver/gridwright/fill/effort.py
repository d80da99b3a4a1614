"""The clock, the threads and the line to the caller, for one call of the library."""

import math
import threading
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

from gridwright.fill.result import Progress, Stage
from gridwright.fill.tasks import Job, Task, run_jobs


@dataclass(frozen=True)
class Effort:
    threads: int
    cancel: threading.Event
    progress: Callable[[Progress], object] | None
    limit: float = math.inf  # The seconds after `began` at which all work stops,
    improving: float = math.inf  # and at which it stops if there is a fill,
    polish: float = 1.0  # unless that fill is less than so many seconds old.
    began: float = field(default_factory=time.perf_counter)

    @property
    def seconds(self) -> float:
        return time.perf_counter() - self.began

    def is_spent(self) -> bool:
        return self.cancel.is_set() or self.seconds >= self.limit

    def divided(self, parts: int) -> "Effort":
        """The effort for the first of so many fills, which share the time left for improving."""
        now = self.seconds
        improving = now + max(self.improving - now, 0) / parts
        return replace(self, improving=improving, polish=self.polish / parts)

    def for_at_most(self, seconds: float) -> "Effort":
        return replace(self, limit=min(self.limit, self.seconds + seconds))

    def run_to_the_end(self, tasks: Iterable[Task[None]], stage: Stage) -> None:
        """Or until the effort is spent."""
        self.run(map(Job, tasks), lambda: False, lambda: Progress(stage))

    def run(
        self, jobs: Iterable[Job], is_done: Callable[[], bool], report: Callable[[], Progress]
    ) -> None:
        def tick() -> None:
            if self.progress:
                self.progress(replace(report(), seconds=self.seconds))

        run_jobs(jobs, self.threads, lambda: is_done() or self.is_spent(), tick)
