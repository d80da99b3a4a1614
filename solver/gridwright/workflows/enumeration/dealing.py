"""Handing out the parts of a search, and splitting them while there are workers to spare."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future

from gridwright.fill.exhaustive.part import Part
from gridwright.fill.exhaustive.survey import Findings, Survey
from gridwright.fill.kernel.records import Records
from gridwright.system.parallel import Workers

_SHORTEST_TURN = 0.02
"""Seconds on a part while workers are idle, after which it comes back to be split."""

_LOCAL_TURN, _REMOTE_TURN = 0.1, 1.0
_TURNS_IN_A_RUN = 40
_RESULTS_PER_SECOND = 200


def _explore(
    survey: Callable[[], Survey], part: Part, seconds: float, least_worth: int | None
) -> Findings:
    return survey().explore(part, seconds, least_worth)


class Dealer:
    """A part counts as unsearched until its findings are taken, so stopping loses nothing."""

    def __init__(
        self, survey: Survey, parts: list[Part], workers: Workers, is_remote: bool
    ) -> None:
        self._survey, self._workers, self._is_remote = workers.share(survey), workers, is_remote
        self._waiting = list(parts)
        self._running: dict[Future[Findings], Part] = {}
        self._began = time.perf_counter()

    @property
    def parts(self) -> list[Part]:
        return [*self._running.values(), *self._waiting]

    def deal(self, least_worth: int | None) -> None:
        count = self._workers.count()
        # A second job for each worker hides the time between one job and the next.
        wanted = 1 if count == 1 and not self._is_remote else max(2 * count, 1)
        self._split_into(wanted - len(self._running))
        seconds = self._turn(count) if len(self.parts) >= wanted else _SHORTEST_TURN
        while self._waiting and len(self._running) < wanted:
            part = self._waiting.pop()
            job = self._workers.executor.submit(_explore, self._survey, part, seconds, least_worth)
            self._running[job] = part

    def collect(self) -> Iterator[Findings]:
        for job in self._workers.finished(self._running):
            if job in self._running:
                findings = job.result()
                del self._running[job]
                if findings.rest is not None:
                    self._waiting.append(findings.rest)
                if findings.barren is not None:
                    self._drop_all_under(findings.barren)
                yield findings

    def _drop_all_under(self, trunk: Records) -> None:
        running = self._running.items()
        self._waiting = [part for part in self._waiting if not part.grows_from(trunk)]
        self._running = {job: part for job, part in running if not part.grows_from(trunk)}

    def _split_into(self, count: int) -> None:
        while len(self._waiting) < count:
            divisible = (part for part in self._waiting if part.can_split)
            largest = max(divisible, key=lambda part: part.share, default=None)
            if largest is None:
                return
            self._waiting.remove(largest)
            self._waiting += largest.split()

    def _turn(self, count: int) -> float:
        """Long turns waste less on the way to a worker; short ones leave none idle at the end."""
        longest = _LOCAL_TURN
        if self._is_remote:
            longest = max(_REMOTE_TURN, count / _RESULTS_PER_SECOND)
        so_far = time.perf_counter() - self._began
        return min(max(so_far / _TURNS_IN_A_RUN, 2 * _SHORTEST_TURN), longest)
