"""Changes that make an impossible grid fillable. Each comes with the fill that it gave."""

import time
from collections.abc import Collection
from dataclasses import replace
from typing import Any

import numpy as np

from gridwright.fill.problem import Fill, Problem
from gridwright.fill.request import Request
from gridwright.fill.result import Remedy
from gridwright.fill.search.budget import UNKNOWN, Task, Unknown, within
from gridwright.fill.search.incumbent import Incumbent
from gridwright.fill.search.model import build_model
from gridwright.fill.search.optimise import acceptable_fill, anneal, bound_weak
from gridwright.fill.verify import verified
from gridwright.model.cells import BLOCK, OPEN, WILD
from gridwright.model.grid import Cell, Slot, own_cells
from gridwright.model.messages import cells_listed, counted, listed

_STEPS_PER_TRIAL = 150
_ANNEALING_STEPS, _BOUNDING_STEPS = 10, 150
_SINGLE_CHANGES = 2
_PLACE_OF_KIND = {"option": 0, "min_score": 1, "entry": 2, "letter": 2}

# What to say of an option that may be the obstacle, and the settings that drop it.
_OPTIONS: dict[str, dict[str, Any]] = {
    "allow near-duplicates": {"near_duplicates": "allow"},
    "lift the bans": {"ban": (), "entry_ban": {}},
    "drop the floors of single entries": {"entry_min_score": {}},
    "drop the required words": {"include": ()},
    "drop the pangram": {"pangram": False},
}

Typed = Slot | Cell
"""Something typed that can be given up: a whole entry, or a cell outside any."""


