"""Python's handle on one search. One thread at a time may use it."""

import random
from collections.abc import Callable

import numpy as np

from gridwright.fill.kernel import bits, search, windows
from gridwright.fill.kernel.bound import NO_TARGET
from gridwright.fill.kernel.memory import new_state, with_more_room
from gridwright.fill.kernel.network import Model
from gridwright.fill.kernel.start import start
from gridwright.fill.problem import Fill
from gridwright.words.index import Ranks, ranks_in

SLICE = 1_000_000
"""The work that a search does before it returns to Python: a few milliseconds."""

_FIRST_RESTART = 100
_FIRST_WINDOW = 8


class Searcher:
    def __init__(self, model: Model, seed: float, *, greed: float = 0.0) -> None:
        """Seeds that differ at all are unrelated, so threads add thousandths to the user's."""
        self.state = new_state(model.net)
        self._run = self.state.run[0]
        self._run["random"] = random.Random(str(seed)).getrandbits(63)
        self._run["greed"] = greed / model.problem.score_spread if greed else 0.0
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

    def assume_levels(self, depth: int) -> None:
        """The first so many decisions will never be undone."""
        self._run["base_depth"] = depth

    @property
    def decisions(self) -> int:
        return int(self._run["decisions"])

    @property
    def blamed_depth(self) -> int:
        """After EXHAUSTED: the latest level that had a part in the proof, or at most LAST_BIT."""
        levels = int(self._run["conflict"].astype(np.uint64))
        return max(levels.bit_length() - 1, 0)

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
            return ranks_in(self.state.bitset_arena[first : first + blocks], blocks * bits.WIDTH)
        return self.state.rank_arena[first : first + size].astype(np.intp)

    def call(self, step: Callable[..., int], work: int, *more: object) -> int:
        """Run an entry point of the kernel for so much work, giving it room as it asks."""
        limit = int(self._run["work"]) + work
        while (outcome := step(self.model.net, self.state, limit, *more)) == search.OUT_OF_ROOM:
            self.state = with_more_room(self.state)
        return outcome
