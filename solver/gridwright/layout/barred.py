"""Drafting the bars of a barred grid."""

import math
import random
from collections.abc import Callable, Iterable
from dataclasses import replace

import numpy as np

from gridwright.layout.drafter import Sketch, link_partners
from gridwright.layout.kernel.bars import MOST_FLIPS, Barring, Custom, anneal_bars
from gridwright.layout.plan import Plan
from gridwright.layout.spans import SpanCosts
from gridwright.model.cells import UNDECIDED
from gridwright.model.geometry import connected_groups
from gridwright.model.grid import STEPS, Bar, Cell, Grid, sides_of
from gridwright.rules.presets import Rules, most_unchecked
from gridwright.system.arithmetic import exp
from gridwright.system.jit import Kernel

_MOVES_PER_PLACE = 600
_MOST_WORK = 200_000_000  # Moves times cells, so that a large grid still hears Ctrl-C.
_CELLS_A_WORD = 4.0  # 36 words at 12x12.
_PER_SETBACK, _MOST_SETBACKS = 0.03, 8
_USUAL_LENGTH, _LENGTH_SPREAD, _SHORTEST_USUAL = 5.0, 4.5, 4
_SHORT_COST, _WHIM = 2.5, 0.2


class BarDrafter(Sketch):
    """The template's bars stay, and so do the entries that they close off."""

    def __init__(
        self,
        plan: Plan,
        span_costs: SpanCosts | None,
        chance: random.Random,
        is_over: Callable[[], bool],
        setbacks: int = 0,
    ) -> None:
        """With each setback, it aims for more and shorter words."""
        super().__init__(plan, span_costs, chance, is_over, plan.shortest_entry)
        template = plan.template
        bars = [(cell, direction) for cell in template for direction in STEPS]
        self._inner = [bar for bar in bars if sides_of(bar)[0] in template]
        typed = (slot for slot in template.slots if template.word(slot))
        fixed = {*template.bars, *((x, slot.direction) for slot in typed for x in slot.cells[1:])}
        self._free = set(self._inner).difference(*map(plan.bar_partners, fixed))
        self._bars = np.ones(2 * len(self._pattern), np.uint8)
        for bar in self._inner:
            self._bars[self._place(bar)] = not template.bars.isdisjoint(plan.bar_partners(bar))
        self._custom = _custom_of(plan, setbacks)
        self._costs[:, :, :_SHORTEST_USUAL] += _SHORT_COST
        if plan.shape.max_word_len is not None:
            self._costs[0, : self._at((0, 1)), plan.shape.max_word_len + 1 :] = np.inf
        self.add_whim(_WHIM)

    def draw(self) -> Grid:
        return self._anneal_and_mend(self._plan.template)

    def _place(self, bar: Bar) -> int:
        return self._at(bar[0]) + len(self._pattern) * (bar[1] == "v")

    def _draft(self) -> Grid:
        bars = frozenset(bar for bar in self._inner if self._bars[self._place(bar)])
        return replace(self._plan.with_blocks(()), bars=bars)

    def _start_from(self, draft: Grid) -> None:
        for bar in self._free:
            self._bars[self._place(bar)] = bar in draft.bars

    def _blemishes(self, draft: Grid) -> list[list[Cell]]:
        return connected_groups(draft.white_cells, bars=draft.bars)[1:]

    def _anneal(self, cells: Iterable[Cell]) -> float:
        plan = self._plan
        free = self._free.intersection((cell, way) for cell in cells for way in STEPS)
        orbits = (map(self._place, plan.bar_partners(bar)) for bar in free)
        next_partner, movable = link_partners(orbits, len(self._bars))
        lengths = np.zeros(plan.side + 1, np.int64)
        size = plan.template.width, plan.template.height
        grid = Barring(*size, self._bars.copy(), next_partner, self._costs, lengths)
        scratch, seed = np.zeros(MOST_FLIPS, np.int64), self._chance.getrandbits(31)
        moves = min(_MOVES_PER_PLACE * len(movable), _MOST_WORK // plan.area)
        return anneal_bars(grid, self._custom, self._bars, movable, scratch, moves, seed)


def _custom_of(plan: Plan, setbacks: int) -> Custom:
    lengths, limits = np.arange(plan.side + 1), plan.length_limits()
    shares = exp(-np.square((lengths - _USUAL_LENGTH) / _LENGTH_SPREAD))
    shares *= lengths >= min(_SHORTEST_USUAL, plan.side)
    words = max(plan.area / _CELLS_A_WORD, 1.5 * plan.side)
    words *= 1 + _PER_SETBACK * min(setbacks, _MOST_SETBACKS)
    most_words = plan.plenty if plan.rules.max_words is None else plan.rules.max_words
    words = max(min(words, most_words), plan.shape.min_words or 1)
    least, most = np.array(
        [limits.get(length, (0, plan.plenty)) for length in lengths.tolist()]
    ).T.copy()
    unchecked = np.array(list(map(most_unchecked, range(plan.side + 1))))
    usual = words * shares / math.fsum(shares)
    return Custom(plan.shape.min_words or 1, most_words, least, most, unchecked, usual)


def _draft_one_cell() -> None:
    plan = Plan(Grid(((UNDECIDED,),)), Rules.preset("barred"))
    BarDrafter(plan, None, random.Random(0), lambda: True).draw()


BARRING_KERNEL = Kernel(anneal_bars, _draft_one_cell)
