"""Annealing for few paths and many bends. A move joins two paths and cuts them anew."""

import numpy as np

from gridwright.pix.kernel import proofs
from gridwright.system.arithmetic import exp
from gridwright.system.jit import entry_point
from gridwright.system.steps import inlined, routine

BEND_REWARD = 0.24
_PATH_COST, _SINGLE_COST = 2.0, 0.4
_MERGING = 0.7  # The share of end-to-end joins that are not cut again.
_JOINED, _REST = 0, 1  # The two paths of a proposal.
_MOST_FOR_A_TANGLE = 3 * BEND_REWARD


@inlined
def _below(limit: int) -> int:
    return int(np.random.random() * limit)


@inlined
def _append(change: proofs.Change, which: int, cells: proofs.Ints, first: int, last: int) -> None:
    """Add the cells from one place to another, which may be backwards."""
    step = 1 if last > first else -1
    for count in range(abs(last - first) + 1):
        change.cells[which, change.lengths[which]] = cells[first + count * step]
        change.lengths[which] += 1


@inlined
def _join(cutting: proofs.Cutting, change: proofs.Change, other: int, cell: int) -> None:
    """Go on from this cell of the other path to one of its ends. What is left of it is the rest."""
    cells, last, place = cutting.paths[other], cutting.lengths[other] - 1, 0
    while cells[place] != cell:
        place += 1
    if place == 0 or (place < last and _below(2) == 1):
        _append(change, _JOINED, cells, place, last)
        if place > 0:
            _append(change, _REST, cells, place - 1, 0)
    else:
        _append(change, _JOINED, cells, place, 0)
        if place < last:
            _append(change, _REST, cells, place + 1, last)


@inlined
def _cut_anywhere(change: proofs.Change) -> None:
    joined = change.lengths[_JOINED]
    change.lengths[_JOINED] = 1 + _below(joined - 1)
    _append(change, _REST, change.cells[_JOINED], change.lengths[_JOINED], joined - 1)


@routine
def propose(cutting: proofs.Cutting, change: proofs.Change) -> bool:
    """Put a random move into `change`. False if the draw gave none."""
    one = _below(len(cutting.lengths))
    last = cutting.lengths[one] - 1
    if last < 0:
        return False
    end = last * _below(2)
    tip = cutting.paths[one, end]
    neighbour = tip + proofs.step_of(cutting, _below(proofs.DIRECTIONS))
    other = cutting.owners[neighbour]
    if other == one or cutting.colours[neighbour] != cutting.colours[tip]:
        return False
    change.paths[_JOINED], change.paths[_REST] = one, other
    lengths = change.lengths
    lengths[_JOINED] = lengths[_REST] = change.levels[_JOINED] = change.levels[_REST] = 0
    _append(change, _JOINED, cutting.paths[one], last - end, end)
    _join(cutting, change, other, neighbour)
    is_merger = lengths[_REST] == 0
    if is_merger and (lengths[_JOINED] > cutting.longest or np.random.random() > _MERGING):
        _cut_anywhere(change)
    is_new = lengths[_JOINED] != last + 1
    return bool(is_new and max(lengths[_JOINED], lengths[_REST]) <= cutting.longest)


@inlined
def _cost(cells: proofs.Ints, length: int) -> float:
    cost = _PATH_COST * (length > 0) + _SINGLE_COST * (length == 1)
    for place in range(2, length):
        is_bend = cells[place] - cells[place - 1] != cells[place - 1] - cells[place - 2]
        cost -= BEND_REWARD * is_bend
    return cost


@inlined
def rise_in_cost(cutting: proofs.Cutting, change: proofs.Change) -> float:
    rise = 0.0
    for which in range(2):
        path = change.paths[which]
        rise += _cost(change.cells[which], change.lengths[which])
        rise -= _cost(cutting.paths[path], cutting.lengths[path])
    return rise


@routine
def swap(cutting: proofs.Cutting, change: proofs.Change) -> None:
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
            cutting.clues[cell] = (
                proofs.clue_of(length, cutting.colours[cell]) if is_end else proofs.NO_CLUE
            )


@routine
def _try(
    cutting: proofs.Cutting,
    walk: proofs.Walk,
    journal: proofs.Journal,
    change: proofs.Change,
    keep: bool,
) -> int:
    """The verdict on the proposal. It stays only if it is proved and is to be kept."""
    swap(cutting, change)
    verdict = proofs.prove_change(cutting, walk, journal, change.paths)
    if verdict != proofs.PROVED or not keep:
        proofs.undo_raises(cutting, journal)
        swap(cutting, change)
    return verdict


@inlined
def _lower_levels(cutting: proofs.Cutting, walk: proofs.Walk) -> None:
    """While paths change, levels only ever rise."""
    for path in range(len(cutting.lengths)):
        if cutting.lengths[path] > 1:
            least = proofs.least_level(cutting, walk, path, 0, proofs.everywhere(cutting))
            cutting.levels[path] = min(cutting.levels[path], least)


@entry_point
def anneal(
    cutting: proofs.Cutting,
    walk: proofs.Walk,
    journal: proofs.Journal,
    change: proofs.Change,
    moves: int,
    heat: float,
    seed: int,
) -> None:
    """Make so many moves, or fewer if their proofs use up the walk's budget."""
    np.random.seed(seed)
    for _ in range(moves):
        if walk.budget[0] < 0:
            break
        if propose(cutting, change):
            rise = rise_in_cost(cutting, change)
            if rise <= 0 or np.random.random() <= exp(-rise / heat):
                _try(cutting, walk, journal, change, keep=True)
    _lower_levels(cutting, walk)


@entry_point
def find_tangle(
    cutting: proofs.Cutting,
    walk: proofs.Walk,
    journal: proofs.Journal,
    change: proofs.Change,
    moves: int,
    seed: int,
) -> bool:
    """Leaves the cutting as it is, the proposal in `change`, and the tangled paths in `journal`."""
    np.random.seed(seed)
    for _ in range(moves):
        is_fair = propose(cutting, change) and rise_in_cost(cutting, change) < _MOST_FOR_A_TANGLE
        if is_fair and _try(cutting, walk, journal, change, keep=False) == proofs.TANGLED:
            return True
    return False
