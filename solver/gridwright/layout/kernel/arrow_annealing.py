"""Simulated annealing over an arrowword's question cells."""

import numpy as np

from gridwright.layout.kernel.arrow_energy import Taste, cell_costs, costs_near, overall_costs
from gridwright.layout.kernel.canvas import (
    BLACK,
    FROZEN,
    WHITE,
    Canvas,
    Cells,
    Indices,
    paint,
    recount_runs,
)
from gridwright.layout.kernel.cooling import (
    Costs,
    Schedule,
    accepts,
    added,
    copy_out,
    random_cell,
    roll,
)
from gridwright.system.jit import entry_point, inlined, routine

_SCHEDULE = Schedule(
    first_temperature=1.1, last_temperature=0.3, first_fault_cost=2.5, last_fault_cost=14.0
)
_LONE_SIDES = 3
"""The die has a side for each cell of a 3x3 square, and so many for changing the cell alone."""


@routine
def _toggle(canvas: Canvas, cell: int) -> None:
    """Like `flip`, without the tallies that only block patterns need."""
    recount_runs(canvas, cell, 1 if canvas.cells[cell] == WHITE else -1)
    canvas.cells[cell] = BLACK if canvas.cells[cell] == WHITE else WHITE


@inlined
def _toggle_and_weigh(canvas: Canvas, cell: int, taste: Taste) -> Costs:
    """Returns the change in the cells' costs."""
    before = costs_near(canvas, cell, taste)
    _toggle(canvas, cell)
    after = costs_near(canvas, cell, taste)
    return Costs(after.faults - before.faults, after.ugliness - before.ugliness)


@inlined
def _partner(canvas: Canvas, cell: int) -> int:
    """A neighbour to change places with, or FROZEN to change the cell alone."""
    dice = roll(9 + _LONE_SIDES)
    if dice >= 9:
        return FROZEN
    down, across = dice // 3 - 1, dice % 3 - 1
    other: int = cell + down * canvas.row + across
    if canvas.next_partner[other] == FROZEN:
        return FROZEN
    return other if canvas.cells[other] != canvas.cells[cell] else FROZEN


@entry_point
def anneal_arrowword(
    canvas: Canvas, taste: Taste, pattern: Cells, movable: Indices, moves: int, seed: int
) -> float:
    """Turn `pattern` into the best that is met, and return its faults."""
    np.random.seed(seed)
    paint(canvas, pattern)
    of_cells = Costs(0.0, 0.0)
    for cell in range(len(pattern)):
        of_cells = added(of_cells, cell_costs(canvas, cell, taste))
    best = now = added(of_cells, overall_costs(canvas, taste))
    for move in range(moves):
        cell = random_cell(movable)
        other = _partner(canvas, cell)
        of_moved_cells = added(of_cells, _toggle_and_weigh(canvas, cell, taste))
        if other != FROZEN:
            of_moved_cells = added(of_moved_cells, _toggle_and_weigh(canvas, other, taste))
        moved = added(of_moved_cells, overall_costs(canvas, taste))
        if not accepts(_SCHEDULE, move / moves, now, moved, strictness=1.0):
            _toggle(canvas, cell)
            if other != FROZEN:
                _toggle(canvas, other)
            continue
        of_cells, now = of_moved_cells, moved
        if now < best:
            best = now
            copy_out(canvas, pattern)
    return best.faults
