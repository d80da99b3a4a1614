"""Decision levels: saving what a level changes, and putting it back."""

from gridwright.fill.kernel import bits
from gridwright.fill.kernel.records import State
from gridwright.system.jit import inlined, routine

LAST_BIT = bits.WIDTH - 1
"""Levels from this one up share one bit in a set of levels."""


@inlined
def level_bit(depth: int) -> int:
    return 1 << min(depth, LAST_BIT)


@inlined
def all_levels(state: State) -> int:
    return bits.below(state.run[0].depth + 1)


@inlined
def blamed_depth(state: State) -> int:
    """The latest level that had a part in the conflict."""
    run = state.run[0]
    depth = bits.highest(run.conflict | 1)
    return int(run.depth if depth == LAST_BIT else depth)


@inlined
def reject_node(state: State) -> None:
    """Fail with every level to blame, so that the search goes back by just one."""
    state.run[0].conflict = all_levels(state)
    state.run[0].failed = True


@inlined
def save_domain(state: State, slot: int) -> None:
    run = state.run[0]
    if state.domains[slot].level != run.depth:
        state.domain_trail[run.domain_trail_top] = state.domains[slot]
        run.domain_trail_top += 1
        state.domains[slot].level = run.depth


@inlined
def save_choices(state: State, cell: int) -> None:
    run = state.run[0]
    if state.choices[cell].level != run.depth:
        state.choices_trail[run.choices_trail_top] = state.choices[cell]
        run.choices_trail_top += 1
        state.choices[cell].level = run.depth


@inlined
def has_room(state: State) -> bool:
    """Whether one more level fits, however much it changes."""
    run = state.run[0]
    return bool(
        run.bitset_top + run.bitset_room <= len(state.bitset_arena)
        and run.rank_top + run.rank_room <= len(state.rank_arena)
        and run.domain_trail_top + len(state.domains) <= len(state.domain_trail)
        and run.choices_trail_top + len(state.choices) <= len(state.choices_trail)
    )


@inlined
def open_level(state: State, cell: int, slot: int, value: int) -> None:
    run = state.run[0]
    run.depth += 1
    level = state.levels[run.depth]
    level.cell, level.slot, level.value = cell, slot, value
    level.bitset_top, level.rank_top = run.bitset_top, run.rank_top
    level.domain_trail_top, level.choices_trail_top = run.domain_trail_top, run.choices_trail_top
    level.placed_top = run.placed_top


@routine
def return_to(state: State, depth: int) -> None:
    run = state.run[0]
    if depth >= run.depth:
        return
    level = state.levels[depth + 1]
    while run.domain_trail_top > level.domain_trail_top:
        run.domain_trail_top -= 1
        domain = state.domain_trail[run.domain_trail_top]
        state.domains[domain.slot] = domain
    while run.choices_trail_top > level.choices_trail_top:
        run.choices_trail_top -= 1
        choices = state.choices_trail[run.choices_trail_top]
        state.choices[choices.cell] = choices
    run.bitset_top, run.rank_top = level.bitset_top, level.rank_top
    run.placed_top = level.placed_top
    run.depth = depth
