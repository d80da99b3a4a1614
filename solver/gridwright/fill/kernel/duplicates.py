"""No entry twice and, on request, no near-duplicates. Checked when a slot is down to one word."""

from gridwright.fill.kernel.records import NONE, Network, State
from gridwright.system.jit import inlined, routine
from gridwright.words.stems import SHARED_RUN

_RUN_MASK = (1 << 6 * SHARED_RUN) - 1


@inlined
def first_letter(net: Network, slot: int, rank: int) -> int:
    """Where the word begins in the table of letters."""
    return int(net.slots[slot].letters + rank * net.slots[slot].stride)


@inlined
def _run_signature(net: Network, slot: int, rank: int) -> int:
    """A bit for each long run of letters: words with no bit in common share no run."""
    start = first_letter(net, slot, rank)
    signature = run = 0
    for position in range(net.slots[slot].length):
        run = (run << 6 | net.letters[start + position]) & _RUN_MASK
        if position >= SHARED_RUN - 1:
            signature |= 1 << (run * 0x61C8865 >> 30 & 63)
    return signature


@inlined
def _share_a_run(net: Network, state: State, slot: int, other: int) -> bool:
    start = first_letter(net, slot, state.domains[slot].best)
    other_start = first_letter(net, other, state.domains[other].best)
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
    key, runs = net.slots[slot].words + rank, 0
    if net.rules[0].avoid_near_duplicates:
        key, runs = net.stems[key], _run_signature(net, slot, rank)
    for at in range(run.placed):
        earlier = state.placed[at]
        if earlier.key == key or earlier.runs & runs:
            if earlier.slot == slot:
                return NONE
            if earlier.key == key or _share_a_run(net, state, slot, earlier.slot):
                return int(earlier.slot)
    entry = state.placed[run.placed]
    entry.slot, entry.key, entry.runs = slot, key, runs
    run.placed += 1
    return NONE
