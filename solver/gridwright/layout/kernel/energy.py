"""How far a pattern is from being legal, and from looking as it should."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridwright.layout.kernel.canvas import Canvas
from gridwright.system.jit import inlined

_WALL_COST = 1.0
_CHEATER_COST = 0.55
_LENGTHS_COST = 0.25
_WORDS_COST = 6.0
_BLOCKS_COST = 1.5
_LONG = 9
"""Entries from this length on are so few that they are aimed for together."""


class Goal(NamedTuple):
    """Each pair is a least and a most."""

    words: tuple[int, int]
    blocks: tuple[int, int]
    max_cheaters: int
    max_first_row: int
    length_limits: NDArray[np.int64]  # [length, least or most]
    usual_words: float
    usual_blocks: float
    usual_lengths: NDArray[np.float64]
    strictness: float  # How much more than usual a fault costs.


@inlined
def _excess(value: float, least: int, most: int) -> float:
    return max(least - value, 0.0) + max(value - most, 0.0)


@inlined
def faults(canvas: Canvas, goal: Goal) -> float:
    """Zero for a legal pattern, connectivity apart."""
    tally = canvas.tally[0]
    total = tally.unfit + _excess(tally.cheaters, 0, goal.max_cheaters)
    total += 3 * _excess(tally.first_row, 0, goal.max_first_row)
    total += _excess(tally.words, goal.words[0], goal.words[1]) / 2
    total += _excess(tally.blocks, goal.blocks[0], goal.blocks[1]) / 2
    for length in range(2, len(canvas.lengths)):
        least, most = goal.length_limits[length, 0], goal.length_limits[length, 1]
        total += _excess(canvas.lengths[length], least, most)
    return float(total)


@inlined
def surprise(count: float, usual: float) -> float:
    return (count - usual) ** 2 / (usual + 2)


@inlined
def ugliness(canvas: Canvas, goal: Goal) -> float:
    tally = canvas.tally[0]
    lengths, long_ones, usual_long_ones = 0.0, 0.0, 0.0
    for length in range(3, len(canvas.lengths)):
        if length < _LONG:
            lengths += surprise(canvas.lengths[length], goal.usual_lengths[length])
        else:
            long_ones += canvas.lengths[length]
            usual_long_ones += goal.usual_lengths[length]
    return float(
        tally.span_costs
        + _WALL_COST * tally.walls
        + _CHEATER_COST * tally.cheaters
        + _LENGTHS_COST * (lengths + surprise(long_ones, usual_long_ones))
        + _WORDS_COST * surprise(tally.words, goal.usual_words)
        + _BLOCKS_COST * surprise(tally.blocks, goal.usual_blocks)
    )
