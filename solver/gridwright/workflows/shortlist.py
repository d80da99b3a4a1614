"""The patterns that have been filled so far, and the final race between the best of them."""

import math
import threading
import time
from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace

from gridwright.fill.effort import Effort
from gridwright.fill.engines import run_engine
from gridwright.fill.result import Progress, Result
from gridwright.fill.solve import conclude
from gridwright.fill.tasks import Job, Task
from gridwright.fill.trial import Trial

Rank = Callable[[Trial], tuple[float, ...]]
"""Lower is better."""

_EXPLORING = 0.7
"""The share of the time that goes to trying patterns. The rest improves their fills."""
_RUNNERS_UP = 3
_KEPT = 120


class Shortlist:
    def __init__(self, rank: Rank, effort: Effort, first: bool, wanted: int = 1) -> None:
        """With `first`, it is time to finish as soon as so many are wanted and found."""
        self._rank, self._effort = rank, effort
        self._enough = wanted if first else math.inf
        self._trials: dict[Hashable, Trial] = {}
        self._found_at: float | None = None
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return len(self._trials)

    def add(self, family: Hashable, trial: Trial) -> bool:
        """Keep it if it is the best of its family, whose patterns are too alike to offer two."""
        with self._lock:
            grid = trial.request.grid
            same_grid = (key for key, kept in self._trials.items() if kept.request.grid == grid)
            family = next(same_grid, family)
            known = self._trials.get(family)
            if trial.board.answer is None or (known and self._rank(known) <= self._rank(trial)):
                return False
            self._trials[family] = trial
            self._found_at = self._found_at or time.perf_counter()
            if len(self._trials) > _KEPT:
                del self._trials[max(self._trials, key=lambda key: self._rank(self._trials[key]))]
            return True

    def ranked(self) -> list[Trial]:
        with self._lock:
            return sorted(self._trials.values(), key=self._rank)

    def best(self) -> Trial | None:
        return next(iter(self.ranked()), None)

    def is_time_to_finish(self) -> bool:
        effort = self._effort
        has_enough = len(self) >= self._enough or effort.seconds > _EXPLORING * effort.improving
        return effort.is_spent() or bool(self._trials and has_enough)

    def explore(
        self, tasks: Iterable[Task[None]], until: Callable[[], bool] = lambda: False
    ) -> None:
        self._effort.run(
            map(Job, tasks), lambda: self.is_time_to_finish() or until(), self._progress
        )

    def finish(self, count: int) -> list[Result]:
        """The best so many, after heats between a few more and a final."""
        effort = self._effort
        end = min(max(effort.improving, effort.seconds + effort.polish), effort.limit)
        heats = self.ranked()[: count + _RUNNERS_UP]
        halfway = (effort.seconds + end) / 2
        if len(heats) > count:
            self._improve(heats, halfway)
        finalists = self.ranked()[:count]
        # A pattern's own alternatives need time too.
        parts = finalists[0].request.options.alternatives
        self._improve(finalists[::-1], effort.seconds + (end - effort.seconds) / parts)
        first = self._found_at and self._found_at - effort.began
        results = [
            conclude(trial.request, trial.model, trial.board, effort)
            for trial in sorted(finalists, key=self._rank)
        ]
        return [replace(one, seconds=replace(one.seconds, first=first)) for one in results]

    def _improve(self, trials: list[Trial], end: float) -> None:
        effort = replace(self._effort, improving=end, polish=0)
        for done, trial in enumerate(trials):
            trial.board.cores.clear()  # `bound_weak` begins afresh, and counts only its own.
            share = effort.divided(len(trials) - done)
            run_engine(trial.model, trial.board, trial.request.options, share)

    def _progress(self) -> Progress:
        best = self.best()
        return replace(best.board.progress(), stage="designing") if best else Progress("designing")
