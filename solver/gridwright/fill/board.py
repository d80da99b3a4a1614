"""What the threads that work on one problem know together."""

import threading
import time
from collections import Counter
from statistics import fmean

from gridwright.fill.combine import combine
from gridwright.fill.problem import Fill, Problem
from gridwright.fill.result import Progress


class Board:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.best: Fill | None = None
        self.weak = len(problem.slots) + 1  # Of `best`.
        self.found_at: float | None = None  # When `best` first met every wish.
        self.unavoidable_weak = 0
        self.exhausted = False  # Proved: there is no acceptable fill better than `best`.
        self.cores: list[set[int]] = []  # Sets of slots that cannot all be good.
        self.failures: Counter[int] = Counter()  # By slot, in the search for a first fill.
        self._lock = threading.Lock()

    @property
    def answer(self) -> Fill | None:
        """The best fill, unless it has more weak entries than were allowed."""
        return self.best if self.found_at is not None else None

    @property
    def slots_in_cores(self) -> list[int]:
        return sorted(set[int]().union(*self.cores))

    def offer(self, fill: Fill) -> None:
        """Take whatever is better in this fill. The best fill never gets worse."""
        problem = self.problem
        with self._lock:
            self.best = fill if self.best is None else combine(problem, self.best, fill)
            self.weak = len(problem.weak_slots(self.best))
            if self.found_at is None and problem.allows_weak_of(self.best):
                self.found_at = time.perf_counter()

    def settle_without_slots(self) -> None:
        """With no open slot, the grid is its own only fill, unless it lacks a wish."""
        if not self.problem.has_wishes:
            self.offer(())
        self.exhausted = True

    def prove_weak(self, count: int) -> None:
        with self._lock:
            self.unavoidable_weak = max(self.unavoidable_weak, count)
            if self.problem.max_weak is not None and count > self.problem.max_weak:
                self.exhausted = True

    def worth_to_beat(self) -> int:
        """The least that a fill must be worth to be of any use."""
        least, best = self.problem.least_worth(self.problem.max_weak), self.best
        return least if best is None else max(least, self.problem.worth(best) + 1)

    def progress(self) -> Progress:
        whole = self.problem.whole
        if not (self.best and whole):
            return Progress("searching")
        scores = self.problem.scores(self.best)
        return Progress("improving", weak=self.weak, mean_score=fmean(scores[at] for at in whole))
