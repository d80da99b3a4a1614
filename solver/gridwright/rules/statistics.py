"""The figures that constructors quote about a grid."""

from collections import Counter, deque
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import chain
from statistics import fmean

from gridwright.model.geometry import beside
from gridwright.model.grid import STEPS, Grid, blocks_of


@dataclass(frozen=True)
class Statistics:
    words: int
    blocks: int
    cheaters: int
    lengths: dict[int, int]  # How many entries have each length.
    mean_length: float | None
    mean_score: float | None  # Of the typed entries that the list has.


def statistics_of(grid: Grid, words: Mapping[str, int]) -> Statistics:
    lengths = [len(slot.cells) for slot in grid.slots]
    scores = [words[word] for word in map(grid.word, grid.slots) if word and word in words]
    blocks = blocks_of(grid)
    return Statistics(
        words=len(lengths),
        blocks=len(blocks),
        cheaters=_count_cheaters(grid),
        lengths=dict(sorted(Counter(lengths).items())),
        mean_length=fmean(lengths) if lengths else None,
        mean_score=fmean(scores) if scores else None,
    )


def _count_cheaters(grid: Grid) -> int:
    """The blocks that can go in turn, each making one across and one down entry a letter longer."""
    white, blocks = set(grid.white_cells), blocks_of(grid)
    # From both ends inwards, so that symmetric corners are treated alike.
    waiting = deque(dict.fromkeys(chain(*zip(blocks, reversed(blocks), strict=True))))
    left = set(blocks)
    while waiting:
        x, y = block = waiting.popleft()
        sides = (
            ((x - dx, y - dy) in white, (x + dx, y + dy) in white) for dx, dy in STEPS.values()
        )
        if block in left and all(before != after for before, after in sides):
            left.remove(block)
            white.add(block)
            waiting += sorted(beside(block) & left)
    return len(blocks) - len(left)
