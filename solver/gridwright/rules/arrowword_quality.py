"""How good an arrowword's layout is, by the criteria of the FHNW (i4Ds) crossword challenge."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from gridwright.model.grid import Cell, Grid
from gridwright.model.groups import beside, connected_groups
from gridwright.rules.arrowword import question_cells

QUESTION_SHARE, UNCROSSED_SHARE = 0.22, 0.20
LENGTH_SHARES = {2: 0.0, 3: 0.18, 4: 0.24, 5: 0.20, 6: 0.18, 7: 0.12, 8: 0.04, 9: 0.04}
LONG = max(LENGTH_SHARES)
"""Words from this length on are counted together."""

_CLUSTER = 3


@dataclass(frozen=True)
class Quality:
    words: int
    question_share: float  # Of the cells, holes apart.
    uncrossed_share: float  # Of the letters.
    adjacent_uncrossed: int  # Uncrossed letters that are next to another.
    clusters: int  # Of three or more question cells that touch, also by corners, off the edges.
    blank_cells: int
    two_letter_words: int
    length_shares: dict[int, float]  # Of the words; 9 stands for 9 and more.

    @property
    def length_error(self) -> float:
        """The share of the words that would have to change their length to meet the ideal."""
        return sum(abs(self.length_shares[n] - share) for n, share in LENGTH_SHARES.items()) / 2


def quality_of(grid: Grid, questions: Mapping[str, Cell]) -> Quality:
    asking, letters = question_cells(grid), grid.white_cells
    uses = Counter(cell for slot in grid.slots for cell in slot.cells)
    uncrossed = {cell for cell in letters if uses[cell] < 2}
    used = letters.union(asking)
    groups = connected_groups((cell for cell in asking if beside(cell) <= used), by_corners=True)
    lengths = Counter(min(len(slot.cells), LONG) for slot in grid.slots)
    return Quality(
        words=len(grid.slots),
        question_share=len(asking) / max(len(used), 1),
        uncrossed_share=len(uncrossed) / max(len(letters), 1),
        adjacent_uncrossed=sum(not uncrossed.isdisjoint(beside(cell)) for cell in uncrossed),
        clusters=sum(len(group) >= _CLUSTER for group in groups),
        blank_cells=len(set(asking) - set(questions.values())),
        two_letter_words=lengths[2],
        length_shares={n: lengths[n] / max(len(grid.slots), 1) for n in LENGTH_SHARES},
    )
