"""Drafting good-looking block patterns for a plan."""

import random
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from gridwright.layout import looks
from gridwright.layout.kernel.annealing import LONGEST_MOVE, Indices, anneal
from gridwright.layout.kernel.canvas import WHITE, Canvas
from gridwright.layout.kernel.energy import Goal
from gridwright.layout.plan import Plan
from gridwright.layout.prospects import Prospects
from gridwright.layout.sketch import Sketch
from gridwright.model.grid import UNDECIDED, Cell, Grid
from gridwright.rules.presets import Rules
from gridwright.system.jit import Kernel

_MOVES_PER_CELL = 1000
_MINI_SIDE, _MINI_WHIM = 9, 0.7
_RIVAL_COST = 1.5


class Drafter(Sketch):
    """The plan's template must be settled."""

    def __init__(
        self,
        plan: Plan,
        prospects: Prospects | None,
        chance: random.Random,
        is_over: Callable[[], bool],
        setbacks: int = 0,
    ) -> None:
        """With each setback, looks give way further to being legal and fillable."""
        if plan.rules.checking == "half":
            plan = replace(plan, template=looks.with_lattice(plan))
        super().__init__(plan, prospects, chance, is_over, max(plan.rules.min_length, 3))
        self._limit_lengths()
        self._goal = _goal_of(plan, looks.aims_for(plan, chance, setbacks), setbacks)
        if plan.side <= _MINI_SIDE:
            self.add_whim(_MINI_WHIM)

    def keep_across_under(self, length: int) -> None:
        """Solvers take the longest across entries for the theme."""
        self._costs[0, :, length:] += _RIVAL_COST

    def _blemishes(self, draft: Grid) -> list[list[Cell]]:
        return looks.blemishes(self._plan, draft)

    def _run_kernel(self, canvas: Canvas, movable: Indices, seed: int) -> float:
        scratch, moves = np.zeros(LONGEST_MOVE, np.int64), _MOVES_PER_CELL * len(movable)
        return anneal(canvas, self._goal, self._pattern, movable, scratch, moves, seed)

    def _limit_lengths(self) -> None:
        plan, costs = self._plan, self._costs
        if plan.rules.checking != "all":  # Unchecked cells are those that the template walls in.
            for down, step in enumerate((1, self._row)):
                walled = (self._pattern[: -2 * step] != WHITE) & (
                    self._pattern[2 * step :] != WHITE
                )
                costs[down, step:-step, 1][walled] = 0
        if plan.shape.max_word_len is not None:
            costs[0, : self._at((0, 1)), plan.shape.max_word_len + 1 :] = np.inf
        if plan.shape.longest:  # More than were asked for is allowed, but not what was meant.
            costs[:, :, min(plan.shape.longest) :] += _RIVAL_COST


def _draft_one_cell() -> None:
    Drafter(Plan(Grid(((UNDECIDED,),)), Rules()), None, random.Random(0), lambda: True).draw()


DRAFTING_KERNEL = Kernel(anneal, _draft_one_cell)


def _goal_of(plan: Plan, aims: looks.Aims, setbacks: int) -> Goal:
    rules, shape, plenty = plan.rules, plan.shape, plan.side**2

    def at_most(limit: int | None) -> int:
        return plenty if limit is None else min(limit, plenty)

    limits = plan.length_limits()
    return Goal(
        words=(shape.min_words or 1, at_most(rules.max_words)),
        blocks=(shape.min_blocks or 0, at_most(rules.max_blocks)),
        max_cheaters=at_most(shape.max_cheaters),
        max_first_row=at_most(shape.max_black_len),
        length_limits=np.array([limits.get(n, (0, plenty)) for n in range(plan.side + 1)]),
        usual_words=float(aims.words),
        usual_blocks=float(aims.blocks),
        usual_lengths=aims.lengths,
        strictness=1 + setbacks % 8 / 2,
    )
