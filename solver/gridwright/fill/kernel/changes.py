"""The ways to narrow a cell or a slot. Each saves the old value and queues the slots affected."""

from gridwright.fill.kernel import bits, dense, listed, trail
from gridwright.fill.kernel.records import NONE, Network, State
from gridwright.system.jit import inlined, routine


@inlined
def enqueue(state: State, slot: int) -> None:
    if not state.agenda[slot].queued:
        run = state.run[0]
        state.agenda[slot].queued = True
        state.queue[run.queue_top] = slot
        run.queue_top += 1


@inlined
def _tell_slot(net: Network, state: State, place: int, lost: int) -> None:
    """Queue the place's slot, with a note of the letters that it has lost there."""
    if place != NONE and state.agenda[net.places[place].slot].active:
        slot = net.places[place].slot
        state.lost[place] |= lost
        state.agenda[slot].changed_positions |= 1 << net.places[place].position
        enqueue(state, slot)


@inlined
def narrow_from_place(net: Network, state: State, place: int, letters: int, reason: int) -> None:
    """Keep only these letters in the place's cell, and tell the slot that crosses there."""
    cell = net.places[place].cell
    lost = state.choices[cell].letters & ~letters
    if lost:
        trail.save_choices(state, cell)
        state.choices[cell].letters &= letters
        state.choices[cell].reason |= reason
        _tell_slot(net, state, net.places[place].crossing, lost)


@routine
def narrow_cell(net: Network, state: State, cell: int, letters: int, reason: int) -> None:
    """Keep only these letters in the cell, and tell both of its slots."""
    place = net.cells[cell].place
    lost = state.choices[cell].letters & ~letters
    if lost:
        _tell_slot(net, state, place, lost)
        narrow_from_place(net, state, place, letters, reason)


@inlined
def _begin_shrinking(state: State, slot: int, reason: int) -> None:
    trail.save_domain(state, slot)
    state.domains[slot].reason |= reason
    state.agenda[slot].shrunk = True
    enqueue(state, slot)


@routine
def holds_word(state: State, slot: int, rank: int) -> bool:
    domain = state.domains[slot]
    if dense.is_dense(domain):
        block, bit = bits.block_of(rank), bits.bit_in_block(rank)
        return bool(block < domain.blocks and state.bitset_arena[domain.start + block] & bit)
    at = listed.count_below(state, slot, rank)
    return bool(at < domain.size and state.rank_arena[domain.start + at] == rank)


@routine
def assign_word(state: State, slot: int, rank: int, reason: int) -> None:
    """Leave the slot this word alone, or none if it has lost it already."""
    size = 1 if holds_word(state, slot, rank) else 0
    _begin_shrinking(state, slot, reason)
    start = state.run[0].rank_top
    state.rank_arena[start] = rank
    state.domains[slot].blocks = 0
    listed.adopt(state, slot, start, size)


@routine
def remove_word(state: State, slot: int, rank: int, reason: int) -> None:
    if not holds_word(state, slot, rank):
        return
    _begin_shrinking(state, slot, reason)
    domain = state.domains[slot]
    if dense.is_dense(domain):
        dense.make_writable(state, slot)
        state.bitset_arena[domain.start + bits.block_of(rank)] &= ~bits.bit_in_block(rank)
        return
    target, kept = listed.writable_start(state, slot), 0
    for at in range(domain.start, domain.start + domain.size):
        if state.rank_arena[at] != rank:
            state.rank_arena[target + kept] = state.rank_arena[at]
            kept += 1
    listed.adopt(state, slot, target, kept)


@routine
def keep_ranks_below(state: State, slot: int, limit: int, reason: int) -> None:
    """Drop the words from this rank on, which are worth least."""
    _begin_shrinking(state, slot, reason)
    domain = state.domains[slot]
    if not dense.is_dense(domain):
        domain.size = listed.count_below(state, slot, limit)
        return
    domain.blocks = min(domain.blocks, dense.blocks_holding(limit + 1))
    dense.make_writable(state, slot)
    for block in range(bits.block_of(limit), domain.blocks):
        state.bitset_arena[domain.start + block] &= bits.block_below(block, limit)
