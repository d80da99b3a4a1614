"""Word lists as a user names them, and the jobs on those."""

from __future__ import annotations

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gridwright.model.messages import listed, quoted
from gridwright.model.spelling import base_language, check_language, spell, spell_bans
from gridwright.system.machine import clue_store_file, personal_list_file
from gridwright.system.text import StrPath
from gridwright.words.audience import Audience
from gridwright.words.languages import check_is_english as check_is_english
from gridwright.words.parse import read_words
from gridwright.words.personal import ALWAYS_PERSONAL, BANNED, PERSONAL, read_personal
from gridwright.words.reading import BREAK, Reading

if TYPE_CHECKING:  # Word lists need NumPy, for which commands without one should not wait.
    from gridwright.words.searching import Match
    from gridwright.words.wordlist import WordList

_AT_ONCE = 50_000


@dataclass(frozen=True)
class Lists:
    """Files to merge, of which the first to list a word gives its score.

    Where they name none, the default list is used, or the British one if the puzzle `is_british`.
    """

    paths: tuple[str, ...]
    language: str = "en"
    ranges: Mapping[str, tuple[int, int]] = field(default_factory=dict)  # To rescale to.
    clued_only: bool = False
    store: str | None = None
    is_british: bool = False
    audience: Audience = "general"
    by_frequency: bool = False  # Words that have no score get one by how common they are.

    @property
    def files(self) -> list[tuple[str, StrPath]]:
        paths = list(self.paths)
        if PERSONAL in paths:
            paths += read_personal(personal_list_file()).lists_under(check_language(self.language))
        return [
            *(("the word list", path) for path in paths),
            ("your personal word list", personal_list_file()),
            ("the clue store", clue_store_file(self.store)),
        ]

    @property
    def stamp(self) -> tuple[object, ...]:
        """It differs once a file has changed, and the lists are to be loaded again."""
        files = (Path(path) for _, path in self.files)
        states = [file.stat() for file in files if file.is_file()]
        versions = ((x.st_ino, x.st_mtime_ns, x.st_size) for x in states)
        return self.paths, self.language, self.is_british, self.audience, *versions

    def load(self) -> WordList:
        from gridwright.words.wordlist import load_lists

        language = check_language(self.language)
        words = load_lists(
            self.paths,
            language,
            dict(self.ranges),
            british=self.is_british,
            audience=self.audience,
            by_frequency=self.by_frequency,
        )
        if not self.clued_only:
            return words
        from gridwright.clues.store import ClueStore, clued_words

        return clued_words(words, ClueStore(self.store))


def messages_on(words: WordList, min_score: int | None = None) -> list[str]:
    """Return the lines that show how the user's lists were read, and then the warnings."""
    from gridwright.words.wordlist import notices_of

    return [*notices_of(words), *words.warnings(min_score)]


def unscored_warnings(words: WordList) -> tuple[str, ...]:
    from gridwright.words import wordlist

    return wordlist.unscored_warnings(words)


def is_word_file(value: str) -> bool:
    """Or else it is words with commas between them."""
    exists = os.path.exists(value) and not os.path.isdir(value)  # noqa: PTH110, PTH112
    return exists or bool(
        re.search(r"[/\\]|\.(txt|csv|tsv|dict|lst|gz|xlsx?|ods)$", value, re.IGNORECASE)
    )


def words_named(values: Iterable[str], language: str) -> tuple[list[str], list[str]]:
    """The words of each value or of its file, and warnings."""
    words, warnings = list[str](), []
    for value in values:
        if not is_word_file(value):
            words += filter(None, map(str.strip, value.split(",")))
            continue
        parsed = read_words(value, language)
        words += (parsed.spellings.get(word, word) for word in parsed.scores)
        warnings += parsed.warnings(value, language)
    return words, warnings


def words_with_clues(values: Iterable[str], language: str) -> tuple[dict[str, str], list[str]]:
    """Like `words_named`, with the clue or else nothing for each."""
    clues, warnings = dict[str, str](), []
    for value in values:
        if not (found := is_word_file(value) and vocabulary_in(value, language)):
            words, notes = words_named([value], language)
            found = dict.fromkeys(words, ""), notes
        clues |= found[0]
        warnings += found[1]
    return clues, warnings


