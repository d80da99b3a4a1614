"""Large-neighbourhood search: empty some slots of a fill, and find their best other content."""

from gridwright.fill.kernel import bound, search, trail
from gridwright.fill.kernel.records import NONE, Network, State, is_weak, uniform
from gridwright.system.arithmetic import log
from gridwright.system.jit import entry_point
from gridwright.system.steps import inlined

_INSIDE = -1.0  # In `per_slot`, in place of the neighbourhood's pull on the slot.
_LEAST_SLOTS = 2
_LEAST_SCALE, _SCALE_SPREAD = 0.7, 0.6  # A neighbourhood is 0.7 to 1.3 times the usual size.
_MOST_FAILURES = 200
_MOST_WORK = 10_000_000
_WEAK_URGENCY = 5.0
_RESERVED_SHARE = 0.5
_LEAST_RESERVED = 0.25  # With prized words, grids differ too much for one share.
# The size drifts until about a third of the neighbourhoods are searched to the end.
_GROWTH, _SHRINKAGE = 1.013, 0.993


@inlined
def _choose_centre(net: Network, state: State) -> int:
    """A random slot that has a choice of words, and by preference one with a weak word."""
    chosen, total = NONE, 0.0
    for slot in range(len(net.slots)):
        if state.domains[slot].size > 1:
            urgency = _WEAK_URGENCY if is_weak(net, slot, state.fill[slot]) else 1.0
            total += urgency
            if uniform(state) * total < urgency:
                chosen = slot
    return chosen


@inlined
def _grow(net: Network, state: State, centre: int, size: int) -> None:
    """Keep adding the slot that has the largest share of its cells inside already, roughly."""
    pull = state.per_slot
    for slot in range(len(pull)):
        pull[slot] = 0
    newest = centre
    for _ in range(size):
        pull[newest] = _INSIDE
        shape = net.slots[newest]
        for place in range(shape.first_place, shape.first_place + shape.length):
            crossing = net.places[place].crossing
            if crossing != NONE and pull[net.places[crossing].slot] != _INSIDE:
                other = net.places[crossing].slot
                pull[other] += (0.5 + uniform(state)) / net.slots[other].length
        strongest = 0.0
        for slot in range(len(pull)):
            if pull[slot] > strongest:
                newest, strongest = slot, pull[slot]
        if strongest == 0:
            return


@inlined
def _open_neighbourhood(net: Network, state: State, centre: int) -> None:
    """Fix the words outside it, and forbid the centre's, so that the fill must move."""
    run = state.run[0]
    scale = _LEAST_SCALE + _SCALE_SPREAD * uniform(state)
    _grow(net, state, centre, _LEAST_SLOTS + int(run.neighbourhood_size * scale))
    trail.open_level(state, NONE, NONE, 0)
    for slot in range(len(net.slots)):
        if state.per_slot[slot] != _INSIDE:
            trail.assign_word(state, slot, state.fill[slot], trail.level_bit(state, run.depth))
        state.agenda[slot].failures = 0
    trail.remove_word(state, centre, state.fill[centre], trail.level_bit(state, run.depth))
    run.base_depth, run.failed = run.depth, False
    run.failure_limit = run.failures + _MOST_FAILURES


@inlined
def _keep_reserve(net: Network, state: State) -> None:
    """The bound hopes for each slot's best word, so by itself it lets the first decisions spend
    all the slack. Rationing it loses some fills, and finds more in the time."""
    run, weak_penalty = state.run[0], net.rules[0].weak_penalty
    slack = bound.best_possible(state) - run.target
    points = (slack + weak_penalty // 2) % weak_penalty - weak_penalty // 2
    share = _RESERVED_SHARE
    if run.seeks_prized:
        share = _LEAST_RESERVED + (1 - _LEAST_RESERVED) * uniform(state)
    run.reserve = share * max(points, 0) / (bound.bits_of_choice(state) + 1)


@inlined
def _improve(net: Network, state: State, work_limit: int) -> int:
    """Change `state.fill` piece by piece, by simulated annealing. The root must be settled."""
    run = state.run[0]
    while run.work < work_limit:
        trail.return_to(state, 0)
        centre = _choose_centre(net, state)
        if centre == NONE:
            return search.EXHAUSTED
        _open_neighbourhood(net, state, centre)
        allowed_loss = int(-run.temperature * log(uniform(state)))
        run.target, run.reserve = run.fill_worth - allowed_loss, 0
        outcome = search.advance(net, state, run.work)  # It only propagates.
        if outcome == search.PAUSED:
            _keep_reserve(net, state)
            outcome = search.advance(net, state, run.work + _MOST_WORK)
        while outcome == search.FOUND:
            run.target = run.fill_worth + 1
            outcome = search.advance(net, state, run.work + _MOST_WORK)
        run.reserve = 0
        if outcome == search.OUT_OF_ROOM:
            return outcome
        run.neighbourhood_size *= _GROWTH if outcome == search.EXHAUSTED else _SHRINKAGE
        run.neighbourhood_size = min(max(run.neighbourhood_size, 1), 2 * len(net.slots))
    return search.PAUSED


@entry_point
def advance_or_improve(net: Network, state: State, work_limit: int, is_improving: bool) -> int:
    """They share an entry point so that the search is compiled once."""
    if is_improving:
        return _improve(net, state, work_limit)
    return search.advance(net, state, work_limit)
