"""A pattern that an annealer draws, and draws again round the parts that turn out badly."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable

import numpy as np

from gridwright.layout.kernel.canvas import (
    ACROSS,
    BLACK,
    DOWN,
    FROZEN,
    MARGIN,
    OUTSIDE,
    TALLY,
    WHITE,
    Canvas,
    Indices,
)
from gridwright.layout.plan import Plan
from gridwright.layout.spans import Span, SpanCosts, span_of
from gridwright.model.geometry import around
from gridwright.model.grid import BLOCK, UNDECIDED, Cell, Grid

_MENDING_ROUNDS = 4
_REDRAWN_MARGIN = 2
_TROUBLE_COST = 12.0
"""What a set of spans that could not be filled well costs from then on, shared between them."""


class Sketch(ABC):
    """A draft may be illegal: ask the plan."""

    def __init__(
        self,
        plan: Plan,
        span_costs: SpanCosts | None,
        chance: random.Random,
        is_over: Callable[[], bool],
        shortest: int,
    ) -> None:
        """No run is under `shortest` cells, unless typed letters call for it."""
        template = plan.template
        self._plan, self._chance, self._is_over = plan, chance, is_over
        self._row = template.width + 2 * MARGIN
        self._undecided = template.cells_with(UNDECIDED)
        self._pattern = np.full(self._row * (template.height + 2 * MARGIN), OUTSIDE, np.uint8)
        for cell in template:
            self._pattern[self._at(cell)] = BLACK if template[cell] == BLOCK else WHITE
        # As `Canvas.span_costs`.
        self._costs = np.zeros((2, len(self._pattern), plan.side + 1), np.float32)
        if span_costs:
            self._costs[:] = [span_costs.of_blank(length) for length in range(plan.side + 1)]
        self._costs[:, :, :shortest] = np.inf
        for span, cost in span_costs.of_lettered(template) if span_costs else ():
            if span.length >= plan.rules.min_length:
                self._costs[self._cost_index(span)] = cost

    @abstractmethod
    def _run_kernel(self, canvas: Canvas, movable: Indices, seed: int) -> float:
        """Anneal `_pattern`, and return how many faults it is left with."""

    @abstractmethod
    def _blemishes(self, draft: Grid) -> list[list[Cell]]:
        """The parts of a draft that are wrong in a way that the kernel does not see."""

    def add_whim(self, spread: float) -> None:
        """Random costs, without which many seeds would end at the same best-looking pattern."""
        whims = np.random.default_rng(self._chance.getrandbits(32))
        self._costs += whims.normal(0, spread, self._costs.shape)

    def draw(self) -> Grid:
        return self._anneal_and_mend(self._undecided)

    def redraw(self, troubles: Iterable[Collection[Span]]) -> Grid:
        """Change the last draft round these sets of spans, which are avoided from now on."""
        return self._anneal_and_mend(self._avoid(troubles))

    def _avoid(self, troubles: Iterable[Collection[Span]]) -> set[Cell]:
        """The answer is the cells to draw again."""
        cells: list[Cell] = []
        for spans in troubles:
            for span in spans:
                self._costs[self._cost_index(span)] += _TROUBLE_COST / len(spans)
                cells += span.cells
        return around(cells, _REDRAWN_MARGIN)

    def _anneal_and_mend(self, cells: Iterable[Cell]) -> Grid:
        for _ in range(_MENDING_ROUNDS):
            faults = self._anneal(cells)
            blocks = [cell for cell in self._undecided if self._pattern[self._at(cell)] == BLACK]
            draft = self._plan.with_blocks(blocks)
            blemishes = [] if faults else self._blemishes(draft)
            if not blemishes or self._is_over():
                break
            cells = self._avoid(
                [span_of(slot) for slot in draft.slots if not near.isdisjoint(slot.cells)]
                for near in map(around, blemishes)
            )
        return draft

    def _anneal(self, cells: Iterable[Cell]) -> float:
        next_partner = np.full(len(self._pattern), FROZEN)
        for cell in set(cells).intersection(self._undecided):
            ring = sorted(map(self._at, self._plan.partners(cell)))
            next_partner[ring] = ring[1:] + ring[:1]
        movable = (next_partner != FROZEN).nonzero()[0]
        lengths, tally = np.zeros(self._plan.side + 1, np.int64), np.zeros(1, TALLY)
        canvas = Canvas(self._row, self._pattern.copy(), self._costs, lengths, tally, next_partner)
        return self._run_kernel(canvas, movable, self._chance.getrandbits(31))

    def _at(self, cell: Cell) -> int:
        """Its place on the canvas."""
        return (cell[1] + MARGIN) * self._row + cell[0] + MARGIN

    def _cost_index(self, span: Span) -> tuple[int, int, int]:
        return DOWN if span.direction == "v" else ACROSS, self._at(span.start), span.length
