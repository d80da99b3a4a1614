"""Drafting good-looking patterns for a plan, and redrawing the parts that turn out badly."""

import random
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace

import numpy as np

from gridwright.layout import looks
from gridwright.layout.kernel.annealing import LONGEST_MOVE, anneal
from gridwright.layout.kernel.canvas import BLACK, FROZEN, MARGIN, OUTSIDE, TALLY, WHITE, Canvas
from gridwright.layout.kernel.energy import Goal
from gridwright.layout.plan import Plan
from gridwright.layout.prospects import Prospects
from gridwright.layout.spans import Span, span_of
from gridwright.model.grid import BLOCK, UNDECIDED, Cell, Grid
from gridwright.model.groups import around
from gridwright.rules.presets import Rules
from gridwright.system.jit import Kernel

_MOVES_PER_CELL = 1000
_MENDING_ROUNDS = 4
_MINI_SIDE, _MINI_WHIM = 9, 0.7
_TROUBLE_COST = 12.0
"""What a set of spans that could not be filled well costs from then on, shared between them."""
_RIVAL_COST = 1.5


class Drafter:
    """The plan's template must be settled. A draft may be illegal: ask the plan."""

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
        template = plan.template
        self._plan, self._chance, self._is_over = plan, chance, is_over
        self._row = template.width + 2 * MARGIN
        self._undecided = template.cells_with(UNDECIDED)
        self._pattern = np.full(self._row * (template.height + 2 * MARGIN), OUTSIDE, np.uint8)
        for cell in template:
            self._pattern[self._at(cell)] = BLACK if template[cell] == BLOCK else WHITE
        self._costs = self._span_costs(prospects)
        self._goal = _goal_of(plan, looks.aims_for(plan, chance, setbacks), setbacks)
        if plan.side <= _MINI_SIDE:
            self.add_whim(_MINI_WHIM)

    def add_whim(self, spread: float) -> None:
        """Random costs, without which many seeds would end at the same best-looking pattern."""
        whims = np.random.default_rng(self._chance.getrandbits(32))
        self._costs += whims.normal(0, spread, self._costs.shape)

    def keep_across_under(self, length: int) -> None:
        """Solvers take the longest across entries for the theme."""
        self._costs[0, :, length:] += _RIVAL_COST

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
                self._costs[self._index(span)] += _TROUBLE_COST / len(spans)
                cells += span.cells
        return around(cells, 2)

    def _anneal_and_mend(self, cells: Iterable[Cell]) -> Grid:
        for _ in range(_MENDING_ROUNDS):
            faults = self._anneal(cells)
            blocks = [cell for cell in self._undecided if self._pattern[self._at(cell)] == BLACK]
            draft = self._plan.with_blocks(blocks)
            blemishes = [] if faults else looks.blemishes(self._plan, draft)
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
        scratch, seed = np.zeros(LONGEST_MOVE, np.int64), self._chance.getrandbits(31)
        moves = _MOVES_PER_CELL * len(movable)
        return anneal(canvas, self._goal, self._pattern, movable, scratch, moves, seed)

    def _at(self, cell: Cell) -> int:
        return (cell[1] + MARGIN) * self._row + cell[0] + MARGIN

    def _index(self, span: Span) -> tuple[int, int, int]:
        return int(span.direction == "v"), self._at(span.start), span.length

    def _span_costs(self, prospects: Prospects | None) -> np.ndarray:
        plan, template = self._plan, self._plan.template
        costs = np.zeros((2, len(self._pattern), plan.side + 1), np.float32)
        if prospects:
            costs[:] = [prospects.of_blank(length) for length in range(plan.side + 1)]
        costs[:, :, : max(plan.rules.min_length, 3)] = np.inf
        for span, cost in prospects.of_lettered(template) if prospects else ():
            if span.length >= plan.rules.min_length:
                costs[self._index(span)] = cost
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
        return costs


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
