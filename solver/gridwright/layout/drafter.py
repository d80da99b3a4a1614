"""Drafting good-looking block patterns for a plan."""

import random
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from gridwright.layout import aims
from gridwright.layout.aims import Aims, aims_for
from gridwright.layout.kernel.blocks import LONGEST_MOVE, Goal, anneal
from gridwright.layout.kernel.canvas import ACROSS, DOWN, WHITE, Canvas, Indices
from gridwright.layout.plan import Plan
from gridwright.layout.sketch import Sketch
from gridwright.layout.spans import SpanCosts
from gridwright.model.grid import BLOCK, UNDECIDED, Cell, Grid, reading_order
from gridwright.rules.presets import Rules
from gridwright.system.jit import Kernel

_MOVES_PER_CELL = 1000
_MINI_SIDE, _MINI_WHIM = 9, 0.7
_RIVAL_COST = 1.5
"""Of an entry that is long enough to be taken for one of the theme's or of `longest`."""
_STRICTNESS_CYCLE = 8


class Drafter(Sketch):
    """The plan's template must be settled."""

    def __init__(
        self,
        plan: Plan,
        span_costs: SpanCosts | None,
        chance: random.Random,
        is_over: Callable[[], bool],
        setbacks: int = 0,
    ) -> None:
        """With each setback, looks give way further to being legal and fillable."""
        if plan.rules.checking == "half":
            plan = replace(plan, template=_with_lattice(plan))
        super().__init__(plan, span_costs, chance, is_over, max(plan.rules.min_length, 3))
        self._limit_lengths()
        self._goal = _goal_of(plan, aims_for(plan, chance, setbacks), setbacks)
        if plan.side <= _MINI_SIDE:
            self.add_whim(_MINI_WHIM)

    def keep_across_under(self, length: int) -> None:
        """Solvers take the longest across entries for the theme."""
        self._costs[ACROSS, :, length:] += _RIVAL_COST

    def _blemishes(self, draft: Grid) -> list[list[Cell]]:
        return aims.blemishes(self._plan, draft)

    def _run_kernel(self, canvas: Canvas, movable: Indices, seed: int) -> float:
        scratch, moves = np.zeros(LONGEST_MOVE, np.int64), _MOVES_PER_CELL * len(movable)
        return anneal(canvas, self._goal, self._pattern, movable, scratch, moves, seed)

    def _limit_lengths(self) -> None:
        plan, costs = self._plan, self._costs
        if plan.rules.checking != "all":  # Unchecked cells are those that the template walls in.
            is_wall = self._pattern != WHITE
            for way, step in ((ACROSS, 1), (DOWN, self._row)):
                is_walled_in = is_wall[: -2 * step] & is_wall[2 * step :]
                costs[way, step:-step, 1][is_walled_in] = 0
        if plan.shape.max_word_len is not None:
            second_row = self._at((0, 1))
            costs[ACROSS, :second_row, plan.shape.max_word_len + 1 :] = np.inf
        if plan.shape.longest:  # More than were asked for is allowed, but not what was meant.
            costs[:, :, min(plan.shape.longest) :] += _RIVAL_COST


def _with_lattice(plan: Plan) -> Grid:
    """The template with a British lattice: a block wherever an odd row meets an odd column."""
    template = plan.template
    lattice: set[Cell] = set()
    for x, y in template:
        orbit = plan.partners((x, y))
        is_first = min(orbit, key=reading_order) == (x, y)
        if x % 2 and y % 2 and is_first and all(template[cell] == UNDECIDED for cell in orbit):
            lattice |= orbit
    return template.replace(dict.fromkeys(lattice, BLOCK))


def _goal_of(plan: Plan, aims: Aims, setbacks: int) -> Goal:
    rules, shape, plenty = plan.rules, plan.shape, plan.plenty

    def at_most(limit: int | None) -> int:
        return plenty if limit is None else min(limit, plenty)

    limits = plan.length_limits()
    least, most = zip(*(limits.get(n, (0, plenty)) for n in range(plan.side + 1)), strict=True)
    return Goal(
        min_words=shape.min_words or 1,
        max_words=at_most(rules.max_words),
        min_blocks=shape.min_blocks or 0,
        max_blocks=at_most(rules.max_blocks),
        max_cheaters=at_most(shape.max_cheaters),
        max_first_row=at_most(shape.max_black_len),
        min_of_length=np.array(least),
        max_of_length=np.array(most),
        usual_words=float(aims.words),
        usual_blocks=float(aims.blocks),
        usual_lengths=aims.lengths,
        strictness=1 + setbacks % _STRICTNESS_CYCLE / 2,
    )


def _draft_one_cell() -> None:
    Drafter(Plan(Grid(((UNDECIDED,),)), Rules()), None, random.Random(0), lambda: True).draw()


DRAFTING_KERNEL = Kernel(anneal, _draft_one_cell)
