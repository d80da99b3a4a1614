"""Simulated annealing over symmetric changes to a few cells."""

import math

import numpy as np
from numpy.typing import NDArray

from gridwright.layout.kernel.canvas import FROZEN, Canvas, flip, paint
from gridwright.layout.kernel.energy import Goal, faults, ugliness
from gridwright.system.jit import entry_point, inlined, routine

LONGEST_MOVE = 6
_FIRST_FAULT_COST, _LAST_FAULT_COST = 1.5, 6.0
_FIRST_TEMPERATURE, _LAST_TEMPERATURE = 1.3, 0.45

Indices = NDArray[np.int64]


@routine
def _flip_with_partners(canvas: Canvas, cell: int) -> None:
    flip(canvas, cell)
    partner = canvas.next_partner[cell]
    while partner != cell:
        flip(canvas, partner)
        partner = canvas.next_partner[partner]


@inlined
def _move(canvas: Canvas, cell: int, flipped: Indices) -> int:
    """Flip a bar of up to three like cells, and half the time an unlike bar next to it."""
    dice, colour, count = int(np.random.random() * (1 << 20)), canvas.cells[cell], 0
    along, across = (1, canvas.row) if dice & 1 else (canvas.row, 1)
    length = max(dice >> 1 & 3, 1)
    shift = (across if dice & 8 else -across) + (along if dice & 48 == 0 else 0)
    for bar in range(2 if dice & 64 else 1):
        for at in range(length):
            target = cell + bar * shift + at * along
            if canvas.next_partner[target] != FROZEN and canvas.cells[target] == colour ^ bar:
                _flip_with_partners(canvas, target)
                flipped[count] = target
                count += 1
    return count


@entry_point
def anneal(
    canvas: Canvas,
    goal: Goal,
    pattern: NDArray[np.uint8],
    movable: Indices,
    flipped: Indices,
    moves: int,
    seed: int,
) -> float:
    """Turn `pattern` into the best that is met, and return its faults. `flipped` is scratch."""
    np.random.seed(seed)
    paint(canvas, pattern)
    broken, ugly = faults(canvas, goal), ugliness(canvas, goal)
    best = broken, ugly
    for move in range(moves):
        done = move / moves
        temperature = _FIRST_TEMPERATURE + done * (_LAST_TEMPERATURE - _FIRST_TEMPERATURE)
        fault_cost = _FIRST_FAULT_COST + done**2 * (_LAST_FAULT_COST - _FIRST_FAULT_COST)
        count = _move(canvas, movable[int(np.random.random() * len(movable))], flipped)
        now = faults(canvas, goal), ugliness(canvas, goal)
        rise = goal.strictness * fault_cost * (now[0] - broken) + now[1] - ugly
        if rise > 0 and np.random.random() > math.exp(-rise / temperature):
            for at in range(count):
                _flip_with_partners(canvas, flipped[at])
            continue
        broken, ugly = now
        if now < best:
            best = now
            for cell in range(len(pattern)):
                pattern[cell] = canvas.cells[cell]
    return best[0]
