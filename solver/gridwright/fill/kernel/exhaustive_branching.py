"""Branching for a search that must visit every fill: the aim is a small tree, not a quick find."""

import numpy as np
from numpy.typing import NDArray

from gridwright.fill.kernel import bits, branching, dense
from gridwright.fill.kernel.records import NONE, Network, State, letter_of, letters_at
from gridwright.system.jit import inlined, routine

Counts = NDArray[np.float32]

_UNCROSSED = 1e30
_SAMPLE_SIZE = 256
_LEAST_COUNT = 0.5  # A sample may miss a rare letter.


@inlined
def _breadth(net: Network, state: State, cell: int) -> float:
    """The larger slot counts twice: a letter there is what cuts the most."""
    place = net.places[net.cells[cell].place]
    one = float(state.domains[place.slot].size)
    if place.crossing == NONE:
        return one * _UNCROSSED
    other = float(state.domains[net.places[place.crossing].slot].size)
    return one * other * max(one, other)


@inlined
def _narrowest_cell(net: Network, state: State) -> int:
    chosen, least = NONE, np.inf
    for cell in range(len(net.cells)):
        if bits.has_several(state.choices[cell].letters) and not net.cells[cell].wild:
            breadth = _breadth(net, state, cell)
            if breadth < least:
                chosen, least = cell, breadth
    state.run[0].work += len(net.cells)
    return chosen


@inlined
def _count_words(net: Network, state: State, place: int, letters: int, counts: Counts) -> None:
    """Set the counts in proportion to the slot's words with each letter at this place."""
    slot, position = net.places[place].slot, net.places[place].position
    domain = state.domains[slot]
    for letter in range(len(counts)):
        counts[letter] = _LEAST_COUNT
    if not dense.is_dense(domain):
        for at in range(0, domain.size, 1 + domain.size // _SAMPLE_SIZE):
            counts[letter_of(net, slot, state.rank_arena[domain.start + at], position)] += 1
        return
    while letters:
        letter = bits.lowest(letters)
        letters = bits.without_lowest(letters)
        counts[letter] += dense.count_having(net, state, slot, position, letter)


@inlined
def _commonest_letter(net: Network, state: State, cell: int) -> tuple[int, float]:
    """And its part of the cell's pairs of words. Once it is ruled out, much else falls too."""
    place, letters = net.cells[cell].place, state.choices[cell].letters
    crossing = net.places[place].crossing
    counts, crossing_counts = state.per_letter[0, 0], state.per_letter[1, 0]
    _count_words(net, state, place, letters, counts)
    if crossing != NONE:
        _count_words(net, state, crossing, letters, crossing_counts)
    chosen, most, total = NONE, 0.0, 0.0
    while letters:
        letter = bits.lowest(letters)
        letters = bits.without_lowest(letters)
        pairs = counts[letter]
        if crossing != NONE:
            pairs *= crossing_counts[letter]
        total += pairs
        if pairs > most:
            chosen, most = letter, pairs
    return chosen, most / total


@inlined
def _letter_towards(net: Network, state: State, slot: int, rank: int) -> tuple[int, int]:
    """An undecided cell of the slot, and the letter that this word would put there."""
    place = net.slots[slot].first_place
    while not bits.has_several(letters_at(net, state, place)):
        place += 1
    return net.places[place].cell, letter_of(net, slot, rank, net.places[place].position)


@routine
def next_choice(net: Network, state: State) -> tuple[bool, int, int, float]:
    """Whether the requirements can be met; a cell (NONE if all are full), a letter, its odds."""
    homes, cell, slot, value = branching.most_urgent(net, state)
    if homes == 0:
        return False, NONE, NONE, 0.0
    if homes != branching.MET:
        if cell == NONE:
            cell, value = _letter_towards(net, state, slot, value)
        return True, cell, value, 1 / homes
    cell = _narrowest_cell(net, state)
    if cell == NONE:
        return True, NONE, NONE, 0.0
    letter, odds = _commonest_letter(net, state, cell)
    return True, cell, letter, odds
