"""Drafting good-looking patterns by annealing, and drawing again round what turns out badly."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace

import numpy as np

from gridwright.layout import aims
from gridwright.layout.aims import Aims, aims_for
from gridwright.layout.kernel import ACROSS, BLACK, DOWN, FROZEN, MARGIN, OUTSIDE, WHITE
from gridwright.layout.kernel.blocks import LONGEST_MOVE, Goal, anneal
from gridwright.layout.kernel.canvas import TALLY, Canvas, Indices
from gridwright.layout.plan import Plan
from gridwright.layout.spans import Span, SpanCosts, span_of
from gridwright.model.cells import BLOCK, UNDECIDED
from gridwright.model.geometry import around
from gridwright.model.grid import Cell, Grid, reading_order
from gridwright.rules.presets import Rules
from gridwright.system.arithmetic import noise
from gridwright.system.jit import Kernel

_MENDING_ROUNDS = 4
_REDRAWN_MARGIN = 2
_TROUBLE_COST = 12.0
"""What a set of spans that could not be filled well costs from then on, shared between them."""

_MOVES_PER_CELL, _HASTY_MOVES_PER_CELL = 1000, 60
_MINI_SIDE, _MINI_WHIM = 9, 0.7
_RIVAL_COST = 1.5
"""Of an entry that is long enough to be taken for one of the theme's or of `longest`."""

_STRICTNESS_CYCLE = 8


def link_partners(orbits: Iterable[Iterable[int]], places: int) -> tuple[Indices, Indices]:
    """A kernel's `next_partner`, in which each orbit is a ring, and the places that may change."""
    next_partner = np.full(places, FROZEN)
    for ring in map(sorted, orbits):
        next_partner[ring] = ring[1:] + ring[:1]
    return next_partner, (next_partner != FROZEN).nonzero()[0]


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
        for span, cost in span_costs.of_lettered(template, plan.is_barred) if span_costs else ():
            if span.length >= plan.rules.min_length:
                self._costs[self._cost_index(span)] = cost

    @abstractmethod
    def _anneal(self, cells: Iterable[Cell]) -> float:
        """Draw these cells again, and return how many faults the draft is left with."""

    @abstractmethod
    def _draft(self) -> Grid: ...

    @abstractmethod
    def _start_from(self, draft: Grid) -> None:
        """As far as the template leaves the choice."""

    @abstractmethod
    def _blemishes(self, draft: Grid) -> list[list[Cell]]:
        """The parts of a draft that are wrong in a way that the kernel does not see."""

    def add_whim(self, spread: float) -> None:
        """Random costs, without which many seeds would end at the same best-looking pattern."""
        whims = np.random.default_rng(self._chance.getrandbits(32))
        self._costs += noise(whims, spread, self._costs.shape)

    def draw(self) -> Grid:
        return self._anneal_and_mend(self._undecided)

    def redraw(self, troubles: Iterable[Collection[Span]]) -> Grid:
        """Change the last draft round these sets of spans, which are avoided from now on."""
        return self._anneal_and_mend(self._avoid(troubles))

    def adapt(self, draft: Grid, cells: Collection[Cell]) -> Grid:
        """Another template's draft, changed round these cells if it does not suit this one."""
        self._start_from(draft)
        if not self._anneal(()) and not self._blemishes(adapted := self._draft()):
            return adapted
        return self._anneal_and_mend(around(cells, _REDRAWN_MARGIN))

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
            draft = self._draft()
            blemishes = [] if faults else self._blemishes(draft)
            if not blemishes or self._is_over():
                break
            cells = self._avoid(
                [span_of(slot) for slot in draft.slots if not near.isdisjoint(slot.cells)]
                for near in map(around, blemishes)
            )
        return draft

    def _at(self, cell: Cell) -> int:
        """Its place on the canvas."""
        return (cell[1] + MARGIN) * self._row + cell[0] + MARGIN

    def _cost_index(self, span: Span) -> tuple[int, int, int]:
        return DOWN if span.direction == "v" else ACROSS, self._at(span.start), span.length


class BlockSketch(Sketch):
    _moves_per_cell: int

    def adapt(self, draft: Grid, cells: Collection[Cell]) -> Grid:
        self._moves_per_cell = _HASTY_MOVES_PER_CELL
        return super().adapt(draft, cells)

    @abstractmethod
    def _run_kernel(self, canvas: Canvas, movable: Indices, seed: int) -> float:
        """Anneal `_pattern`, and return how many faults it is left with."""

    def _draft(self) -> Grid:
        blocks = [cell for cell in self._undecided if self._pattern[self._at(cell)] == BLACK]
        return self._plan.with_blocks(blocks)

    def _start_from(self, draft: Grid) -> None:
        for cell in self._undecided:
            self._pattern[self._at(cell)] = BLACK if draft[cell] == BLOCK else WHITE

    def _anneal(self, cells: Iterable[Cell]) -> float:
        free = set(cells).intersection(self._undecided)
        orbits = (map(self._at, self._plan.partners(cell)) for cell in free)
        next_partner, movable = link_partners(orbits, len(self._pattern))
        lengths, tally = np.zeros(self._plan.side + 1, np.int64), np.zeros(1, TALLY)
        canvas = Canvas(self._row, self._pattern.copy(), self._costs, lengths, tally, next_partner)
        return self._run_kernel(canvas, movable, self._chance.getrandbits(31))


class Drafter(BlockSketch):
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
        self._moves_per_cell = _MOVES_PER_CELL
        self._limit_lengths()
        self._goal = _goal_of(plan, aims_for(plan, chance, setbacks), setbacks)
        if plan.side <= _MINI_SIDE:
            self.add_whim(_MINI_WHIM)

    def keep_rivals_under(self, length: int, runs_down: bool = False) -> None:
        """Solvers take the longest entries that run the theme's way for a part of it."""
        self._costs[DOWN if runs_down else ACROSS, :, length:] += _RIVAL_COST

    def _blemishes(self, draft: Grid) -> list[list[Cell]]:
        return aims.blemishes(self._plan, draft)

    def _run_kernel(self, canvas: Canvas, movable: Indices, seed: int) -> float:
        scratch, moves = np.zeros(LONGEST_MOVE, np.int64), self._moves_per_cell * len(movable)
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
