"""The word list that programs hold, and searching it by pattern."""

from __future__ import annotations

import hashlib
from collections.abc import Collection, ItemsView, Iterable, Iterator, Mapping, ValuesView
from copy import copy
from itertools import product
from os import fspath
from pathlib import Path
from typing import Literal, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from gridwright.model.arguments import checks_arguments, converted
from gridwright.model.messages import InputError, Notice, listed, quoted
from gridwright.model.spelling import (
    check_language,
    joined,
    length_of,
    spell,
    spell_or_refuse,
)
from gridwright.system.machine import personal_list_file
from gridwright.system.text import StrPath
from gridwright.words import inferring, languages, sources
from gridwright.words.audience import Audience
from gridwright.words.glossary import keys_of_words, keys_on
from gridwright.words.index import WordIndex, build_index
from gridwright.words.knowledge import Knowledge, OwnWords, written_form
from gridwright.words.parse import DEFAULT_SCORE, MAX_SCORE, MAX_WORD_LENGTH
from gridwright.words.personal import PERSONAL, UNKNOWN_LANGUAGE, OwnName, read_personal
from gridwright.words.reading import BREAK, Reading
from gridwright.words.searching import Query, search

_Ranges = dict[str, tuple[int, int]]

_TOO_MANY_TO_BE_CHOSEN = 10_000  # Fewer unscored words may all be favourites of the user's.


class _Origin(NamedTuple):
    """What a list was loaded from."""

    paths: tuple[StrPath, ...]
    language: str
    ranges: _Ranges
    audience: Audience = "general"
    usual: str = sources.DEFAULT  # The list to fall back on.
    edition: sources.Edition = sources.SHIPPED
    by_frequency: bool = False


class _Edit(NamedTuple):
    """A change that was made to a list after it was loaded."""

    kind: Literal["rescored", "without", "only"]
    words: Collection[str]  # With their scores, if they were rescored.


