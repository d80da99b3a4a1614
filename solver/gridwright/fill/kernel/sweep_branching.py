"""Branching for a search that must visit every fill: the aim is a small tree, not a quick find."""

import numpy as np

from gridwright.fill.kernel import bits, dense, duplicates, wishes
from gridwright.fill.kernel.records import NONE, Network, State
from gridwright.system.jit import inlined, routine

_UNCROSSED = 1e30
_SAMPLE_SIZE = 256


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
        if bits.without_lowest(state.choices[cell].letters) and not net.cells[cell].wild:
            breadth = _breadth(net, state, cell)
            if breadth < least:
                chosen, least = cell, breadth
    state.run[0].work += len(net.cells)
    return chosen


@inlined
def _count_words(net: Network, state: State, place: int, side: int, letters: int) -> None:
    """Set `per_letter[side, 0]` in proportion to the slot's words with each letter there."""
    slot, position = net.places[place].slot, net.places[place].position
    domain, counts = state.domains[slot], state.per_letter[side, 0]
    for letter in range(len(counts)):
        counts[letter] = 0.5  # A sample may miss a rare letter.
    if not domain.blocks:
        for at in range(0, domain.size, 1 + domain.size // _SAMPLE_SIZE):
            first = duplicates.first_letter(net, slot, state.rank_arena[domain.start + at])
            counts[net.letters[first + position]] += 1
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
    _count_words(net, state, place, 0, letters)
    if crossing != NONE:
        _count_words(net, state, crossing, 1, letters)
    chosen, most, total = NONE, 0.0, 0.0
    while letters:
        letter = bits.lowest(letters)
        letters = bits.without_lowest(letters)
        pairs = state.per_letter[0, 0, letter]
        if crossing != NONE:
            pairs *= state.per_letter[1, 0, letter]
        total += pairs
        if pairs > most:
            chosen, most = letter, pairs
    return chosen, most / total


@inlined
def _letter_towards(net: Network, state: State, slot: int, rank: int) -> tuple[int, int]:
    """An undecided cell of the slot, and the letter that this word would put there."""
    shape, position = net.slots[slot], 0
    while bits.count(state.choices[net.places[shape.first_place + position].cell].letters) == 1:
        position += 1
    letter = net.letters[duplicates.first_letter(net, slot, rank) + position]
    return net.places[shape.first_place + position].cell, int(letter)


@routine
def next_choice(net: Network, state: State) -> tuple[bool, int, int, float]:
    """Whether the wishes can still be met; a cell (NONE if all are full), a letter and its odds."""
    homes, cell, slot, value = wishes.most_urgent(net, state)
    if homes == 0:
        return False, NONE, NONE, 0.0
    if homes != wishes.MET:
        if cell == NONE:
            cell, value = _letter_towards(net, state, slot, value)
        return True, cell, value, 1 / homes
    cell = _narrowest_cell(net, state)
    if cell == NONE:
        return True, NONE, NONE, 0.0
    letter, odds = _commonest_letter(net, state, cell)
    return True, cell, letter, odds
