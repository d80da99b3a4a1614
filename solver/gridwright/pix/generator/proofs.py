"""Each path's proof level.

A path has level n if its first end has just one route, given all the clues and the paths of lower
levels. If every path has a level, the puzzle has one solution. Wrong routes may cross the paper.
"""

from gridwright.pix.generator.records import DIRECTIONS, NO_CLUE, NOBODY, Cutting, Walk, step_of
from gridwright.system.jit import inlined, routine

Box = tuple[int, int, int, int]
"""Left, top, right and bottom."""

UNPROVED = 1 << 30
_MOST_STEPS = 1500  # A proof that takes more would be no fun for a person either.


@inlined
def _level_at(cutting: Cutting, path: int, cell: int) -> int:
    """The level of the path in this one's way there. A free cell never stands in the way."""
    owner = cutting.owners[cell]
    return UNPROVED if owner in (NOBODY, path) else int(cutting.levels[owner])


@inlined
def _is_own(cutting: Cutting, walk: Walk, path: int, target: int) -> bool:
    """Whether the walk, ending at the target, is the path itself."""
    last = cutting.lengths[path] - 1
    same = cutting.paths[path, last] == target
    for place in range(last):
        same &= cutting.paths[path, place] == walk.cells[place]
    return bool(same)


@inlined
def _distance(cutting: Cutting, one: int, other: int) -> int:
    xs, ys = cutting.xs, cutting.ys
    return int(abs(xs[one] - xs[other]) + abs(ys[one] - ys[other]))


@inlined
def _rule_out(cutting: Cutting, walk: Walk, path: int, target: int, level: int) -> int:
    """The least level, from this one up, at which no wrong route reaches the target.

    A route is ruled out at every level above that of the lowest path that it crosses.
    """
    walk.cells[0], walk.tried[0] = cutting.paths[path, 0], 0
    walk.lowest[0] = _level_at(cutting, path, target)
    depth = steps = 0
    while depth >= 0:
        if walk.tried[depth] == DIRECTIONS or walk.lowest[depth] < level or level >= UNPROVED:
            walk.seen[walk.cells[depth]] = False
            depth -= 1
            continue
        cell = walk.cells[depth] + step_of(cutting, walk.tried[depth])
        walk.tried[depth] += 1
        left = cutting.lengths[path] - 2 - depth  # The steps after this one.
        if _distance(cutting, cell, target) > left:
            continue
        if left == 0:
            if not _is_own(cutting, walk, path, target):
                level = min(walk.lowest[depth] + 1, UNPROVED)
        elif cutting.clues[cell] == NO_CLUE and not walk.seen[cell]:
            lowest = min(walk.lowest[depth], _level_at(cutting, path, cell))
            if lowest >= level:
                depth, steps = depth + 1, steps + 1
                walk.cells[depth], walk.tried[depth], walk.lowest[depth] = cell, 0, lowest
                walk.seen[cell] = True
                if steps >= _MOST_STEPS:
                    level = UNPROVED
    walk.budget[0] -= steps
    return level


@inlined
def _may_touch(cutting: Cutting, start: int, target: int, reach: int, box: Box) -> bool:
    """Whether so many steps can lead from the start through the box to the target."""
    left, top, right, bottom = box
    xs, ys = (cutting.xs[start], cutting.xs[target]), (cutting.ys[start], cutting.ys[target])
    detour = max(left - max(xs), min(xs) - right, 0) + max(top - max(ys), min(ys) - bottom, 0)
    return bool(_distance(cutting, start, target) + 2 * detour <= reach)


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
            is_namesake = cutting.clues[target] == cutting.clues[start] and target != start
            if is_namesake and _may_touch(cutting, start, target, reach, box):
                level = _rule_out(cutting, walk, path, target, level)
    return level


@inlined
def reverse(cutting: Cutting, path: int) -> None:
    cells, last = cutting.paths[path], cutting.lengths[path] - 1
    for place in range((last + 1) // 2):
        cells[place], cells[last - place] = cells[last - place], cells[place]
