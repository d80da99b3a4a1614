"""Narrowing a word list to what the store can clue."""

from gridwright.clues.queries import clued_answers, require_clues
from gridwright.clues.store import ClueStore
from gridwright.model.errors import InputError
from gridwright.words.indexing import narrowed
from gridwright.words.wordlist import WordList, index_behind, with_index


def clued_words(words: WordList, store: ClueStore) -> WordList:
    """Only the words that have a usable clue."""
    require_clues(store.path)
    answers = clued_answers(store.path, words.language)
    clued = with_index(words, narrowed(index_behind(words), answers))
    if not clued:
        raise InputError("no word of the list has a clue", str(store.path))
    return clued
