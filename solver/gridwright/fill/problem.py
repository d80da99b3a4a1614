"""What a fill must satisfy and maximise, in the terms of the engines."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from gridwright.fill.objective import UNLISTED, Objective, Passing, Table
from gridwright.fill.result import mean_of
from gridwright.model.cells import BLOCK, WILD, is_typed, letter_set
from gridwright.model.grid import Cell, Grid, Slot, with_cells
from gridwright.model.messages import counted, listed
from gridwright.model.spelling import letters_of
from gridwright.words.index import Alphabet, Ranks

Fill = tuple[int, ...]
"""For each open slot, the rank of its word."""

Pattern = tuple[str | None, ...]
"""The letters allowed at each position of a word; None allows any."""


def is_chosen(content: str) -> bool:
    """Whether a fill chooses the letter of a cell with this content."""
    return content not in (BLOCK, WILD) and not is_typed(content)


def written_into(grid: Grid, slot: Slot) -> set[Slot]:
    """Return the slot and those of its crossings that would get a letter from its word."""
    cells = {cell for cell in slot.cells if is_chosen(grid[cell])}
    return {slot, *(other for other in grid.slots if not cells.isdisjoint(other.cells))}


@dataclass(frozen=True, eq=False)
class OpenSlot:
    """A slot that is not fully typed."""

    slot: Slot
    cells: tuple[Cell, ...]  # One for each letter, so a rebus cell appears several times.
    pattern: Pattern
    table: Table
    min_score: int
    banned: frozenset[str]
    is_partial: bool
    """It runs into wild cells, so it needs only some word that fits, which counts for nothing."""

    @property
    def length(self) -> int:
        return len(self.cells)

    @property
    def passing(self) -> Passing:
        return self.table.passing(self.min_score)

    @property
    def good(self) -> int:
        """The ranks from here on count as weak."""
        return len(self.table) if self.is_partial else self.table.good

    def fitting(self) -> Ranks:
        """The words that have its letters and pass its floor."""
        ranks = self.table.matching(self.pattern)
        return ranks[self.passing.mask[ranks]]


class Crossing(NamedTuple):
    """An open cell of one slot that another slot shares."""

    position: int
    other: int
    other_position: int


@dataclass(frozen=True, eq=False)
class Problem:
    grid: Grid
    alphabet: Alphabet
    slots: tuple[OpenSlot, ...]
    typed: Mapping[Slot, str]  # The entries that are given in full.
    typed_marks: NDArray[np.int32]  # A row for each of them, as in a `Table`.
    objective: Objective
    avoid_near_duplicates: bool
    required: tuple[str, ...]
    required_letters: str
    max_weak: int | None

    @property
    def has_requirements(self) -> bool:
        """Words or letters that must appear somewhere."""
        return bool(self.required or self.required_letters)

    @cached_property
    def crossings(self) -> list[list[Crossing]]:
        found: list[list[Crossing]] = [[] for _ in self.slots]
        first_seen: dict[Cell, tuple[int, int]] = {}
        for number, slot in enumerate(self.slots):
            for position, cell in enumerate(slot.cells):
                if cell not in first_seen:
                    first_seen[cell] = number, position
                elif is_chosen(self.grid[cell]):
                    other, other_position = first_seen[cell]
                    found[number].append(Crossing(position, other, other_position))
                    found[other].append(Crossing(other_position, number, position))
        return found

    @cached_property
    def whole(self) -> list[int]:
        """The slots that are not partial."""
        return [number for number, slot in enumerate(self.slots) if not slot.is_partial]

    @cached_property
    def value_spread(self) -> float:
        """How far values differ, which sets the scale of the search's preferences."""
        total = 0.0
        for (table, end), slots in Counter((x.table, x.passing.end) for x in self.slots).items():
            # About fifty values, without the top hundredth, where a few may lie far out.
            sample = table.values[end // 100 : end : end // 50 + 1]
            total += slots * float(sample.std()) if len(sample) else 0.0
        return max(total / max(len(self.slots), 1), 1.0)

    @cached_property
    def _point_range(self) -> tuple[int, int]:
        """No fill has fewer points, or more."""
        tables = Counter(self.slots[slot].table for slot in self.whole if self.slots[slot].table)
        pairs = len(self.whole) * (len(self.whole) + len(self.typed))
        least = sum(count * int(table.values.min()) for table, count in tables.items())
        most = sum(count * int(table.values.max()) for table, count in tables.items())
        shared = max((table.marks.shape[1] for table in tables), default=0)
        points = max((penalty.points for penalty in self.objective.penalties), default=0)
        return least - pairs * shared * points, most

    @cached_property
    def weak_penalty(self) -> int:
        """More than any gain in points, so that one number ranks fills: their *worth*."""
        return self._point_range[1] - self._point_range[0] + 1

    def least_worth(self, weak: int | None) -> int:
        """The worth that a fill reaches exactly when it has at most so many weak entries."""
        allowed = len(self.slots) if weak is None else min(weak, len(self.slots))
        return self._point_range[0] - allowed * self.weak_penalty

    def worth(self, fill: Fill, area: Collection[int] | None = None) -> int:
        """Of the whole fill, or of some slots with their penalties to each other and the typed."""
        slots = self.whole if area is None else [x for x in area if not self.slots[x].is_partial]
        words = [(self.slots[slot], fill[slot]) for slot in slots]
        worth: int = sum(
            slot.table.values.item(rank) - self.weak_penalty * (rank >= slot.table.good)
            for slot, rank in words
        )
        if self.objective.penalties:
            chosen = {slot.slot: slot.table.marks[rank].tolist() for slot, rank in words}
            worth -= self.objective.penalty(chosen, self.marks_of_typed)
        return worth

    @cached_property
    def marks_of_typed(self) -> dict[Slot, list[int]]:
        return dict(zip(self.typed, self.typed_marks.tolist(), strict=True))

    def weak_slots(self, fill: Fill) -> list[int]:
        return [slot for slot in self.whole if fill[slot] >= self.slots[slot].table.good]

    def allows_weak_of(self, fill: Fill) -> bool:
        return self.max_weak is None or len(self.weak_slots(fill)) <= self.max_weak

    def score(self, slot: int, rank: int) -> int | None:
        """The list's own."""
        score: int = self.slots[slot].table.scores.item(rank)
        return None if score == UNLISTED else score

    def mean_score(self, fill: Fill) -> float | None:
        return mean_of(self.score(slot, fill[slot]) for slot in self.whole)

    def words(self, fill: Fill) -> list[str]:
        return [slot.table.word(rank) for slot, rank in zip(self.slots, fill, strict=True)]

    def whole_words(self, fill: Fill) -> list[str]:
        return [self.slots[slot].table.word(fill[slot]) for slot in self.whole]

    def fill_of_grid(self, filled: Grid) -> Fill:
        """The inverse of `filled_grid`, for a grid that the verifier has passed."""

        def rank_in(slot: OpenSlot) -> int:
            letters = "".join(filled[cell] for cell in slot.slot.cells)
            fitting = slot.table.matching([None if x == WILD else x for x in letters_of(letters)])
            passing = fitting[slot.passing.mask[fitting]].tolist()
            return int(next(x for x in passing if slot.table.word(x) not in slot.banned))

        return tuple(map(rank_in, self.slots))

    def fill_of_words(self, words: Iterable[str]) -> Fill:
        """The inverse of `words`. Each word must be in its slot's table."""
        return tuple(
            cast(int, x.table.rank(word)) for x, word in zip(self.slots, words, strict=True)
        )

    def filled_grid(self, fill: Fill) -> Grid:
        letters = {
            cell: letter
            for slot, word in zip(self.slots, self.words(fill), strict=True)
            for cell, letter in zip(slot.cells, letters_of(word), strict=True)
        }
        return self.grid_with(letters)

    def has_required_letters(self, fill: Fill) -> bool:
        cells = (cell for row in self.filled_grid(fill).cells for cell in row)
        return not set(letters_of(self.required_letters)).difference(*map(letters_of, cells))

    def grid_with(self, letters: Mapping[Cell, str]) -> Grid:
        rows = [list(row) for row in self.grid.cells]
        chosen = [(x, y) for x, y in self.grid.white_cells if is_chosen(rows[y][x])]
        for x, y in chosen:
            # A cell walled in on all sides is in no entry, and any letter will do.
            rows[y][x] = (
                letters.get((x, y))
                or (letters_of(letter_set(rows[y][x]) or "") or self.alphabet)[0]
            )
        return with_cells(self.grid, rows, self.grid.pencilled.union(chosen))


def how_far_checked(problem: Problem) -> str:
    """What a fill says about the wild cells."""
    left = f"{counted(len(problem.grid.cells_with(WILD)), 'cell')} (*) stayed empty"
    partial = [slot.slot.name for slot in problem.slots if slot.is_partial]
    checked = f"; it was checked only that some word fits each of {listed(partial)}"
    return left + (checked if partial else " and unchecked")
