"""Workers to hand jobs to: threads, processes or a cluster, behind one interface."""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator
from concurrent import futures
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import AbstractContextManager, contextmanager
from typing import TypeVar

from gridwright.model.errors import InputError
from gridwright.system.children import CHILDREN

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
            "a worker was killed, perhaps for lack of memory; try fewer --threads"
        ) from None
    except BaseException:  # Nobody waits for the jobs any more, and some take seconds.
        for worker in set(CHILDREN.active_children()) - strangers:
            worker.kill()
        raise
    finally:
        executor.shutdown(cancel_futures=True)


def cluster(address: str) -> AbstractContextManager[Workers]:
    try:
        from gridwright.system.cluster import connected
    except ModuleNotFoundError:
        raise InputError(
            "--scheduler needs Dask, which the extra [cluster] brings: "
            "pip install 'dask[distributed]'"
        ) from None
    return connected(address)
