"""Drafts that an editor would choose: few threes, long entries that tie them together, and flow."""

import copy
import random
from collections.abc import Callable
from itertools import accumulate
from typing import NamedTuple

from gridwright.layout.aims import is_themeless
from gridwright.layout.drafter import Drafter
from gridwright.layout.plan import Plan
from gridwright.layout.spans import Span, SpanCosts, lines_of, span_of, spans_in
from gridwright.model.cells import is_typed
from gridwright.model.geometry import around
from gridwright.model.grid import Cell, Grid
from gridwright.rules.flow import closed_corners, flow, narrows

_SIDES = range(11, 26)  # A smaller grid has no room for any of this, and a larger no habits.
_MOVES_PER_CELL = 400  # More and rougher drafts do better here, since variants polish them.
_VARIANT_WHIM = 0.3
_WIDENINGS, _NARROWS, _WIDENED_MARGIN = 6, 4, 2
_MOST_THEME_CROSSED, _MOST_OVERHANG = 2, 4


class Wishes(NamedTuple):
    """But for `flow` and `long_from`, in the units of span costs."""

    flow: float  # More than this is no better.
    three: float
    long_from: int
    long: float
    theme_crossed: float  # For each theme entry that a long one crosses.
    overhang: float  # For each cell by which an entry reaches over the middle of the grid.


THEMED = Wishes(flow=33, three=0.5, long_from=7, long=0.8, theme_crossed=0.8, overhang=0.2)
THEMELESS = Wishes(flow=43, three=0.2, long_from=8, long=0.5, theme_crossed=0, overhang=0.15)


def wishes_for(plan: Plan) -> Wishes | None:
    """A lattice has long entries and flow by its nature."""
    if plan.rules.checking != "all" or plan.side not in _SIDES:
        return None
    return THEMELESS if is_themeless(plan) else THEMED


class EditorialDrafter(Drafter):
    def __init__(
        self,
        plan: Plan,
        span_costs: SpanCosts,
        chance: random.Random,
        is_over: Callable[[], bool],
        setbacks: int,
        wishes: Wishes,
        zeal: float,
    ) -> None:
        """The wishes count `zeal` times. The more they do, the harder a draft is to fill."""
        super().__init__(plan, span_costs, chance, is_over, setbacks)
        self._wishes, self._zeal = wishes, zeal
        if not setbacks:
            self._moves_per_cell = _MOVES_PER_CELL
        self._costs[:, :, 3] += zeal * wishes.three
        for line in lines_of(plan.template):
            typed = [0, *accumulate(is_typed(plan.template[cell]) for cell in line.cells)]
            for span in spans_in(plan.template, line):
                first = span.start[line.direction == "v"]
                end, middle = first + span.length, line.length / 2
                gain = wishes.overhang * max(min(middle - first, end - middle, _MOST_OVERHANG), 0)
                if span.length >= wishes.long_from:
                    crossed = min(typed[end] - typed[first], _MOST_THEME_CROSSED)
                    gain += wishes.long + wishes.theme_crossed * crossed
                self._costs[self._cost_index(span)] -= zeal * gain

    def draw(self) -> Grid:
        """While the flow is short, the narrows are drawn again."""
        best = super().draw()
        for _ in range(round(_WIDENINGS * self._zeal)):
            if self._is_over() or not self._plan.allows(best) or flow(best) >= self._wishes.flow:
                break
            pattern = self._pattern.copy()
            cells = self._chance.sample(narrows(best)[: 2 * _NARROWS], _NARROWS)
            draft = self._anneal_and_mend(around(cells, _WIDENED_MARGIN))
            if self._plan.allows(draft) and flow(draft) > flow(best) and not self._blemishes(draft):
                best = draft
            else:
                self._pattern[:] = pattern
        return best

    def variant(
        self, draft: Grid, troubles: list[list[Span]], chance: random.Random
    ) -> Grid | None:
        """One of its drafts, drawn again round a trouble, a narrow or any entry, if that is legal.

        The drafter itself stays as it is, so threads can share it.
        """
        twin = copy.copy(self)
        twin._chance, twin._pattern, twin._costs = chance, self._pattern.copy(), self._costs.copy()
        twin._moves_per_cell = max(self._moves_per_cell, _MOVES_PER_CELL)
        twin._start_from(draft)
        twin.add_whim(_VARIANT_WHIM)
        if not troubles:
            is_narrow = flow(draft) < self._wishes.flow and chance.random() < 0.5
            cells = narrows(draft)[: 2 * _NARROWS] if is_narrow else sorted(draft.white_cells)
            cell = chance.choice(cells)
            through = (slot for slot in draft.slots if cell in slot.cells)
            troubles = [[span_of(min(through, key=lambda slot: len(slot.cells)))]]
        variant = twin.redraw([chance.choice(troubles)])
        return variant if variant != draft and self._plan.allows(variant) else None

    def _blemishes(self, draft: Grid) -> list[list[Cell]]:
        return super()._blemishes(draft) or closed_corners(draft)