class WordList(Mapping[str, int]):
    """Words and their scores. It never changes, so calls and threads can share one."""

    def __init__(self, words: Mapping[str, int] | Iterable[str], *, language: str = "en") -> None:
        """A list from words with scores, or from plain words, which score 50."""
        if isinstance(words, str):
            raise InputError("WordList takes words; to read a file, use WordList.load")
        words = converted("`words`", words, Mapping[str, int] | Iterable[str])
        self._language = check_language(converted("`language`", language, str))
        self._origin = _Origin((), self._language, {})
        self._edits: tuple[_Edit, ...] = ()
        self._reports: list[tuple[str, sources.Report]] = []
        self._remarks: list[str] = []
        self._banned = frozenset[str]()
        self._is_only_shipped = self._is_british = False
        self._mature = keys_of_words([])
        scored = words if isinstance(words, Mapping) else dict.fromkeys(words, DEFAULT_SCORE)
        scores, spellings = self._spelled(scored)
        if not scores:
            raise InputError("the word list is empty")
        self._unscored: tuple[str, ...] = () if isinstance(words, Mapping) else ("the word list",)
        self._index = build_index(scores)
        own = OwnWords(written_form(scores, spellings).encode(), self._language)
        self._knowledge = Knowledge(self._language, (own,), has_shipped=False)
        self._choices: list[object] = [scores]

    @classmethod
    @checks_arguments
    def load(
        cls,
        *paths: StrPath,
        language: str = "en",
        rescale: Mapping[StrPath, tuple[int, int]] | None = None,
        audience: Audience = "general",
        by_frequency: bool = False,
    ) -> WordList:
        """Read and merge files; the first to list a word gives its score.

        `"default"` (or no path at all), `"british"` and `"classic"` are the lists that ship with
        Gridwright. `"personal"` is the user's own, over the lists after it or else over those that
        they chose. `rescale` maps a path to the range onto which that list's scores are stretched.
        Entries of the shipped lists that do not suit the `audience` are left out. With
        `by_frequency`, words that have no score get one by how common they are in the language.
        """
        ranges = {fspath(path): bounds for path, bounds in (rescale or {}).items()}
        return load_lists(
            paths, check_language(language), ranges, audience=audience, by_frequency=by_frequency
        )

    @property
    def language(self) -> str:
        return self._language

    @property
    def audience(self) -> Audience:
        return self._origin.audience

    @property
    def alphabet(self) -> str:
        return joined(self._index.alphabet)

    @checks_arguments
    def warnings(self, min_score: int | None = None) -> list[str]:
        """Lines that were skipped or repeated, and lists that the floor would mostly remove."""
        return self._remarks + [
            warning
            for name, report in self._reports
            for warning in sources.describe(name, report, min_score)
        ]

    @checks_arguments
    def search(self, pattern: str, min_score: int | None = None) -> list[tuple[str, int]]:
        """Words and scores, best first. `.` or `?` is any letter, `*` any run, `[AE]` a choice."""
        found = search(self._index, self._knowledge, Query(pattern=pattern, min_score=min_score))
        return [match[:2] for match in found]

    @checks_arguments
    def rescored(self, scores: Mapping[str, int]) -> WordList:
        """A list in which these words are added or scored anew. It shares most of this one."""
        spelled, spellings = self._spelled(scores)
        # Bare letters do not undo the spelling that the word has here.
        bare = [x for x in spelled if not BREAK.search(spellings.get(x, "")) and x in self]
        spellings.update(
            zip(bare, (x.spelling for x in self._knowledge.readings(bare)), strict=True)
        )
        changed = with_index(self, self._index.overlaid(spelled))
        changed._knowledge = self._knowledge.with_own(spelled, spellings)
        changed._edits += (_Edit("rescored", dict(scores)),)
        changed._mature = np.setdiff1d(self._mature, keys_of_words(list(spelled)))
        if 2 * len(spelled) > len(changed):
            changed._unscored = ()
        return changed

    @checks_arguments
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
            if abs(score) > MAX_SCORE:
                raise InputError(f"the score of {word} is not a whole number up to {MAX_SCORE:,}")
            scores.setdefault(word, score)
            if written != word:
                spellings.setdefault(word, written)
        return scores, spellings

    @checks_arguments
    def looks_english(self, entries: Iterable[str]) -> bool:
        """Whether these can be judged as English: the list is, and so are most of them."""
        words = [word for entry in entries if (word := spell(entry, self._language))]
        return self._knowledge.has_english and inferring.looks_english(words)

    def __getitem__(self, written: str) -> int:
        word = spell(written, self._language) if isinstance(written, str) else None
        if word is None or (rank := self._index.shelf(length_of(word)).rank(word)) is None:
            raise KeyError(written)
        return int(self._index.shelf(length_of(word)).scores[rank])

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


def notices_of(words: WordList) -> list[str]:
    """Return a line for each of the user's files, which shows how its first words were read."""
    shown = ((name, report["first_rows"]) for name, report in words._reports)
    return [Notice(f"Read {name}: {rows}.") for name, rows in shown if rows]


def banned_from(words: WordList) -> frozenset[str]:
    """By the personal list."""
    return words._banned


def knowledge_behind(words: WordList) -> Knowledge:
    return words._knowledge


def own_words(words: WordList) -> frozenset[str]:
    """Return the words that the user's own lists have."""
    lines = (line for own in words._knowledge.own for line in own.written.decode().split("\n"))
    return frozenset(line.partition("\t")[0] for line in lines)


def is_british_list(words: WordList) -> bool:
    return words._is_british


def unscored_warnings(words: WordList) -> tuple[str, ...]:
    """Return the warning that a fill deserves if the words lack scores, or else nothing."""
    if not (names := words._unscored):
        return ()
    verb, them = ("has", "it") if len(names) == 1 else ("have", "them")
    return (
        f"{listed(names)} {verb} no scores, so a fill cannot tell good words from bad; "
        f"score {them} with `by_frequency`",
    )


