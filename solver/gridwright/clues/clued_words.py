"""Narrowing a word list to what the store can clue."""

from gridwright.clues.store import ClueStore
from gridwright.model.errors import InputError
from gridwright.words.index import narrowed
from gridwright.words.wordlist import WordList, index_behind, with_index


def clued_words(words: WordList, store: ClueStore) -> WordList:
    """Only the words that have a usable clue."""
    store.require_clues()
    clued = with_index(words, narrowed(index_behind(words), store.clued_answers(words.language)))
    if not clued:
        raise InputError("no word of the list has a clue", str(store.path))
    return clued
