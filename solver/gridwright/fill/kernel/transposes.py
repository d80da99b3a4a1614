"""Of a fill and its transpose, keeping only the one whose rows come first in the alphabet."""

from typing import NamedTuple

from gridwright.fill.kernel import bits, changes, trail
from gridwright.fill.kernel.records import Integers, Network, State
from gridwright.system.jit import routine


class Mirror(NamedTuple):
    letters: Integers  # for each cell: what its mirror image may hold; empty to keep every fill
    pairs: Integers  # open cells above the diagonal, in reading order, and their mirror images


@routine
def keep_the_first(net: Network, state: State, mirror: Mirror) -> bool:
    """Narrow the first pair of cells that may differ. False if every fill here is the second."""
    for cell in range(len(mirror.letters)):
        if state.choices[cell].letters & ~mirror.letters[cell]:
            return True  # Some fills here have a transpose that does not fit the grid.
    for pair in range(len(mirror.pairs)):
        upper, lower = mirror.pairs[pair, 0], mirror.pairs[pair, 1]
        least = bits.lowest(state.choices[upper].letters)
        most = bits.highest(state.choices[lower].letters)
        reason = trail.all_levels(state)
        if least > most:
            state.run[0].conflict = reason
            return False
        changes.narrow_cell(net, state, upper, bits.below(most + 1), reason)
        changes.narrow_cell(net, state, lower, ~bits.below(least), reason)
        if least < most or state.run[0].queue_top:  # A failure must leave no slot in the queue.
            return True
    return True
