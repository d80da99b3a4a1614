"""Mending the proofs that a change of paths touches, or taking that back."""

from gridwright.pix.generator.proofs import UNPROVED, Box, everywhere, least_level, reverse
from gridwright.pix.generator.records import Cutting, Ints, Journal, Walk, clue_of
from gridwright.system.jit import inlined, routine

PROVED, AMBIGUOUS, TANGLED = range(3)
"""In a tangle, each path has one route given all the others, but no order proves them."""

MOST_RAISES = 14
_NEW = -1  # The old level of a path that the change made.


@inlined
def _is_in(journal: Journal, path: int) -> bool:
    found = False
    for at in range(journal.size[0]):
        found |= journal.paths[at] == path
    return found


@routine
def _reprove(
    cutting: Cutting, walk: Walk, journal: Journal, path: int, old_level: int, box: Box
) -> int:
    """Raise the path's level as far as it must go. The box holds all that has changed."""
    floor = max(old_level, 0)
    level = least_level(cutting, walk, path, floor, box)
    if level == old_level:
        return PROVED
    at = journal.size[0]
    # A path that must rise twice is mostly in a circle of such.
    if _is_in(journal, path) or at == len(journal.paths):
        return TANGLED
    is_turned = False
    if level > floor:  # The proof may be easier from the other end.
        reverse(cutting, path)
        from_other_end = least_level(cutting, walk, path, floor, everywhere(cutting))
        is_turned = from_other_end < level
        if is_turned:
            level = from_other_end
        else:
            reverse(cutting, path)
    journal.paths[at], journal.old_levels[at], journal.turned[at] = path, old_level, is_turned
    journal.size[0] += 1
    cutting.levels[path] = level
    return AMBIGUOUS if level == UNPROVED else PROVED


@inlined
def _bounds(cutting: Cutting, path: int) -> Box:
    left = right = cutting.xs[cutting.paths[path, 0]]
    top = bottom = cutting.ys[cutting.paths[path, 0]]
    for cell in cutting.paths[path, : cutting.lengths[path]]:
        left, right = min(left, cutting.xs[cell]), max(right, cutting.xs[cell])
        top, bottom = min(top, cutting.ys[cell]), max(bottom, cutting.ys[cell])
    return left, top, right, bottom


@inlined
def _reprove_near(cutting: Cutting, walk: Walk, journal: Journal, at: int) -> int:
    """The paths that are in reach of a raised one, and could count on it before but not now."""
    path, reach = journal.paths[at], cutting.longest - 1
    left, top, right, bottom = box = _bounds(cutting, path)
    for y in range(top - reach, bottom + reach + 1):
        down = max(top - y, y - bottom, 0)
        for x in range(left - reach + down, right + reach - down + 1):
            cell = y * cutting.row + x
            across = max(left - x, x - right, 0)
            shortest_in_reach = max(down + across, 1) + 1
            if cutting.clues[cell] < clue_of(shortest_in_reach, 0):
                continue
            other = cutting.owners[cell]
            counted_on_it = journal.old_levels[at] < cutting.levels[other] <= cutting.levels[path]
            if counted_on_it and cutting.paths[other, 0] == cell and other != path:
                verdict = _reprove(cutting, walk, journal, other, cutting.levels[other], box)
                if verdict != PROVED:
                    return verdict
    return PROVED


@routine
def prove_change(cutting: Cutting, walk: Walk, journal: Journal, changed: Ints) -> int:
    """The changed paths must be on the grid, at level 0."""
    journal.size[0] = 0
    for path in changed:
        if not cutting.lengths[path]:
            continue
        if _reprove(cutting, walk, journal, path, _NEW, everywhere(cutting)) != PROVED:
            return AMBIGUOUS
    at = 0
    while at < journal.size[0]:  # It grows on the way.
        verdict = _reprove_near(cutting, walk, journal, at)
        if verdict != PROVED:
            return verdict
        at += 1
    return PROVED


@inlined
def undo_raises(cutting: Cutting, journal: Journal) -> None:
    for at in range(journal.size[0] - 1, -1, -1):
        cutting.levels[journal.paths[at]] = journal.old_levels[at]
        if journal.turned[at]:
            reverse(cutting, journal.paths[at])
