"""Why a grid has no fill: the few entries that clash, in the constructor's terms."""

import random
from collections import Counter
from collections.abc import Collection

from gridwright.fill.explain.remedies import Remedies
from gridwright.fill.problem import OpenSlot, Problem
from gridwright.fill.request import Request
from gridwright.fill.result import Conflict, Region
from gridwright.fill.search.budget import Budget, Task, within
from gridwright.fill.search.incumbent import Incumbent
from gridwright.fill.search.model import Model
from gridwright.fill.search.optimise import by_suspicion, shrink_core
from gridwright.fill.search.portfolio import Portfolio
from gridwright.model.cells import OPEN
from gridwright.model.grid import Cell
from gridwright.model.messages import counted, listed
from gridwright.model.spelling import length_of

_SECONDS = 5.0
_STEPS_PER_SECOND = 300
_LEAST_STEPS = 20
_ATTEMPTS = 4
_SMALL_ENOUGH = 3
_REGION_SIZE = 8
_NUMBERS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]


def explain(request: Request, model: Model, incumbent: Incumbent, budget: Budget) -> Conflict:
    """The incumbent must have proved that there is no fill. Less time gives a vaguer answer."""
    problem = request.problem
    core = list(range(len(problem.slots)))
    if incumbent.best is not None and incumbent.unavoidable_weak > (problem.max_weak or 0):
        core = incumbent.slots_in_cores
    remedies = Remedies(request, incumbent.best)
    if request.options.explain:
        # A trial may need about as long as the proof did.
        steps = _LEAST_STEPS + int(2 * budget.seconds * _STEPS_PER_SECOND)
        tasks = remedies.tasks(_suspect_cells(problem, incumbent.failures))
        if incumbent.best is None:
            tasks.insert(0, _shrink(model, core, steps))
        budget.for_at_most(_SECONDS).run_to_the_end(tasks, "explaining")
    names, cells = _names_and_cells(problem, list(core))
    if incumbent.best is not None:
        limit = counted(problem.max_weak or 0, "entry")
        message = f"every fill has more than {limit} under {problem.objective.good_score}"
    elif problem.has_requirements and len(core) == len(problem.slots):
        letters = ["every letter"] if problem.required_letters else []
        message = f"no fill has room for {listed([*problem.required, *letters])}"
    else:
        message = region_of(problem, core).message
    return Conflict(message, names, cells, remedies.found())


def hardest_slots(problem: Problem, failures: Counter[int]) -> list[int]:
    return by_suspicion(problem, range(len(problem.slots)), failures)[:_REGION_SIZE]


def hardest_region(problem: Problem, failures: Counter[int]) -> Region | None:
    if not any(failures.values()):
        return None
    names, cells = _names_and_cells(problem, hardest_slots(problem, failures))
    grid = problem.grid
    x, y = (sum(axis) / len(cells) + 0.5 for axis in zip(*cells, strict=True))
    row = ("top", "", "bottom")[int(3 * y / grid.height)]
    column = ("left", "", "right")[int(3 * x / grid.width)]
    where = f"{row} {column}".strip() or "centre"
    return Region(f"the search struggled most at the {where}, round {listed(names)}", names, cells)


def _suspect_cells(problem: Problem, failures: Counter[int]) -> list[Cell]:
    slots = by_suspicion(problem, range(len(problem.slots)), failures)
    return list(dict.fromkeys(cell for slot in slots for cell in problem.slots[slot].cells))


def _shrink(model: Model, core: list[int], steps: int) -> Task[None]:
    """Minimal sets differ much in size, so start from several suspects and keep the smallest."""
    problem, everyone = model.problem, set(core)
    portfolio = Portfolio(model.only(everyone), seed=0)
    if (yield from within(steps, portfolio.lead())) is not None:
        return  # The requirements are to blame, or the proof is too long to repeat.
    failures, chance = portfolio.failures, random.Random(0)
    for _ in range(_ATTEMPTS):
        yield from shrink_core(by_suspicion(problem, everyone, failures), model.only, steps, core)
        if len(core) <= _SMALL_ENOUGH:
            return
        failures = Counter([chance.choice(core)])


def _names_and_cells(
    problem: Problem, slots: Collection[int]
) -> tuple[tuple[str, ...], tuple[Cell, ...]]:
    named = [problem.slots[slot].slot for slot in sorted(slots)]
    cells = dict.fromkeys(cell for slot in named for cell in slot.cells)
    return tuple(slot.name for slot in named), tuple(cells)


def region_of(problem: Problem, core: Collection[int]) -> Region:
    names, cells = _names_and_cells(problem, core)
    if len(core) == 1:
        return Region(_describe_empty_slot(problem.slots[min(core)]), names, cells)
    floors = {problem.slots[slot].min_score for slot in core}
    words = (
        f"distinct words scoring {min(floors)} or more" if len(floors) == 1 else "the words allowed"
    )
    return Region(f"{listed(names, 16)} cannot all be filled with {words}", names, cells)


def _describe_empty_slot(slot: OpenSlot) -> str:
    name = slot.slot.name
    if not len(slot.table):
        length = _NUMBERS[slot.length] if slot.length < len(_NUMBERS) else slot.length
        return f"the list has no {length}-letter words, which {name} needs"
    shape = "".join(map(_as_written, slot.pattern))
    if not len(slot.table.matching(slot.pattern)):
        return f"no word in the list fits {name} ({shape})"
    if not len(slot.fitting()):
        return f"no word that fits {name} ({shape}) scores {slot.min_score} or more"
    return f"every word that fits {name} ({shape}) is banned, too low or repeats a typed entry"


def _as_written(letters: str | None) -> str:
    if not letters:
        return OPEN
    return letters if length_of(letters) == 1 else f"[{letters}]"
