"""The way from the root to the current node, kept so that a search can be split or resumed."""

from typing import NamedTuple

from gridwright.fill.kernel import bits, changes, search, trail
from gridwright.fill.kernel.records import NONE, Integers, Network, Records, State, record
from gridwright.system.jit import inlined

# A step either chooses a letter for a cell, which opens a level, or rules it out.
STEP = record(
    "cell",
    "letter",
    "chosen",
    "reason",  # for ruling it out
    floats=("share",),  # the estimated part of the whole search that lies in its alternatives
)
TIP = record(
    "taken",  # how many steps lead to the current node
    "given",  # how many were handed in to be retraced
    floats=("share",),  # the estimated part of the whole search that lies under the current node
)


class Path(NamedTuple):
    tip: Records  # one TIP
    steps: Records  # STEP
    step_of_level: Integers  # for each level: the step that opened it


@inlined
def _open_level(net: Network, state: State, path: Path) -> None:
    tip = path.tip[0]
    search.decide(net, state, path.steps[tip.taken].cell, NONE, path.steps[tip.taken].letter)
    path.step_of_level[state.run[0].depth] = tip.taken
    tip.taken += 1


@inlined
def choose(net: Network, state: State, path: Path, cell: int, letter: int, odds: float) -> None:
    """`odds` is the part of the current node's work that is thought to lie under this letter."""
    tip = path.tip[0]
    step = path.steps[tip.taken]
    step.cell, step.letter, step.chosen, step.reason = cell, letter, True, 0
    step.share = tip.share * (1 - odds)
    tip.share *= odds
    _open_level(net, state, path)


@inlined
def retrace(net: Network, state: State, path: Path) -> None:
    """Take the next given choice, or all the given steps before it."""
    tip = path.tip[0]
    if path.steps[tip.taken].chosen:
        _open_level(net, state, path)
        state.run[0].decisions -= 1  # It was counted when it was first made.
    while tip.taken < tip.given and not path.steps[tip.taken].chosen:
        step = path.steps[tip.taken]
        changes.narrow_cell(net, state, step.cell, ~(1 << step.letter), step.reason)
        tip.taken += 1


@inlined
def back_up(net: Network, state: State, path: Path) -> bool:
    """Rule out the latest choice that is to blame. False if it is not this search's to change."""
    depth, conflict = trail.blamed_depth(state), state.run[0].conflict
    if not search.backjump(net, state):
        return False
    tip, step = path.tip[0], path.steps[path.step_of_level[depth]]
    tip.taken = path.step_of_level[depth] + 1
    tip.given = 0  # Any that were still to be retraced lay under the choice.
    tip.share = step.share
    step.chosen, step.reason, step.share = False, conflict & bits.below(depth), 0
    return True
