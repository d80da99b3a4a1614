"""Making a criss-cross from a list of words and clues."""

import threading
import time
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import replace

import regex

from gridwright.design.clueing import Clueing, unclued_warnings, with_drafts
from gridwright.design.criss_cross import (
    MAX_WORDS,
    CrissCross,
    Joiner,
    cells_of,
    joinable,
    verify,
    words_in,
)
from gridwright.fill.options import SECONDS_WITHOUT_A_FILL, Options
from gridwright.fill.result import Conflict, Entry, OnProgress, Seconds, unfilled
from gridwright.fill.search.budget import Budget
from gridwright.formats.clued_words import Clued, read_clued_words
from gridwright.formats.losses import abridged
from gridwright.layout.criss_cross.beam import CRISS_CROSS_KERNEL, Word
from gridwright.model.arguments import checks_arguments
from gridwright.model.cells import OPEN
from gridwright.model.grid import MAX_SIDE, Grid, check_size
from gridwright.model.messages import InputError, listed, quoted, tidied
from gridwright.model.puzzle import Clue, Puzzle, with_word_bank
from gridwright.model.spelling import check_language
from gridwright.system.machine import usable_cores
from gridwright.system.text import StrPath, source_name
from gridwright.words.reading import enumeration_of
from gridwright.words.wordlist import WordList

Vocabulary = Mapping[str, str | None] | Iterable[str | tuple[str, str | None]]
"""Words, each perhaps with its clue."""

_REMARK = regex.compile(
    r"(?<=\S)\s+[(\[][^()\[\]]*[)\]]$|^\([^()]*\)\s+|(?<=\p{L}{3})/\p{Ll}{1,2}$"
)
"""Such as "(noun)", or the other ending of "bonito/a"."""


def read_vocabulary(path: StrPath) -> tuple[list[tuple[str, str]], str, list[str]]:
    """Words with their clues, the list's title, and warnings."""
    rows, title, notes = read_clued_words(path).settled(source_name(path))
    return [(row.answer, row.clue) for row in rows], title, notes


def with_breaks(pairs: list[tuple[str, str]], words: WordList) -> list[tuple[str, str]]:
    """An answer that was typed without breaks gets those of the list."""

    def spelled(answer: str) -> str:
        is_phrase = answer in words and len(words.reading(answer).words) > 1
        return words.reading(answer).spelling if is_phrase and answer.isalpha() else answer

    return [(spelled(answer), clue) for answer, clue in pairs]


@checks_arguments
def criss_cross(
    words: Vocabulary,
    options: Options | None = None,
    *,
    size: tuple[int, int] | None = None,
    language: str = "en",
    word_bank: bool | None = None,
    unlike: Collection[Grid] = (),
    clueing: Clueing | None = None,
    spellings: WordList | None = None,
    progress: OnProgress | None = None,
    cancel: threading.Event | None = None,
) -> CrissCross:
    """One connected figure of these words, which may come with clues, and of no others.

    `size` is the most that it may take. By default there is a word bank if a word lacks a clue.
    It differs from the grids of `unlike` if it can. Of the options, those of time, threads and seed
    count. `clueing` gives clues to the words without one, for the audience and the country of the
    list `spellings`.
    """
    called, options, language = time.perf_counter(), options or Options(), check_language(language)
    check_size(*(size := size or (MAX_SIDE, MAX_SIDE)))
    given, refused, warnings = _spelled(_rows(words), language)
    fitting = [word for word in given if 1 < len(word) <= max(size)]
    usable = joinable(fitting)
    budget = Budget(options.threads or usable_cores(), cancel or threading.Event(), progress)
    budget.load(CRISS_CROSS_KERNEL)
    budget = replace(
        budget, limit=options.time_limit or SECONDS_WITHOUT_A_FILL, began=time.perf_counter()
    )
    joiner, is_possible = Joiner(usable, size, options.seed, unlike, budget), len(usable) > 1
    grid = joiner.best(options.first, bool(options.time_limit)) if is_possible else None
    placed = set(words_in(grid)) if grid else set()
    reasons: dict[str, list[Word]] = {
        "as they have a digit or a symbol": refused,
        "as they have one letter": [x for x in given if len(x) == 1],
        f"as they are longer than {max(size)} cells": [x for x in given if len(x) > max(size)],
        "as they share no letter with the rest": [x for x in fitting if x not in usable],
        "as no place was found for them": [x for x in usable if x not in placed and grid],
    }
    warnings += (
        f"left out, {reason}: {listed([abridged(''.join(word)) for word in own], len(own))}"
        for reason, own in reasons.items()
        if own
    )
    if grid and len(placed) > 1:
        verify(grid, usable, size)
        puzzle = _puzzle_of(grid, given)
        if clueing:
            draft = with_drafts(puzzle, clueing, spellings, options.seed, language, budget)
            puzzle = draft.puzzle
            warnings += draft.warnings
            warnings += unclued_warnings(puzzle, clueing) if puzzle.clues or clueing.llm else []
        puzzle = _with_aids(puzzle, given, language, word_bank)
        entries = tuple(Entry(x.name, grid.spelled(x), None, given=True) for x in grid.slots)
        result = replace(unfilled(grid), status="filled", entries=entries)
        result = replace(result, seconds=Seconds(0, joiner.found_at, 0))
    else:  # The first step of a beam tries every pair.
        reason = "no two of the words can cross" + " within the size" * is_possible
        if len(given) == 1:
            reason += f", as the only one is {abridged(''.join(next(iter(given))))}"
        conflict = Conflict(reason, (), ())
        puzzle, placed = Puzzle(Grid(((OPEN,),))), set()
        result = unfilled(puzzle.grid, conflict if grid or not is_possible else None)
    left_out = tuple("".join(word) for word in (*given, *refused) if word not in placed)
    result = replace(result, warnings=tuple(warnings), left_out=left_out)
    return CrissCross(**vars(budget.timed(result, called)), puzzle=puzzle)


