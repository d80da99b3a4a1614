"""The clock, the threads and the line to the caller, for one call of the library."""

import importlib
import math
import threading
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

from gridwright.fill.options import SECONDS_WITHOUT_A_FILL, USUAL_SECONDS, Options
from gridwright.fill.result import Progress, Stage
from gridwright.fill.search.searcher import SEARCH_KERNEL
from gridwright.fill.search.tasks import Job, Task, run_jobs
from gridwright.system.jit import Kernel
from gridwright.system.machine import usable_cores


@dataclass(frozen=True)
class Budget:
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

    def divided(self, parts: int) -> "Budget":
        """The effort for the first of so many fills, which share the time left for improving."""
        now = self.seconds
        improving = now + max(self.improving - now, 0) / parts
        return replace(self, improving=improving, polish=self.polish / parts)

    def for_at_most(self, seconds: float) -> "Budget":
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


def prepare(
    options: Options,
    progress: Callable[[Progress], object] | None,
    cancel: threading.Event | None,
    *other_kernels: Kernel,
) -> Budget:
    """The effort for a fill, with its clock just started."""
    budget = Budget(options.threads or usable_cores(), cancel or threading.Event(), progress)
    if options.engine == "cpsat":
        importlib.import_module("gridwright.fill.cpsat.engine")
    for kernel in (SEARCH_KERNEL, *other_kernels):
        load_kernel(kernel, budget)
    return replace(
        budget,
        limit=options.time_limit or SECONDS_WITHOUT_A_FILL,
        improving=options.time_limit or USUAL_SECONDS,
        began=time.perf_counter(),
    )


def load_kernel(kernel: Kernel, budget: Budget) -> None:
    """If this is cancelled, the kernel may still be compiling when it returns."""

    def compiling() -> Task[None]:
        kernel.load()
        yield

    if kernel.is_loaded():
        return
    if kernel.is_cached():
        kernel.load()
    else:  # On a thread of its own, so that progress shows and Ctrl-C is heard.
        budget.run_to_the_end([compiling()], "compiling")
