"""Choosing words whose clues fit a cell, and then those clues."""

from collections.abc import Mapping
from dataclasses import replace

from gridwright.clues.drafting import draft_clues
from gridwright.clues.queries import clued_answers
from gridwright.clues.store import ClueStore
from gridwright.fill.request import Request
from gridwright.model.puzzle import CELL_CHARACTERS, Clue, Puzzle
from gridwright.model.spelling import spell_or_refuse
from gridwright.model.wording import listed, printable
from gridwright.words.indexing import promoted
from gridwright.words.wordlist import index_behind, with_index

_ENOUGH_FOR_A_GRID = 15_000


def preferring_short_clues(request: Request, store: ClueStore) -> Request:
    """Words with a clue for half a cell are scored up, so far that all others count as weak."""
    words, options, index = request.words, request.options, index_behind(request.words)
    clued = clued_answers(store.path, words.language, CELL_CHARACTERS // 2)
    bonus = max(int(index.tables.scores.max()) - options.good_score + 1, 1)
    raised = promoted(index, clued, options.min_score, bonus)
    count = (raised.tables.scores.sum() - index.tables.scores.sum()) // bonus
    # With few clues, or a limit on weak entries, a clue may only choose between good words.
    if options.max_weak is not None or count < min(_ENOUGH_FOR_A_GRID, len(words) / 2):
        raised = promoted(index, clued, max(options.min_score, options.good_score), bonus)
        return replace(request, words=with_index(words, raised))
    request = replace(request, words=with_index(words, raised))
    return request.with_options(good_score=options.good_score + bonus)


def clued(
    puzzle: Puzzle, own: Mapping[str, str], store: ClueStore | None, language: str
) -> tuple[Puzzle, list[str]]:
    """The puzzle with the maker's own clues and then drafted ones, and warnings."""
    texts = {spell_or_refuse(word, language): printable(x).strip() for word, x in own.items()}
    answers = {slot.name: puzzle.grid.word(slot) for slot in puzzle.grid.slots}
    clues = {name: Clue(texts[word]) for name, word in answers.items() if word and word in texts}
    puzzle, unused = replace(puzzle, clues=clues), sorted(texts.keys() - answers.values())
    if store:
        puzzle = draft_clues(puzzle, store, language=language).puzzle
    return puzzle, [f"the grid has no {listed(unused)} to take the clue given"] * bool(unused)


def overlong_clues(puzzle: Puzzle) -> tuple[str, ...]:
    if not puzzle.clues:
        return ()
    from gridwright.render.questions import overlong
    from gridwright.render.typefaces import Typefaces

    return tuple(slot.name for slot in overlong(puzzle, Typefaces()))
