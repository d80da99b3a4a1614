"""Steering a new grid towards entries that have clues, and giving it those clues."""

from collections.abc import Collection
from dataclasses import dataclass, replace

import numpy as np

from gridwright.clues import bank
from gridwright.clues.drafting import Draft, draft_clues
from gridwright.clues.levels import Difficulty
from gridwright.clues.llm.server import LanguageModel
from gridwright.clues.store import ClueStore, clued_answers
from gridwright.fill.in_place import fill_part
from gridwright.fill.objective import Bonus, Objective, spelled_names
from gridwright.fill.request import Request
from gridwright.fill.result import Entry, Progress, Result
from gridwright.fill.search.budget import Budget
from gridwright.model.arguments import check_fields
from gridwright.model.grid import Grid
from gridwright.model.messages import listed
from gridwright.model.puzzle import CELL_CHARACTERS, Puzzle, label_of
from gridwright.words.wordlist import (
    WordList,
    index_behind,
    is_british_list,
    knowledge_behind,
    only_words,
    own_words,
    without_words,
)

_FAVOUR = 25  # The points that an entry gains for having a clue.
_ENOUGH_FOR_AN_ARROWWORD = 15_000
_MOST_MENDS, _SECONDS_TO_MEND = 6, 1.0


@dataclass(frozen=True, kw_only=True)
class Clueing:
    """How `build`, `arrowword` and `criss_cross` clue the entries that you give no clue for."""

    difficulty: Difficulty = "medium"
    store: ClueStore | None = None  # Its clues come before the bank's. By default it is your own.
    only_clued: bool = False  # Whether to use no entry of a shipped list that lacks a clue.
    drafts: bool = True  # If not, the fill favours entries that have clues, but gets none.
    used: Collection[str] = ()  # The clues of earlier puzzles, which are avoided.
    llm: LanguageModel | None = None  # It writes the clues that the store and the bank lack.

    def __post_init__(self) -> None:
        check_fields(self)


def steered(request: Request, clueing: Clueing, *, short: bool = False) -> Request:
    """Favour the words that have a clue, or a short one. The user's own words are never dropped."""
    words, options = request.words, request.options
    store, longest = (
        clueing.store or ClueStore(),
        {"longest": CELL_CHARACTERS // 2} if short else {},
    )
    clued = frozenset(clued_answers(store.path, words.language, **longest))
    if knowledge_behind(words).has_english:
        clued |= bank.clued_answers(
            bank.Readers(words.audience, is_british_list(words)), short=short
        )
    if not knowledge_behind(words).has_shipped:
        return _with_short_clues_first(request, clued) if short and clued else request
    wanted = clued | own_words(words) | spelled_names([*options.include, *options.prefer], words)
    if clueing.only_clued:
        return replace(request, words=only_words(words, wanted))
    if short:
        return _with_short_clues_first(request, wanted)
    return replace(request, terms=Objective(bonuses=(Bonus(wanted, _FAVOUR),)))


def _with_short_clues_first(request: Request, short: frozenset[str]) -> Request:
    """These words outrank all others, which count as weak."""
    words, options, index = request.words, request.options, index_behind(request.words)
    bonus = Bonus(short, max(index.score_range[1] - options.good_score + 1, 1))
    usable = sum(
        np.count_nonzero(x.scores[x.among(short)] >= options.min_score) for x in index.shelves
    )
    # With few clues, or a limit on weak entries, a clue may only choose between good words.
    is_enough = options.max_weak is None and usable >= min(_ENOUGH_FOR_AN_ARROWWORD, len(words) / 2)
    return replace(
        request, terms=Objective(bonuses=(bonus,), weak_unless=short if is_enough else None)
    )


def with_drafts(
    puzzle: Puzzle,
    clueing: Clueing | None,
    words: WordList | None,
    seed: int,
    language: str = "en",
    budget: Budget | None = None,
) -> Draft:
    """Draft the puzzle's clues. The model is asked only with a `budget`, which can cancel that."""
    if not (clueing and clueing.drafts):
        return Draft(puzzle, (), {})
    if clueing.llm and budget and budget.progress:
        budget.progress(Progress("clueing"))
    return draft_clues(
        puzzle,
        clueing.store,
        language=language,
        seed=seed,
        words=words,
        difficulty=clueing.difficulty,
        used=clueing.used,
        llm=clueing.llm if budget else None,
        cancel=budget.cancel if budget else None,
    )


def unclued_warnings(puzzle: Puzzle, clueing: Clueing | None) -> list[str]:
    if not (clueing and clueing.drafts and puzzle.unclued):
        return []
    if not (puzzle.clues or clueing.llm):
        return [
            "there are no clues for these words; `add_clues` reads yours, and `llm` writes some"
        ]
    labels = [
        label_of(puzzle, x) if puzzle.questions else f"{x.name} {puzzle.grid.spelled(x)}"
        for x in puzzle.unclued
    ]
    return [f"there is no clue for {listed(labels, len(labels))}"]


def mended_until_clued(
    result: Result, puzzle: Puzzle, request: Request, clueing: Clueing, budget: Budget
) -> Result:
    """Replace the chosen entries whose every clue would give away another answer.

    `puzzle` is the result's, with the user's own clues. Only the entries near them change.
    """
    if not (clueing.drafts and clueing.only_clued):
        return result
    words, options = request.words, request.options
    wished = spelled_names([*options.include, *options.prefer], words) | own_words(words)
    kept = {x.name for x in result.entries if x.given or x.word in wished} | puzzle.clues.keys()
    fixed = {cell for name in kept for cell in result.grid.slot(name).cells}
    options = replace(
        options, include=(), alternatives=1, time_limit=_SECONDS_TO_MEND, explain=False
    )
    for _ in range(_MOST_MENDS):
        grid = result.grid
        drafted = with_drafts(replace(puzzle, grid=grid), clueing, words, options.seed).puzzle
        lacking = [grid.spelled(slot) for slot in drafted.unclued if slot.name not in kept]
        if not lacking or budget.cancel.is_set():
            break
        words = without_words(words, lacking)
        pencilled = replace(grid, pencilled=grid.white_cells - fixed)
        mending = Request(pencilled, words, options, request.terms)
        mended = fill_part(
            mending,
            None,
            "always",
            Budget(budget.threads, budget.cancel, None).for_at_most(_SECONDS_TO_MEND),
        )
        if mended.hopeless or not mended.grids:
            break
        result = _with_grid(result, replace(mended.grids[0], pencilled=grid.pencilled), request)
    return result


def _with_grid(result: Result, grid: Grid, request: Request) -> Result:
    def renewed(entry: Entry) -> Entry:
        word = grid.spelled(grid.slot(entry.name))
        if word == entry.word:
            return entry
        score = request.words[word]
        return replace(entry, word=word, score=score, weak=score < request.options.good_score)

    return replace(result, grid=grid, entries=tuple(map(renewed, result.entries)))