def vocabulary_in(name: str, language: str) -> tuple[dict[str, str], list[str]] | None:
    """The clues by word, and warnings; or None for a file that is a plain or a scored list."""
    from gridwright.formats.clued_words import MAX_BYTES, read_clued_words

    path = Path(name)
    if not path.is_file() or path.stat().st_size > MAX_BYTES or path.suffix.lower() == ".gz":
        return None
    found = read_clued_words(path)
    clued = (any(map(str.isalpha, row.clue)) and row.clue != BANNED for row in found.rows)
    if 2 * sum(clued) <= len(found.rows):
        return None
    rows, _, notes = found.settled(name)
    skipped = [quoted(row.answer) for row in rows if not spell(row.answer, language)]
    notes += [f"{name}: skipped, as not only letters: {listed(skipped)}"] * bool(skipped)
    return {row.answer: row.clue for row in rows if spell(row.answer, language)}, notes


def merged(
    words: WordList,
    min_score: int | None,
    ban: Iterable[str],
    *,
    spaced: bool = False,
    accented: bool = False,
) -> list[str]:
    """Return the lines of one list. With `accented`, words with accents keep their spelling."""
    banned = spell_bans(ban, words.language)
    kept = [
        (word, score)
        for word, score in sorted(words.items())
        if word not in banned and (min_score is None or score >= min_score)
    ]
    if not accented:
        return lines_of(words, [(*pair, None) for pair in kept], spaced=spaced)
    # If the list is read without its accents, the first of "côté" and "coté" counts.
    language = base_language(words.language)
    if language != words.language:
        kept.sort(key=lambda pair: (spell(pair[0], language), -pair[1]))
    lines = []
    for (word, score), reading in zip(kept, _readings(words, [x for x, _ in kept]), strict=True):
        if not reading.spelling.isascii():
            word = reading.spelling.replace(";", ",")
        elif spaced:
            word = _with_breaks(reading, words)
        lines.append(f"{word};{score}")
    return lines


def search_words(
    words: WordList, *, limit: int | None = None, by_length: bool = False, **query: Any
) -> list[Match]:
    """`query` has fields of `Query`. With `by_length`, the limit is on each length."""
    from gridwright.words.searching import Query, search
    from gridwright.words.wordlist import index_behind, knowledge_behind

    found = search(index_behind(words), knowledge_behind(words), Query(**query, enough=limit))
    if not by_length:
        return found[:limit]
    return [match for group in grouped(found).values() for match in group[:limit]]


def grouped(found: Iterable[Match]) -> dict[int, list[Match]]:
    """By length, the shortest first."""
    groups = defaultdict[int, list["Match"]](list)
    for match in found:
        groups[len(match[0])].append(match)
    return dict(sorted(groups.items()))


def lines_of(words: WordList, found: list[Match], *, spaced: bool = False) -> list[str]:
    """Lines of a word list. The note of a pair is the entry that it is made from."""
    if spaced:
        entries = list({entry for word, _, base in found for entry in (word, base) if entry})
        readings = zip(entries, _readings(words, entries), strict=True)
        shown = {entry: _with_breaks(reading, words) for entry, reading in readings}
        found = [(shown[word], score, base and shown[base]) for word, score, base in found]
    return [f"{word};{score};{base}" if base else f"{word};{score}" for word, score, base in found]


def described(words: WordList, found: list[Match]) -> list[dict[str, Any]]:
    readings = _readings(words, [word for word, _, _ in found])
    return [
        {"word": word, "score": score, "spelling": reading.spelling, "kind": reading.kind}
        | ({"from": base} if base else {})
        for (word, score, base), reading in zip(found, readings, strict=True)
    ]


def _readings(words: WordList, entries: list[str]) -> Iterator[Reading]:
    from gridwright.words.wordlist import knowledge_behind

    for start in range(0, len(entries), _AT_ONCE):
        yield from knowledge_behind(words).readings(entries[start : start + _AT_ONCE])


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
