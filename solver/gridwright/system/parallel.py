"""Workers to hand jobs to: threads, processes or a cluster, behind one interface."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator
from concurrent import futures
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from multiprocessing.connection import wait
from multiprocessing.context import SpawnContext, SpawnProcess
from typing import TypeVar

from gridwright.model.errors import InputError


class _Child(SpawnProcess):
    def start(self) -> None:
        with _interrupt_held_back():
            super().start()

    def run(self) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        threading.Thread(target=_end_with_parent, daemon=True).start()
        super().run()


class _Context(SpawnContext):
    Process = _Child


CHILDREN = _Context()


@contextmanager
def _interrupt_held_back() -> Iterator[None]:
    """A child inherits this, and so prints no traceback for a Ctrl-C during its imports."""
    if sys.platform == "win32":
        yield
    else:
        from multiprocessing import resource_tracker

        resource_tracker.ensure_running()  # Starting it would let the signal through again.
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        wait([parent.sentinel])
        os._exit(1)


Item = TypeVar("Item")
Answer = TypeVar("Answer")

_TICK = 0.05


class Workers:
    def __init__(self, executor: Executor, count: int) -> None:
        self.executor, self._count = executor, count

    def count(self) -> int:
        """How many jobs can run at once, just now."""
        return self._count

    def share(self, value: Item) -> Callable[[], Item]:
        """A function by which jobs get the value, without its being sent with each of them."""
        return lambda: value

    def finished(self, jobs: Collection[Future[Answer]]) -> set[Future[Answer]]:
        """Those that are done, after a moment's wait for one."""
        self.count()  # Asking is how a lost cluster is noticed.
        return futures.wait(jobs, _TICK, futures.FIRST_COMPLETED).done

    def in_order(self, job: Callable[[Item], Answer], items: Iterable[Item]) -> Iterator[Answer]:
        """Like `map`, but with only a few items for each worker in memory at once."""
        pending: deque[Future[Answer]] = deque()
        for item in items:
            pending.append(self.executor.submit(job, item))
            while len(pending) > 4 * self.count():
                yield self._answer(pending.popleft())
        while pending:
            yield self._answer(pending.popleft())

    def _answer(self, job: Future[Answer]) -> Answer:
        while not self.finished([job]):
            pass
        return job.result()


@contextmanager
def threads(count: int) -> Iterator[Workers]:
    """For kernels, which release Python's lock. Leaving drops the jobs not begun."""
    executor = ThreadPoolExecutor(count)
    try:
        yield Workers(executor, count)
    finally:
        executor.shutdown(cancel_futures=True)


@contextmanager
def processes(count: int) -> Iterator[Workers]:
    """For work that Python's lock would hold up."""
    executor, strangers = ProcessPoolExecutor(count, CHILDREN), set(CHILDREN.active_children())
    try:
        yield Workers(executor, count)
    except BrokenProcessPool:
        raise InputError(
            "a worker was killed, perhaps for lack of memory; try fewer `threads`"
        ) from None
    except BaseException:  # Nobody waits for the jobs any more, and some take seconds.
        for worker in set(CHILDREN.active_children()) - strangers:
            worker.kill()
        raise
    finally:
        executor.shutdown(cancel_futures=True)
