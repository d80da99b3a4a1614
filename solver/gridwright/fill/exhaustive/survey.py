"""What every part of one search has in common, and the work on a part."""

import time
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridwright.fill.exhaustive.part import Part
from gridwright.fill.exhaustive.transposing import NO_MIRROR, mirror_of
from gridwright.fill.kernel import path, search, sweep
from gridwright.fill.kernel.network import Model, build_model
from gridwright.fill.kernel.records import Integers, Records
from gridwright.fill.kernel.searcher import SLICE, Searcher
from gridwright.fill.kernel.trail import LAST_BIT
from gridwright.fill.kernel.transposes import Mirror
from gridwright.fill.options import Options
from gridwright.fill.posing import make_problem
from gridwright.fill.problem import Problem, is_chosen
from gridwright.model.grid import OPEN, Cell, Grid
from gridwright.system.jit import Kernel
from gridwright.words.indexing import with_lengths
from gridwright.words.wordlist import WordList

_BASKET_LETTERS = 1 << 18
"""Work on a part ends when its fills have so many letters, which is what keeps memory flat."""


class Fills(NamedTuple):
    letters: NDArray[np.uint8]  # [fill, open cell in reading order]: its place in the alphabet
    worths: Integers


class Findings(NamedTuple):
    found: int
    fills: Fills
    decisions: int
    rest: Part | None  # What is left of the part.
    barren: Records | None = None  # Steps, shared with other parts, under which there is no fill.


@dataclass(frozen=True, eq=False)
class Survey:
    problem: Problem
    keeps_fills: bool = False  # Or else they are only counted.
    drops_transposed: bool = False

    def __reduce__(self) -> tuple[Any, ...]:
        """Another machine is sent only the words of the lengths that the grid has."""
        lengths = {slot.length for slot in self.problem.slots}
        lengths |= set(map(len, self.problem.required))
        problem = replace(self.problem, index=with_lengths(self.problem.index, lengths))
        return Survey, (problem, self.keeps_fills, self.drops_transposed)

    @cached_property
    def model(self) -> Model:
        return build_model(self.problem)

    @cached_property
    def open_cells(self) -> dict[Cell, int]:
        """The cells that a fill decides, in reading order, and their numbers in the kernel."""
        grid = self.problem.grid
        numbers = {cell: number for number, cell in enumerate(self.model.positions)}
        return {cell: numbers[cell] for cell in grid if cell in numbers and is_chosen(grid[cell])}

    @cached_property
    def _mirror(self) -> Mirror:
        return mirror_of(self.model) if self.drops_transposed else NO_MIRROR

    def no_fills(self) -> Fills:
        return Fills(np.zeros((0, len(self.open_cells)), np.uint8), np.zeros(0, np.int64))

    def explore(self, part: Part, seconds: float, least_worth: int | None) -> Findings:
        """Search the part for about so long, and in any case far enough to make it smaller."""
        deadline = time.perf_counter() + seconds
        searcher, way, basket = Searcher(self.model, 0), self._path_for(part), self._basket()
        searcher.assume_levels(part.fixed)
        if least_worth is not None:
            searcher.aim_for(least_worth)
        outcome = search.PAUSED
        while outcome == search.PAUSED:
            if searcher.decisions and time.perf_counter() >= deadline:
                break
            outcome = searcher.call(sweep.sweep, SLICE, way, self._mirror, basket)
        found = int(basket.found[0])
        fills = Fills(basket.letters[:found].copy(), basket.worths[:found].copy())
        findings = Findings(found, fills, searcher.decisions, rest=None)
        if outcome != search.EXHAUSTED:
            tip = way.tip[0]
            rest = Part(way.steps[: tip["taken"]].copy(), part.fixed, float(tip["share"]))
            return findings._replace(rest=rest)
        if searcher.blamed_depth < min(part.fixed, LAST_BIT):
            return findings._replace(barren=part.trunk(searcher.blamed_depth))
        return findings

    def _path_for(self, part: Part) -> path.Path:
        cells, given = len(self.model.positions), len(part.steps)
        steps = np.zeros(given + cells * len(self.problem.index.alphabet), path.STEP)
        steps[:given] = part.steps
        tip = np.zeros(1, path.TIP)
        tip["given"], tip["share"] = given, part.tip_share
        return path.Path(tip, steps, np.zeros(cells + 1, np.int64))

    def _basket(self) -> sweep.Basket:
        cells = np.array(list(self.open_cells.values()), np.int64)
        room = _BASKET_LETTERS // max(len(cells), 16) if self.keeps_fills else 0
        letters = np.empty((room, len(cells)), np.uint8)
        return sweep.Basket(np.zeros(1, np.int64), cells, letters, np.empty(room, np.int64))


def _sweep_two_cells() -> None:
    problem = make_problem(Grid(((OPEN, OPEN),)), WordList(["AT", "TO"]), Options())
    Survey(problem).explore(Part(), 0, None)


SWEEP_KERNEL = Kernel(sweep.sweep, _sweep_two_cells)
