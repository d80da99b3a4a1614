"""Work off the calling thread: a process that, unlike a thread, can be ended at any moment, and
pools of threads, processes or a cluster's workers behind one interface."""

import inspect
import math
import os
import pickle
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator
from concurrent import futures
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any, BinaryIO, TypeVar, cast

from gridwright.model.messages import InputError

Answer = TypeVar("Answer")

_TICK, _GRACE = 0.02, 0.12

Item = TypeVar("Item")
_PATIENCE = 0.05


class Ended(Exception):
    """The process gave no answer: it was cancelled and slow to stop, or something killed it."""


class Worker:
    """Runs one job at a time. Its process starts when needed, and keeps its kernels loaded."""

    def __init__(self, grace: float = _GRACE) -> None:
        """`grace` is the seconds that a cancelled job has to return."""
        self._grace = grace
        self._process: subprocess.Popen[bytes] | None = None

    @property
    def is_running(self) -> bool:
        return self._process is not None and self._process.poll() is None

    def __enter__(self) -> "Worker":
        return self

    def __exit__(self, *_: object) -> None:
        self.end()

    def end(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()
            with suppress(OSError), process:  # This closes its pipes, and waits.
                self._reader.join()

    def call(
        self,
        job: Callable[..., Answer],
        *arguments: object,
        cancel: threading.Event | None = None,
        meanwhile: Callable[[], object] = lambda: None,
        **keywords: Any,
    ) -> Answer:
        """`job(*arguments, **keywords)`, with callbacks such as `progress` called on this thread.

        A job that takes `cancel` hears it, and has a moment to return what it has. An argument
        that the last call had in the same place, such as a word list, is not sent again.
        """
        callbacks = {name: keywords.pop(name) for name, x in [*keywords.items()] if callable(x)}
        try:
            self._start()
            changed = {at: x for at, x in enumerate(arguments) if self._sent.get(at, self) is not x}
            self._send((job, len(arguments), changed, keywords, list(callbacks)))
            self._sent |= changed
            deadline = math.inf
            while time.monotonic() < deadline:
                if cancel and cancel.is_set() and deadline == math.inf:
                    self._send("cancel")
                    deadline = time.monotonic() + self._grace
                try:
                    message = self._inbox.get(timeout=_TICK)
                except Empty:
                    meanwhile()
                    continue
                match message:
                    case ("callback", name, value):
                        callbacks[name](value)
                    case (outcome, value, has_threads_left):
                        break
                    case _:
                        raise Ended
            else:
                raise Ended
        except BaseException:
            self.end()
            raise
        if has_threads_left:
            self.end()
        if outcome == "error":
            raise value
        return cast(Answer, value)

    def _start(self) -> None:
        if self._process:
            return
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            start_new_session=True,  # Ctrl-C is the parent's to act on.
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._sent: dict[int, object] = {}
        self._inbox: SimpleQueue[Any] = SimpleQueue()
        self._reader = _listen(self._process.stdout, self._inbox.put)

    def _send(self, message: object) -> None:
        assert self._process and self._process.stdin
        with suppress(OSError):  # That it has died is told by its other pipe.
            pickle.dump(message, self._process.stdin, pickle.HIGHEST_PROTOCOL)
            self._process.stdin.flush()


def _listen(pipe: Any, receive: Callable[[Any], object]) -> threading.Thread:
    """The last message is None."""

    def read() -> None:
        try:
            with suppress(EOFError, pickle.UnpicklingError):
                while True:
                    receive(pickle.load(pipe))
        finally:
            receive(None)

    thread = threading.Thread(target=read, daemon=True)
    thread.start()
    return thread


def _take_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Move the pipes from and to the parent off the standard streams, and return them.

    What a job prints must not get among the messages. And on Windows, loading a library such as
    NumPy's looks at standard input, which blocks for as long as another thread is reading it.
    """
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with Path(os.devnull).open("r+b") as nothing:
        os.dup2(nothing.fileno(), 0)
        os.dup2(2 if sys.stderr else nothing.fileno(), 1)  # Under pythonw there is no stderr.
    return pipes


def _serve() -> None:
    from_parent, to_parent = _take_pipes()
    jobs: SimpleQueue[Any] = SimpleQueue()
    cancel, arguments = threading.Event(), dict[int, object]()

    def receive(message: Any) -> None:
        if message is None:  # The parent has gone.
            os._exit(1)
        if message == "cancel":
            cancel.set()
        else:
            cancel.clear()
            jobs.put(message)

    def send(*message: object) -> None:
        to_parent.write(pickle.dumps(message))
        to_parent.flush()

    _listen(from_parent, receive)
    while True:
        job, count, changed, keywords, callbacks = jobs.get()
        arguments |= changed
        keywords |= {name: partial(send, "callback", name) for name in callbacks}
        if "cancel" in inspect.signature(job).parameters:
            keywords["cancel"] = cancel
        try:
            outcome = "answer", job(*map(arguments.get, range(count)), **keywords)
        except Exception as error:
            outcome = "error", error
        send(*outcome, threading.active_count() > 2)


if __name__ == "__main__":
    _serve()


class Pool:
    def __init__(self, submit: Callable[..., Future[Any]], count: int) -> None:
        self.submit, self._count = submit, count

    def count(self) -> int:
        """How many jobs can run at once, just now."""
        return self._count

    def share(self, value: Item) -> Callable[[], Item]:
        """A function by which jobs get the value, without its being sent with each of them."""
        return lambda: value

    def finished(self, jobs: Collection[Future[Answer]]) -> set[Future[Answer]]:
        """Those that are done, after a moment's wait for one."""
        self.count()  # Asking is how a lost cluster is noticed.
        return futures.wait(jobs, _PATIENCE, futures.FIRST_COMPLETED).done

    def in_order(self, job: Callable[[Item], Answer], items: Iterable[Item]) -> Iterator[Answer]:
        """Like `map`, but with only a few items for each worker in memory at once."""
        pending: deque[Future[Answer]] = deque()
        for item in items:
            pending.append(self.submit(job, item))
            while len(pending) > 4 * self.count():
                yield self._answer(pending.popleft())
        while pending:
            yield self._answer(pending.popleft())

    def _answer(self, job: Future[Answer]) -> Answer:
        while not self.finished([job]):
            pass
        return job.result()


@contextmanager
def threads(count: int) -> Iterator[Pool]:
    """For kernels, which release Python's lock. Leaving drops the jobs not begun."""
    executor = ThreadPoolExecutor(count)
    try:
        yield Pool(executor.submit, count)
    finally:
        executor.shutdown(cancel_futures=True)


@contextmanager
def processes(count: int) -> Iterator[Pool]:
    """For work that Python's lock would hold up. Leaving ends the jobs that are under way."""
    idle, leaving = SimpleQueue[Worker](), threading.Event()

    def call(job: Callable[..., Answer], *arguments: object) -> Answer:
        worker = idle.get()
        try:
            return worker.call(job, *arguments, cancel=leaving)
        except Ended:
            cause = "a worker was killed, perhaps for lack of memory; try fewer `threads`"
            raise InputError(cause) from None
        finally:
            idle.put(worker)

    with ExitStack() as stack:
        for _ in range(count):
            idle.put(stack.enter_context(Worker()))
        pool = stack.enter_context(threads(count))
        stack.callback(leaving.set)
        yield Pool(partial(pool.submit, call), count)
