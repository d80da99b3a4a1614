"""Merging word-list files into one index, which is cached under a hash of their content."""

import gzip
import hashlib
import json
import math
import os
from collections import Counter
from collections.abc import Collection, Container, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, TypedDict

import numpy as np
from numpy.typing import NDArray

from gridwright.model.messages import InputError, blaming, counted
from gridwright.model.spelling import letters_of
from gridwright.system.machine import shipped
from gridwright.system.text import StrPath, read_bytes, source_name
from gridwright.words import audience as audiences
from gridwright.words import cache, frequency, inferring, languages
from gridwright.words.audience import Audience
from gridwright.words.glossary import Keys, keys_of_words
from gridwright.words.index import (
    MAX_ALPHABET,
    Shelf,
    WordIndex,
    as_alphabet,
    build_index,
    letters_in,
)
from gridwright.words.knowledge import written_form
from gridwright.words.parse import (
    MAX_BYTES,
    MAX_LINES,
    MAX_SCORE,
    MAX_WORD_LENGTH,
    ParsedList,
    parse_list,
)
from gridwright.words.personal import OwnName
from gridwright.words.reading import BREAK

DEFAULT, BRITISH, CLASSIC = "default", "british", "classic"
Edition = Mapping[str, list[str]]
"""The files behind each name. A British one holds only the scores that differ."""

SHIPPED: Edition = {DEFAULT: [DEFAULT], BRITISH: [BRITISH, DEFAULT], CLASSIC: [CLASSIC]}
EARLIER_EDITIONS: dict[str, Edition] = {
    "an earlier release's list": {
        **SHIPPED,
        DEFAULT: ["0.1/default"],
        BRITISH: ["0.1/british", "0.1/default"],
    },
    "the classic list": {**SHIPPED, DEFAULT: [CLASSIC]},
}
"""Checkpoints of version 1 were made with these."""

USUAL_FLOOR = 30

ScoreRange = tuple[int, int]

FORMAT_VERSION = 7
"""Part of every key. Raise it when parsing, spelling, stems or the layout change."""

_ENOUGH_TO_TELL = 200  # A few words, such as HAND and BALL, may be of several languages.
_ARRAYS = "bitsets", "stems", "rows", "scores"  # In this order, each stays aligned.


class Report(TypedDict):
    """What reading one list found. It is cached with the index, so warnings do not vanish."""

    skipped: int
    first_skips: list[str]
    first_rows: str  # Empty for a list that we ship.
    remarks: list[str]
    percentiles: list[int]
    unscored: int  # The words that it adds to the lists before it without giving a score.


@dataclass(frozen=True)
class Source:
    name: str
    data: bytes
    rescale: ScoreRange | None
    is_shipped: bool

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.data).hexdigest()


class Merged(NamedTuple):
    words: WordIndex
    reports: list[Report]
    written: list[bytes]  # For each of the user's lists, the words that it scores, as written.
    mature: Keys  # The words that the easy style leaves out. None is in a list of the user's.


def is_name(path: StrPath, names: Container[str] = SHIPPED) -> bool:
    """A user's file of that name comes first, but for the one name that was always ours."""
    is_ours = isinstance(path, str) and path in names
    return is_ours and (path == DEFAULT or isinstance(path, OwnName) or not os.path.isfile(path))  # noqa: PTH113


def open_source(path: StrPath, rescale: ScoreRange | None, edition: Edition = SHIPPED) -> Source:
    if rescale and not -MAX_SCORE <= rescale[0] <= rescale[1] <= MAX_SCORE:
        raise InputError(f"cannot rescale to {rescale[0]}-{rescale[1]}", source_name(path))
    if not is_name(path):
        return Source(source_name(path), read_bytes(path, MAX_BYTES), rescale, is_shipped=False)
    names = edition[str(path)]
    # Gzipped files may be joined, and the first line for a word counts.
    data = b"".join(read_bytes(shipped(f"wordlists/{x}.dict.gz"), MAX_BYTES) for x in names)
    return Source(source_name(path), data, rescale, is_shipped=True)


def merge(
    sources: Sequence[Source], language: str, audience: Audience, by_frequency: bool = False
) -> Merged:
    """Index the lists, less the shipped words that do not suit the audience, or use the cache."""
    recipe = [(x.digest, x.rescale, x.is_shipped) for x in sources]
    digest = hashlib.sha256(repr((FORMAT_VERSION, language, recipe)).encode())
    if any(source.is_shipped for source in sources):
        digest.update(audience.encode() + audiences.shipped_content())
    if by_frequency:
        digest.update(frequency.data_version().encode())
    key = digest.hexdigest()[:32]
    if cached := _load(key):
        return cached
    merged = _build(sources, language, audience, by_frequency)
    _store(key, merged)
    return merged


def _parsed(source: Source, language: str, by_frequency: bool = False) -> ParsedList:
    if not source.is_shipped:
        return parse_list(source.data, source.name, language, by_frequency=by_frequency)
    # Ours are plain lines of capitals and whole scores, which every first run waits for.
    fields, parsed = gzip.decompress(source.data).decode().replace(";", "\n").split(), ParsedList()
    parsed.scores.update(zip(fields[-2::-2], map(int, fields[::-2]), strict=True))
    return parsed