def check_can_fill(words: WordList) -> None:
    """Refuse to fill a puzzle in another language from nothing but our English lists."""
    if words.language != "en" and words._is_only_shipped:
        raise InputError(languages.no_list_in(words.language))


def load_lists(
    paths: tuple[StrPath, ...],
    language: str,
    ranges: _Ranges,
    *,
    british: bool = False,
    audience: Audience = "general",
    by_frequency: bool = False,
) -> WordList:
    """Load as `WordList.load` does. With `british`, that list is the one to fall back on."""
    usual = OwnName(sources.BRITISH) if british else sources.DEFAULT
    if sources.DEFAULT not in paths:
        ranges = {usual if x == sources.DEFAULT else x: bounds for x, bounds in ranges.items()}
    return _load(_Origin(paths, language, ranges, audience, usual, by_frequency=by_frequency))


def _load(origin: _Origin) -> WordList:
    if any(sources.is_name(path, [PERSONAL]) for path in origin.paths):
        return _with_personal(origin)
    words = _merged(origin._replace(paths=origin.paths or (origin.usual,)))
    words._origin = origin
    return words


def _merged(origin: _Origin) -> WordList:
    paths, language, ranges, audience, _, edition, by_frequency = origin
    if strangers := ranges.keys() - {fspath(path) for path in paths}:
        raise InputError("cannot rescale it: it is not one of the word lists", min(strangers))
    opened = [sources.open_source(path, ranges.get(fspath(path)), edition) for path in paths]
    if by_frequency and all(x.is_shipped for x in opened):
        raise InputError("there is no list of yours to score by frequency; name one with `words`")
    words = WordList.__new__(WordList)
    words._origin, words._edits, words._remarks, words._banned = origin, (), [], frozenset()
    words._language, words._is_only_shipped = language, all(x.is_shipped for x in opened)
    words._is_british = [x.name for x in opened if x.is_shipped][:1] == [sources.BRITISH]
    words._index, reports, written, words._mature = sources.merge(
        opened, language, audience, by_frequency
    )
    words._choices = [(x.name if x.is_shipped else x.digest, x.rescale) for x in opened]
    words._choices += ["by frequency"] * by_frequency
    own = tuple(OwnWords(text, language) for text in written)
    words._knowledge = Knowledge(language, own, any(x.is_shipped for x in opened))
    words._reports = list(zip((source.name for source in opened), reports, strict=True))
    unscored = {name: x["unscored"] for name, x in words._reports if x["unscored"]}
    is_unscored = sum(unscored.values()) > min(len(words) / 2, _TOO_MANY_TO_BE_CHOSEN)
    # Of several lists, a short one is not worth scoring.
    large = (name for name, count in unscored.items() if 10 * count >= max(unscored.values()))
    words._unscored = tuple(large) if is_unscored else ()
    return words


def _with_personal(origin: _Origin) -> WordList:
    """As an overlay, so that a new word does not cost a new index."""
    paths, language = origin.paths, origin.language
    file, place = personal_list_file(), paths.index(PERSONAL)
    personal = read_personal(file)
    above, under = paths[:place], [path for path in paths[place:] if path != PERSONAL]
    if not under:
        chosen = personal.lists_under(language) or [sources.DEFAULT]
        for path in chosen:
            if not (sources.is_name(path) or Path(path).exists()):
                raise InputError("your chosen word list is gone; `use_lists` chooses another", path)
        under = [origin.usual if path == sources.DEFAULT else path for path in chosen]
    words = _merged(origin._replace(paths=(*above, *under)))
    verdicts, account = personal.verdicts(language)
    earlier = _merged(origin._replace(paths=above, ranges={}, by_frequency=False)) if above else {}
    own = {word: x for word, x in verdicts.items() if not (x.is_banned or word in earlier)}
    foreign = [word for word in own if set(word).isdisjoint(words.alphabet)]
    for word in foreign:
        del own[word]
    scores = {
        x.spelling: max(words.get(word, 0), DEFAULT_SCORE) if x.score is None else x.score
        for word, x in own.items()
    }
    words = words.rescored(scores) if scores else words
    banned = frozenset(word for word, verdict in verdicts.items() if verdict.is_banned)
    words = without_words(words, banned)
    words._banned = banned
    words._origin, words._edits, words._remarks = origin, (), []
    words._choices = [
        *words._choices,
        sorted((word, x.score) for word, x in own.items()),
        sorted(banned),
    ]
    if foreign:
        words._remarks.append(f"{file}: left out, as of another alphabet: {listed(foreign, 3)}")
    if UNKNOWN_LANGUAGE in personal.languages and (
        {language, *personal.languages} != {"en", UNKNOWN_LANGUAGE}
    ):
        words._remarks.append(
            f"{file}: its older lines have no language, so they count in all; "
            "put a line such as '# language: en' directly above them"
        )
    words._remarks += account.warnings(file)
    return words


