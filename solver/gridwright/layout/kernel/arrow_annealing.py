"""Simulated annealing over an arrowword's question cells."""

import math

import numpy as np

from gridwright.layout.kernel.annealing import Indices
from gridwright.layout.kernel.arrow_energy import (
    Cells,
    Taste,
    cell_costs,
    costs_near,
    overall_costs,
)
from gridwright.layout.kernel.canvas import BLACK, FROZEN, WHITE, Canvas, paint, recount_runs
from gridwright.system.jit import entry_point, inlined, routine

_FIRST_FAULT_COST, _LAST_FAULT_COST = 2.5, 14.0
_FIRST_TEMPERATURE, _LAST_TEMPERATURE = 1.1, 0.3


@routine
def _toggle(canvas: Canvas, cell: int) -> None:
    recount_runs(canvas, cell, 1 if canvas.cells[cell] == WHITE else -1)
    canvas.cells[cell] = BLACK if canvas.cells[cell] == WHITE else WHITE


@inlined
def _toggle_and_weigh(canvas: Canvas, cell: int, taste: Taste) -> tuple[float, float]:
    """Returns the change in the cells' faults and ugliness."""
    before = costs_near(canvas, cell, taste)
    _toggle(canvas, cell)
    after = costs_near(canvas, cell, taste)
    return after[0] - before[0], after[1] - before[1]


@inlined
def _partner(canvas: Canvas, cell: int) -> int:
    """A neighbour to change places with, or FROZEN to change the cell alone."""
    dice = int(np.random.random() * 12)
    other: int = cell + (dice % 3 - 1) + (dice // 3 - 1) * canvas.row
    if dice >= 9 or canvas.next_partner[other] == FROZEN:
        return FROZEN
    return other if canvas.cells[other] != canvas.cells[cell] else FROZEN


@entry_point
def anneal_arrowword(
    canvas: Canvas, taste: Taste, pattern: Cells, movable: Indices, moves: int, seed: int
) -> float:
    """Turn `pattern` into the best that is met, and return its faults."""
    np.random.seed(seed)
    paint(canvas, pattern)
    faults = ugliness = 0.0
    for cell in range(len(pattern)):
        costs = cell_costs(canvas, cell, taste)
        faults, ugliness = faults + costs[0], ugliness + costs[1]
    overall = overall_costs(canvas, taste)
    best = now = faults + overall[0], ugliness + overall[1]
    for move in range(moves):
        done = move / moves
        temperature = _FIRST_TEMPERATURE + done * (_LAST_TEMPERATURE - _FIRST_TEMPERATURE)
        fault_cost = _FIRST_FAULT_COST + done**2 * (_LAST_FAULT_COST - _FIRST_FAULT_COST)
        cell = movable[int(np.random.random() * len(movable))]
        other = _partner(canvas, cell)
        first = _toggle_and_weigh(canvas, cell, taste)
        second = (0.0, 0.0) if other == FROZEN else _toggle_and_weigh(canvas, other, taste)
        local = faults + first[0] + second[0], ugliness + first[1] + second[1]
        overall = overall_costs(canvas, taste)
        then = local[0] + overall[0], local[1] + overall[1]
        rise = fault_cost * (then[0] - now[0]) + then[1] - now[1]
        if rise > 0 and np.random.random() > math.exp(-rise / temperature):
            _toggle(canvas, cell)
            if other != FROZEN:
                _toggle(canvas, other)
            continue
        (faults, ugliness), now = local, then
        if now < best:
            best = now
            for at in range(len(pattern)):
                pattern[at] = canvas.cells[at]
    return best[0]
