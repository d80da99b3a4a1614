"""Choosing words whose clues fit a cell, and then those clues."""

from collections.abc import Mapping
from dataclasses import replace

from gridwright.clues.drafting import draft_clues
from gridwright.clues.store import ClueStore
from gridwright.fill.request import Request
from gridwright.model.puzzle import CELL_CHARACTERS, Clue, Puzzle
from gridwright.model.spelling import spell_or_refuse
from gridwright.model.wording import listed, printable
from gridwright.words.wordlist import index_behind, rescored


def preferring_short_clues(request: Request, store: ClueStore) -> Request:
    """Words with a clue for half a cell are scored up, so far that all others count as weak."""
    words, options = request.words, request.options
    clued = store.clued_answers(words.language, CELL_CHARACTERS // 2)
    scores = {
        word: score for word, score in words.items() if word in clued and score >= options.min_score
    }
    if not scores:
        return request
    bonus = max(int(index_behind(words).tables.scores.max()) - options.good_score + 1, 1)
    promoted = rescored(words, {word: score + bonus for word, score in scores.items()})
    if options.max_weak is None:
        return replace(request, words=promoted).with_options(good_score=options.good_score + bonus)
    # A limit on weak entries is about the list's own scores, so no weak word may become good.
    good = {word: x + bonus for word, x in scores.items() if x >= options.good_score}
    return replace(request, words=rescored(words, good))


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
