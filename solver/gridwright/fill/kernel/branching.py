"""What to decide next: a requirement, or else the hardest cell and the letter that suits it best.

That letter comes from a step of belief propagation over a sample of each slot's words. A word
counts for more the better it suits its crossings and, with `run.greed`, the higher its value."""

import math

import numpy as np

from gridwright.fill.kernel import bits, dense, records, trail
from gridwright.fill.kernel.records import NONE, Network, State, letter_of, letters_at
from gridwright.system.jit import inlined, routine

SAMPLE_SIZE = 500
LEAST_BELIEF = 1e-3
"""Beliefs may be stale or sampled, so none of them rules a letter out."""

_WEAK_WORD_WEIGHT = 0.1
_WORK_PER_UPDATE = 200
_TINY = 1e-35
# The tables of `per_letter`: what the crossing slots believe, and what this one then does.
_INCOMING, _OUTGOING = 0, 1
_NOISE = 0.5
_NO_CONSTRAINT = 1e9
MET = -1
"""In place of a count of homes: the requirement is fulfilled already."""


@inlined
def _appeal(net: Network, state: State, slot: int, rank: int) -> float:
    """Close to exp(-greed * points below the slot's best word), and far cheaper."""
    shortfall = max(
        records.value_of(net, slot, state.domains[slot].best) - records.value_of(net, slot, rank), 0
    )
    appeal = 1 / (1 + state.run[0].greed * shortfall / 8) ** 8
    return float(appeal * (_WEAK_WORD_WEIGHT if records.is_weak(net, slot, rank) else 1.0))


@inlined
def _add_word(net: Network, state: State, slot: int, rank: int) -> None:
    length = net.slots[slot].length
    weight = np.float32(_appeal(net, state, slot, rank) if state.run[0].greed else 1.0)
    for position in range(length):
        weight *= state.per_letter[_INCOMING, position, letter_of(net, slot, rank, position)]
    for position in range(length):
        state.per_letter[_OUTGOING, position, letter_of(net, slot, rank, position)] += weight


@inlined
def _is_undecided(net: Network, state: State, place: int) -> bool:
    return bits.has_several(letters_at(net, state, place))


@inlined
def _add_sample(net: Network, state: State, slot: int) -> None:
    domain = state.domains[slot]
    step = 1 + domain.size // SAMPLE_SIZE
    if dense.is_dense(domain):
        for block in range(records.random_below(state, step), domain.blocks, step):
            words = state.bitset_arena[domain.start + block]
            while words:
                _add_word(net, state, slot, block * bits.WIDTH + bits.lowest(words))
                words = bits.without_lowest(words)
    else:
        for at in range(0, domain.size, step):
            _add_word(net, state, slot, state.rank_arena[domain.start + at])
    state.run[0].work += domain.size // step * net.slots[slot].length + _WORK_PER_UPDATE


@routine
def update(net: Network, state: State, slot: int) -> None:
    """Set the slot's `beliefs` from those of the slots that cross it."""
    shape, alphabet_size, sums = net.slots[slot], net.rules[0].alphabet_size, state.per_letter
    for position in range(shape.length):
        crossing = net.places[shape.first_place + position].crossing
        listens = crossing != NONE and _is_undecided(net, state, crossing)
        for letter in range(alphabet_size):
            sums[_INCOMING, position, letter] = state.beliefs[crossing, letter] if listens else 1
            sums[_OUTGOING, position, letter] = 0
    _add_sample(net, state, slot)
    for position in range(shape.length):
        place = shape.first_place + position
        if not _is_undecided(net, state, place):
            continue
        most = np.float32(_TINY)
        for letter in range(alphabet_size):
            # A slot must not be told its own opinion back.
            sums[_OUTGOING, position, letter] /= sums[_INCOMING, position, letter]
            most = max(most, sums[_OUTGOING, position, letter])
        for letter in range(alphabet_size):
            if letters_at(net, state, place) >> letter & 1:
                belief = sums[_OUTGOING, position, letter] / most
                state.beliefs[place, letter] = belief + LEAST_BELIEF


@inlined
def _is_active(net: Network, state: State, place: int) -> bool:
    return bool(place != NONE and state.agenda[net.places[place].slot].active)


@inlined
def _ease(net: Network, state: State, place: int) -> float:
    """A slot is easy if it has many words left and has seldom run out."""
    if not _is_active(net, state, place):
        return _NO_CONSTRAINT
    slot = net.places[place].slot
    return float(state.domains[slot].size / (1 + state.agenda[slot].failures))


