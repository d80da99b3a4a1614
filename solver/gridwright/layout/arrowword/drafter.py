"""Drafting an arrowword's layout."""

import random
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from gridwright.layout.arrowword.plan import ArrowPlan, arrowword_rules
from gridwright.layout.drafter import BlockSketch
from gridwright.layout.kernel import OUTSIDE
from gridwright.layout.kernel.arrows import Taste, anneal_arrowword
from gridwright.layout.kernel.canvas import Canvas, Indices
from gridwright.layout.spans import SpanCosts
from gridwright.model.cells import BLOCK, UNDECIDED
from gridwright.model.geometry import connected_groups
from gridwright.model.grid import Cell, Grid
from gridwright.rules.arrowword import LENGTH_SHARES, LONG, QUESTION_SHARE, UNCROSSED_SHARE
from gridwright.system.jit import Kernel

_MOVES_PER_CELL = 700
_TWO_LETTER_COST, _OVERLENGTH_COST = 1.6, 0.5
_BLANK_COST, _PATIENCE = 7.0, 8
_SETBACKS_TO_HALVE_TWOS, _SETBACKS_TO_HALVE_BLANKS = 6, 3
_LENGTH_COST_EACH_SETBACK = 0.04
_MORE_QUESTIONS_EACH_SETBACK = 0.006
_SMALL_SIDE, _WHIM = 8, 0.4


class ArrowDrafter(BlockSketch):
    def __init__(
        self,
        plan: ArrowPlan,
        span_costs: SpanCosts | None,
        chance: random.Random,
        is_over: Callable[[], bool],
        setbacks: int = 0,
    ) -> None:
        """With each setback, words get shorter; after many, a blank question cell costs less."""
        if plan.straight:
            plan = replace(plan, template=_framed(plan.template))
        super().__init__(plan, span_costs, chance, is_over, shortest=2)
        self._unwanted, self._taste = plan.unwanted, _taste_of(plan, setbacks)
        self._pattern[[self._at(cell) for cell in plan.template.voids]] = OUTSIDE
        self._price_lengths(setbacks)
        self._moves_per_cell = _MOVES_PER_CELL
        if plan.side <= _SMALL_SIDE:
            self.add_whim(_WHIM)

    def _price_lengths(self, setbacks: int) -> None:
        lengths = np.arange(self._plan.side + 1)
        self._costs[:, :, 1] = 0  # An uncrossed letter, which the kernel prices.
        self._costs[:, :, 2:3] += _TWO_LETTER_COST / (1 + setbacks / _SETBACKS_TO_HALVE_TWOS)
        self._costs += _OVERLENGTH_COST * np.maximum(lengths - LONG, 0)
        excess = np.maximum(lengths - 4, 0)
        self._costs += _LENGTH_COST_EACH_SETBACK * setbacks * excess * np.sqrt(excess)

    def _run_kernel(self, canvas: Canvas, movable: Indices, seed: int) -> float:
        moves = self._moves_per_cell * len(movable)
        return anneal_arrowword(canvas, self._taste, self._pattern, movable, moves, seed)

    def _blemishes(self, draft: Grid) -> list[list[Cell]]:
        cut_off = connected_groups(draft.white_cells)[1:]
        return cut_off + [list(slot.cells) for slot in self._unwanted(draft)]


def _taste_of(plan: ArrowPlan, setbacks: int) -> Taste:
    template, most_words = plan.template, plan.rules.max_words
    cells = plan.area - len(template.voids)
    question_share = QUESTION_SHARE + _MORE_QUESTIONS_EACH_SETBACK * setbacks
    for_the_frame = (template.width + template.height) / 2 if plan.straight else 0.0
    return Taste(
        bent=not plan.straight,
        max_words=cells if most_words is None else min(most_words, cells),
        blank_cost=_BLANK_COST / (1 + max(setbacks - _PATIENCE, 0) / _SETBACKS_TO_HALVE_BLANKS),
        usual_questions=cells * question_share + for_the_frame,
        most_uncrossed=cells * (1 - QUESTION_SHARE) * UNCROSSED_SHARE - 1,
        length_shares=np.array([LENGTH_SHARES.get(n, 0.0) for n in range(LONG + 1)]),
    )


def _framed(template: Grid) -> Grid:
    """With straight arrows, a letter in the top row or left column could cross no word."""
    edge = (cell for cell in template.cells_with(UNDECIDED) if 0 in cell)
    return template.replace(dict.fromkeys(edge, BLOCK))


def _draft_one_cell() -> None:
    plan = ArrowPlan(Grid(((UNDECIDED,),)), arrowword_rules())
    ArrowDrafter(plan, None, random.Random(0), lambda: True).draw()


ARROWWORD_KERNEL = Kernel(anneal_arrowword, _draft_one_cell)
