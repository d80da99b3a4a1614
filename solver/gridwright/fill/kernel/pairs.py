"""No entry twice and, on request, no near-duplicates. Checked when a slot is down to one word."""

from gridwright.fill.kernel import bits
from gridwright.fill.kernel.records import NONE, Network, State, word_start
from gridwright.system.jit import inlined, routine
from gridwright.words.stems import SHARED_RUN

_LETTER_BITS = 6
_RUN_MASK = (1 << _LETTER_BITS * SHARED_RUN) - 1
_HASH_FACTOR, _HASH_SHIFT = 0x61C8865, 30


@inlined
def _run_signature(net: Network, slot: int, rank: int) -> int:
    """A bit for each long run of letters: words with no bit in common share no run."""
    start = word_start(net, slot, rank)
    signature = run = 0
    for position in range(net.slots[slot].length):
        run = (run << _LETTER_BITS | net.letters[start + position]) & _RUN_MASK
        if position >= SHARED_RUN - 1:
            signature |= bits.bit_in_block(run * _HASH_FACTOR >> _HASH_SHIFT)
    return signature


@inlined
def _share_a_run(net: Network, state: State, slot: int, other: int) -> bool:
    start = word_start(net, slot, state.domains[slot].best)
    other_start = word_start(net, other, state.domains[other].best)
    for here in range(start, start + net.slots[slot].length - SHARED_RUN + 1):
        for there in range(other_start, other_start + net.slots[other].length - SHARED_RUN + 1):
            same = 0
            while same < SHARED_RUN and net.letters[here + same] == net.letters[there + same]:
                same += 1
            if same == SHARED_RUN:
                return True
    return False


@routine
def place_word(net: Network, state: State, slot: int) -> int:
    """Record the slot's last word, and return a slot whose word it repeats, or NONE."""
    run, rank = state.run[0], state.domains[slot].best
    key, runs = net.slots[slot].words_start + rank, 0
    if net.rules[0].avoid_near_duplicates:
        key, runs = net.stems[key], _run_signature(net, slot, rank)
    for at in range(run.placed_top):
        earlier = state.placed[at]
        if earlier.key == key or earlier.runs & runs:
            if earlier.slot == slot:  # It is on record already.
                return NONE
            if earlier.key == key or _share_a_run(net, state, slot, earlier.slot):
                return int(earlier.slot)
    entry = state.placed[run.placed_top]
    entry.slot, entry.key, entry.runs = slot, key, runs
    run.placed_top += 1
    return NONE
