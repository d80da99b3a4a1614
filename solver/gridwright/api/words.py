"""Word lists as a user names them, and the jobs on those."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from gridwright.model.messages import counted
from gridwright.model.spelling import spell, spell_bans
from gridwright.system.machine import clue_store_file
from gridwright.system.text import StrPath
from gridwright.words.parse import read_words
from gridwright.words.reading import BREAK, Reading

if TYPE_CHECKING:  # Word lists need NumPy, for which commands without one should not wait.
    from gridwright.words.wordlist import WordList

_AT_ONCE = 50_000


@dataclass(frozen=True)
class Lists:
    """Files to merge, of which the first to list a word gives its score."""

    paths: tuple[str, ...]
    language: str = "en"
    ranges: Mapping[str, tuple[int, int]] = field(default_factory=dict)  # To rescale to.
    clued_only: bool = False
    store: str | None = None

    @property
    def files(self) -> list[tuple[str, StrPath]]:
        lists = [("the word list", path) for path in self.paths]
        return [*lists, ("the clue store", clue_store_file(self.store))]

    def load(self) -> WordList:
        from gridwright.words.wordlist import WordList

        ranges = dict[StrPath, tuple[int, int]](self.ranges.items())
        words = WordList.load(*self.paths, language=self.language, rescale=ranges)
        if not self.clued_only:
            return words
        from gridwright.clues.store import ClueStore, clued_words

        return clued_words(words, ClueStore(self.store))


def is_word_file(value: str) -> bool:
    """Or else it is words with commas between them."""
    exists = os.path.exists(value) and not os.path.isdir(value)  # noqa: PTH110, PTH112
    return exists or bool(re.search(r"[/\\]|\.(txt|csv|tsv|dict|lst|gz)$", value, re.IGNORECASE))


def words_named(values: Iterable[str], language: str) -> tuple[list[str], list[str]]:
    """The words of each value or of its file, and warnings."""
    words, warnings = list[str](), []
    for value in values:
        if not is_word_file(value):
            words += filter(None, map(str.strip, value.split(",")))
            continue
        parsed = read_words(value, language)
        words += parsed.scores
        if parsed.skipped:
            skips = ", ".join(parsed.first_skips)
            warnings.append(f"{value}: skipped {counted(parsed.skipped, 'line')}: {skips}")
    return words, warnings


def merged(
    words: WordList, min_score: int | None, ban: Iterable[str], *, spaced: bool = False
) -> list[str]:
    """The lines of one list."""
    banned = spell_bans(ban, words.language)
    kept = [
        (word, score)
        for word, score in sorted(words.items())
        if word not in banned and (min_score is None or score >= min_score)
    ]
    if not spaced:
        return [f"{word};{score}" for word, score in kept]
    readings = _readings(words, kept)
    return [f"{_with_breaks(x, words)};{y}" for x, (_, y) in zip(readings, kept, strict=True)]


def described(words: WordList, found: list[tuple[str, int]]) -> list[dict[str, Any]]:
    return [
        {"word": word, "score": score, "spelling": reading.spelling, "kind": reading.kind}
        for (word, score), reading in zip(found, _readings(words, found), strict=True)
    ]


def _readings(words: WordList, scored: list[tuple[str, int]]) -> Iterator[Reading]:
    from gridwright.words.wordlist import knowledge_behind

    for start in range(0, len(scored), _AT_ONCE):
        yield from knowledge_behind(words).readings(
            [x for x, _ in scored[start : start + _AT_ONCE]]
        )


def _with_breaks(reading: Reading, words: WordList) -> str:
    """Grid letters, with the spaces and hyphens between its words."""
    if len(reading.words) == 1:
        return reading.words[0]
    pieces = (
        "-".join(filter(None, (spell(part, words.language) for part in BREAK.split(text))))
        for text in re.split(r"[\s_/]+", reading.spelling)
    )
    return " ".join(filter(None, pieces))


def statistics(words: WordList) -> dict[str, Any]:
    """For each length there are all its words, and then those at each floor."""
    from gridwright.words.wordlist import index_behind

    index, floors = index_behind(words), (30, 40, 50, 60)
    return {
        "words": len(words),
        "alphabet": words.alphabet,
        "min_score": index.score_range[0],
        "max_score": index.score_range[1],
        "mean_score": sum(int(shelf.scores.sum()) for shelf in index.shelves) / len(words),
        "floors": floors,
        "lengths": {
            shelf.length: [len(shelf), *(index.count_from(shelf.length, x) for x in floors)]
            for shelf in filter(None, index.shelves)
        },
    }
