"""Readings as arrays, in which a whole shelf of words is looked up at once, and the shipped ones.

A line of a glossary holds a spelling, a kind's first letter, a familiarity or nothing, and the
parts if they are not just the words, with tabs between: `eyeball`, `w`, `55`, `EYE BALL`.
"""

from __future__ import annotations

import gzip
import hashlib
import zlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, fields
from functools import cache
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwright.model.spelling import length_of, spell
from gridwright.system.machine import shipped
from gridwright.words import cache as disk
from gridwright.words.index import Shelf
from gridwright.words.parse import MAX_WORD_LENGTH
from gridwright.words.reading import BREAK, MAY_BE_OBSCURE, OBSCURE, Kind, Reading, content_root

FORMAT_VERSION = 3
"""Part of every key. Raise it when the arrays, the roots or the inferring of breaks change."""

KINDS: dict[str, Kind] = {
    "w": "word",
    "i": "inflection",
    "p": "phrase",
    "n": "name",
    "a": "abbreviation",
    "f": "partial",  # A fragment.
}
UNKNOWN = -1
"""In place of a familiarity, a root or a row."""

FOREIGN = "-"
"""In place of the parts of an entry that is not English."""

MOST_ROOTS = 4
_ROOT_BITS = 28  # A penalty's number must fit beside them.
_POWERS = np.cumprod(np.full(MAX_WORD_LENGTH, 0x9E3779B97F4A7C15, np.uint64))

FACTS = np.dtype(
    [
        ("roots", "i4", MOST_ROOTS),
        ("kind", "S1"),
        ("familiarity", "i1"),
        ("words", "u1"),
        ("is_obscure", "?"),
        ("is_english", "?"),
    ]
)
Facts = NDArray[Any]
Keys = NDArray[np.uint64]
Rows = NDArray[np.intp]


@dataclass(frozen=True, eq=False)
class Glossary:
    keys: Keys  # Rising. The other arrays have a row for each.
    starts: NDArray[np.int64]  # Of its line in `text`, and then the end of the last.
    breaks: Keys  # Bit n is set if a new word starts after n letters.
    facts: Facts
    text: NDArray[np.uint8]

    def rows(self, keys: Keys) -> Rows:
        """UNKNOWN for a word that it lacks."""
        order = keys.argsort()  # Searching in order is several times as fast.
        rows = np.empty(len(keys), np.intp)
        rows[order] = self.keys.searchsorted(keys[order]).clip(max=len(self.keys) - 1)
        return np.where(self.keys[rows] == keys, rows, UNKNOWN)

    def line(self, row: int) -> str:
        return self.text[self.starts[row] : self.starts[row + 1]].tobytes().decode()


def keys_of(code_points: NDArray[Any]) -> Keys:
    """A hash of each row, which trailing zeros leave as it is."""
    wide = code_points.astype(np.uint64, copy=False)
    return np.asarray(wide @ _POWERS[: code_points.shape[-1]], np.uint64)


def code_points_of(words: Sequence[str]) -> NDArray[np.uint32]:
    """Cut to the longest that a list can hold."""
    width = min(max(map(len, words), default=0) or 1, MAX_WORD_LENGTH)
    return np.array(words, f"U{width}").view(np.uint32).reshape(len(words), width)


def keys_of_words(words: Sequence[str]) -> Keys:
    pieces = (words[start : start + 65536] for start in range(0, len(words) + 1, 65536))
    return np.concatenate([keys_of(code_points_of(piece)) for piece in pieces])


def keys_on(shelf: Shelf, ranks: NDArray[np.intp] | slice = slice(None)) -> Keys:
    if isinstance(shelf.alphabet, tuple):
        return keys_of_words(shelf.words(ranks))
    return keys_of(np.array(list(map(ord, shelf.alphabet)), np.uint64)[shelf.letters[ranks]])


def words_in(spelling: str, language: str) -> tuple[str, ...]:
    return tuple(word for text in BREAK.split(spelling) if (word := spell(text, language)))


