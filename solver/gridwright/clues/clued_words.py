"""Narrowing a word list to what the store can clue."""

from gridwright.clues.store import ClueStore
from gridwright.model.errors import InputError
from gridwright.words.wordlist import WordList, only_those_in


def clued_words(words: WordList, store: ClueStore) -> WordList:
    """Only the words that have a usable clue."""
    store.require_clues()
    clued = only_those_in(words, store.clued_answers(words.language))
    if not clued:
        raise InputError("no word of the list has a clue", str(store.path))
    return clued
