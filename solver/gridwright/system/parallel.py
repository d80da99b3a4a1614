"""Running jobs on every core, with few of them in memory at once."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from multiprocessing.connection import wait
from typing import TypeVar

from gridwright.model.errors import InputError

Item = TypeVar("Item")
Answer = TypeVar("Answer")


def usable_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


@contextmanager
def workers(count: int) -> Iterator[Executor]:
    """Processes, for work that Python's lock would hold up. Leaving drops the jobs not begun."""
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(count, context, _serve) if count > 1 else ThreadPoolExecutor(1)
    try:
        yield pool
    except BrokenProcessPool:
        raise InputError(
            "a worker was killed, perhaps for lack of memory; try fewer --threads"
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


def _serve() -> None:
    """Ctrl-C is for the parent to handle, and a worker must not outlive a parent that is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            wait([parent.sentinel])
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def in_order(
    pool: Executor, job: Callable[[Item], Answer], items: Iterable[Item], ahead: int
) -> Iterator[Answer]:
    """Like `pool.map`, which would take all the items at once."""
    pending: deque[Future[Answer]] = deque()
    for item in items:
        pending.append(pool.submit(job, item))
        if len(pending) > ahead:
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()
