"""Kernel: each path's proof level.

A path has level n if its first end has just one route, given all the clues and the paths of lower
levels. If every path has a level, the puzzle has one solution. Wrong routes may cross the paper.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridwright.system.jit import inlined, routine

Ints = NDArray[np.int64]
Box = tuple[int, int, int, int]
"""Left, top, right and bottom."""

NOBODY, WALL = -1, -1
COLOURS = 256
UNPROVED = 1 << 30
_MOST_STEPS = 1500  # A proof that takes more would be no fun for a person either.


class Cutting(NamedTuple):
    """Cells lie row by row in one array, inside a wall that is as thick as the longest path."""

    row: int
    longest: int
    xs: Ints
    ys: Ints
    colours: Ints  # for each cell; negative on paper
    clues: Ints  # for each cell: 0, WALL, or its length * COLOURS + its colour
    owners: Ints  # for each cell: its path, or NOBODY
    paths: Ints  # [path, place]: the cell
    lengths: Ints  # for each path; 0 once it is merged into another
    levels: Ints


class Walk(NamedTuple):
    """Room for a depth-first search. The first three are by depth."""

    cells: Ints
    turns: Ints
    lowest: Ints  # the lowest level among the other paths that it has crossed
    seen: NDArray[np.bool_]
    budget: Ints  # one number: the steps that the proofs of this round may still take


@inlined
def step_of(cutting: Cutting, turn: int) -> int:
    return (1 if turn & 1 else cutting.row) * (1 if turn & 2 else -1)


@inlined
def _level_at(cutting: Cutting, path: int, cell: int) -> int:
    owner = cutting.owners[cell]
    return UNPROVED if owner in (NOBODY, path) else int(cutting.levels[owner])


@inlined
def _is_own(cutting: Cutting, walk: Walk, path: int, target: int) -> bool:
    last = cutting.lengths[path] - 1
    same = cutting.paths[path, last] == target
    for place in range(last):
        same &= cutting.paths[path, place] == walk.cells[place]
    return bool(same)


@inlined
def _rule_out(cutting: Cutting, walk: Walk, path: int, target: int, level: int) -> int:
    """The least level, from this one up, at which no wrong route reaches the target."""
    walk.cells[0], walk.turns[0] = cutting.paths[path, 0], 0
    walk.lowest[0] = _level_at(cutting, path, target)
    depth = steps = 0
    while depth >= 0:
        if walk.turns[depth] == 4 or walk.lowest[depth] < level or level >= UNPROVED:
            walk.seen[walk.cells[depth]] = False
            depth -= 1
            continue
        cell = walk.cells[depth] + step_of(cutting, walk.turns[depth])
        walk.turns[depth] += 1
        left = cutting.lengths[path] - 2 - depth
        away = abs(cutting.xs[cell] - cutting.xs[target]) + abs(
            cutting.ys[cell] - cutting.ys[target]
        )
        if away > left:
            continue
        if left == 0:
            if not _is_own(cutting, walk, path, target):
                level = min(walk.lowest[depth] + 1, UNPROVED)
        elif not cutting.clues[cell] and not walk.seen[cell]:
            lowest = min(walk.lowest[depth], _level_at(cutting, path, cell))
            if lowest >= level:
                depth, steps = depth + 1, steps + 1
                walk.cells[depth], walk.turns[depth], walk.lowest[depth] = cell, 0, lowest
                walk.seen[cell] = True
                level = level if steps < _MOST_STEPS else UNPROVED
    walk.budget[0] -= steps
    return level


@inlined
def _may_touch(cutting: Cutting, start: int, target: int, reach: int, box: Box) -> bool:
    """Whether so many steps can lead from the start through the box to the target."""
    left, top, right, bottom = box
    xs, ys = (cutting.xs[start], cutting.xs[target]), (cutting.ys[start], cutting.ys[target])
    detour = max(left - max(xs), min(xs) - right, 0) + max(top - max(ys), min(ys) - bottom, 0)
    return bool(abs(xs[0] - xs[1]) + abs(ys[0] - ys[1]) + 2 * detour <= reach)


@inlined
def everywhere(cutting: Cutting) -> Box:
    return 0, 0, cutting.row, len(cutting.xs)


@routine
def least_level(cutting: Cutting, walk: Walk, path: int, level: int, box: Box) -> int:
    """From this level up, and from the first end. Routes that miss the box are passed over."""
    start, reach = cutting.paths[path, 0], cutting.lengths[path] - 1
    for down in range(-reach, reach + 1):
        # A route's length fixes the chequerboard colour of its end.
        for across in range(abs(down) - reach, reach - abs(down) + 1, 2):
            target = start + down * cutting.row + across
            is_twin = cutting.clues[target] == cutting.clues[start] and target != start
            if is_twin and _may_touch(cutting, start, target, reach, box):
                level = _rule_out(cutting, walk, path, target, level)
    return level


@inlined
def reverse(cutting: Cutting, path: int) -> None:
    cells, last = cutting.paths[path], cutting.lengths[path] - 1
    for place in range((last + 1) // 2):
        cells[place], cells[last - place] = cells[last - place], cells[place]
