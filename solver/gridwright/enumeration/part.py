"""A part of a search. Parts never overlap, and together they hold every fill not yet found."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

import numpy as np

from gridwright.fill.kernel.exhaustive import STEP
from gridwright.fill.kernel.records import Records
from gridwright.fill.kernel.trail import LAST_BIT

_IDENTITY = ["cell", "letter", "chosen"]


@dataclass(frozen=True, eq=False)
class Part:
    """The node that the steps lead to, and the alternatives to each choice after `fixed`."""

    steps: Records = field(default_factory=lambda: np.zeros(0, STEP))
    fixed: int = 0  # So many of the first choices have their alternatives in other parts.
    tip_share: float = 1.0  # The estimated share of the whole search under the node.

    @property
    def share(self) -> float:
        """An estimate of how much of the whole search is in it."""
        return self.tip_share + float(self.steps["share"].sum())

    @property
    def can_split(self) -> bool:
        return self.fixed < int(np.count_nonzero(self.steps["chosen"]))

    def split(self) -> tuple[Part, Part]:
        """At the first choice that is not fixed: what lies under it, and its alternatives."""
        at = self._choice(self.fixed)
        cell, letter, _, _, share = self.steps[at].tolist()
        under, beside = self.steps.copy(), self.steps[: at + 1].copy()
        under["share"][at] = 0
        # Nothing was proved about the letter, so ruling it out rests on every earlier choice.
        earlier_levels = -1 if self.fixed >= LAST_BIT else (2 << self.fixed) - 1
        beside[at] = cell, letter, False, earlier_levels, 0
        return replace(self, steps=under, fixed=self.fixed + 1), Part(beside, self.fixed, share)

    def trunk(self, choices: int) -> Records:
        """The steps before it made more than so many choices."""
        return self.steps[: self._choice(choices)]

    def grows_from(self, trunk: Records) -> bool:
        return np.array_equal(self.steps[: len(trunk)][_IDENTITY], trunk[_IDENTITY])

    def _choice(self, number: int) -> int:
        """The step that made this choice."""
        return int(np.flatnonzero(self.steps["chosen"])[number])
