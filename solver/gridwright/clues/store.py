"""The user's collection of clues."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from gridwright.clues.answers import skeleton, stored_answer
from gridwright.clues.database import attach, session
from gridwright.clues.records import Candidate, Kind, Progress, Source
from gridwright.clues.text import MAX_CLUE_LENGTH
from gridwright.clues.writing import remove_source
from gridwright.model.errors import InputError, quoted
from gridwright.model.spelling import check_language, spell
from gridwright.system.text import StrPath

_FIRST_PAGE = 100
# A second use is worth being nine years newer, and further ones less and less. A clue without a
# year ranks as one of 2010.
_BEST_FIRST = f"""(kind = {Kind.CRYPTIC:d} AND ?) DESC, kind, rank,
    CASE year WHEN 0 THEN 2010 ELSE year END + 60 * (uses - 1) / (uses + 5) DESC, text"""


class ClueStore:
    """Clues by answer, in one file. It holds nothing open, so threads can share it."""

    def __init__(self, path: StrPath | None = None) -> None:
        """By default the file is `$GRIDWRIGHT_CLUES`, or else one in the user's data folder."""
        chosen = path or os.environ.get("GRIDWRIGHT_CLUES")
        usual = user_data_path("gridwright", appauthor=False) / "clues.sqlite"
        self.path = Path(chosen) if chosen else usual

    def candidates(
        self, word: str, *, language: str = "en", cryptic: bool = False
    ) -> list[Candidate]:
        """Every clue for the word, usable or not, best first. Cryptic ones come last or first."""
        return list(self.ranked(word, language, cryptic))

    def ranked(self, word: str, language: str, cryptic: bool) -> Iterator[Candidate]:
        """The same one by one, since a common word has thousands and the first few mostly do."""
        language = check_language(language)
        spelled = spell(word, language)
        if spelled is None:
            return
        accented = self._rows("SELECT answer FROM accented WHERE skeleton = ?", skeleton(spelled))
        answers = {spelled, stored_answer(word)}
        answers.update(answer for (answer,) in accented if spell(answer, language) == spelled)
        query = f"""SELECT text, credit, year, uses, kind FROM clues
            WHERE answer IN ({",".join("?" * len(answers))})
            ORDER BY {_BEST_FIRST} LIMIT ? OFFSET ?"""
        pages = ((_FIRST_PAGE, 0), (-1, _FIRST_PAGE))
        rows = (row for page in pages for row in self._rows(query, *answers, cryptic, *page))
        seen = set()
        for text, credit, year, uses, kind in rows:
            if text not in seen:
                seen.add(text)
                yield Candidate(text, credit, year or None, uses, Kind(kind))

    def clued_answers(self, language: str = "en", longest: int | None = None) -> set[str]:
        """The grid spelling of each answer with a usable clue of at most so many characters."""
        limit = MAX_CLUE_LENGTH if longest is None else longest
        rows = self._rows("SELECT group_concat(answer, ' ') FROM usable WHERE shortest <= ?", limit)
        answers = (rows[0][0] or "").split() if rows else []
        return set(_respelled(answers, check_language(language)))

    def sources(self) -> list[Source]:
        rows = self._rows("SELECT id, name, clues, added FROM sources ORDER BY id")
        return list(map(Source._make, rows))

    def source(self, name: str) -> Source:
        """What was imported under this name, path or number."""
        sources = self.sources()
        for source in sources:
            if name in (source.name, str(source.number)) or os.path.realpath(name) == source.name:
                return source
        namesakes = [source for source in sources if Path(source.name).name == name]
        if len(namesakes) == 1:
            return namesakes[0]
        cause = "several sources are" if namesakes else "no source is"
        raise InputError(f"{cause} called {quoted(name)}; gridwright clue sources lists them")

    def remove(self, source: Source, progress: Progress | None = None) -> None:
        """Forget the source's clues, except those that another source has too."""
        remove_source(self.path, source.number, progress or (lambda _: None))

    def require_clues(self) -> None:
        if not self.sources():
            raise InputError(
                "no clues yet; start with: gridwright clue add wordnet", str(self.path)
            )

    def _rows(self, query: str, *values: object) -> list[Any]:
        with session(self.path) as database:
            return database.execute(query, values).fetchall() if attach(database, self.path) else []


def _respelled(answers: list[str], language: str) -> Iterable[str]:
    letters = {letter for answer in answers if not answer.isascii() for letter in answer}
    table = {ord(letter): spell(letter, language) for letter in letters}
    return " ".join(answers).translate(table).split() if table else answers
