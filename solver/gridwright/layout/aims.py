"""The counts and the looks of published patterns. These are preferences, never rules."""

import math
import random
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from gridwright.layout.plan import Plan
from gridwright.model.cells import BLOCK, UNDECIDED
from gridwright.model.geometry import beside, connected_groups
from gridwright.model.grid import Cell, Grid
from gridwright.system.arithmetic import exp

_THEMELESS_WORDS = 0.96  # A limit under this share of the usual count marks a themeless.
_BRITISH_BLOCKS = 0.3  # Of the cells.
_BRITISH_LENGTH, _BRITISH_LENGTH_SPREAD = 7, 3.5
_THREES_PER_FOUR = 0.6
_MOST_SETBACKS = 8  # Each adds blocks on a hundredth of the cells.
_LARGEST_CLUMP = 6
_LONGEST_CHAIN = 0.7
"""Of blocks that touch even by a corner, as a share of the grid's side."""


@dataclass(frozen=True)
class Aims:
    words: float
    blocks: float
    lengths: NDArray[np.float64]  # How many entries of each length.


def usual_words(plan: Plan) -> float:
    """Fitted to published sizes: 11 at 5x5, 76 at 15x15 and 143 at 21x21."""
    width, height = plan.template.width, plan.template.height
    return 0.29 * width * height + 0.36 * (width + height)


def usual_blocks(plan: Plan) -> float:
    return plan.area / 6


def is_themeless(plan: Plan) -> bool:
    usual = usual_words(plan)
    return (plan.rules.max_words or usual) < _THEMELESS_WORDS * usual


def aims_for(plan: Plan, chance: random.Random, setbacks: int) -> Aims:
    """After setbacks, it aims for all the words allowed and for more blocks, which fill sooner."""
    if plan.rules.checking == "half":
        return _british_aims(plan)
    words = _words(plan, chance, setbacks)
    blocks = _blocks(plan, words, chance, setbacks)
    mean_length = 2 * (plan.area - blocks) / words
    return Aims(words, blocks, words * _length_shares(plan, mean_length))


def _british_aims(plan: Plan) -> Aims:
    lengths = np.arange(plan.side + 1)
    bell = exp(-np.square((lengths - _BRITISH_LENGTH) / _BRITISH_LENGTH_SPREAD)) * (lengths > 3)
    words = 0.11 * plan.area + (plan.template.width + plan.template.height) / 6  # 30 at 15x15.
    return Aims(words, _BRITISH_BLOCKS * plan.area, words * bell / max(math.fsum(bell), 1e-9))


def _words(plan: Plan, chance: random.Random, setbacks: int) -> float:
    """A little under the most that are usual, are allowed, and the cells and blocks can give."""
    rules, usual = plan.rules, usual_words(plan)
    by_cells = 1.5 * plan.area / (rules.min_length + 1)
    by_blocks = usual * math.sqrt((rules.max_blocks or plan.area) / usual_blocks(plan))
    most = min(1.03 * usual, rules.max_words or plan.area, by_cells, by_blocks)
    spread = 0.1 * most if is_themeless(plan) else min(0.04 * most, 4)
    return max(most - chance.uniform(0, spread) / (1 + setbacks), plan.shape.min_words or 1)


def _blocks(plan: Plan, words: float, chance: random.Random, setbacks: int) -> float:
    share = words / usual_words(plan)
    blocks = usual_blocks(plan) * share * share * chance.uniform(0.94, 1.06)
    blocks += min(setbacks, _MOST_SETBACKS) * plan.area / 100
    return max(min(blocks, plan.rules.max_blocks or plan.area), plan.shape.min_blocks or 0)


def _length_shares(plan: Plan, mean_length: float) -> NDArray[np.float64]:
    """Published lengths peak at four and then fall off geometrically, at a rate the mean sets."""
    lengths = np.arange(plan.side + 1)
    rates = np.linspace(0.3, 1.5, 61)[:, None]
    threes = _THREES_PER_FOUR * (lengths == 3)
    falling = np.where(lengths > 4, rates, 1.0).cumprod(axis=1)
    by_rate = np.where(lengths > 3, falling, threes) + 1e-9
    by_rate[:, : min(plan.rules.min_length, plan.side)] = 0
    by_rate /= [[math.fsum(shares)] for shares in by_rate.tolist()]
    means = np.array(list(map(math.fsum, (by_rate * lengths).tolist())))
    nearest: NDArray[np.float64] = by_rate[np.abs(means - mean_length).argmin()]
    return nearest


def edge_bars(grid: Grid) -> int:
    """How often two blocks lie side by side along the edge."""
    columns = tuple(zip(*grid.cells, strict=True))
    edges = grid.cells[0], grid.cells[-1], columns[0], columns[-1]
    return sum(one == other == BLOCK for edge in edges for one, other in pairwise(edge))


def blemishes(plan: Plan, grid: Grid) -> list[list[Cell]]:
    """Parts that are cut off or hang by one cell, and walls of blocks that could be avoided."""
    if cut_off := connected_groups(grid.white_cells)[1:]:
        return cut_off
    found = [[cell] for cell in _necks(grid)]
    if plan.rules.checking != "half":
        blocks, longest = grid.cells_with(BLOCK), max(_LONGEST_CHAIN * plan.side, _LARGEST_CLUMP)
        walls = [group for group in connected_groups(blocks) if len(group) > _LARGEST_CLUMP]
        walls += [
            group for group in connected_groups(blocks, by_corners=True) if len(group) > longest
        ]
        found += [wall for wall in walls if any(plan.template[at] == UNDECIDED for at in wall)]
    return found


def _necks(grid: Grid) -> list[Cell]:
    """The cells that alone join more than a word's last letter to the rest (Tarjan's method)."""
    white = grid.white_cells
    if not white:
        return []
    root = min(white)
    necks = []
    order = {root: 0}  # In which the search reached each cell.
    lowest = {root: 0}  # The earliest cell that each one, or any cell under it, touches.
    path = [(root, beside(root) & white)]
    while path:
        cell, untried = path[-1]
        if not untried:
            path.pop()
            parent = path[-1][0] if path else root
            lowest[parent] = min(lowest[parent], lowest[cell])
            hanging = len(order) - order[cell]  # The cell and those under it.
            if lowest[cell] >= order[parent] and 1 < hanging < len(white) - 2:
                necks.append(parent)
        elif (other := untried.pop()) in order:
            lowest[cell] = min(lowest[cell], order[other])
        else:
            order[other] = lowest[other] = len(order)
            path.append((other, beside(other) & white))
    return necks
