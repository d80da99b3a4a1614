"""What makes a legal pattern look like a published one. These are preferences, never rules."""

import math
import random
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from gridwright.layout.plan import Plan
from gridwright.model.grid import BLOCK, UNDECIDED, Cell, Grid
from gridwright.model.groups import beside, connected_groups

_LARGEST_CLUMP = 6
_LONGEST_CHAIN = 0.7
"""Of blocks that touch even by a corner, as a share of the grid's side."""


@dataclass(frozen=True)
class Aims:
    words: float
    blocks: float
    lengths: NDArray[np.float64]  # How many entries of each length.


def usual_words(width: int, height: int) -> float:
    """Fitted to published sizes: 11 at 5x5, 76 at 15x15 and 143 at 21x21."""
    return 0.29 * width * height + 0.36 * (width + height)


def usual_blocks(width: int, height: int) -> float:
    return width * height / 6


def is_themeless(plan: Plan) -> bool:
    usual = usual_words(plan.template.width, plan.template.height)
    return (plan.rules.max_words or usual) < 0.96 * usual


def aims_for(plan: Plan, chance: random.Random, setbacks: int) -> Aims:
    """After setbacks, it aims for all the words allowed and for more blocks, which fill sooner."""
    width, height, rules = plan.template.width, plan.template.height, plan.rules
    lengths, area = np.arange(plan.side + 1), width * height
    if rules.checking == "half":
        shares = np.exp(-(((lengths - 7) / 3.5) ** 2)) * (lengths > 3)
        words = 0.11 * area + (width + height) / 6
        return Aims(words, 0.3 * area, words * shares / max(shares.sum(), 1e-9))
    usual = usual_words(width, height)
    most = min(1.03 * usual, rules.max_words or area, 1.5 * area / (rules.min_length + 1))
    most = min(most, usual * math.sqrt((rules.max_blocks or area) / usual_blocks(width, height)))
    spread = 0.1 * most if is_themeless(plan) else min(0.04 * most, 4)
    words = max(most - chance.uniform(0, spread) / (1 + setbacks), plan.shape.min_words or 1)
    blocks = usual_blocks(width, height) * (words / usual) ** 2 * chance.uniform(0.94, 1.06)
    blocks += min(setbacks, 8) * area / 100
    blocks = max(min(blocks, rules.max_blocks or area), plan.shape.min_blocks or 0)
    # Published lengths peak at four and then fall off geometrically, at a rate the mean sets.
    rates = np.linspace(0.3, 1.5, 61)[:, None]
    shares = np.where(lengths > 3, rates ** (lengths - 4.0), 0.6 * (lengths == 3)) + 1e-9
    shares[:, : min(rules.min_length, plan.side)] = 0
    shares /= shares.sum(axis=1, keepdims=True)
    nearest = np.abs(shares @ lengths - 2 * (area - blocks) / words).argmin()
    return Aims(words, blocks, words * shares[nearest])


def with_lattice(plan: Plan) -> Grid:
    """The template with a British lattice: a block wherever an odd row meets an odd column."""
    template = plan.template
    lattice: set[Cell] = set()
    for x, y in template:
        orbit = plan.partners((x, y))
        is_first = min(orbit, key=lambda cell: cell[::-1]) == (x, y)
        if x % 2 and y % 2 and is_first and all(template[cell] == UNDECIDED for cell in orbit):
            lattice |= orbit
    return template.replace(dict.fromkeys(lattice, BLOCK))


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
        walls += [group for group in connected_groups(blocks, True) if len(group) > longest]
        found += [wall for wall in walls if UNDECIDED in map(plan.template.__getitem__, wall)]
    return found


def _necks(grid: Grid) -> list[Cell]:
    """The cells that alone join more than a word's last letter to the rest (Tarjan's method)."""
    white = grid.white_cells
    if not white:
        return []
    root = min(white)
    order, lowest, necks = {root: 0}, {root: 0}, []
    path = [(root, beside(root) & white)]
    while path:
        cell, untried = path[-1]
        if not untried:
            path.pop()
            parent = path[-1][0] if path else root
            lowest[parent] = min(lowest[parent], lowest[cell])
            if lowest[cell] >= order[parent] and 1 < len(order) - order[cell] < len(white) - 2:
                necks.append(parent)
        elif (other := untried.pop()) in order:
            lowest[cell] = min(lowest[cell], order[other])
        else:
            order[other] = lowest[other] = len(order)
            path.append((other, beside(other) & white))
    return necks
