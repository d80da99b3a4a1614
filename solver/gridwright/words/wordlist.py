"""The word list that programs hold, and searching it by pattern."""

from __future__ import annotations

import fnmatch
import re
import unicodedata
from collections.abc import ItemsView, Iterable, Iterator, Mapping, ValuesView
from copy import copy
from numbers import Integral
from os import fspath

from gridwright.model.messages import InputError, quoted
from gridwright.model.spelling import check_language, spell, spell_or_refuse
from gridwright.system.text import StrPath
from gridwright.words import inferring, sources
from gridwright.words.index import WordIndex, build_index
from gridwright.words.knowledge import Knowledge, OwnWords, written_form
from gridwright.words.parse import DEFAULT_SCORE, MAX_SCORE, MAX_WORD_LENGTH
from gridwright.words.reading import BREAK, Reading

_Piece = list[str | None]
"""The letters allowed at each position between two stars; None allows any."""

_Origin = tuple[tuple[StrPath, ...], dict[str, tuple[int, int]]]
"""The paths that a list was loaded from, and the ranges to which they were rescaled."""


class WordList(Mapping[str, int]):
    """Words and their scores. It never changes, so calls and threads can share one."""

    def __init__(self, words: Mapping[str, int] | Iterable[str], *, language: str = "en") -> None:
        """A list from words with scores, or from plain words, which score 50."""
        if isinstance(words, str):
            raise InputError("WordList takes words; to read a file, use WordList.load")
        self._language = check_language(language)
        self._origin: _Origin = (), {}
        self._reports: list[tuple[str, sources.Report]] = []
        scored = words if isinstance(words, Mapping) else dict.fromkeys(words, DEFAULT_SCORE)
        scores, spellings = self._spelled(scored)
        if not scores:
            raise InputError("the word list is empty")
        self._index = build_index(scores)
        own = OwnWords(written_form(scores, spellings).encode(), self._language)
        self._knowledge = Knowledge(self._language, (own,), has_shipped=False)

    @classmethod
    def load(
        cls,
        *paths: StrPath,
        language: str = "en",
        rescale: Mapping[StrPath, tuple[int, int]] | None = None,
    ) -> WordList:
        """Read and merge files; the first to list a word gives its score.

        `"default"` (or no path at all), `"british"` and `"classic"` are the lists that ship with
        Gridwright. `rescale` maps a path to the range onto which that list's scores are stretched.
        """
        paths = paths or (sources.DEFAULT,)
        ranges = {fspath(path): bounds for path, bounds in (rescale or {}).items()}
        if strangers := ranges.keys() - {fspath(path) for path in paths}:
            raise InputError("cannot rescale it: it is not one of the word lists", min(strangers))
        opened = [sources.open_source(path, ranges.get(fspath(path))) for path in paths]
        words = cls.__new__(cls)
        words._origin = paths, ranges
        words._language = check_language(language)
        words._index, reports, written = sources.merge(opened, words._language)
        own = tuple(OwnWords(text, words._language) for text in written)
        words._knowledge = Knowledge(words._language, own, any(x.is_shipped for x in opened))
        words._reports = list(zip((source.name for source in opened), reports, strict=True))
        return words

    @property
    def language(self) -> str:
        return self._language

    @property
    def alphabet(self) -> str:
        return self._index.alphabet

    def warnings(self, min_score: int | None = None) -> list[str]:
        """Lines that were skipped, and lists that the given floor would mostly remove."""
        return [
            warning
            for name, report in self._reports
            for warning in sources.describe(name, report, min_score)
        ]

    def search(self, pattern: str, min_score: int | None = None) -> list[tuple[str, int]]:
        """Words and scores, best first. `.` or `?` is any letter, `*` any run, `[AE]` a choice."""
        return find_matches(self._index, pattern, self._language, min_score)

    def rescored(self, scores: Mapping[str, int]) -> WordList:
        """A list in which these words are added or scored anew. It shares most of this one."""
        spelled, spellings = self._spelled(scores)
        for word in spelled:  # Bare letters do not undo the spelling that the word has here.
            if word in self and not BREAK.search(spellings.get(word, "")):
                spellings[word] = self._knowledge.reading(word).spelling
        changed = with_index(self, self._index.overlaid(spelled))
        changed._knowledge = self._knowledge.with_own(spelled, spellings)
        return changed

    def reading(self, entry: str) -> Reading:
        """Its spelling, words and kind. What no list gave is inferred, if the list is English."""
        word = spell_or_refuse(entry, self._language)
        if word in self or not BREAK.search(entry.strip()):
            return self._knowledge.reading(word)
        return self._knowledge.with_own([word], {word: entry}).reading(word)

    def _spelled(self, scored: Mapping[str, int]) -> tuple[dict[str, int], dict[str, str]]:
        """The scores, and the spellings that are not just the letters."""
        scores: dict[str, int] = {}
        spellings: dict[str, str] = {}
        for written, score in scored.items():
            word = spell_or_refuse(written, self._language)
            if len(word) > MAX_WORD_LENGTH:
                raise InputError(f"{quoted(written)} has over {MAX_WORD_LENGTH} letters")
            if not isinstance(score, Integral) or abs(int(score)) > MAX_SCORE:
                raise InputError(f"the score of {word} is not a whole number up to {MAX_SCORE:,}")
            scores.setdefault(word, int(score))
            if written != word:
                spellings.setdefault(word, written)
        return scores, spellings

    def looks_english(self, entries: Iterable[str]) -> bool:
        """Whether these can be judged as English: the list is, and so are most of them."""
        words = [word for entry in entries if (word := spell(entry, self._language))]
        return self._knowledge.has_english and inferring.looks_english(words)

    def __getitem__(self, written: str) -> int:
        word = spell(written, self._language) if isinstance(written, str) else None
        if word is None or (rank := self._index.shelf(len(word)).rank(word)) is None:
            raise KeyError(written)
        return int(self._index.shelf(len(word)).scores[rank])

    def __iter__(self) -> Iterator[str]:
        for shelf in self._index.shelves:
            yield from shelf.words()

    def items(self) -> ItemsView[str, int]:
        return self._index.scores().items()

    def values(self) -> ValuesView[int]:
        return self._index.scores().values()

    def __len__(self) -> int:
        return sum(map(len, self._index.shelves))

    def __repr__(self) -> str:
        return f"<WordList of {len(self):,} words>"


