"""The figures that constructors quote about a grid."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from statistics import fmean

from gridwright.model.grid import STEPS, Cell, Grid, blocks_of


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
        cheaters=sum(_is_cheater(grid, block) for block in blocks),
        lengths=dict(sorted(Counter(lengths).items())),
        mean_length=fmean(lengths) if lengths else None,
        mean_score=fmean(scores) if scores else None,
    )


def _is_cheater(grid: Grid, block: Cell) -> bool:
    """Without this block, one across and one down entry would just be a letter longer."""
    (x, y), white = block, grid.white_cells
    return all(
        ((x - dx, y - dy) in white) != ((x + dx, y + dy) in white) for dx, dy in STEPS.values()
    )
