"""What both annealers do at each move."""

import math
from typing import NamedTuple

import numpy as np

from gridwright.layout.kernel.canvas import Canvas, Cells, Indices
from gridwright.system.jit import inlined


class Costs(NamedTuple):
    """They compare as tuples do, so any fault outweighs all ugliness."""

    faults: float
    ugliness: float


class Schedule(NamedTuple):
    """As the temperature falls, faults grow dearer against ugliness."""

    first_temperature: float
    last_temperature: float
    first_fault_cost: float
    last_fault_cost: float


@inlined
def added(one: Costs, other: Costs) -> Costs:
    return Costs(one.faults + other.faults, one.ugliness + other.ugliness)


@inlined
def roll(sides: int) -> int:
    return int(np.random.random() * sides)


@inlined
def random_cell(cells: Indices) -> int:
    return int(cells[roll(len(cells))])


@inlined
def accepts(schedule: Schedule, done: float, old: Costs, new: Costs, strictness: float) -> bool:
    """Whether to keep a move, when the share `done` of all the moves is made."""
    hot, cold, cheap, dear = schedule
    temperature = hot + done * (cold - hot)
    fault_cost = strictness * (cheap + done**2 * (dear - cheap))
    rise = fault_cost * (new.faults - old.faults) + new.ugliness - old.ugliness
    return rise <= 0 or np.random.random() <= math.exp(-rise / temperature)


@inlined
def copy_out(canvas: Canvas, pattern: Cells) -> None:
    for cell in range(len(pattern)):
        pattern[cell] = canvas.cells[cell]
