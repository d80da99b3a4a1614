"""Python's handle on one search. One thread at a time may use it."""

import random
from collections.abc import Callable
from typing import Any

import numpy as np

from gridwright.fill.kernel import records, search, windows
from gridwright.fill.kernel.bound import NO_TARGET
from gridwright.fill.kernel.network import Model
from gridwright.fill.kernel.propagate import LISTED_WORDS_PER_BLOCK
from gridwright.fill.kernel.records import Integers, Network, State
from gridwright.fill.kernel.start import start
from gridwright.fill.problem import Fill
from gridwright.words.index import LANES, Ranks, ranks_in
from gridwright.words.parse import MAX_WORD_LENGTH

SLICE = 1_000_000
"""The work that a search does before it returns to Python: a few milliseconds."""

_FIRST_RESTART = 100
_FIRST_WINDOW = 8


class Searcher:
    def __init__(self, model: Model, seed: float, *, greed: float = 0.0) -> None:
        self.state = _new_state(model.net)
        self._run = self.state.run[0]
        self._run["random"] = random.Random(str(seed)).getrandbits(63)
        self._run["greed"] = greed and greed / model.problem.score_spread
        self._run["window_size"] = _FIRST_WINDOW
        self.start(model)

    def start(self, model: Model) -> None:
        """Begin afresh on a variant of the same model, keeping what was learnt about the grid."""
        self.model = model
        self._run["target"], self._run["failure_limit"] = NO_TARGET, search.NEVER
        self._run["restart_gap"] = _FIRST_RESTART
        self._run["restart_at"] = self._run["failures"] + _FIRST_RESTART
        counts = np.array(model.word_counts, np.int64)
        chosen = np.array(list(model.chosen.items()), np.int64).reshape(-1, 2)
        start(model.net, self.state, model.letters, counts, model.excluded, chosen)

    def settle(self) -> bool:
        """Propagate without deciding anything. False proves that there is no fill."""
        return self.advance(0) != search.EXHAUSTED

    def advance(self, work: int = SLICE) -> int:
        """FOUND (see `fill`), EXHAUSTED or PAUSED."""
        return self.call(search.advance, work)

    def improve(self, temperature: float, work: int) -> int:
        """Anneal `fill`, after `settle`. EXHAUSTED means that no slot has a second word."""
        self._run["temperature"] = temperature * self.model.problem.score_spread
        self.stop_restarting()
        return self.call(windows.improve, work)

    def stop_restarting(self) -> None:
        self._run["restart_at"] = search.NEVER

    def aim_for(self, worth: int) -> None:
        """From here on, find only fills that are worth this much. It must never be lowered."""
        self._run["target"] = worth

    @property
    def fill(self) -> Fill:
        return tuple(self.state.fill.tolist())

    @fill.setter
    def fill(self, fill: Fill) -> None:
        self.state.fill[:] = fill

    @property
    def failures(self) -> list[int]:
        """How often each slot has run out of words."""
        return list(self.state.agenda["failures"].tolist())

    def domain(self, slot: int) -> Ranks:
        """The words that the slot may still hold, best first."""
        first, blocks, size = self.state.domains[slot][["start", "blocks", "size"]].tolist()
        if blocks:
            return ranks_in(self.state.bitset_arena[first : first + blocks], blocks * 64)
        return self.state.rank_arena[first : first + size].astype(np.intp)

    def call(self, step: Callable[..., int], work: int, *more: object) -> int:
        """Run an entry point of the kernel for so much work, giving it room as it asks."""
        limit = int(self._run["work"]) + work
        while (outcome := step(self.model.net, self.state, limit, *more)) == search.OUT_OF_ROOM:
            self.state = _with_more_room(self.state)
        return outcome


def _aligned(size: int) -> Integers:
    """Vector loads are fastest when they do not straddle a cache line."""
    spare = np.empty(size + LANES, np.int64)
    skip = -spare.ctypes.data % 64 // 8
    return spare[skip : skip + size]


def _new_state(net: Network) -> State:
    slots, cells, places = len(net.slots), len(net.cells), len(net.places)
    alphabet = int(net.rules[0]["alphabet"])
    run = np.zeros(1, records.RUN)
    run["bitset_room"] = bitset_room = int(net.slots["row"].sum())
    run["rank_room"] = rank_room = bitset_room * LISTED_WORDS_PER_BLOCK + 2 * slots
    # The root and a window's level are opened unasked, so each stack starts with room for both.
    return State(
        run=run,
        domains=np.zeros(slots, records.DOMAIN),
        choices=np.zeros(cells, records.CHOICES),
        agenda=np.zeros(slots, records.AGENDA),
        lost=np.zeros(places, np.int64),
        queue=np.zeros(slots, np.int64),
        placed=np.zeros(slots, records.PLACED),
        levels=np.zeros(cells + slots + 3, records.LEVEL),
        domain_trail=np.empty(slots * 16, records.DOMAIN),
        choices_trail=np.empty(cells * 16, records.CHOICES),
        bitset_arena=_aligned(bitset_room * 8),
        rank_arena=np.empty(rank_room * 3, np.uint32),
        fill=np.zeros(slots, np.int64),
        remembered=np.zeros(cells, np.int64),
        beliefs=np.ones((places, alphabet), np.float32),
        per_position=_aligned(MAX_WORD_LENGTH),
        per_slot=np.zeros(slots),
        per_letter=np.zeros((2, MAX_WORD_LENGTH, alphabet), np.float32),
    )


def _with_more_room(state: State) -> State:
    """Double each stack that is more than half full. One level never needs the other half."""
    heights = {
        "domain_trail": "domain_trail",
        "choices_trail": "choices_trail",
        "bitset_arena": "bitset_top",
        "rank_arena": "rank_top",
    }
    larger: dict[str, Any] = {}
    for name, height in heights.items():
        stack, used = getattr(state, name), state.run[0][height]
        if 2 * used > len(stack):
            size = 2 * len(stack)
            larger[name] = _aligned(size) if name == "bitset_arena" else np.empty(size, stack.dtype)
            larger[name][:used] = stack[:used]
    return state._replace(**larger)
