"""Work that pauses every few milliseconds, and the threads that share it out.

A task is a generator. Each `yield` lets the scheduler look at the clock or run something else, so
no search needs to know about time limits, cancelling or threads.
"""

import threading
import time
from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass
from enum import Enum
from typing import Literal, TypeVar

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
    pool = _Pool(list(jobs), is_over)
    count = min(threads, len(pool.waiting))
    workers = [threading.Thread(target=pool.work, daemon=True) for _ in range(count)]
    try:
        for worker in workers:
            worker.start()
        while workers and not pool.finished.wait(_TICK) and not is_over():
            tick()
    finally:
        pool.finished.set()
        # CP-SAT can be deaf while it loads a large model. It is left to end by itself.
        latest = time.perf_counter() + _GRACE
        for worker in filter(threading.Thread.is_alive, workers):
            worker.join(max(latest - time.perf_counter(), 0))
    if pool.error:
        raise pool.error


class _Pool:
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
