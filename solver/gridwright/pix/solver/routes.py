"""Kernel: listing the routes that are left to a clue, within a budget."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridwright.system.jit import entry_point, inlined, routine

Ints = NDArray[np.int32]

FREE, TAKEN = -1, -2
NO_CLUE = -1
TOO_MANY = -1
_FAR = 1 << 30


class Field(NamedTuple):
    """Cells lie row by row in one array, in a ring of taken cells. A clue is known by its cell."""

    row: int
    holders: Ints  # FREE, TAKEN, or the clue whose path must pass through the cell
    kinds: Ints  # NO_CLUE, or a number for the length and colour of a clue that is still open
    mates: Ints  # FREE, or the clue that this one must be joined to


class Scratch(NamedTuple):
    distances: Ints  # to the target; _FAR between searches
    queue: Ints
    trail: Ints
    turns: Ints
    budget: NDArray[np.int64]  # one number: the steps that are left


def new_scratch(cells: int) -> Scratch:
    queue, trail, turns = (np.zeros(cells, np.int32) for _ in range(3))
    return Scratch(np.full(cells, _FAR, np.int32), queue, trail, turns, np.zeros(1, np.int64))


@inlined
def _step(field: Field, turn: int) -> int:
    return (1, field.row, -1, -field.row)[turn]


@inlined
def _measure(field: Field, scratch: Scratch, start: int, target: int, length: int) -> int:
    """Distances from the target over the cells that the pair may use. Returns how many are set."""
    scratch.queue[0], scratch.distances[target] = target, 0
    done, count = 0, 1
    while done < count:
        cell = scratch.queue[done]
        done += 1
        for turn in range(4 if scratch.distances[cell] < length - 2 else 0):
            other = cell + _step(field, turn)
            is_open = field.holders[other] in (FREE, start, target) and other != start
            if is_open and scratch.distances[other] == _FAR:
                scratch.distances[other], scratch.queue[count] = scratch.distances[cell] + 1, other
                count += 1
    return count


@routine
def _routes_to(
    field: Field, scratch: Scratch, start: int, target: int, routes: Ints, count: int
) -> int:
    """Adds to the first `count` routes. A cell on the trail has its distance negated, less one."""
    length, distances = routes.shape[1], scratch.distances
    measured = _measure(field, scratch, start, target, length)
    scratch.budget[0] -= measured
    scratch.trail[0], scratch.turns[0], depth = start, 0, 0
    while depth >= 0 and count != TOO_MANY:
        if scratch.turns[depth] == 4:
            if depth:
                distances[scratch.trail[depth]] = ~distances[scratch.trail[depth]]
            depth -= 1
            continue
        cell = scratch.trail[depth] + _step(field, scratch.turns[depth])
        scratch.turns[depth] += 1
        left = length - 2 - depth
        if not 0 <= distances[cell] <= left or (cell == target and left):
            continue
        scratch.budget[0] -= 1
        if scratch.budget[0] < 0 or (left == 0 and count == len(routes)):
            count = TOO_MANY
        elif left == 0:
            for place in range(length - 1):
                routes[count, place] = scratch.trail[place]
            routes[count, length - 1] = target
            count += 1
        else:
            depth += 1
            scratch.trail[depth], scratch.turns[depth], distances[cell] = cell, 0, ~distances[cell]
    for cell in scratch.queue[:measured]:
        distances[cell] = _FAR
    return count


@entry_point
def list_routes(field: Field, scratch: Scratch, start: int, routes: Ints, budget: int) -> int:
    """Writes all the routes of `routes`' width and returns their number, or else TOO_MANY."""
    reach, count, rows = routes.shape[1] - 1, 0, len(field.holders) // field.row
    start_y, start_x = divmod(start, field.row)
    scratch.budget[0] = budget
    for y in range(max(start_y - reach, 0), min(start_y + reach + 1, rows)):
        spare = reach - abs(y - start_y)
        for x in range(max(start_x - spare, 0), min(start_x + spare + 1, field.row)):
            target = y * field.row + x
            if (
                field.kinds[target] == field.kinds[start]
                and target != start
                and (x - start_x + spare) % 2 == 0
                and field.mates[target] in (FREE, start)
                and field.mates[start] in (FREE, target)
            ):
                count = _routes_to(field, scratch, start, target, routes, count)
                if count == TOO_MANY:
                    return TOO_MANY
    return count
