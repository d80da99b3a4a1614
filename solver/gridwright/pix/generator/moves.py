"""Kernel: annealing by joining a path's end to a neighbour, and cutting the two anew."""

import math
from typing import NamedTuple

import numpy as np

from gridwright.pix.generator.proofs import (
    COLOURS,
    Cutting,
    Ints,
    Walk,
    everywhere,
    least_level,
    step_of,
)
from gridwright.pix.generator.relevelling import (
    PROVED,
    TANGLED,
    Journal,
    prove_change,
    undo_raises,
)
from gridwright.system.jit import entry_point, inlined, routine

_PATH_COST, _SINGLE_COST, _BEND_REWARD = 2.0, 0.4, 0.24
_MERGING = 0.7  # The share of end-to-end joins that are not cut again.


class Change(NamedTuple):
    """Two paths, and what they are swapped with: the proposal, and after the swap the past."""

    paths: Ints
    cells: Ints  # [first or second, place]; with room for two paths joined
    lengths: Ints
    levels: Ints


@inlined
def _below(limit: int) -> int:
    return int(np.random.random() * limit)


@inlined
def _append(change: Change, which: int, cells: Ints, first: int, last: int) -> None:
    for place in range(abs(last - first) + 1):
        change.cells[which, change.lengths[which]] = cells[
            first + (place if last > first else -place)
        ]
        change.lengths[which] += 1


@routine
def _propose(cutting: Cutting, change: Change) -> bool:
    one = _below(len(cutting.lengths))
    last = cutting.lengths[one] - 1
    if last < 0:
        return False
    end = last * _below(2)
    cell = cutting.paths[one, end] + step_of(cutting, _below(4))
    other = cutting.owners[cell]
    if other == one or cutting.colours[cell] != cutting.colours[cutting.paths[one, end]]:
        return False
    theirs, place, their_last = cutting.paths[other], 0, cutting.lengths[other] - 1
    while theirs[place] != cell:
        place += 1
    change.paths[0], change.paths[1] = one, other
    change.lengths[0] = change.lengths[1] = change.levels[0] = change.levels[1] = 0
    _append(change, 0, cutting.paths[one], last - end, end)
    goes_up = place == 0 or (place < their_last and _below(2) == 1)
    _append(change, 0, theirs, place, their_last if goes_up else 0)
    joined = change.lengths[0]
    if 0 < place < their_last:
        _append(
            change, 1, theirs, place - 1 if goes_up else place + 1, 0 if goes_up else their_last
        )
    elif joined > cutting.longest or np.random.random() > _MERGING:
        change.lengths[0] = 1 + _below(joined - 1)
        _append(change, 1, change.cells[0], change.lengths[0], joined - 1)
    is_new = change.lengths[0] != last + 1
    return bool(is_new and max(change.lengths[0], change.lengths[1]) <= cutting.longest)


@inlined
def _cost(cells: Ints, length: int) -> float:
    cost = _PATH_COST * (length > 0) + _SINGLE_COST * (length == 1)
    for place in range(2, length):
        cost -= _BEND_REWARD * (cells[place] + cells[place - 2] != 2 * cells[place - 1])
    return cost


@inlined
def _rise(cutting: Cutting, change: Change) -> float:
    rise = 0.0
    for which in range(2):
        path = change.paths[which]
        rise += _cost(change.cells[which], change.lengths[which])
        rise -= _cost(cutting.paths[path], cutting.lengths[path])
    return rise


@routine
def _swap(cutting: Cutting, change: Change) -> None:
    """Doing it twice undoes it."""
    for which in range(2):
        path = change.paths[which]
        own, new = cutting.paths[path], change.cells[which]
        for place in range(cutting.longest):
            own[place], new[place] = new[place], own[place]
        length = change.lengths[which]
        cutting.lengths[path], change.lengths[which] = length, cutting.lengths[path]
        cutting.levels[path], change.levels[which] = change.levels[which], cutting.levels[path]
        for place in range(length):
            cell, is_end = own[place], place == 0 or place == length - 1
            cutting.owners[cell] = path
            cutting.clues[cell] = is_end * (length * COLOURS + cutting.colours[cell])


@routine
def _try(cutting: Cutting, walk: Walk, journal: Journal, change: Change, keep: bool) -> int:
    _swap(cutting, change)
    verdict = prove_change(cutting, walk, journal, change.paths)
    if verdict != PROVED or not keep:
        undo_raises(cutting, journal)
        _swap(cutting, change)
    return verdict


@entry_point
def anneal(
    cutting: Cutting,
    walk: Walk,
    journal: Journal,
    change: Change,
    moves: int,
    heat: float,
    seed: int,
) -> None:
    """Levels only ever rise while paths change, so it ends by lowering them."""
    np.random.seed(seed)
    for _ in range(moves):
        if walk.budget[0] < 0:
            break
        if _propose(cutting, change) and _rise(cutting, change) <= -heat * math.log(
            1 - np.random.random()
        ):
            _try(cutting, walk, journal, change, True)
    for path in range(len(cutting.lengths)):
        if cutting.lengths[path] > 1:
            least = least_level(cutting, walk, path, 0, everywhere(cutting))
            cutting.levels[path] = min(cutting.levels[path], least)


@entry_point
def find_tangle(
    cutting: Cutting, walk: Walk, journal: Journal, change: Change, moves: int, seed: int
) -> bool:
    """Leaves the cutting as it is, the proposal in `change`, and the tangled paths in `journal`."""
    np.random.seed(seed)
    for _ in range(moves):
        is_fair = _propose(cutting, change) and _rise(cutting, change) < _BEND_REWARD * 3
        if is_fair and _try(cutting, walk, journal, change, False) == TANGLED:
            return True
    return False
