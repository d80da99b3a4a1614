"""Asking the store's file for clues."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from gridwright.clues.database import DAMAGED, attach, session, typed
from gridwright.clues.rows import MAX_CLUE_LENGTH, Candidate, Kind, Source, skeleton, stored_answer
from gridwright.model.errors import InputError, quoted
from gridwright.model.spelling import check_language, spell

_FIRST_PAGE = 100
_KINDS = frozenset(Kind)
# A second use is worth being nine years newer, and further ones less and less. A clue without a
# year ranks as one of 2010.
_BEST_FIRST = f"""(kind = {Kind.CRYPTIC:d} AND ?) DESC, kind, rank,
    CASE year WHEN 0 THEN 2010 ELSE year END + 60 * (uses - 1) / (uses + 5) DESC, text"""


def ranked_clues(path: Path, word: str, language: str, cryptic: bool) -> Iterator[Candidate]:
    """Best first and one by one, since a common word has thousands and the first few mostly do."""
    language = check_language(language)
    spelled = spell(word, language)
    if spelled is None:
        return
    accented = _rows(
        path, "SELECT answer FROM accented WHERE skeleton = ?", (str,), skeleton(spelled)
    )
    answers = {spelled, stored_answer(word)}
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
    if language != "en":
        others = f"SELECT 1 FROM clues WHERE answer = usable.answer AND {_suits(language)}"
        query += f" AND EXISTS ({others})"
    answers = [
        answer for (joined,) in _rows(path, query, (str,), longest) for answer in joined.split()
    ]
    return set(_respelled(answers, language))


def _suits(language: str) -> str:
    """WordNet's definitions are English, and would clue a German GIFT as a present."""
    return "1" if language == "en" else f"kind != {Kind.DEFINITION:d}"


def sources_in(path: Path) -> list[Source]:
    rows = _rows(
        path, "SELECT id, name, clues, added FROM sources ORDER BY id", (int, str, int, str)
    )
    return list(map(Source._make, rows))


def source_named(path: Path, name: str) -> Source:
    """What was imported under this name, path or number."""
    sources = sources_in(path)
    for source in sources:
        if name in (source.name, str(source.number)) or os.path.realpath(name) == source.name:
            return source
    namesakes = [source for source in sources if Path(source.name).name == name]
    if len(namesakes) == 1:
        return namesakes[0]
    cause = "several sources are" if namesakes else "no source is"
    raise InputError(f"{cause} called {quoted(name)}; `sources` lists them")


def require_clues(path: Path) -> None:
    if not sources_in(path):
        raise InputError("no clues yet; start with: `add_clues` wordnet", str(path))


def _rows(path: Path, query: str, types: tuple[type, ...], *values: object) -> list[Any]:
    with session(path) as database:
        rows = database.execute(query, values).fetchall() if attach(database, path) else []
        return list(typed(rows, types))


def _respelled(answers: list[str], language: str) -> Iterable[str]:
    letters = {letter for answer in answers if not answer.isascii() for letter in answer}
    table = {ord(letter): spell(letter, language) for letter in letters}
    return " ".join(answers).translate(table).split() if table else answers
