"""The user's collection of clues."""

from gridwright.clues.queries import (
    clued_answers,
    ranked_clues,
    require_clues,
    source_named,
    sources_in,
)
from gridwright.clues.rows import Candidate, Source
from gridwright.clues.writing import remove_source
from gridwright.model.errors import InputError
from gridwright.system.machine import clue_store_file
from gridwright.system.text import StrPath
from gridwright.words.wordlist import WordList, index_behind, with_index


class ClueStore:
    """Clues by answer, in one file. It holds nothing open, so threads can share it."""

    def __init__(self, path: StrPath | None = None) -> None:
        """By default the file is `$GRIDWRIGHT_CLUES`, or else one in the user's data folder."""
        self.path = clue_store_file(path)

    def candidates(
        self, word: str, *, language: str = "en", cryptic: bool = False
    ) -> list[Candidate]:
        """Every clue for the word, usable or not, best first. Cryptic ones come last or first."""
        return list(ranked_clues(self.path, word, language, cryptic))

    def sources(self) -> list[Source]:
        """What has been added."""
        return sources_in(self.path)

    def remove(self, name: str) -> None:
        """Forget a source, by its name, path or number. Clues that another has too are kept."""
        remove_source(self.path, source_named(self.path, name).number, lambda _: None)

    def __repr__(self) -> str:
        return f"ClueStore({str(self.path)!r})"


def clued_words(words: WordList, store: ClueStore) -> WordList:
    """Only the words that have a usable clue."""
    require_clues(store.path)
    answers = clued_answers(store.path, words.language)
    clued = with_index(words, index_behind(words).narrowed(answers))
    if not clued:
        raise InputError("no word of the list has a clue", str(store.path))
    return clued
