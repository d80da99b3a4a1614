"""Visiting every fill once, depth first. Unlike `search`, it never restarts."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridwright.fill.kernel import bits, bound, path, search, trail, transposes
from gridwright.fill.kernel.path import Path
from gridwright.fill.kernel.records import NONE, Integers, Network, State
from gridwright.fill.kernel.sweep_branching import next_choice
from gridwright.fill.kernel.transposes import Mirror
from gridwright.system.jit import entry_point, inlined


class Basket(NamedTuple):
    """The fills found. With no room at all, they are only counted."""

    found: Integers  # one number: how many
    cells: Integers  # those whose letters are kept
    letters: NDArray[np.uint8]  # [fill, place in `cells`]
    worths: Integers  # for each fill


@inlined
def _is_full(basket: Basket) -> bool:
    room = len(basket.worths)
    return bool(room > 0 and basket.found[0] == room)


@inlined
def _collect(state: State, basket: Basket) -> None:
    fill = basket.found[0]
    basket.found[0] += 1
    if len(basket.worths):
        basket.worths[fill] = bound.best_possible(state)
        for at in range(len(basket.cells)):
            basket.letters[fill, at] = bits.lowest(state.choices[basket.cells[at]].letters)


@inlined
def _settle(net: Network, state: State, mirror: Mirror) -> bool:
    while search.settle(net, state) and transposes.keep_the_first(net, state, mirror):
        if not state.run[0].queue_top:
            return True
    return False


@entry_point
def sweep(
    net: Network, state: State, work_limit: int, way: Path, mirror: Mirror, basket: Basket
) -> int:
    """Retrace the given steps, then search on. FOUND means that the basket is full."""
    run, tip = state.run[0], way.tip[0]
    while True:
        if run.failed and not path.back_up(net, state, way):
            return search.EXHAUSTED
        run.failed = not _settle(net, state, mirror)
        if run.failed:
            continue
        if not trail.has_room(state):
            return search.OUT_OF_ROOM
        if run.work >= work_limit:
            return search.PAUSED
        if tip.taken < tip.given:
            path.retrace(net, state, way)
            continue
        if _is_full(basket):
            return search.FOUND
        is_alive, cell, letter, odds = next_choice(net, state)
        if cell != NONE:
            path.choose(net, state, way, cell, letter, odds)
            continue
        if is_alive:
            _collect(state, basket)
        trail.reject_node(state)