def _build(
    sources: Sequence[Source], language: str, audience: Audience, by_frequency: bool
) -> Merged:
    merged: dict[str, int] = {}
    spellings: dict[str, str] = {}
    reports, own, mature, vouched = [], [], set[str](), set[str]()
    for source in sources:
        parsed = _parsed(source, language, by_frequency)
        scores = _whole_scores(parsed.scores, source.rescale)
        percentiles = np.percentile(list(scores.values()), range(101), method="lower").tolist()
        remarks = [] if source.is_shipped else parsed.remarks(language)
        if not source.is_shipped and language != "en" and _looks_english(scores):
            remarks.append(languages.looks_english_instead_of(language))
        if by_frequency and not source.is_shipped and language == "en" and _looks_foreign(scores):
            remarks.append("its words do not look English; set `language` to score them rightly")
        reports.append(
            Report(
                skipped=parsed.skipped,
                first_skips=parsed.first_skips,
                first_rows=parsed.first_rows,
                remarks=remarks,
                percentiles=percentiles,
                unscored=sum(word not in merged for word in parsed.unscored),
            )
        )
        for word, text in parsed.spellings.items():  # A later list may still supply the breaks.
            if word not in spellings or (BREAK.search(text) and not BREAK.search(spellings[word])):
                spellings[word] = text
        del parsed
        if source.is_shipped:
            marks = audiences.shipped_marks()
            scores, mature = marks.kept_for(audience, scores), {*marks.mature, *marks.unfit}
        else:
            vouched.update(scores if any(x.is_shipped for x in sources) else ())
            own.append([word for word in scores if word not in merged])
        scores.update(merged)  # The earlier list wins.
        merged = scores
        if len(merged) > MAX_LINES:
            raise InputError(f"the lists hold more than the limit of {MAX_LINES:,} words")
    if crowded_out := _beyond_the_alphabet(merged):
        merged = {word: score for word, score in merged.items() if word not in crowded_out}
        reports[0]["remarks"].append(
            f"a list may have {MAX_ALPHABET} different syllables, so the "
            f"{counted(len(crowded_out), 'word')} with rarer ones are left out"
        )
    written = [written_form(words, spellings).encode() for words in own if words]
    with blaming(" and ".join(source.name for source in sources)):
        return Merged(
            build_index(merged), reports, written, keys_of_words(sorted(mature - vouched))
        )


def _looks_english(words: Collection[str]) -> bool:
    return len(words) >= _ENOUGH_TO_TELL and inferring.looks_english(list(words))


def _looks_foreign(words: Collection[str]) -> bool:
    return len(words) >= _ENOUGH_TO_TELL and not _looks_english(words)


def _beyond_the_alphabet(words: Collection[str]) -> set[str]:
    """A script of syllables has hundreds, so its lists are cut down where others are refused."""
    letters = letters_in(words)
    if isinstance(letters, str):
        return set()
    commonest = {letter for letter, _ in Counter(letters).most_common(MAX_ALPHABET)}
    beyond = {word for word in words if not commonest.issuperset(letters_of(word))}
    return beyond if len(beyond) < len(words) else set()


def _whole_scores(scores: dict[str, float], rescale: ScoreRange | None) -> dict[str, int]:
    if rescale is None:  # Rounding down keeps 49.6 under a floor of 50.
        return {word: math.floor(score) for word, score in scores.items()}
    (low, high), least, most = rescale, min(scores.values()), max(scores.values())
    if least == most:
        return dict.fromkeys(scores, (low + high) // 2)
    factor = (high - low) / (most - least)
    return {word: round(low + (score - least) * factor) for word, score in scores.items()}


def describe(name: str, report: Report, min_score: int | None) -> list[str]:
    """The warnings that a list deserves, given the score floor in use."""
    warnings = []
    if report["skipped"]:
        more = ", ..." if report["skipped"] > len(report["first_skips"]) else ""
        shown = ", ".join(report["first_skips"])
        warnings.append(f"{name}: skipped {counted(report['skipped'], 'line')}: {shown}{more}")
    warnings += (f"{name}: {remark}" for remark in report["remarks"])
    percentiles = report["percentiles"]
    # A high floor removes most of any list; a median under the usual floor means another scale.
    if min_score is not None and percentiles[50] < min(min_score, USUAL_FLOOR):
        share = min(100, sum(score < min_score for score in percentiles))
        warnings.append(
            f"{name}: the floor of {min_score} removes about {share}% of this list, whose scores "
            f"run from {percentiles[0]} to {percentiles[-1]}; use `rescale` or lower `min_score`"
        )
    return warnings


def _load(key: str) -> Merged | None:
    if not (arrays := cache.load("words", key)):
        return None
    letters, reports, lists = json.loads(bytes(arrays["notes"]))
    alphabet = as_alphabet(letters)
    shelves = (
        Shelf(alphabet, **{name: arrays[f"{name}{length}"] for name in _ARRAYS})
        for length in range(MAX_WORD_LENGTH + 1)
    )
    written = [arrays[f"written{at}"].tobytes() for at in range(lists)]
    return Merged(WordIndex(alphabet, tuple(shelves)), reports, written, arrays["mature"])


def _store(key: str, merged: Merged) -> None:
    index, reports, written, mature = merged
    arrays: dict[str, NDArray[Any]] = {"mature": mature}
    arrays |= {f"{x}{shelf.length}": getattr(shelf, x) for x in _ARRAYS for shelf in index.shelves}
    arrays |= {f"written{at}": np.frombuffer(text, np.uint8) for at, text in enumerate(written)}
    arrays["notes"] = np.array(json.dumps([index.alphabet, reports, len(written)]).encode())
    cache.store("words", key, arrays)
