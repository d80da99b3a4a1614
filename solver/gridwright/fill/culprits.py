"""Narrowing a proof that there is no fill down to the few slots that it needs."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable

from gridwright.fill.hunt import find_fill
from gridwright.fill.kernel.network import Model
from gridwright.fill.problem import Problem
from gridwright.fill.tasks import Task, within


def by_suspicion(problem: Problem, slots: Iterable[int], failures: Counter[int]) -> list[int]:
    """Start at the slot that failed most, and keep adding the one most tied to those so far."""
    left = set(slots)
    unvisited = set(range(len(problem.slots)))  # The way to a suspect may lead through others.
    most = max(failures.values(), default=0) + 1
    pull = dict.fromkeys(unvisited, 0.0)
    order = []
    while left:
        slot = max(unvisited, key=lambda slot: (pull[slot] + failures[slot] / most, -slot))
        unvisited.remove(slot)
        if slot in left:
            left.remove(slot)
            order.append(slot)
        for crossing in problem.crossings[slot]:
            pull[crossing.other] += 1 / len(problem.crossings[crossing.other])
    return order


def narrow_down(
    suspects: list[int],
    model_with: Callable[[Collection[int]], Model],
    steps: int,
    found: list[int],
) -> Task[None]:
    """Keep `found` at the smallest part of the suspects for which the model is proved unfillable.

    All of the suspects together must be known to be. Each trial gets so many steps.
    """

    def suffices(slots: list[int]) -> Task[bool]:
        proved = (yield from within(steps, find_fill(model_with(set(slots)), seed=0))) is None
        if proved and len(slots) < len(found):
            found[:] = slots
        return proved

    # First the shortest front part that will do.
    kept, size = suspects, 1
    while size < len(kept):
        if (yield from suffices(kept[:size])):
            kept = kept[:size]
        size += 1 + size // 2
    # Then, from the least suspect on, drop as many at once as will go.
    end, chunk = len(kept), max(len(kept) // 4, 1)
    while end > 0:
        start = max(end - chunk, 0)
        if (yield from suffices(kept[:start] + kept[end:])):
            kept, end = kept[:start] + kept[end:], start
        elif end - start > 1:
            chunk //= 2
        else:
            end = start
