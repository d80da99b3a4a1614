"""Allocating a search's `State`, and enlarging its stacks. Compiled code allocates nothing."""

from typing import Any

import numpy as np

from gridwright.fill.kernel import records
from gridwright.fill.kernel.propagate import LISTED_WORDS_PER_BLOCK
from gridwright.fill.kernel.records import Integers, Network, State
from gridwright.words.index import LANES
from gridwright.words.parse import MAX_WORD_LENGTH

_CACHE_LINE_BYTES = 64
_TOPS = {
    "domain_trail": "domain_trail_top",
    "choices_trail": "choices_trail_top",
    "bitset_arena": "bitset_top",
    "rank_arena": "rank_top",
}
# For how many levels of the largest size each stack has room at first. The root and a window's
# level are opened without a look at the room, so each must hold at least those two.
_TRAIL_LEVELS, _BITSET_LEVELS, _RANK_LEVELS = 16, 8, 3


def _aligned(size: int) -> Integers:
    """Vector loads are fastest when they do not straddle a cache line."""
    spare = np.empty(size + LANES, np.int64)
    skip = -spare.ctypes.data % _CACHE_LINE_BYTES // spare.itemsize
    return spare[skip : skip + size]


def new_state(net: Network) -> State:
    slots, cells, places = len(net.slots), len(net.cells), len(net.places)
    alphabet_size = int(net.rules[0]["alphabet_size"])
    run = np.zeros(1, records.RUN)
    run["bitset_room"] = bitset_room = int(net.slots["row_blocks"].sum())
    run["rank_room"] = rank_room = bitset_room * LISTED_WORDS_PER_BLOCK + 2 * slots
    return State(
        run=run,
        domains=np.zeros(slots, records.DOMAIN),
        choices=np.zeros(cells, records.CHOICES),
        agenda=np.zeros(slots, records.AGENDA),
        lost=np.zeros(places, np.int64),
        queue=np.zeros(slots, np.int64),
        placed=np.zeros(slots, records.PLACED),
        levels=np.zeros(cells + slots + 3, records.LEVEL),
        domain_trail=np.empty(slots * _TRAIL_LEVELS, records.DOMAIN),
        choices_trail=np.empty(cells * _TRAIL_LEVELS, records.CHOICES),
        bitset_arena=_aligned(bitset_room * _BITSET_LEVELS),
        rank_arena=np.empty(rank_room * _RANK_LEVELS, np.uint32),
        fill=np.zeros(slots, np.int64),
        remembered=np.zeros(cells, np.int64),
        beliefs=np.ones((places, alphabet_size), np.float32),
        per_position=_aligned(MAX_WORD_LENGTH),
        per_slot=np.zeros(slots),
        per_letter=np.zeros((2, MAX_WORD_LENGTH, alphabet_size), np.float32),
    )


def with_more_room(state: State) -> State:
    """Double each stack that is more than half full. One level never needs the other half."""
    larger: dict[str, Any] = {}
    for name, top in _TOPS.items():
        stack, used = getattr(state, name), state.run[0][top]
        if 2 * used > len(stack):
            size = 2 * len(stack)
            larger[name] = _aligned(size) if name == "bitset_arena" else np.empty(size, stack.dtype)
            larger[name][:used] = stack[:used]
    return state._replace(**larger)
