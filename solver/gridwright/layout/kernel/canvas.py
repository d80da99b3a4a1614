"""A pattern under change with its running tallies, and what both annealers do at each move."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridwright.layout.kernel import BLACK, DOWN, OUTSIDE, WHITE
from gridwright.system.arithmetic import exp
from gridwright.system.steps import inlined, routine

Cells = NDArray[np.uint8]
Indices = NDArray[np.int64]


TALLY = np.dtype(
    [
        ("span_costs", "f8"),  # of the runs of white cells whose cost is finite
        ("unfit", "f8"),  # how many others there are
        ("words", "f8"),  # runs of two cells or more
        ("blocks", "f8"),
        ("first_row", "f8"),  # the blocks in it
        ("cheaters", "f8"),  # blocks that only make two entries shorter
        ("walls", "f8"),  # the sum of `_walls_through`
    ]
)

_LONG_BAR_COST, _EDGE_BAR_COST = 0.3, 0.8  # In 2x2 clumps.


class Canvas(NamedTuple):
    row: int  # The step from a cell to the one below it.
    cells: Cells
    span_costs: NDArray[np.float32]  # [ACROSS or DOWN, first cell, length]; infinite if unfit
    lengths: NDArray[np.int64]  # how many runs have each length
    tally: NDArray[Any]  # one TALLY
    next_partner: NDArray[np.int64]  # for each cell: round its ring of symmetric cells, or FROZEN


@inlined
def sideways(row: int, step: int) -> int:
    """The step down for the step across, and the other way round."""
    return row + 1 - step


@inlined
def _count_span(canvas: Canvas, way: int, first: int, length: int, change: int) -> None:
    if length:
        tally, cost = canvas.tally[0], canvas.span_costs[way, first, length]
        if cost == np.inf:
            tally.unfit += change
        else:
            tally.span_costs += change * cost
        canvas.lengths[length] += change
        tally.words += change * (length > 1)


@inlined
def _run(canvas: Canvas, cell: int, step: int, colour: int) -> int:
    """How many cells of this colour follow the cell."""
    length = 0
    while canvas.cells[cell + (length + 1) * step] == colour:
        length += 1
    return length


@inlined
def _cheaters_near(canvas: Canvas, centre: int) -> int:
    cells, row, count = canvas.cells, canvas.row, 0
    for cell in (centre, centre - 1, centre + 1, centre - row, centre + row):
        if cells[cell] == BLACK:
            ends_one_across = (cells[cell - 1] == WHITE) != (cells[cell + 1] == WHITE)
            ends_one_down = (cells[cell - row] == WHITE) != (cells[cell + row] == WHITE)
            count += ends_one_across and ends_one_down
    return count


@inlined
def _overlength(blocks: int) -> float:
    """A bar of three blocks is usual, four is less so, and more is a wall."""
    return _LONG_BAR_COST * max(blocks - 3, 0) ** 2


@inlined
def _walls_through(canvas: Canvas, cell: int) -> float:
    """What a block here adds in 2x2 clumps, long bars and bars that lie along the edge."""
    cells, row, walls = canvas.cells, canvas.row, 0.0
    for side in (cell - 1, cell + 1):
        for step in (-row, row):
            walls += cells[side] == cells[cell + step] == cells[side + step] == BLACK
    for step in (1, row):
        before, after = _run(canvas, cell, -step, BLACK), _run(canvas, cell, step, BLACK)
        walls += _overlength(before + 1 + after) - _overlength(before) - _overlength(after)
        side = sideways(row, step)
        if cells[cell - side] == OUTSIDE or cells[cell + side] == OUTSIDE:
            walls += _EDGE_BAR_COST * ((before > 0) + (after > 0))
    return walls


@inlined
def recount_runs(canvas: Canvas, cell: int, change: int) -> None:
    """For a block that comes to the cell (1) or leaves it (-1)."""
    for way in range(2):
        step = canvas.row if way == DOWN else 1
        before, after = _run(canvas, cell, -step, WHITE), _run(canvas, cell, step, WHITE)
        _count_span(canvas, way, cell - before * step, before + 1 + after, -change)
        _count_span(canvas, way, cell - before * step, before, change)
        _count_span(canvas, way, cell + step, after, change)
    canvas.tally[0].blocks += change


@routine
def flip(canvas: Canvas, cell: int) -> None:
    tally = canvas.tally[0]
    change = 1 if canvas.cells[cell] == WHITE else -1
    recount_runs(canvas, cell, change)
    tally.first_row += change * (canvas.cells[cell - canvas.row] == OUTSIDE)
    tally.walls += change * _walls_through(canvas, cell)
    tally.cheaters -= _cheaters_near(canvas, cell)
    canvas.cells[cell] = BLACK if change == 1 else WHITE
    tally.cheaters += _cheaters_near(canvas, cell)


@inlined
def paint(canvas: Canvas, wanted: Cells) -> None:
    """Count a white grid, and then put the blocks in. The canvas's counts must start at zero."""
    for cell in range(len(wanted)):
        canvas.cells[cell] = OUTSIDE if wanted[cell] == OUTSIDE else WHITE
    for cell in range(len(wanted)):
        for way in range(2):
            step = canvas.row if way == DOWN else 1
            if wanted[cell] != OUTSIDE and wanted[cell - step] == OUTSIDE:
                _count_span(canvas, way, cell, 1 + _run(canvas, cell, step, WHITE), 1)
    for cell in range(len(wanted)):
        if wanted[cell] == BLACK:
            flip(canvas, cell)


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
    return rise <= 0 or np.random.random() <= exp(-rise / temperature)


@inlined
def copy_out(canvas: Canvas, pattern: Cells) -> None:
    for cell in range(len(pattern)):
        pattern[cell] = canvas.cells[cell]
