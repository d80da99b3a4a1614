"""The user's collection of clues, and the questions that are put to it."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from gridwright.clues import bank
from gridwright.clues.database import DAMAGED, attach, remove_source, session, typed
from gridwright.clues.rows import (
    MAX_CLUE_LENGTH,
    WORDNET,
    Candidate,
    Kind,
    Source,
    skeleton,
    stored_answer,
)
from gridwright.model.arguments import checks_arguments
from gridwright.model.messages import InputError, quoted
from gridwright.model.spelling import check_language, has_signs, keeping_dots, spell
from gridwright.system.machine import clue_store_file
from gridwright.system.text import StrPath
from gridwright.words.wordlist import WordList, is_british_list, knowledge_behind, only_words

_FIRST_PAGE = 100
_KINDS = frozenset(Kind)
# A second use is worth being nine years newer, and further ones less and less. A clue without a
# year ranks as one of 2010.
_BEST_FIRST = f"""(kind = {Kind.CRYPTIC:d} AND ?) DESC, kind, rank,
    CASE year WHEN 0 THEN 2010 ELSE year END + 60 * (uses - 1) / (uses + 5) DESC, text"""


class ClueStore:
    """Clues by answer, in one file. It holds nothing open, so threads can share it."""

    @checks_arguments
    def __init__(self, path: StrPath | None = None) -> None:
        """By default the file is `$GRIDWRIGHT_CLUES`, or else one in the user's data folder."""
        self.path = clue_store_file(path)

    @checks_arguments
    def candidates(
        self, word: str, *, language: str = "en", cryptic: bool = False
    ) -> list[Candidate]:
        """Every clue for the word, usable or not, best first. Cryptic ones come last or first."""
        return list(ranked_clues(self.path, word, language, cryptic))

    def sources(self) -> list[Source]:
        """What has been added."""
        query = "SELECT id, name, clues, added FROM sources ORDER BY id"
        return list(map(Source._make, _rows(self.path, query, (int, str, int, str))))

    @checks_arguments
    def remove(self, name: str) -> None:
        """Forget a source, by its name, path or number. Clues that another has too are kept."""
        remove_source(self.path, source_named(self.path, name).number, lambda _: None)

    def __repr__(self) -> str:
        return f"ClueStore({str(self.path)!r})"


@checks_arguments
def clued_words(words: WordList, store: ClueStore | None = None) -> WordList:
    """Return only the words that have a usable clue, in the store or in the bank."""
    store = store or ClueStore()
    answers = clued_answers(store.path, words.language)
    if knowledge_behind(words).has_english:
        answers |= bank.clued_answers(bank.Readers(words.audience, is_british_list(words)))
    clued = only_words(words, answers)
    if not clued:
        raise InputError("no word of the list has a clue", str(store.path))
    return clued


def ranked_clues(path: Path, word: str, language: str, cryptic: bool) -> Iterator[Candidate]:
    """Yield the best first, and one by one, since a common word may have thousands."""
    language = check_language(language)
    spelled = spell(word, language)
    if spelled is None:
        return
    accented = _rows(
        path, "SELECT answer FROM accented WHERE skeleton = ?", (str,), skeleton(spelled)
    )
    answers = {spelled, stored_answer(keeping_dots(word, language))}
    answers.update(answer for (answer,) in accented if spell(answer, language) == spelled)
    query = f"""SELECT text, credit, year, uses, kind FROM clues
        WHERE answer IN ({",".join("?" * len(answers))}) AND {_suits(language)}
        ORDER BY {_BEST_FIRST} LIMIT ? OFFSET ?"""
    pages = ((_FIRST_PAGE, 0), (-1, _FIRST_PAGE))
    types = (str, str, int, int, int)
    rows = (row for page in pages for row in _rows(path, query, types, *answers, cryptic, *page))
    seen = set()
    for text, credit, year, uses, kind in rows:
        if kind not in _KINDS:
            raise InputError(DAMAGED, str(path))
        if text not in seen:
            seen.add(text)
            yield Candidate(text, credit, year or None, uses, Kind(kind))


def clued_answers(path: Path, language: str = "en", longest: int = MAX_CLUE_LENGTH) -> set[str]:
    """The grid spelling of each answer with a usable clue of at most so many characters."""
    language = check_language(language)
    query = "SELECT ifnull(group_concat(answer, ' '), '') FROM usable WHERE shortest <= ?"
    if has_wordnet(path):  # Earlier releases counted its definitions as usable.
        query += f""" AND EXISTS (SELECT 1 FROM clues WHERE answer = usable.answer
            AND kind != {Kind.DEFINITION:d} AND length(text) <= {longest:d})"""
    answers = [
        answer for (joined,) in _rows(path, query, (str,), longest) for answer in joined.split()
    ]
    return set(_respelled(answers, language))


def _suits(language: str) -> str:
    """WordNet's definitions are English, and would call a German GIFT a present."""
    return "1" if language == "en" else f"kind != {Kind.DEFINITION:d}"


def source_named(path: Path, name: str) -> Source:
    """What was imported under this name, path or number."""
    sources = ClueStore(path).sources()
    for source in sources:
        if name in (source.name, str(source.number)) or os.path.realpath(name) == source.name:
            return source
    namesakes = [source for source in sources if Path(source.name).name == name]
    if len(namesakes) == 1:
        return namesakes[0]
    cause = "several sources are" if namesakes else "no source is"
    raise InputError(f"{cause} called {quoted(name)}; `sources` lists them")


def has_wordnet(path: Path) -> bool:
    return any(source.name == WORDNET for source in ClueStore(path).sources())


def _rows(path: Path, query: str, types: tuple[type, ...], *values: object) -> list[Any]:
    with session(path) as database:
        rows = database.execute(query, values).fetchall() if attach(database, path) else []
        return list(typed(rows, types))


def _respelled(answers: list[str], language: str) -> Iterable[str]:
    letters = {letter for answer in answers if not answer.isascii() for letter in answer}
    table = {ord(letter): spell(letter, language) for letter in letters if not has_signs(letter)}
    return " ".join(answers).translate(table).split() if table else answers
