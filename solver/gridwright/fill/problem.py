"""What a fill must satisfy and maximise."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import cast

from gridwright.fill.options import Options
from gridwright.model.errors import InputError
from gridwright.model.grid import (
    BLOCK,
    OPEN,
    UNDECIDED,
    WILD,
    Cell,
    Grid,
    Slot,
    is_typed,
    letter_set,
    with_cells,
)
from gridwright.model.spelling import pangram_letters, spell_bans, spell_or_refuse
from gridwright.model.wording import counted, listed
from gridwright.words.index import WordIndex, with_scores
from gridwright.words.parse import MAX_SCORE, MAX_WORD_LENGTH
from gridwright.words.wordlist import WordList, index_behind

Fill = tuple[int, ...]
"""For each open slot, the rank of its word."""

Pattern = tuple[str | None, ...]
"""The letters allowed at each position of a word; None allows any."""


def is_chosen(content: str) -> bool:
    """Whether a fill chooses the letter of a cell with this content."""
    return content not in (BLOCK, WILD) and not is_typed(content)


@dataclass(frozen=True)
class OpenSlot:
    """A slot that is not fully typed."""

    slot: Slot
    cells: tuple[Cell, ...]  # One for each letter, so a rebus cell appears several times.
    pattern: Pattern
    min_score: int
    banned: frozenset[str]
    is_partial: bool
    """It runs into wild cells, so it needs only some word that fits, which counts for nothing."""

    @property
    def length(self) -> int:
        return len(self.cells)


@dataclass(frozen=True)
class Crossing:
    """An open cell of one slot that another slot shares."""

    position: int
    other: int
    other_position: int


@dataclass(frozen=True, eq=False)
class Problem:
    grid: Grid
    index: WordIndex
    slots: tuple[OpenSlot, ...]
    typed: tuple[str, ...]  # The entries that are given in full.
    good_score: int
    avoid_near_duplicates: bool = False
    banned: frozenset[str] = field(default_factory=frozenset)
    required: tuple[str, ...] = ()
    required_letters: str = ""
    max_weak: int | None = None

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
    def good_counts(self) -> list[int]:
        """For each slot: how many words of its length are not weak."""
        lengths = {slot.length for slot in self.slots}
        counts = {length: self.index.count_from(length, self.good_score) for length in lengths}
        return [
            len(self.index.shelf(slot.length).scores) if slot.is_partial else counts[slot.length]
            for slot in self.slots
        ]

    @cached_property
    def score_spread(self) -> float:
        """How far scores differ, which sets the scale of the search's preferences."""
        total = 0.0
        kinds = Counter((slot.length, slot.min_score) for slot in self.slots)
        for (length, floor), slots in kinds.items():
            count = self.index.count_from(length, floor)
            # About fifty scores, without the top hundredth, where a few may lie far out.
            sample = self.index.shelf(length).scores[count // 100 : count : count // 50 + 1]
            total += slots * float(sample.std()) if len(sample) else 0.0
        return max(total / max(len(self.slots), 1), 1.0)

    @cached_property
    def score_range(self) -> tuple[int, int]:
        """The least and the most that the open slots could score together."""
        shelves = [self.index.shelf(self.slots[slot].length).scores for slot in self.whole]
        return (
            sum(int(scores[-1]) for scores in shelves if len(scores)),
            sum(int(scores[0]) for scores in shelves if len(scores)),
        )

    @cached_property
    def weak_penalty(self) -> int:
        """More than any gain in score, so that one number ranks fills: their *worth*."""
        return self.score_range[1] - self.score_range[0] + 1

    def least_worth(self, weak: int | None) -> int:
        """The worth that a fill reaches exactly when it has at most so many weak entries."""
        allowed = len(self.slots) if weak is None else min(weak, len(self.slots))
        return self.score_range[0] - allowed * self.weak_penalty

    def scores(self, fill: Fill) -> list[int]:
        return [
            self.index.shelf(slot.length).scores.item(rank)
            for slot, rank in zip(self.slots, fill, strict=True)
        ]

    def worths(self, fill: Fill) -> list[int]:
        good, penalty = self.good_score, self.weak_penalty
        return [
            0 if slot.is_partial else score - penalty * (score < good)
            for slot, score in zip(self.slots, self.scores(fill), strict=True)
        ]

    def worth(self, fill: Fill) -> int:
        return sum(self.worths(fill))

    def weak_slots(self, fill: Fill) -> list[int]:
        return [slot for slot in self.whole if fill[slot] >= self.good_counts[slot]]

    def allows_weak_of(self, fill: Fill) -> bool:
        return self.max_weak is None or len(self.weak_slots(fill)) <= self.max_weak

    def words(self, fill: Fill) -> list[str]:
        pairs = zip(self.slots, fill, strict=True)
        return [self.index.word(slot.length, rank) for slot, rank in pairs]

    def whole_words(self, fill: Fill) -> list[str]:
        return [self.index.word(self.slots[slot].length, fill[slot]) for slot in self.whole]

    def fill_of_grid(self, filled: Grid) -> Fill:
        """The inverse of `filled_grid`, for a grid that the verifier has passed."""

        def rank_in(slot: OpenSlot) -> int:
            letters = "".join(filled[cell] for cell in slot.slot.cells)
            fitting = self.index.matching([None if x == WILD else x for x in letters]).tolist()
            banned = self.banned | slot.banned
            return int(next(x for x in fitting if self.index.word(slot.length, x) not in banned))

        return tuple(map(rank_in, self.slots))

    def fill_of_words(self, words: Iterable[str]) -> Fill:
        """The inverse of `words`. Each word must be in the index."""
        return tuple(cast(int, self.index.rank(word)) for word in words)

    def filled_grid(self, fill: Fill) -> Grid:
        letters = {
            cell: letter
            for slot, word in zip(self.slots, self.words(fill), strict=True)
            for cell, letter in zip(slot.cells, word, strict=True)
        }
        return self.grid_with(letters)

    def grid_with(self, letters: Mapping[Cell, str]) -> Grid:
        def content(cell: Cell, given: str) -> str:
            if not is_chosen(given):
                return given
            # A cell walled in on all sides is in no entry, and any letter will do.
            return letters.get(cell) or (letter_set(given) or self.index.alphabet)[0]

        rows = (
            [content((x, y), given) for x, given in enumerate(row)]
            for y, row in enumerate(self.grid.cells)
        )
        return with_cells(self.grid, rows)


def how_far_checked(problem: Problem) -> str:
    """What a fill says about the wild cells."""
    left = f"{counted(len(problem.grid.cells_with(WILD)), 'cell')} (*) stayed empty"
    partial = [slot.slot.name for slot in problem.slots if slot.is_partial]
    checked = f"; it was checked only that some word fits each of {listed(partial)}"
    return left + (checked if partial else " and unchecked")


PREFERENCE = 2
"""A preferred word gains this many times the span of the list's scores."""


def make_problem(grid: Grid, words: WordList, options: Options) -> Problem:
    """The grid must be spelled as the list is, and `near_duplicates` settled (None allows them)."""
    if grid.cells_with(UNDECIDED):
        raise InputError("the grid has undecided cells (?); fill decides them, or make them # or .")
    floors = {grid.slot(name): floor for name, floor in options.entry_min_score.items()}
    bans: dict[Slot, frozenset[str]] = {}
    for name, banned in options.entry_ban.items():
        slot = grid.slot(name)
        bans[slot] = bans.get(slot, frozenset()) | spell_bans(banned, words.language)
    entries = [(slot, grid.word(slot)) for slot in grid.slots]
    typed = tuple(word for _, word in entries if word)
    slots = tuple(
        _open_slot(grid, slot, floors.get(slot, options.min_score), bans.get(slot, frozenset()))
        for slot, word in entries
        if not word and any(grid[cell] != WILD for cell in slot.cells)
    )
    required, preferred = (
        [word for word in _spell_wishes(wished, words.language) if word not in typed]
        for wished in (options.include, options.prefer)
    )
    banned = spell_bans(options.ban, words.language)
    if both := banned.intersection(required):
        raise InputError(f"{min(both)} is both banned and required")
    present = {letter for row in grid.cells for cell in row if is_typed(cell) for letter in cell}
    missing = pangram_letters(words.alphabet, words.language) - present
    return Problem(
        grid=grid,
        index=_index_with_wishes(words, required, preferred, options),
        slots=slots,
        typed=typed,
        good_score=options.good_score,
        avoid_near_duplicates=options.near_duplicates == "avoid",
        banned=banned,
        required=tuple(required),
        required_letters="".join(sorted(missing)) if options.pangram else "",
        max_weak=options.max_weak,
    )


def _open_slot(grid: Grid, slot: Slot, min_score: int, banned: frozenset[str]) -> OpenSlot:
    cells: list[Cell] = []
    pattern: list[str | None] = []
    for cell in slot.cells:
        content = grid[cell]
        if content in (OPEN, WILD):
            allowed: Sequence[str | None] = (None,)
        else:
            allowed = content if is_typed(content) else (letter_set(content),)
        cells += [cell] * len(allowed)
        pattern += allowed
    is_partial = any(grid[cell] == WILD for cell in cells)
    return OpenSlot(slot, tuple(cells), tuple(pattern), min_score, banned, is_partial)


def _spell_wishes(written: Collection[str], language: str) -> list[str]:
    words = sorted({spell_or_refuse(text, language) for text in written})
    if too_long := [word for word in words if len(word) > MAX_WORD_LENGTH]:
        raise InputError(f"{too_long[0][:20]}... has over {MAX_WORD_LENGTH} letters")
    return words


def _index_with_wishes(
    words: WordList, required: list[str], preferred: list[str], options: Options
) -> WordIndex:
    """Words asked for by name pass every floor and are never weak, in the list or not."""
    index = index_behind(words)
    if not required and not preferred:
        return index
    passing = max(options.good_score, options.min_score, *options.entry_min_score.values())
    scores = {word: max(words.get(word, passing), passing) for word in (*required, *preferred)}
    bonus = PREFERENCE * max(1, int(index.tables.scores.max()) - int(index.tables.scores.min()))
    scores |= {word: min(scores[word] + bonus, 2 * MAX_SCORE) for word in preferred}
    return with_scores(index, scores)
