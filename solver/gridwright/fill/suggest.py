"""Candidates for one entry, each tested by trying to complete the grid round it."""

import sys
import threading
from collections import Counter, deque
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import Literal, NamedTuple

import numpy as np

from gridwright.fill.analyse import find_hopeless, search_to_the_end, without_undecided
from gridwright.fill.problem import is_chosen, written_into
from gridwright.fill.request import Request
from gridwright.fill.result import Progress, Result
from gridwright.fill.search.budget import UNKNOWN, Budget, Job, Task, within
from gridwright.fill.search.model import Model, build_model
from gridwright.fill.search.optimise import GREED, acceptable_fill, by_suspicion
from gridwright.fill.search.portfolio import Portfolio
from gridwright.fill.search.searcher import Searcher
from gridwright.fill.verify import verified
from gridwright.model.cells import OPEN, UNDECIDED, WILD
from gridwright.model.grid import Cell, Grid, Slot, own_cells
from gridwright.model.messages import InputError
from gridwright.model.spelling import letters_of
from gridwright.words.index import Ranks

Verdict = Literal["completes", "dead end", "unknown"]

_FIRST_STEPS, _STEPS_GROWTH = 4, 3
_SHARE_FOR_HOPELESS, _MOST_SECONDS_FOR_HOPELESS = 0.25, 2.0
_SHARE_FOR_THE_RULE = 0.3


@dataclass(frozen=True)
class Suggestion:
    """`completes` and `dead end` are proved: the grid has a fill with this word, or has none."""

    word: str
    score: int | None
    verdict: Verdict
    kills: str | None = None  # For a dead end: the crossing entry that it leaves without a word.


def opened_at(grid: Grid, slot: Slot, replaceable: Collection[Cell] | None = None) -> Grid:
    """Return the grid in which the entry is free to take a word.

    An entry that is typed in full gives up its `replaceable` cells. By default those are the cells
    that no other typed entry needs.
    """
    if not grid.word(slot):
        cells = {cell for cell in slot.cells if grid[cell] == UNDECIDED}
    elif replaceable is None:
        cells = own_cells(grid, [slot])
    else:
        cells = set(slot.cells).intersection(replaceable)
    grid = grid.replace({cell: OPEN for cell in cells if len(grid[cell]) == 1})
    if grid.word(slot):
        raise InputError(f"the crossing entries fix every letter of {slot.name}; empty some first")
    if any(grid[cell] == WILD for cell in slot.cells):
        raise InputError(f"{slot.name} has cells to leave unfilled (*); make them . first")
    return grid


def suggestions_for(
    request: Request,
    slot: Slot,
    limit: int,
    budget: Budget,
    each: Callable[[Suggestion], object] | None,
    decide_blocks: Callable[[Request, Budget], Result],
    among: Collection[str] | None = None,
) -> list[Suggestion]:
    """`decide_blocks` fills a grid that has `?` cells, with which a search here can only refute.

    With `among`, no other words are tried.
    """
    relaxed = without_undecided(request)
    hopeless = _hopeless_elsewhere(relaxed, slot, budget)
    trials = _Trials(relaxed.ignoring(hopeless), slot, limit, among)
    is_undecided = relaxed is not request
    decided: dict[str, Verdict] = {}
    told: set[str] = set()

    def so_far() -> list[Suggestion]:
        found = [
            replace(one, verdict=decided.get(one.word, "unknown"))
            if is_undecided and one.verdict == "completes"
            else one
            for one in trials.suggestions()
        ]
        for one in found:
            if each and one.verdict != "unknown" and one.word not in told:
                told.add(one.word)
                each(one)
        return found

    def tell(progress: Progress) -> None:
        so_far()
        budget.report(progress)

    if each:
        so_far()
    telling = replace(budget, progress=tell) if each else budget
    trials.run(telling.for_at_most(budget.limit / 3) if is_undecided else telling)
    for one in trials.suggestions() if is_undecided and not hopeless else ():
        if one.verdict == "completes" and not budget.is_spent():
            share = telling.for_at_most((budget.limit - budget.seconds) / 2)
            decided[one.word] = _with_blocks(request, slot, one.word, share, decide_blocks)
            so_far()
    return so_far()


def _hopeless_elsewhere(request: Request, slot: Slot, budget: Budget) -> list[Slot]:
    """Return the entries of the hopeless areas into which a word for this slot writes no letter."""
    problem, cores = request.variants()[-1].problem, list[list[int]]()
    seconds = min(budget.limit * _SHARE_FOR_HOPELESS, _MOST_SECONDS_FOR_HOPELESS)
    task = find_hopeless(build_model(problem), cores, search_to_the_end)
    budget.for_at_most(seconds).run_to_the_end([task], "searching")
    named = [[problem.slots[at].slot for at in core] for core in cores]
    reached = written_into(request.grid, slot)
    return [other for core in named if reached.isdisjoint(core) for other in core]


def _with_blocks(
    request: Request,
    slot: Slot,
    word: str,
    budget: Budget,
    decide_blocks: Callable[[Request, Budget], Result],
) -> Verdict:
    # As sets of one letter and not typed, so that the word is held to every rule.
    letters = zip(request.open_slot(slot).cells, letters_of(word), strict=True)
    grid = request.grid.replace({x: f"[{y}]" for x, y in letters if is_chosen(request.grid[x])})
    for number, variant in enumerate(replace(request, grid=grid).variants()):
        result = decide_blocks(variant.with_options(first=True, alternatives=1), budget)
        if not result.conflict:
            return "completes" if result.filled and not number else "unknown"
    return "dead end"


class _Rule(NamedTuple):
    """The problem with near-duplicates avoided, or allowed."""

    request: Request
    model: Model


