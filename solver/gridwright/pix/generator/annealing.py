"""The kernel's entry points: annealing for few paths and many bends, and finding tangles."""

import math

import numpy as np

from gridwright.pix.generator.moves import BEND_REWARD, propose, rise_in_cost, swap
from gridwright.pix.generator.proofs import everywhere, least_level
from gridwright.pix.generator.records import Change, Cutting, Journal, Walk
from gridwright.pix.generator.relevelling import PROVED, TANGLED, prove_change, undo_raises
from gridwright.system.jit import entry_point, inlined, routine

_MOST_FOR_A_TANGLE = 3 * BEND_REWARD


@routine
def _try(cutting: Cutting, walk: Walk, journal: Journal, change: Change, keep: bool) -> int:
    """The verdict on the proposal. It stays only if it is proved and is to be kept."""
    swap(cutting, change)
    verdict = prove_change(cutting, walk, journal, change.paths)
    if verdict != PROVED or not keep:
        undo_raises(cutting, journal)
        swap(cutting, change)
    return verdict


@inlined
def _lower_levels(cutting: Cutting, walk: Walk) -> None:
    """While paths change, levels only ever rise."""
    for path in range(len(cutting.lengths)):
        if cutting.lengths[path] > 1:
            least = least_level(cutting, walk, path, 0, everywhere(cutting))
            cutting.levels[path] = min(cutting.levels[path], least)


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
    """Make so many moves, or fewer if their proofs use up the walk's budget."""
    np.random.seed(seed)
    for _ in range(moves):
        if walk.budget[0] < 0:
            break
        if propose(cutting, change):
            allowed_rise = -heat * math.log(1 - np.random.random())
            if rise_in_cost(cutting, change) <= allowed_rise:
                _try(cutting, walk, journal, change, keep=True)
    _lower_levels(cutting, walk)


@entry_point
def find_tangle(
    cutting: Cutting, walk: Walk, journal: Journal, change: Change, moves: int, seed: int
) -> bool:
    """Leaves the cutting as it is, the proposal in `change`, and the tangled paths in `journal`."""
    np.random.seed(seed)
    for _ in range(moves):
        is_fair = propose(cutting, change) and rise_in_cost(cutting, change) < _MOST_FOR_A_TANGLE
        if is_fair and _try(cutting, walk, journal, change, keep=False) == TANGLED:
            return True
    return False
