"""How far a pattern is from being legal, and from looking as it should."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridwright.layout.kernel.canvas import Canvas
from gridwright.layout.kernel.cooling import Costs
from gridwright.system.jit import inlined

_FIRST_ROW_FAULTS = 3
_WALL_COST = 1.0
_CHEATER_COST = 0.55
_LENGTHS_COST = 0.25
_WORDS_COST = 6.0
_BLOCKS_COST = 1.5
_LONG = 9
"""Entries from this length on are so few that they are aimed for together."""


class Goal(NamedTuple):
    """The limits that make faults, and the usual figures from which ugliness is measured."""

    min_words: int
    max_words: int
    min_blocks: int
    max_blocks: int
    max_cheaters: int
    max_first_row: int  # Of blocks.
    min_of_length: NDArray[np.int64]
    max_of_length: NDArray[np.int64]
    usual_words: float
    usual_blocks: float
    usual_lengths: NDArray[np.float64]
    strictness: float  # How much more than usual a fault costs.


@inlined
def _excess(value: float, least: int, most: int) -> float:
    return max(least - value, 0.0) + max(value - most, 0.0)


@inlined
def _faults(canvas: Canvas, goal: Goal) -> float:
    """Zero for a legal pattern, connectivity apart."""
    tally = canvas.tally[0]
    total = tally.unfit + _excess(tally.cheaters, 0, goal.max_cheaters)
    total += _FIRST_ROW_FAULTS * _excess(tally.first_row, 0, goal.max_first_row)
    total += _excess(tally.words, goal.min_words, goal.max_words) / 2
    total += _excess(tally.blocks, goal.min_blocks, goal.max_blocks) / 2
    for length in range(2, len(canvas.lengths)):
        least, most = goal.min_of_length[length], goal.max_of_length[length]
        total += _excess(canvas.lengths[length], least, most)
    return float(total)


@inlined
def surprise(count: float, usual: float) -> float:
    """Much as in a chi-squared test, but mild where the usual count is near zero."""
    return (count - usual) ** 2 / (usual + 2)


@inlined
def _ugliness(canvas: Canvas, goal: Goal) -> float:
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


@inlined
def costs_of(canvas: Canvas, goal: Goal) -> Costs:
    return Costs(_faults(canvas, goal), _ugliness(canvas, goal))