class Remedies:
    def __init__(self, request: Request, too_weak: Fill | None) -> None:
        """`too_weak` is a fill whose only fault is its number of weak entries."""
        self._request = request
        self._found: dict[tuple[int, str], Remedy] = {}
        self._too_weak = too_weak
        if too_weak is not None:
            weak = len(request.problem.weak_slots(too_weak))
            message = f"allow {counted(weak, 'weak entry')}"
            self._keep(request.with_options(max_weak=weak), too_weak, Remedy("option", message))

    def tasks(self, suspects: list[Cell]) -> list[Task[None]]:
        """`suspects` are the cells of the open slots, the likeliest to matter first."""
        tasks = [self._give_up_typing(suspects), self._drop_options()]
        return tasks if self._too_weak is not None else [self._lower_floor(), *tasks]

    def found(self) -> tuple[Remedy, ...]:
        return tuple(remedy for _, remedy in sorted(self._found.copy().items()))

    def _keep(self, request: Request, fill: Fill, remedy: Remedy) -> None:
        # Each lower floor that is found takes the place of the last.
        key = _PLACE_OF_KIND[remedy.kind], "" if remedy.kind == "min_score" else remedy.message
        self._found[key] = replace(remedy, rows=tuple(verified(request, fill).rows))

    def _lower_floor(self) -> Task[None]:
        request = self._request
        floor = request.options.min_score
        floors = [score for score in _scores_in(request.problem) if score < floor]
        best, proved, low, high = None, True, 0, len(floors)
        while low < high:
            middle = (low + high) // 2 if best else 0  # The lowest first: it may not fill either.
            trial = request.with_options(min_score=floors[middle])
            fill = yield from _try(trial)
            if isinstance(fill, tuple):
                best, low = (trial, fill), middle + 1
                self._keep_floor(trial, fill, is_highest=False)
            else:
                proved, high = fill is None, middle
        if best:
            lowered, fill = best
            self._keep_floor(lowered, fill, proved)
            if request.options.max_weak is None:
                # With the old floor as the good score, the words let in are the weak ones.
                words, lowered = lowered.problem.words(fill), lowered.with_options(good_score=floor)
                fill = yield from _with_fewer_weak(lowered, lowered.problem.fill_of_words(words))
                self._keep_floor(lowered, fill, proved)

    def _keep_floor(self, lowered: Request, fill: Fill, is_highest: bool) -> None:
        floor = lowered.options.min_score
        old_floor = self._request.options.min_score
        admitted = tuple(
            entry
            for entry in lowered.entries(fill)
            if not entry.given and entry.score is not None and entry.score < old_floor
        )
        words = listed([f"{entry.word} ({entry.score})" for entry in admitted])
        highest = ", the highest that fills" if is_highest else ""
        message = f"lower the floor to {floor}{highest}"
        if words:
            message += f": that admits {words}"
        self._keep(lowered, fill, Remedy("min_score", message, min_score=floor, words=admitted))

    def _drop_options(self) -> Task[None]:
        options = self._request.options
        for message, settings in _OPTIONS.items():
            now = {name: getattr(options, name) for name in settings}
            if any(value and value != settings[name] for name, value in now.items()):
                trial = self._request.with_options(**settings)
                if isinstance(fill := (yield from _try(trial)), tuple):
                    self._keep(trial, fill, Remedy("option", message))

    def _give_up_typing(self, suspects: list[Cell]) -> Task[None]:
        typed = self._typed_things(suspects)
        fill = (yield from _try(self._without(typed))) if typed else None
        if fill is None:
            return
        successes = 0
        for thing in typed:
            if isinstance(single := (yield from _try(self._without([thing]))), tuple):
                self._keep_given_up([thing], single)
                successes += 1
                if successes == _SINGLE_CHANGES:
                    return
        if not successes and fill is not UNKNOWN:
            # Put back all that can stay, and whole entries before single letters.
            for thing in sorted(typed, key=lambda thing: isinstance(thing, Slot))[::-1]:
                fewer = [other for other in typed if other != thing]
                if isinstance(found := (yield from _try(self._without(fewer))), tuple):
                    typed, fill = fewer, found
            self._keep_given_up(typed, fill)

    def _typed_things(self, suspects: list[Cell]) -> list[Typed]:
        grid = self._request.grid
        entries = [slot for slot in grid.slots if grid.word(slot)]
        within_entries = {cell for slot in entries for cell in slot.cells}
        things: list[Typed] = []
        for cell in suspects:
            if cell in within_entries:
                things += [slot for slot in entries if cell in slot.cells]
            elif grid[cell] not in (OPEN, BLOCK, WILD):
                things.append(cell)
        return list(dict.fromkeys([*things, *entries]))

    def _emptied_by(self, things: Collection[Typed]) -> list[Cell]:
        entries = [thing for thing in things if isinstance(thing, Slot)]
        loose = [thing for thing in things if not isinstance(thing, Slot)]
        return sorted({*own_cells(self._request.grid, entries), *loose})

    def _without(self, things: Collection[Typed]) -> Request:
        grid = self._request.grid.replace(dict.fromkeys(self._emptied_by(things), OPEN))
        return replace(self._request, grid=grid)

    def _keep_given_up(self, things: list[Typed], fill: Fill) -> None:
        grid = self._request.grid
        names = [
            f"{thing.name} {grid.word(thing)}"
            if isinstance(thing, Slot)
            else f"the {grid[thing]} at {cells_listed([thing])}"
            for thing in things
        ]
        entries = tuple(thing.name for thing in things if isinstance(thing, Slot))
        remedy = Remedy(
            "entry" if entries else "letter",
            f"give up {listed(names)}",
            entries=entries,
            cells=tuple(self._emptied_by(things)),
        )
        self._keep(self._without(things), fill, remedy)


def _scores_in(problem: Problem) -> list[int]:
    """All that words of the open slots' lengths have, from the lowest up."""
    tables = {slot.table for slot in problem.slots}
    return sorted({int(score) for x in tables for score in np.unique(x.scores[~x.exempt])})


def _try(request: Request) -> Task[Fill | Unknown | None]:
    """A fill, None if there is provably none, or UNKNOWN."""
    problem = request.problem
    if not problem.slots:
        return None
    return (yield from within(_STEPS_PER_TRIAL, acceptable_fill(build_model(problem), 0)))


def _with_fewer_weak(request: Request, fill: Fill) -> Task[Fill]:
    incumbent, model = Incumbent(request.problem), build_model(request.problem)
    incumbent.offer(fill)
    yield from within(_ANNEALING_STEPS, anneal(model, incumbent, 0, time.perf_counter()))
    yield from within(_BOUNDING_STEPS, bound_weak(model, incumbent, 0, None))
    return incumbent.best or fill
