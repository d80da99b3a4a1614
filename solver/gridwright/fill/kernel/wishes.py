"""Wishes that span the grid: words and letters that must appear somewhere."""

from gridwright.fill.kernel import bits, chance, changes
from gridwright.fill.kernel.records import NONE, Network, State
from gridwright.system.jit import inlined, routine

MET = -1
"""In place of a count of homes: the wish is fulfilled already."""


@inlined
def _homes_of_word(net: Network, state: State, wish: int) -> tuple[int, int]:
    """How many slots could take the required word, and one of them at random."""
    homes, chosen = 0, NONE
    for slot in range(len(net.slots)):
        fits = net.slots[slot].length == net.required[wish].length and not net.slots[slot].partial
        if fits and changes.holds_word(state, slot, net.required[wish].rank):
            if state.domains[slot].size == 1:
                return MET, NONE
            homes += 1
            if chance.below(state, homes) == 0:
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
            if chance.below(state, homes) == 0:
                chosen = cell
    return homes, chosen


@inlined
def _is_more_urgent(homes: int, fewest: int) -> bool:
    return homes != MET and (fewest == MET or homes < fewest)


@routine
def most_urgent(net: Network, state: State) -> tuple[int, int, int, int]:
    """The open wish with the fewest homes: their number (or MET), and a decision towards it."""
    fewest, cell, slot, value = MET, NONE, NONE, 0
    for wish in range(len(net.required)):
        homes, home = _homes_of_word(net, state, wish)
        if _is_more_urgent(homes, fewest):
            fewest, cell, slot, value = homes, NONE, home, net.required[wish].rank
    letters = net.rules[0].required_letters
    while letters:
        letter = bits.lowest(letters)
        letters = bits.without_lowest(letters)
        homes, home = _homes_of_letter(net, state, letter)
        if _is_more_urgent(homes, fewest):
            fewest, cell, slot, value = homes, home, NONE, letter
    return fewest, cell, slot, value
