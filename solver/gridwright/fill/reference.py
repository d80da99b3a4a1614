"""The `reference` engine: a plain python-constraint model that shares no code with the others.

It lists every fill, so it suits small grids only. A variable is a slot, and its values are words.
"""

import random
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from itertools import combinations

from gridwright.fill.problem import Pattern, Problem
from gridwright.fill.search.budget import Attempt, Job, Task
from gridwright.model.cells import WILD
from gridwright.model.messages import InputError
from gridwright.model.spelling import letters_of
from gridwright.words.stems import near_duplicate_marks

try:
    import constraint
except ModuleNotFoundError:  # It is not installed on Intel Macs, for which it has no wheel.
    raise InputError("the reference engine needs: pip install python-constraint2") from None


class Stopped(Exception):
    """The search was told to stop before it had listed every fill."""


def run(attempt: Attempt) -> None:
    incumbent = attempt.incumbent

    def offer_all() -> Task[None]:
        with suppress(Stopped):
            for words in every_fill(incumbent.problem, attempt.options.seed, attempt.is_over):
                incumbent.offer(incumbent.problem.fill_of_words(words))
                yield
            incumbent.exhausted = True

    attempt.run(Job(offer_all()))


def every_fill(problem: Problem, seed: int, is_over: Callable[[], bool]) -> Iterator[list[str]]:
    """Each fill, as a word for every open slot."""

    def marks(word: str) -> set[str]:
        return near_duplicate_marks(word) if problem.avoid_near_duplicates else {word}

    letters_in = cache(letters_of)

    def fits(word: str, pattern: Pattern) -> bool:
        pairs = zip(letters_of(word), pattern, strict=True)
        return all(not allowed or letter in letters_in(allowed) for letter, allowed in pairs)

    def compatible(shared: list[tuple[int, int]], may_repeat: bool) -> Callable[[str, str], bool]:
        def agree(one: str, other: str) -> bool:
            if is_over():
                raise Stopped
            crosses = all(
                letters_in(one)[here] == letters_in(other)[there] for here, there in shared
            )
            return crosses and (may_repeat or marks(one).isdisjoint(marks(other)))

        return agree

    csp = constraint.Problem(constraint.BacktrackingSolver())
    taken = {mark for word in problem.typed.values() for mark in marks(word)}
    for number, slot in enumerate(problem.slots):
        if is_over():
            raise Stopped
        words = [
            word
            for word, passes in zip(slot.table.words(), slot.passing.mask.tolist(), strict=True)
            if passes
            and fits(word, slot.pattern)
            and word not in slot.banned
            and (slot.is_partial or not marks(word) & taken)
        ]
        if not words:
            return
        random.Random(f"{seed} {number}").shuffle(words)
        csp.addVariable(number, words)
    for (number, slot), (other_number, other) in combinations(enumerate(problem.slots), 2):
        shared = [
            (slot.cells.index(cell), other.cells.index(cell))
            for cell in set(slot.cells) & set(other.cells)
            if problem.grid[cell] != WILD
        ]
        if is_over():
            raise Stopped
        csp.addConstraint(
            compatible(shared, slot.is_partial or other.is_partial), [number, other_number]
        )
    for solution in csp.getSolutionIter():
        words = [solution[number] for number in range(len(problem.slots))]
        whole = {words[number] for number in problem.whole}
        rows = problem.filled_grid(problem.fill_of_words(words)).cells
        letters = {letter for row in rows for cell in row for letter in letters_in(cell)}
        has_letters = letters.issuperset(letters_in(problem.required_letters))
        if whole.issuperset(problem.required) and has_letters:
            yield words