def index_behind(words: WordList) -> WordIndex:
    """The arrays, for the engines. They are no part of the public interface."""
    return words._index


def knowledge_behind(words: WordList) -> Knowledge:
    return words._knowledge


def with_classic_list(words: WordList) -> WordList | None:
    """The list as it would have loaded when the classic one was the default, if that differs."""
    (paths, ranges), renamed = words._origin, {sources.DEFAULT: sources.CLASSIC}
    if sources.DEFAULT not in paths:
        return None
    return WordList.load(
        *(sources.CLASSIC if path == sources.DEFAULT else path for path in paths),
        language=words.language,
        rescale={renamed.get(path, path): bounds for path, bounds in ranges.items()},
    )


def with_index(words: WordList, index: WordIndex) -> WordList:
    """Much quicker than a new list, since nothing is spelled or stemmed again."""
    changed = copy(words)
    changed._index = index
    return changed


def find_matches(
    index: WordIndex, pattern: str, language: str, min_score: int | None
) -> list[tuple[str, int]]:
    pieces = _parse(pattern, index.alphabet, language)
    shortest = sum(map(len, pieces))
    lengths = range(max(shortest, 1), MAX_WORD_LENGTH + 1) if len(pieces) > 1 else [shortest]
    # The index finds both ends; fnmatch, which never backtracks badly, finds what floats between.
    glob = "*".join("".join(f"[{at}]" if at else "?" for at in piece) for piece in pieces)
    matches = re.compile(fnmatch.translate(glob)).match
    found = []
    for length in lengths:
        head, tail = pieces[0], pieces[-1] if len(pieces) > 1 else []
        shelf = index.shelf(length)
        ranks = shelf.matching([*head, *[None] * (length - len(head) - len(tail)), *tail])
        if min_score is not None:
            ranks = ranks[ranks < index.count_from(length, min_score)]
        scores = shelf.scores[ranks].tolist()
        found += [
            (word, score)
            for word, score in zip(shelf.words(ranks), scores, strict=True)
            if len(pieces) < 3 or matches(word)
        ]
    return sorted(found, key=lambda match: (-match[1], match[0]))


def _parse(pattern: str, alphabet: str, language: str) -> list[_Piece]:
    pieces: list[_Piece] = [[]]
    for token in re.findall(r"\[[^\]]*\]|\S", unicodedata.normalize("NFC", pattern)):
        if token == "*":
            pieces.append([])
        elif token in "._?":
            pieces[-1].append(None)
        elif token.isalpha():
            pieces[-1].extend(spell(token, language) or "")
        elif choice := re.fullmatch(r"\[([!^]?)([^\W\d_]+)\]", token):
            letters = spell(choice[2], language) or ""
            others = "".join(letter for letter in alphabet if letter not in letters)
            pieces[-1].append((others or "#") if choice[1] else letters)
        elif token not in "-'’":
            raise InputError(
                f"{quoted(token)} has no meaning in a pattern; use letters, . ? * [AEI] and [^AEI]"
            )
    return pieces
