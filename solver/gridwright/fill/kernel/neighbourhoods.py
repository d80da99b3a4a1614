"""Improving a fill: empty a window of slots, and search it for its best other content."""

import math

from gridwright.fill.kernel import changes, records, search, trail
from gridwright.fill.kernel.records import NONE, Network, State, score_of, worth_of
from gridwright.system.jit import entry_point, inlined

_IN_WINDOW = -1.0  # In `per_slot`, in place of the window's pull on the slot.
_LEAST_SLOTS = 2
_LEAST_SCALE, _SCALE_SPREAD = 0.7, 0.6  # A window is 0.7 to 1.3 times the usual size.
_FAILURES_PER_WINDOW = 200
_WORK_PER_WINDOW = 10_000_000
_WEAK_URGENCY = 5.0
# The size drifts until about a third of the windows are searched to the end.
_GROWTH, _SHRINKAGE = 1.013, 0.993


@inlined
def _worth(net: Network, state: State) -> int:
    total = 0
    for slot in range(len(state.fill)):
        total += worth_of(net, slot, state.fill[slot])
    return total


@inlined
def _choose_centre(net: Network, state: State) -> int:
    """A random slot that has a choice of words, and by preference one with a weak word."""
    chosen, total = NONE, 0.0
    for slot in range(len(net.slots)):
        if state.domains[slot].size > 1:
            score = score_of(net, slot, state.fill[slot])
            urgency = _WEAK_URGENCY if score < net.rules[0].good_score else 1.0
            total += urgency
            if records.uniform(state) * total < urgency:
                chosen = slot
    return chosen


@inlined
def _grow_window(net: Network, state: State, centre: int, size: int) -> None:
    """Keep adding the slot that has the largest share of its cells in the window, roughly."""
    pull = state.per_slot
    for slot in range(len(pull)):
        pull[slot] = 0
    newest = centre
    for _ in range(size):
        pull[newest] = _IN_WINDOW
        shape = net.slots[newest]
        for place in range(shape.first_place, shape.first_place + shape.length):
            crossing = net.places[place].crossing
            if crossing != NONE and pull[net.places[crossing].slot] != _IN_WINDOW:
                other = net.places[crossing].slot
                pull[other] += (0.5 + records.uniform(state)) / net.slots[other].length
        strongest = 0.0
        for slot in range(len(pull)):
            if pull[slot] > strongest:
                newest, strongest = slot, pull[slot]
        if strongest == 0:
            return


@inlined
def _open_window(net: Network, state: State, centre: int) -> None:
    """Fix the words outside a new window, and forbid the centre's, so that the fill must move."""
    run = state.run[0]
    scale = _LEAST_SCALE + _SCALE_SPREAD * records.uniform(state)
    _grow_window(net, state, centre, _LEAST_SLOTS + int(run.window_size * scale))
    trail.open_level(state, NONE, NONE, 0)
    for slot in range(len(net.slots)):
        if state.per_slot[slot] != _IN_WINDOW:
            changes.assign_word(state, slot, state.fill[slot], trail.level_bit(run.depth))
        state.agenda[slot].failures = 0
    changes.remove_word(state, centre, state.fill[centre], trail.level_bit(run.depth))
    run.base_depth, run.failed = run.depth, False
    run.failure_limit = run.failures + _FAILURES_PER_WINDOW


@entry_point
def improve(net: Network, state: State, work_limit: int) -> int:
    """Change `state.fill` window by window, by simulated annealing. The root must be settled."""
    run = state.run[0]
    while run.work < work_limit:
        trail.return_to(state, 0)
        centre = _choose_centre(net, state)
        if centre == NONE:
            return search.EXHAUSTED
        _open_window(net, state, centre)
        allowed_loss = int(-run.temperature * math.log(records.uniform(state)))
        run.target = _worth(net, state) - allowed_loss
        while True:
            outcome = search.advance(net, state, run.work + _WORK_PER_WINDOW)
            if outcome != search.FOUND:
                break
            run.target = _worth(net, state) + 1
        if outcome == search.OUT_OF_ROOM:
            return outcome
        run.window_size *= _GROWTH if outcome == search.EXHAUSTED else _SHRINKAGE
        run.window_size = min(max(run.window_size, 1), 2 * len(net.slots))
    return search.PAUSED
