"""The best fill and the bounds so far, which the threads that work on one problem share."""

import threading
import time
from collections import Counter
from collections.abc import Callable, Iterable

from gridwright.fill.problem import Crossing, Fill, Problem
from gridwright.fill.result import Progress
from gridwright.words.stems import near_duplicate_marks


class Incumbent:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.best: Fill | None = None
        self.weak = len(problem.slots) + 1  # Of `best`.
        self.found_at: float | None = None  # When `best` first had few enough weak entries.
        self.unavoidable_weak = 0
        self.exhausted = False  # Proved: there is no acceptable fill better than `best`.
        self.cores: list[set[int]] = []  # Sets of slots that cannot all be good.
        self.failures: Counter[int] = Counter()  # By slot, in the search for a first fill.
        self._reported: tuple[Fill, Progress] = (), Progress("searching")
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
        """With no open slot, the grid is its own only fill, unless it lacks a requirement."""
        if not self.problem.has_requirements:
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
        problem, best = self.problem, self.best
        if not (best and problem.whole):
            return Progress("searching")
        if self._reported[0] != best:
            weak, mean = len(problem.weak_slots(best)), problem.mean_score(best)
            grid = problem.filled_grid(best)
            self._reported = best, Progress("improving", weak=weak, mean_score=mean, grid=grid)
        return self._reported[1]


def connected_parts(
    problem: Problem, slots: Iterable[int], joins: Callable[[int, Crossing], bool]
) -> list[list[int]]:
    unseen, parts = set(slots), []
    while unseen:
        part = [unseen.pop()]
        for slot in part:
            for crossing in problem.crossings[slot]:
                if crossing.other in unseen and joins(slot, crossing):
                    unseen.remove(crossing.other)
                    part.append(crossing.other)
        parts.append(part)
    return parts


def combine(problem: Problem, first: Fill, second: Fill) -> Fill:
    """A fill as good as either at least: the areas in which they differ are chosen one by one."""
    if first == second:
        return first
    if problem.worth(second) > problem.worth(first):
        first, second = second, first

    def letters_differ(slot: int, crossing: Crossing) -> bool:
        letters = problem.slots[slot].table.letters
        position = crossing.position
        return letters.item(first[slot], position) != letters.item(second[slot], position)

    differing = [slot for slot in range(len(first)) if first[slot] != second[slot]]
    combined = first
    for part in connected_parts(problem, differing, letters_differ):
        if problem.worth(second, part) > problem.worth(first, part):
            spliced = splice(problem, combined, second, part)
            # Its penalties with the rest of the grid may undo the gain.
            if spliced and problem.worth(spliced) > problem.worth(combined):
                combined = spliced
    return combined


def splice(problem: Problem, base: Fill, donor: Fill, slots: Iterable[int]) -> Fill | None:
    """`base` with the donor's words in an independent area, unless a grid-wide rule forbids it."""
    ranks = list(base)
    for slot in slots:
        ranks[slot] = donor[slot]
    words = problem.whole_words(tuple(ranks))
    marks = words
    if problem.avoid_near_duplicates:
        marks = [mark for word in words for mark in near_duplicate_marks(word)]
    is_met = set(problem.required) <= set(words)
    if problem.required_letters:
        is_met &= problem.has_required_letters(tuple(ranks))
    return tuple(ranks) if is_met and len(set(marks)) == len(marks) else None
