"""The root of a search."""

from gridwright.fill.kernel import bits, changes, dense
from gridwright.fill.kernel.records import Integers, Network, State
from gridwright.system.jit import entry_point, inlined

LEFT_OUT = -1
"""In place of a count of words: the search ignores this slot, which relaxes the problem."""

_GIVEN = 0  # The reason with no level in it.


@inlined
def _start_slot(state: State, slot: int, count: int) -> None:
    run, domain, agenda = state.run[0], state.domains[slot], state.agenda[slot]
    domain.slot, domain.size, domain.start = slot, max(count, 0), run.bitset_top
    domain.blocks = dense.blocks_holding(domain.size)
    domain.best = domain.worth = domain.reason = domain.level = 0
    for block in range(domain.blocks):
        state.bitset_arena[domain.start + block] = bits.block_below(block, count)
    run.bitset_top += domain.blocks
    agenda.queued = agenda.changed_positions = 0
    agenda.active = agenda.shrunk = count != LEFT_OUT
    if agenda.active:
        changes.enqueue(state, slot)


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
    run.domain_trail_top = run.choices_trail_top = run.placed_top = run.conflict = 0
    run.failed = run.queue_top = 0
    for slot in range(len(net.slots)):
        _start_slot(state, slot, word_counts[slot])
    for place in range(len(net.places)):
        state.lost[place] = 0
    for pair in range(len(excluded)):
        slot, rank = excluded[pair, 0], excluded[pair, 1]
        changes.remove_word(state, slot, rank, _GIVEN)
    for pair in range(len(chosen)):
        slot, rank = chosen[pair, 0], chosen[pair, 1]
        changes.assign_word(state, slot, rank, _GIVEN)
    for cell in range(len(net.cells)):
        choices = state.choices[cell]
        choices.cell, choices.letters = cell, bits.below(net.rules[0].alphabet_size)
        choices.reason = choices.level = 0
        changes.narrow_cell(net, state, cell, letters[cell], _GIVEN)
