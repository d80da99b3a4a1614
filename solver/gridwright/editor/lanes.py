"""Processes for the page's jobs. Each kind of job has its own, so that none waits for another."""

import asyncio
import logging
import threading
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import aclosing, suppress
from typing import Any, NamedTuple

from gridwright import api
from gridwright.editor.desk import Desk
from gridwright.editor.document import Settings
from gridwright.editor.wording import worded
from gridwright.model.messages import InputError

Event = dict[str, Any]
Tell = Callable[[Event], object]

_GRACE = 1.5  # Seconds for a cancelled job to return. A new process would take as long.
_ASKED_FOR, _UNASKED = 3, 8  # The niceness of a search, so that typing comes first.
_TABS_AT_ONCE = 3  # Searches of further tabs wait their turn, since each process takes memory.


class Call(NamedTuple):
    """What a job is given, beside the page's question."""

    desk: Desk
    tell: Tell  # Sends the page an event ahead of the answer.
    cancel: threading.Event

    def stage_teller(self) -> Callable[["api.Progress"], None]:
        """Return a progress callback that tells the page each time the stage changes."""
        last = None

        def tell(progress: "api.Progress") -> None:
            nonlocal last
            if progress.stage != last:
                last = progress.stage
                self.tell({"stage": progress.stage})

        return tell


Job = Callable[[Any, Call], Event]


class Lane:
    """One process, which runs its jobs in turn."""

    def __init__(self, desk: Desk, warm_up: Job | None) -> None:
        self._desk, self._warm_up = desk, warm_up
        self._worker, self._thread = api.Worker(_GRACE), ThreadPoolExecutor(1)
        self._closing = threading.Event()
        self._unfinished: dict[threading.Event, str] = {}  # Each job's cancel, and its tab.
        self.is_compiling = False

    def start(self, after: Future[None] | None = None) -> Future[None]:
        """Lanes start one after another, so that a kernel is compiled only once."""
        if after:
            self._thread.submit(after.result)
        return self._thread.submit(self._keep_warm)

    @property
    def waiting(self) -> int:
        """The number of jobs that are running or queued, and are still wanted."""
        return sum(not cancel.is_set() for cancel in self._unfinished)

    def stop(self, tab: str) -> None:
        for cancel, owner in self._unfinished.items():
            if owner == tab:
                cancel.set()

    def cancel_all(self) -> None:
        """For good."""
        for cancel in (self._closing, *self._unfinished):
            cancel.set()

    def close(self) -> None:
        self.cancel_all()
        self._thread.submit(self._worker.end)
        self._thread.shutdown(wait=False)

    async def events(self, job: Job, question: object, tab: str) -> AsyncGenerator[Event, None]:
        """The last has `done`. A job is cancelled when nobody listens any more."""
        loop, queue = asyncio.get_running_loop(), asyncio.Queue[Event]()

        def tell(event: Event) -> None:
            with suppress(RuntimeError):  # The server has stopped.
                loop.call_soon_threadsafe(queue.put_nowait, event)

        cancel = threading.Event()
        self._unfinished[cancel] = tab
        self._thread.submit(self._run, job, question, tell, cancel)
        try:
            while "done" not in (event := await queue.get()):
                yield event
                await asyncio.sleep(0)  # Or a burst would be written to a page that has gone.
            yield event
        finally:
            cancel.set()
            del self._unfinished[cancel]

    def _run(self, job: Job, question: object, tell: Tell, cancel: threading.Event) -> None:
        self._keep_warm()
        answer: Event = {"stopped": True}
        try:
            if not cancel.is_set():
                answer = self._worker.call(
                    _call, job, question, self._desk, tell=tell, cancel=cancel
                )
        except InputError as error:
            answer = {"error": worded(str(error))}
        except (api.Ended, MemoryError):
            if not cancel.is_set():
                answer = {"error": "the engine was killed, perhaps for lack of memory; try again"}
        except Exception as error:
            logging.getLogger(__name__).exception("a job failed")
            answer = {"error": f"a bug in Gridwright: {error!r}"}
        tell(answer | {"done": True})
        if self._warm_up:
            self._keep_warm()

    def _keep_warm(self) -> None:
        """A process that had to be ended is started again before it is needed."""
        if self._worker.is_running or self._closing.is_set():
            return
        self._worker.end()

        def hear(event: Event) -> None:
            self.is_compiling = event["stage"] == "compiling"

        if self._warm_up:
            with suppress(api.Ended, InputError):  # The next job meets the same, and tells it.
                arguments = self._warm_up, None, self._desk
                self._worker.call(_call, *arguments, tell=hear, cancel=self._closing)
        self.is_compiling = False


class SearchLanes:
    """Processes for searches. A tab's new search cancels its last one, and never another tab's."""

    def __init__(self, desk: Desk, warm_up: Job) -> None:
        self.lanes = [Lane(desk, warm_up) for _ in range(_TABS_AT_ONCE)]

    def stop(self, tab: str) -> None:
        for lane in self.lanes:
            lane.stop(tab)

    async def events(self, job: Job, question: object, tab: str) -> AsyncIterator[Event]:
        """Run the job in the first lane that is free. A lane's process starts when it is needed."""
        self.stop(tab)
        lane = min(self.lanes, key=lambda lane: lane.waiting)
        async with aclosing(lane.events(job, question, tab)) as events:
            async for event in events:
                yield event


def _call(job: Job, question: object, desk: Desk, tell: Tell, cancel: threading.Event) -> Event:
    return job(question, Call(desk, tell, cancel))


def _load_words(_: None, call: Call) -> Event:
    call.desk.usual_words(Settings(language=call.desk.language)).reading("A")
    return {}


def _load_engine(_: None, call: Call, *parts: "api.editing.EnginePart") -> Event:
    api.editing.load_engine(lambda progress: call.tell({"stage": progress.stage}), *parts)
    return _load_words(_, call)


def _load_filling(_: None, call: Call) -> Event:
    api.give_way(_ASKED_FOR)
    return _load_engine(_, call, "cpsat")


def _load_trials(_: None, call: Call) -> Event:
    """It starts last, so it is the one to compile the kernel that is needed least."""
    api.give_way(_UNASKED)
    return _load_engine(_, call, "cpsat", "drafting")


class Lanes:
    def __init__(self, desk: Desk) -> None:
        self.typing = Lane(desk, _load_engine)
        self.filling = SearchLanes(desk, _load_filling)
        self.trials = SearchLanes(desk, _load_trials)
        self.lookups = Lane(desk, _load_words)
        self.drafts = Lane(desk, None)
        self.model = Lane(desk, None)
        searches = *self.filling.lanes, *self.trials.lanes
        self._all = self.typing, *searches, self.lookups, self.drafts, self.model
        self._started: Future[None] | None = None

    def start(self) -> None:
        filling, trials = self.filling.lanes[0], self.trials.lanes[0]
        self._started = trials.start(filling.start(self.typing.start()))
        self.lookups.start()

    def cancel_all(self) -> None:
        for lane in self._all:
            lane.cancel_all()

    def close(self) -> None:
        for lane in self._all:
            lane.close()

    @property
    def state(self) -> str:
        if any(lane.is_compiling for lane in self._all):
            return "compiling"
        return "ready" if self._started and self._started.done() else "starting"