class _Trials:
    """The best words that are not yet dead ends take turns, with more steps each time round."""

    def __init__(
        self, request: Request, slot: Slot, limit: int, among: Collection[str] | None
    ) -> None:
        self._rules = [_Rule(own, build_model(own.problem)) for own in request.variants()]
        self._problem, self._seed = self._rules[0].request.problem, request.options.seed
        self._slot = [open_slot.slot for open_slot in self._problem.slots].index(slot)
        self._limit = min(limit, sys.maxsize)
        self._settling = self._settle_rule()
        deque(islice(self._settling, _FIRST_STEPS), maxlen=0)
        model = self._rules[-1].model
        fitting, _ = self._left_by(model.only({self._slot}))
        surviving, _ = self._left_by(model)
        if among is not None:
            wanted = self._problem.slots[self._slot].table.ranks(among)
            fitting, surviving = (np.intersect1d(ranks, wanted) for ranks in (fitting, surviving))
        self._candidates: list[int] = surviving.tolist()
        others = set(range(len(self._problem.slots))) - {self._slot}
        crossings = {crossing.other for crossing in self._problem.crossings[self._slot]}
        # What the crossings allow by themselves, and then with the rest of the grid.
        self._supports = [self._left_by(model.only(slots))[1] for slots in (crossings, others)]
        self._verdicts: dict[int, tuple[Verdict, str | None]] = {
            rank: ("dead end", self._killed_by(rank, partial(self._failures_of, model, rank)))
            for rank in np.setdiff1d(fitting, surviving)[: self._limit].tolist()
        }
        self._steps: dict[int, int] = {}  # What each word's next trial is given.
        self._on_trial: set[int] = set()
        self._lock = threading.Lock()

    def run(self, budget: Budget) -> None:
        trials = [Job(self._try_words()) for _ in range(budget.threads)]
        budget.run(
            [*trials, Job(self._settling, _SHARE_FOR_THE_RULE)],
            lambda: not self._on_trial and all(rank in self._verdicts for rank in self._alive()),
            lambda: Progress("searching"),
        )

    def suggestions(self) -> list[Suggestion]:
        verdicts, alive = self._verdicts.copy(), self._alive()
        dead = sorted(rank for rank, (verdict, _) in verdicts.items() if verdict == "dead end")
        if len(alive) == self._limit:
            dead = [rank for rank in dead if rank < alive[-1]]
        return [
            Suggestion(
                self._problem.slots[self._slot].table.word(rank),
                self._problem.score(self._slot, rank),
                *verdicts.get(rank, ("unknown", None)),
            )
            for rank in sorted({*alive, *dead[: self._limit]})
        ]

    def _settle_rule(self) -> Task[None]:
        """Find out which of two rules `fill` would end with, unless a trial shows it first."""
        if len(rules := self._rules) > 1:
            fill = yield from acceptable_fill(rules[0].model, self._seed)
            self._rules = rules[1:] if fill is None else rules[:1]

    def _try_words(self) -> Task[None]:
        while (rank := self._take_least_tried()) is not None:
            rules, steps = self._rules, self._steps.setdefault(rank, _FIRST_STEPS)
            for rule in rules:
                model, seed = rule.model.choosing(self._slot, rank), self._seed + steps
                portfolio = Portfolio(model, seed, GREED)
                fill = yield from within(steps, acceptable_fill(model, seed, portfolio))
                if fill is not None:
                    break
            if fill is None:
                self._verdicts[rank] = "dead end", self._killed_by(rank, portfolio.failures.copy)
            elif fill is UNKNOWN:
                self._steps[rank] *= _STEPS_GROWTH
            elif rule is rules[0]:
                verified(rule.request, fill)
                self._rules, self._verdicts[rank] = [rule], ("completes", None)
            else:  # It depends on the rule, so the other words go first.
                self._steps[rank] += 1
            self._on_trial.remove(rank)

    def _alive(self) -> list[int]:
        verdicts = self._verdicts
        alive = (x for x in self._candidates if x not in verdicts or verdicts[x][0] != "dead end")
        return list(islice(alive, self._limit))

    def _take_least_tried(self) -> int | None:
        with self._lock:
            waiting = {x for x in self._alive() if x not in self._verdicts} - self._on_trial
            rank = min(waiting, key=lambda rank: (self._steps.get(rank, 0), rank), default=None)
            if rank is not None:
                self._on_trial.add(rank)
            return rank

    def _left_by(self, model: Model) -> tuple[Ranks, dict[Cell, int]]:
        """After propagation: the entry's words, and each cell's letters."""
        root = Searcher(model, seed=0)
        if not root.settle():
            return np.empty(0, np.intp), {}
        return root.domain(self._slot), dict(zip(model.positions, root.letters, strict=True))

    def _failures_of(self, model: Model, rank: int) -> Counter[int]:
        root = Searcher(model.choosing(self._slot, rank), seed=0)
        root.settle()
        return Counter(dict(enumerate(root.failures)))

    def _killed_by(self, rank: int, count_failures: Callable[[], Counter[int]]) -> str | None:
        """The crossing that cannot take its letter, or else the one nearest to the failures."""
        slots, crossings = self._problem.slots, self._problem.crossings[self._slot]
        cells, codes = slots[self._slot].cells, slots[self._slot].table.letters[rank].tolist()
        for letters in filter(None, self._supports):
            for position, other, _ in crossings:
                if not letters[cells[position]] >> codes[position] & 1:
                    return slots[other].slot.name
        failures = count_failures()
        if not crossings or not any(failures.values()):  # It is too weak, or misses a requirement.
            return None
        suspects = by_suspicion(self._problem, [x.other for x in crossings], failures)
        return slots[suspects[0]].slot.name