def choices_behind(words: WordList) -> str:
    """Return a hash of all that decides the list's words, except the shipped lists' content."""
    edits = [(kind, sorted(x.items() if isinstance(x, dict) else x)) for kind, x in words._edits]
    chosen = words.language, words.audience, words._choices, edits, bool(len(words._mature))
    return hashlib.sha256(repr(chosen).encode()).hexdigest()


def earlier_lists(words: WordList) -> Iterator[tuple[str, WordList]]:
    """Yield the lists that the same calls would have made in earlier releases, with their names."""
    yield "", words
    if not words._knowledge.has_shipped:
        return
    origin = words._origin._replace(audience="any")
    origins = [origin]
    if origin.usual != sources.DEFAULT:  # The rules did not choose the list then.
        ranges = {sources.DEFAULT if x == origin.usual else x: y for x, y in origin.ranges.items()}
        origins.append(origin._replace(usual=sources.DEFAULT, ranges=ranges))
    if origin.paths == (PERSONAL,):  # The personal list may have been begun since.
        origins.append(origins[-1]._replace(paths=()))
    for (name, edition), own in product(sources.EARLIER_EDITIONS.items(), origins):
        earlier = _load(own._replace(edition=edition))
        for kind, edited in words._edits:
            if isinstance(edited, dict):
                earlier = earlier.rescored(edited)
            else:
                earlier = (without_words if kind == "without" else only_words)(earlier, edited)
        yield name, earlier


def without_words(words: WordList, unwanted: Collection[str]) -> WordList:
    """`unwanted` are in grid letters."""
    changed = with_index(words, words._index.without(unwanted))
    changed._edits += (_Edit("without", frozenset(unwanted)),)
    return changed


def only_words(words: WordList, wanted: Collection[str]) -> WordList:
    changed = with_index(words, words._index.narrowed(wanted))
    changed._edits += (_Edit("only", frozenset(wanted)),)
    return changed


_WITHOUT_MATURE = WeakKeyDictionary[WordIndex, WordIndex]()


def without_mature_subjects(words: WordList) -> WordList:
    """Leave out the shipped entries about drugs, drink, gambling, violence and adult life."""
    index = words._index
    if not len(words._mature) or words.audience == "children":
        return words
    if index not in _WITHOUT_MATURE:  # An editor asks again with each keystroke.
        shelves = (
            x.select(~np.isin(keys_on(x), words._mature)) if len(x) else x for x in index.shelves
        )
        _WITHOUT_MATURE[index] = WordIndex(index.alphabet, tuple(shelves))
    changed = with_index(words, _WITHOUT_MATURE[index])
    changed._mature = keys_of_words([])
    return changed


def with_index(words: WordList, index: WordIndex, knowledge: Knowledge | None = None) -> WordList:
    """Much quicker than a new list, since nothing is spelled or stemmed again."""
    changed = copy(words)
    changed._index, changed._knowledge = index, knowledge or words._knowledge
    return changed
