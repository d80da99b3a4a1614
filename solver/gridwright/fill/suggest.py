"""Candidates for one entry, each tested by trying to complete the grid round it."""

import sys
import threading
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import islice
from typing import Literal

import numpy as np

from gridwright.fill.options import Options
from gridwright.fill.refill import own_cells
from gridwright.fill.request import Request, or_defaults
from gridwright.fill.result import Progress
from gridwright.fill.search.budget import prepare
from gridwright.fill.search.model import Model, build_model
from gridwright.fill.search.optimise import GREED
from gridwright.fill.search.portfolio import find_fill
from gridwright.fill.search.searcher import Searcher
from gridwright.fill.search.tasks import Task, within
from gridwright.model.errors import InputError
from gridwright.model.grid import OPEN, WILD, Grid, respell
from gridwright.words.wordlist import WordList

Verdict = Literal["completes", "dead end", "unknown"]

_USUAL_SECONDS = 0.9
_FIRST_STEPS, _STEPS_GROWTH = 4, 3


@dataclass(frozen=True)
class Suggestion:
    """`completes` and `dead end` are proved: the grid has a fill with this word, or has none."""

    word: str
    score: int | None
    verdict: Verdict


def suggest(
    grid: Grid,
    entry: str,
    words: WordList | None = None,
    options: Options | None = None,
    *,
    limit: int = 20,
    progress: Callable[[Progress], object] | None = None,
    cancel: threading.Event | None = None,
) -> list[Suggestion]:
    """The best `limit` words that may complete the grid, and up to as many better dead ends.

    For an entry that is typed already, these are its replacements.
    """
    if limit < 1:
        raise InputError("the number of suggestions must be at least 1")
    words, options = or_defaults(words, options)
    grid = respell(grid, words.language)
    slot = grid.slot(entry)
    if grid.word(slot):
        grid = grid.replace(
            {cell: OPEN for cell in own_cells(grid, [slot]) if len(grid[cell]) == 1}
        )
    if grid.word(slot):
        raise InputError(f"the crossing entries fix every letter of {slot.name}; empty some first")
    if any(grid[cell] == WILD for cell in slot.cells):
        raise InputError(f"{slot.name} has cells to leave unfilled (*); make them . first")
    request = Request(grid, words, options)
    number = [open_slot.slot for open_slot in request.problem.slots].index(slot)
    timed = replace(options, time_limit=options.time_limit or _USUAL_SECONDS)
    budget = prepare(timed, progress, cancel)
    if budget.cancel.is_set():
        return []
    trials = _Trials(request, build_model(request.problem), number, min(limit, sys.maxsize))
    budget.run_to_the_end([trials.work() for _ in range(budget.threads)], "searching")
    return trials.suggestions()


class _Trials:
    """The best words that are not yet dead ends take turns, with more steps each time round."""

    def __init__(self, request: Request, model: Model, slot: int, limit: int) -> None:
        self._request, self._model, self._slot, self._limit = request, model, slot, limit
        root = Searcher(model.only({slot}), seed=0)
        fitting = root.domain(slot) if root.settle() else np.empty(0, np.intp)
        root.start(model)
        surviving = root.domain(slot) if root.settle() else fitting[:0]
        self._candidates: list[int] = surviving.tolist()
        ruled_out = np.setdiff1d(fitting, surviving)[:limit].tolist()
        self._verdicts: dict[int, Verdict] = dict.fromkeys(ruled_out, "dead end")
        self._steps: dict[int, int] = {}  # What each word's last trial was given.
        self._on_trial: set[int] = set()
        self._lock = threading.Lock()

    def work(self) -> Task[None]:
        while (rank := self._take_least_tried()) is not None:
            steps = _STEPS_GROWTH * self._steps[rank] if rank in self._steps else _FIRST_STEPS
            self._steps[rank] = steps
            trial, seed = self._model.choosing({self._slot: rank}), self._request.options.seed
            fill = yield from within(steps, find_fill(trial, seed + steps, GREED))
            if fill is None:
                self._verdicts[rank] = "dead end"
            elif isinstance(fill, tuple) and self._request.problem.allows_weak_of(fill):
                self._request.verified(fill)
                self._verdicts[rank] = "completes"
            self._on_trial.remove(rank)

    def _alive(self) -> list[int]:
        alive = (rank for rank in self._candidates if self._verdicts.get(rank) != "dead end")
        return list(islice(alive, self._limit))

    def _take_least_tried(self) -> int | None:
        with self._lock:
            undecided = {rank for rank in self._alive() if rank not in self._verdicts}
            waiting = undecided - self._on_trial
            rank = min(waiting, key=lambda rank: (self._steps.get(rank, 0), rank), default=None)
            if rank is not None:
                self._on_trial.add(rank)
            return rank

    def suggestions(self) -> list[Suggestion]:
        verdicts, alive = self._verdicts.copy(), self._alive()
        dead = sorted(rank for rank, verdict in verdicts.items() if verdict == "dead end")
        if len(alive) == self._limit:
            dead = [rank for rank in dead if rank < alive[-1]]
        problem = self._request.problem
        length = problem.slots[self._slot].length
        words = {rank: problem.index.word(length, rank) for rank in {*alive, *dead[: self._limit]}}
        return [
            Suggestion(word, self._request.words.get(word), verdicts.get(rank, "unknown"))
            for rank, word in sorted(words.items())
        ]
