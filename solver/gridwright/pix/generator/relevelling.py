"""Kernel: mending the proofs that a change of paths touches, or taking that back."""

from typing import NamedTuple

from gridwright.pix.generator.proofs import (
    COLOURS,
    UNPROVED,
    Box,
    Cutting,
    Ints,
    Walk,
    everywhere,
    least_level,
    reverse,
)
from gridwright.system.jit import inlined, routine

PROVED, AMBIGUOUS, TANGLED = range(3)
"""In a tangle, each path has one route given all the others, but no order proves them."""

MOST_RAISES = 14


class Journal(NamedTuple):
    """The paths whose levels were raised, in order."""

    size: Ints  # one number
    paths: Ints
    old_levels: Ints
    turned: Ints  # whether the path was reversed, to be proved from its other end


@routine
def _reprove(
    cutting: Cutting, walk: Walk, journal: Journal, path: int, old_level: int, box: Box
) -> int:
    """A new path has the old level -1. For another, the box holds all that has changed."""
    level = least_level(cutting, walk, path, max(old_level, 0), box)
    if level == old_level:
        return PROVED
    at = journal.size[0]
    for earlier in range(at):  # A path that must rise twice is mostly in a circle of such.
        if journal.paths[earlier] == path:
            return TANGLED
    if at == len(journal.paths):
        return TANGLED
    reverse(cutting, path)
    floor = max(old_level, 0)
    other = least_level(cutting, walk, path, floor, everywhere(cutting)) if level > floor else level
    if other >= level:
        reverse(cutting, path)
    journal.paths[at], journal.old_levels[at], journal.turned[at] = path, old_level, other < level
    journal.size[0] += 1
    cutting.levels[path] = min(level, other)
    return AMBIGUOUS if min(level, other) == UNPROVED else PROVED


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
            if cutting.clues[cell] < COLOURS * (max(down + max(left - x, x - right, 0), 1) + 1):
                continue
            other = cutting.owners[cell]
            if (
                journal.old_levels[at] < cutting.levels[other] <= cutting.levels[path]
                and cutting.paths[other, 0] == cell
                and other != path
            ):
                verdict = _reprove(cutting, walk, journal, other, cutting.levels[other], box)
                if verdict != PROVED:
                    return verdict
    return PROVED


@routine
def prove_change(cutting: Cutting, walk: Walk, journal: Journal, changed: Ints) -> int:
    """The changed paths must be on the grid, at level 0."""
    journal.size[0] = 0
    for path in changed:
        if (
            cutting.lengths[path]
            and _reprove(cutting, walk, journal, path, -1, everywhere(cutting)) != PROVED
        ):
            return AMBIGUOUS
    at = 0
    while at < journal.size[0]:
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
