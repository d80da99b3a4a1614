"""Restating a grid, a word list and options as a `Problem`."""

from collections.abc import Collection, Sequence

from gridwright.fill.options import Options
from gridwright.fill.problem import OpenSlot, Problem
from gridwright.model.errors import InputError
from gridwright.model.grid import (
    OPEN,
    UNDECIDED,
    WILD,
    Cell,
    Grid,
    Slot,
    is_typed,
    letter_set,
)
from gridwright.model.spelling import pangram_letters, spell_bans, spell_or_refuse
from gridwright.words.index import WordIndex
from gridwright.words.indexing import with_scores
from gridwright.words.parse import MAX_SCORE, MAX_WORD_LENGTH
from gridwright.words.wordlist import WordList, index_behind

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
