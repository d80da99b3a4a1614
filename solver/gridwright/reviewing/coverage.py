"""How far a word list can judge a puzzle, which may be in another language."""

from collections.abc import Sequence
from typing import NamedTuple

from gridwright.model.spelling import is_letters
from gridwright.words.glossary import UNKNOWN, keys_of_words
from gridwright.words.knowledge import Knowledge, OwnWords
from gridwright.words.wordlist import WordList, knowledge_behind

_TELLING_LENGTH = 4
"""A large list has nearly any three letters, whatever the language."""
_NEARLY_ALL, _ENOUGH = 0.8, 0.5


class Coverage(NamedTuple):
    scores: dict[str, int]  # Of the entries on which the list has a say.
    own: frozenset[str]  # The entries that the user scored, and not a list that ships.
    in_english: bool  # Both the list and the puzzle are.
    is_foreign: bool  # The list is English, and the puzzle is not.
    is_enough: bool  # The list has so many of the entries that the rest stand out.


def coverage_of(entries: Sequence[str], words: WordList) -> Coverage:
    entries = [word for word in entries if is_letters(word)]
    if not entries:
        return Coverage({}, frozenset(), in_english=False, is_foreign=False, is_enough=False)
    scores, knowledge = {x: words[x] for x in entries if x in words}, knowledge_behind(words)
    telling = [word for word in entries if len(word) >= _TELLING_LENGTH] or entries
    # A fill of nothing but crosswordese hardly looks English, but an English list has all of it.
    fits = sum(word in scores for word in telling) >= _NEARLY_ALL * len(telling)
    in_english = knowledge.has_english and (fits or words.looks_english(entries))
    is_foreign = (knowledge.has_english or knowledge.has_shipped) and not (in_english or fits)
    own = _own_lists(entries, knowledge)
    if is_foreign:  # What an English list makes of GIFT or RAT says nothing of a German puzzle.
        scores = {x: score for x, score in scores.items() if x in own and not own[x].has_english}
    is_enough = sum(word in scores for word in entries) >= _ENOUGH * len(entries)
    return Coverage(scores, frozenset(own), in_english, is_foreign, is_enough)


def _own_lists(entries: Sequence[str], knowledge: Knowledge) -> dict[str, OwnWords]:
    """For each entry that the user scored, the list that did."""
    keys = keys_of_words(entries)
    return {
        word: own
        for own in reversed(knowledge.own)
        for word, row in zip(entries, own.glossary.rows(keys), strict=True)
        if row != UNKNOWN
    }
