"""Work that pauses every few milliseconds, and the clock and threads of one call of the library.

A task is a generator. Each `yield` lets the scheduler look at the clock or run something else, so
no search needs to know about time limits, cancelling or threads."""

import math
import threading
import time
from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import Literal, NamedTuple, TypeVar

from gridwright.fill.options import Options
from gridwright.fill.result import OnProgress, Progress, Result, Seconds, Stage
from gridwright.fill.search.incumbent import Incumbent
from gridwright.fill.search.model import Model
from gridwright.system.jit import Kernel

Answer = TypeVar("Answer")
Task = Generator[None, None, Answer]

_TICK = 0.05
_GRACE = 0.5


class Unknown(Enum):
    UNKNOWN = "unknown"


UNKNOWN: Literal[Unknown.UNKNOWN] = Unknown.UNKNOWN
"""The answer of a task that was not allowed to finish."""


def within(steps: int, task: Task[Answer]) -> Task[Answer | Unknown]:
    """The task's answer, if it takes no more than so many steps."""
    for _ in range(steps):
        try:
            next(task)
        except StopIteration as end:
            answer: Answer = end.value
            yield  # Many quick answers in a row must not keep the scheduler waiting either.
            return answer
        yield
    return UNKNOWN


@dataclass(eq=False)
class Job:
    """A task, and its share of the time in proportion to the other jobs'."""

    task: Task[object]
    share: float = 1.0
    seconds: float = 0.0


def run_jobs(
    jobs: Iterable[Job], threads: int, is_over: Callable[[], bool], tick: Callable[[], None]
) -> None:
    """Run until all jobs end or `is_over`. `tick` is called now and then, on the calling thread."""
    scheduler = _Scheduler(list(jobs), is_over)
    count = min(threads, len(scheduler.waiting))
    workers = [threading.Thread(target=scheduler.work, daemon=True) for _ in range(count)]
    try:
        for worker in workers:
            worker.start()
        while workers and not scheduler.finished.wait(_TICK) and not is_over():
            tick()
    finally:
        scheduler.finished.set()
        # CP-SAT can be deaf while it loads a large model. It is left to end by itself.
        latest = time.perf_counter() + _GRACE
        for worker in filter(threading.Thread.is_alive, workers):
            worker.join(max(latest - time.perf_counter(), 0))
    if scheduler.error:
        raise scheduler.error


class _Scheduler:
    def __init__(self, jobs: list[Job], is_over: Callable[[], bool]) -> None:
        self.waiting = jobs
        self.finished = threading.Event()
        self.error: BaseException | None = None
        self._unfinished = len(jobs)
        self._is_over = is_over
        self._lock = threading.Lock()

    def work(self) -> None:
        try:
            while not (self.finished.is_set() or self._is_over()):
                with self._lock:
                    if not self.waiting:
                        return
                    job = min(self.waiting, key=lambda job: job.seconds / job.share)
                    self.waiting.remove(job)
                self._step(job)
        except BaseException as error:
            self.error = error
        self.finished.set()

    def _step(self, job: Job) -> None:
        began = time.perf_counter()
        goes_on = next(job.task, UNKNOWN) is not UNKNOWN
        job.seconds += time.perf_counter() - began
        with self._lock:
            if goes_on:
                self.waiting.append(job)
            else:
                self._unfinished -= 1
                if not self._unfinished:
                    self.finished.set()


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
