"""The root of a search."""

from gridwright.fill.kernel import bits, changes
from gridwright.fill.kernel.records import Integers, Network, State
from gridwright.system.jit import entry_point
from gridwright.words.index import LANES

LEFT_OUT = -1
"""In place of a count of words: the search ignores this slot, which relaxes the problem."""


@entry_point
def start(
    net: Network,
    state: State,
    letters: Integers,
    word_counts: Integers,
    excluded: Integers,
    chosen: Integers,
) -> None:
    """Give each slot its best so many words. `excluded` and `chosen` are (slot, rank) pairs."""
    run = state.run[0]
    run.depth = run.base_depth = run.bitset_top = run.rank_top = 0
    run.domain_trail = run.choices_trail = run.placed = run.conflict = 0
    run.failed = run.queued = 0
    for slot in range(len(net.slots)):
        domain, count = state.domains[slot], word_counts[slot]
        domain.slot, domain.size, domain.start = slot, max(count, 0), run.bitset_top
        domain.blocks = (domain.size + 64 * LANES - 1) // (64 * LANES) * LANES
        domain.best = domain.worth = domain.reason = domain.level = 0
        for block in range(domain.blocks):
            state.bitset_arena[domain.start + block] = bits.below(max(count - block * 64, 0))
        run.bitset_top += domain.blocks
        state.agenda[slot].queued = state.agenda[slot].changed_positions = 0
        state.agenda[slot].active = state.agenda[slot].shrunk = count != LEFT_OUT
        if count != LEFT_OUT:
            changes.enqueue(state, slot)
    for place in range(len(net.places)):
        state.lost[place] = 0
    for pair in range(len(excluded)):
        changes.remove_word(state, excluded[pair, 0], excluded[pair, 1], 0)
    for pair in range(len(chosen)):
        changes.assign_word(state, chosen[pair, 0], chosen[pair, 1], 0)
    for cell in range(len(net.cells)):
        choices = state.choices[cell]
        choices.cell, choices.letters = cell, bits.below(net.rules[0].alphabet)
        choices.reason = choices.level = 0
        changes.narrow_cell(net, state, cell, letters[cell], 0)
