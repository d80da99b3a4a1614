"""Simulated annealing over symmetric changes to a few cells."""

import numpy as np

from gridwright.layout.kernel.canvas import FROZEN, Canvas, Cells, Indices, flip, paint, sideways
from gridwright.layout.kernel.cooling import Schedule, accepts, copy_out, random_cell, roll
from gridwright.layout.kernel.energy import Goal, costs_of
from gridwright.system.jit import entry_point, inlined, routine

LONGEST_MOVE = 6
"""The most cells that one move flips, their symmetric partners apart."""

_SCHEDULE = Schedule(
    first_temperature=1.3, last_temperature=0.45, first_fault_cost=1.5, last_fault_cost=6.0
)
# One random number is enough for a move. These are the bits that decide each thing.
_DICE_SIDES = 1 << 20
_IS_ACROSS = 0b1
_LENGTH = 0b110
_SECOND_IS_AFTER = 0b1000
_SECOND_IS_LEVEL = 0b110000  # With neither bit, it is shifted along by a cell.
_HAS_SECOND = 0b1000000


@routine
def _flip_with_partners(canvas: Canvas, cell: int) -> None:
    flip(canvas, cell)
    partner = canvas.next_partner[cell]
    while partner != cell:
        flip(canvas, partner)
        partner = canvas.next_partner[partner]


@inlined
def _move(canvas: Canvas, cell: int, flipped: Indices) -> int:
    """Flip a bar of up to three like cells, and half the time an unlike bar next to it.

    The cells go into `flipped`, and the answer is their number.
    """
    dice, colour, count = roll(_DICE_SIDES), canvas.cells[cell], 0
    along = 1 if dice & _IS_ACROSS else canvas.row
    length = max((dice & _LENGTH) >> 1, 1)
    to_second = sideways(canvas.row, along) * (1 if dice & _SECOND_IS_AFTER else -1)
    if not dice & _SECOND_IS_LEVEL:
        to_second += along
    for bar in range(2 if dice & _HAS_SECOND else 1):
        wanted = colour ^ bar  # The second bar is of the other colour.
        for at in range(length):
            target = cell + bar * to_second + at * along
            if canvas.next_partner[target] != FROZEN and canvas.cells[target] == wanted:
                _flip_with_partners(canvas, target)
                flipped[count] = target
                count += 1
    return count


@entry_point
def anneal(
    canvas: Canvas,
    goal: Goal,
    pattern: Cells,
    movable: Indices,
    flipped: Indices,
    moves: int,
    seed: int,
) -> float:
    """Turn `pattern` into the best that is met, and return its faults. `flipped` is scratch."""
    np.random.seed(seed)
    paint(canvas, pattern)
    best = now = costs_of(canvas, goal)
    for move in range(moves):
        count = _move(canvas, random_cell(movable), flipped)
        moved = costs_of(canvas, goal)
        if not accepts(_SCHEDULE, move / moves, now, moved, goal.strictness):
            for at in range(count):
                _flip_with_partners(canvas, flipped[at])
            continue
        now = moved
        if now < best:
            best = now
            copy_out(canvas, pattern)
    return best.faults
