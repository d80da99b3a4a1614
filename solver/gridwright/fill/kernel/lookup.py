"""Facts that lie a few steps into the records."""

from gridwright.fill.kernel.records import Network, State
from gridwright.system.jit import inlined


@inlined
def letters_at(net: Network, state: State, place: int) -> int:
    """The set of letters that the place's cell may still hold."""
    return int(state.choices[net.places[place].cell].letters)


@inlined
def word_start(net: Network, slot: int, rank: int) -> int:
    """Where the word begins in `net.letters`."""
    return int(net.slots[slot].letters_start + rank * net.slots[slot].stride)


@inlined
def score_of(net: Network, slot: int, rank: int) -> int:
    return int(net.scores[net.slots[slot].words_start + rank])


@inlined
def worth_of(net: Network, slot: int, rank: int) -> int:
    if net.slots[slot].partial:
        return 0
    score = score_of(net, slot, rank)
    return int(score - (net.rules[0].weak_penalty if score < net.rules[0].good_score else 0))
