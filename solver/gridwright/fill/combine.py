"""The best of two fills: the areas in which they differ can be chosen one by one."""

from collections.abc import Callable, Iterable

from gridwright.fill.problem import Crossing, Fill, Problem
from gridwright.words.stems import near_duplicate_marks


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
    """A fill that is worth at least as much as either."""
    if first == second:
        return first
    gains = [b - a for a, b in zip(problem.worths(first), problem.worths(second), strict=True)]
    if sum(gains) > 0:
        first, second, gains = second, first, [-gain for gain in gains]

    def letters_differ(slot: int, crossing: Crossing) -> bool:
        letters = problem.index.shelf(problem.slots[slot].length).letters
        position = crossing.position
        return letters.item(first[slot], position) != letters.item(second[slot], position)

    differing = [slot for slot in range(len(first)) if first[slot] != second[slot]]
    combined = first
    for part in connected_parts(problem, differing, letters_differ):
        if sum(gains[slot] for slot in part) > 0:
            combined = splice(problem, combined, second, part) or combined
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
    wishes_hold = set(problem.required) <= set(words)
    if problem.required_letters:
        wishes_hold &= set(problem.required_letters) <= set(str(problem.filled_grid(tuple(ranks))))
    return tuple(ranks) if wishes_hold and len(set(marks)) == len(marks) else None