def versions(
    make: Callable[[Options, list[Grid]], CrissCross], options: Options, count: int
) -> Iterator[CrissCross]:
    """Like `series`, for one list in several layouts. `make` is given the earlier ones."""
    grids: list[Grid] = []
    for number in range(count):
        result = make(replace(options, seed=options.seed + number), grids)
        warnings = ("so few words have few layouts, and some repeat",) * (result.grid in grids)
        yield replace(result, warnings=result.warnings + warnings)
        if not result.filled or result.cancelled:
            return
        grids.append(result.grid)


def _rows(words: Vocabulary) -> Iterator[Clued]:
    for item in words.items() if isinstance(words, Mapping) else words:
        answer, clue = (item, "") if isinstance(item, str) else item
        yield Clued(_REMARK.sub("", tidied(answer)), tidied(clue or ""))


def _spelled(
    rows: Iterable[Clued], language: str
) -> tuple[dict[Word, Clued], list[Word], list[str]]:
    """The rows by their cells, the answers that have none, and warnings."""
    given, refused, warnings = dict[Word, Clued](), [], []
    for row in rows:
        if not (cells := cells_of(row.answer, language)):
            refused.append(tuple(row.answer.upper()))
        elif (first := given.setdefault(cells, row)) is not row:
            given[cells] = first._replace(clue=first.clue or row.clue)
            lost = f", without the clue {quoted(row.clue)}" * (
                row.clue not in ("", given[cells].clue)
            )
            warnings.append(
                f"{abridged(''.join(cells))} is in the list twice, and goes in once{lost}"
            )
    if len(given) > MAX_WORDS:
        raise InputError(f"there are {len(given):,} words, and a criss-cross takes {MAX_WORDS}")
    text = unicodedata.normalize("NFC", "".join(row.answer for row in given.values()).upper())
    if language == "en" and (folded := sorted(set(text) & set("ÄÅÑÖÜ"))):
        warnings.append(f"{listed(folded)} lost the accent; `language` says how to spell accents")
    if {"R", "AL"} & set(map(unicodedata.bidirectional, text)):
        warnings.append("across words run from left to right, also in a right-to-left script")
    return given, refused, warnings


def _puzzle_of(grid: Grid, given: Mapping[Word, Clued]) -> Puzzle:
    rows = zip(grid.slots, map(given.__getitem__, words_in(grid)), strict=True)
    return Puzzle(grid, {slot.name: Clue(row.clue) for slot, row in rows if row.clue})


def _with_aids(
    puzzle: Puzzle, given: Mapping[Word, Clued], language: str, word_bank: bool | None
) -> Puzzle:
    """Add the lengths of a phrase's words to its clue, and a word bank if one is needed."""
    grid, clues = puzzle.grid, dict(puzzle.clues)
    for slot, word in zip(grid.slots, words_in(grid), strict=True):
        answer, clue = given[word].answer, clues.get(slot.name)
        lengths = enumeration_of(answer, lambda part: len(cells_of(part, language) or ()))
        if clue and not lengths.isdigit() and not regex.search(r"\d\)$", clue.text):
            clues[slot.name] = replace(clue, enumeration=lengths)
    puzzle = replace(puzzle, clues=clues)
    if word_bank or (word_bank is None and puzzle.unclued):
        # Without clues, a solver goes by the lengths.
        order = sorted(words_in(grid), key=lambda word: (0 if clues else len(word), word))
        return with_word_bank(puzzle, [given[word].answer for word in order])
    return puzzle