@routine
def choose_cell(net: Network, state: State) -> int:
    """The undecided cell between the two hardest slots, or NONE if the grid is full."""
    chosen, least = NONE, _NO_CONSTRAINT * _NO_CONSTRAINT
    for cell in range(len(net.cells)):
        if bits.has_several(state.choices[cell].letters):
            place = net.cells[cell].place
            ease = _ease(net, state, place) * _ease(net, state, net.places[place].crossing)
            if ease < least:
                chosen, least = cell, ease
    state.run[0].work += len(net.cells)
    return chosen


@routine
def choose_letter(net: Network, state: State, cell: int) -> int:
    """The one that it had before a restart, or else the one that its slots believe in most."""
    letters = state.choices[cell].letters
    if state.remembered[cell] & letters:
        return bits.lowest(state.remembered[cell])
    places = net.cells[cell].place, net.places[net.cells[cell].place].crossing
    for place in places:
        if _is_active(net, state, place):
            update(net, state, net.places[place].slot)
    chosen, most = bits.lowest(letters), -math.inf
    while letters:
        letter = bits.lowest(letters)
        letters = bits.without_lowest(letters)
        promise = 1 + _NOISE * records.uniform(state)
        for place in places:
            if _is_active(net, state, place):
                promise *= state.beliefs[place, letter]
        if promise > most:
            chosen, most = letter, promise
    return chosen


@inlined
def _is_settled(net: Network, state: State, place: int) -> bool:
    """Whether the place's slot and all that cross it are down to one word."""
    if not _is_active(net, state, place):
        return False
    shape = net.slots[net.places[place].slot]
    for own in range(shape.first_place, shape.first_place + shape.length):
        for side in (own, net.places[own].crossing):
            if side != NONE and state.domains[net.places[side].slot].size > 1:
                return False
    return True


@routine
def remember_solved_areas(net: Network, state: State) -> None:
    """After a restart, solved corners get their letters back, and the one in trouble does not."""
    for cell in range(len(net.cells)):
        place, letters = net.cells[cell].place, state.choices[cell].letters
        if _is_settled(net, state, place) or _is_settled(net, state, net.places[place].crossing):
            state.remembered[cell] = letters
        elif not bits.has_several(letters):
            state.remembered[cell] = 0


@inlined
def _homes_of_word(net: Network, state: State, number: int) -> tuple[int, int]:
    """How many slots could take the required word, and one of them at random."""
    homes, chosen = 0, NONE
    for slot in range(len(net.slots)):
        fits = net.slots[slot].length == net.required[number].length and not net.slots[slot].partial
        if fits and trail.holds_word(state, slot, net.required[number].rank):
            if state.domains[slot].size == 1:
                return MET, NONE
            homes += 1
            if records.random_below(state, homes) == 0:
                chosen = slot
    return homes, chosen


@inlined
def _homes_of_letter(net: Network, state: State, letter: int) -> tuple[int, int]:
    """How many cells could take the required letter, and one of them at random."""
    homes, chosen = 0, NONE
    for cell in range(len(state.choices)):
        if net.cells[cell].wild:
            continue
        if state.choices[cell].letters == 1 << letter:
            return MET, NONE
        if state.choices[cell].letters >> letter & 1:
            homes += 1
            if records.random_below(state, homes) == 0:
                chosen = cell
    return homes, chosen


@inlined
def _is_more_urgent(homes: int, fewest: int) -> bool:
    return homes != MET and (fewest == MET or homes < fewest)


@routine
def most_urgent(net: Network, state: State) -> tuple[int, int, int, int]:
    """The open requirement with the fewest homes: their number (or MET), and a decision for it."""
    fewest, cell, slot, value = MET, NONE, NONE, 0
    for number in range(len(net.required)):
        homes, home = _homes_of_word(net, state, number)
        if _is_more_urgent(homes, fewest):
            fewest, cell, slot, value = homes, NONE, home, net.required[number].rank
    letters = net.rules[0].required_letters
    while letters:
        letter = bits.lowest(letters)
        letters = bits.without_lowest(letters)
        homes, home = _homes_of_letter(net, state, letter)
        if _is_more_urgent(homes, fewest):
            fewest, cell, slot, value = homes, home, NONE, letter
    return fewest, cell, slot, value