def reading_of(line: str, language: str) -> Reading:
    spelling, kind, familiarity, *rest = line.split("\t")
    words = words_in(spelling, language)
    parts = () if rest == [FOREIGN] else tuple(rest[0].split()) if rest else words
    return Reading(spelling, KINDS[kind], words, int(familiarity) if familiarity else None, parts)


def line_of(reading: Reading) -> str:
    kind = next(letter for letter, kind in KINDS.items() if kind == reading.kind)
    familiarity = "" if reading.familiarity is None else reading.familiarity
    parts = "" if reading.parts == reading.words else f"\t{' '.join(reading.parts) or FOREIGN}"
    return f"{reading.spelling}\t{kind}\t{familiarity}{parts}"


def _longest_roots(parts: list[str]) -> list[int]:
    """The few that a fill compares, as numbers."""
    roots = list(filter(None, map(content_root, parts)))
    if len(roots) > 1:
        roots = sorted(dict.fromkeys(roots), key=len, reverse=True)[:MOST_ROOTS]
    numbers = [zlib.crc32(root.encode()) % (1 << _ROOT_BITS) for root in roots]
    return numbers + [UNKNOWN] * (MOST_ROOTS - len(numbers))


def glossary_of(lines: Iterable[str], language: str) -> Glossary:
    """It agrees with `reading_of`, which would be slow for half a million lines."""
    texts = list(lines)
    # Each word is spelled and stemmed once, however many phrases it is in.
    spelled = cache(lambda text: spell(text, language))
    words, breaks, roots, facts = [], [], [], []
    for line in texts:
        spelling, kind, known, *given = line.split("\t")
        if spelling.isalpha():
            own = [word] if (word := spell(spelling, language)) else []
        else:
            own = list(filter(None, map(spelled, BREAK.split(spelling))))
        ends = accumulate(map(length_of, own[:-1]))
        breaks.append(sum(1 << x for x in ends if x < 64) if len(own) > 1 else 0)
        words.append("".join(own))
        parts = own if not given else [] if given == [FOREIGN] else given[0].split()
        roots += _longest_roots(parts)
        facts.append((UNKNOWN, kind, int(known or UNKNOWN), len(own), False, bool(parts)))
    keys, table = keys_of_words(words), np.array(facts, FACTS)
    table["roots"] = np.reshape(roots, (-1, MOST_ROOTS))
    is_rare = (table["familiarity"] != UNKNOWN) & (table["familiarity"] < OBSCURE)
    table["is_obscure"] = is_rare & np.isin(table["kind"], [x[0].encode() for x in MAY_BE_OBSCURE])
    order = keys.argsort()
    encoded = [texts[row].encode() for row in order.tolist()]
    starts = np.cumsum([0, *map(len, encoded)])
    text = np.frombuffer(b"".join(encoded), np.uint8)
    return Glossary(keys[order], starts, np.array(breaks, np.uint64)[order], table[order], text)


def cached(content: bytes, make: Callable[[], Glossary]) -> Glossary:
    """`content` is all that the glossary is made from."""
    key = f"{FORMAT_VERSION}-{hashlib.sha256(content).hexdigest()[:32]}"
    if arrays := disk.load("glossaries", key):
        return Glossary(**{field.name: arrays[field.name] for field in fields(Glossary)})
    glossary = make()
    disk.store("glossaries", key, vars(glossary))
    return glossary


def shipped_content() -> bytes:
    return shipped("wordlists/glossary.tsv.gz").read_bytes()


@cache
def english() -> Glossary:
    """Every entry of the lists that ship."""
    return _unpacked(shipped_content())


def of_version_0_1() -> Glossary:
    """Return the glossary by which the checkpoints of that release judged their fills."""
    return _unpacked(shipped("wordlists/0.1/glossary.tsv.gz").read_bytes())


def _unpacked(content: bytes) -> Glossary:
    return cached(
        content, lambda: glossary_of(gzip.decompress(content).decode().splitlines(), "en")
    )


def has_entry(word: str) -> bool:
    return bool(english().rows(keys_of_words([word]))[0] != UNKNOWN)
