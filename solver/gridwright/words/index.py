"""A word list as arrays, laid out for the search kernel.

Words are grouped by length and sorted by falling score, then by alphabet. A word's *rank* is its
place in that order, so a score floor is a prefix and the lowest rank in a set is its best word.
"""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridwright.model.errors import InputError
from gridwright.words.parse import MAX_WORD_LENGTH
from gridwright.words.stems import stem

LANES = 8
"""The kernel reads this many letters, or 64-word blocks, at once; rows are padded to suit."""

Ranks = NDArray[np.intp]


class Tables(NamedTuple):
    """The arrays of all lengths, end to end."""

    letters: NDArray[np.uint8]
    scores: NDArray[np.int32]
    stems: NDArray[np.int64]
    bitsets: NDArray[np.int64]


class Shelf(NamedTuple):
    """The words of one length."""

    letters: NDArray[np.uint8]  # [rank, position]: the letter's place in the alphabet
    scores: NDArray[np.int32]  # [rank]
    stems: NDArray[np.int64]  # [rank]
    bitsets: NDArray[np.int64]  # [position, letter, block]: the ranks with that letter there


def padded(count: int) -> int:
    return -(-count // LANES) * LANES


def blocks_for(words: int) -> int:
    return padded(-(-words // 64))


@dataclass(frozen=True, eq=False)
class WordIndex:
    alphabet: str
    counts: tuple[int, ...]  # of each length, from 0
    tables: Tables

    def __post_init__(self) -> None:
        for table in self.tables:  # Threads share them, and Numba compiles once per writability.
            table.flags.writeable = False
        self.shelf(0)  # Cutting the shelves belongs to loading, not to the first fill.

    def __reduce__(self) -> tuple[type[WordIndex], tuple[str, tuple[int, ...], Tables]]:
        """The shelves are views of the tables, and would be sent as copies."""
        return WordIndex, (self.alphabet, self.counts, self.tables)

    @cached_property
    def codes(self) -> dict[str, int]:
        return {letter: code for code, letter in enumerate(self.alphabet)}

    @cached_property
    def starts(self) -> NDArray[np.int64]:
        """Where each length begins in each of the tables: [length, table]."""
        sizes = [
            (count * padded(length), count, count, length * len(self.alphabet) * blocks_for(count))
            for length, count in enumerate(self.counts)
        ]
        return np.cumsum([(0, 0, 0, 0), *sizes], axis=0, dtype=np.int64)

    @cached_property
    def _shelves(self) -> list[Shelf]:
        shelves = []
        for length, count in enumerate(self.counts):
            begin, end = self.starts[length : length + 2]
            letters = self.tables.letters[begin[0] : end[0]].reshape(count, padded(length))
            bitsets = self.tables.bitsets[begin[3] : end[3]]
            shelves.append(
                Shelf(
                    letters[:, :length],
                    self.tables.scores[begin[1] : end[1]],
                    self.tables.stems[begin[2] : end[2]],
                    bitsets.reshape(length, len(self.alphabet), blocks_for(count)),
                )
            )
        return shelves

    def shelf(self, length: int) -> Shelf:
        return self._shelves[length if length <= MAX_WORD_LENGTH else 0]

    def count_from(self, length: int, min_score: int) -> int:
        """How many words of that length score at least `min_score`."""
        scores = self.shelf(length).scores
        return bisect_right(scores, -min_score, key=lambda score: -int(score))

    def word(self, length: int, rank: int) -> str:
        return "".join([self.alphabet[code] for code in self.shelf(length).letters[rank].tolist()])

    def text_of(self, codes: NDArray[np.uint8]) -> str:
        points = np.array([ord(letter) for letter in self.alphabet], "<u4")
        return points[codes].tobytes().decode("utf-32-le")

    def words(self, length: int, ranks: Ranks | slice = slice(None)) -> list[str]:
        text = self.text_of(self.shelf(length).letters[ranks])
        return [text[start : start + length] for start in range(0, len(text), max(length, 1))]

    def rank(self, word: str) -> int | None:
        bitsets = self.shelf(len(word)).bitsets
        if not bitsets.size or not self.codes.keys() >= set(word):
            return None
        codes = [self.codes[letter] for letter in word]
        common = np.bitwise_and.reduce(bitsets[range(len(word)), codes])
        blocks = common.nonzero()[0]
        if not len(blocks):
            return None
        return int(blocks[0]) * 64 + int(common[blocks[0]]).bit_length() - 1

    def matching(self, pattern: Sequence[str | None]) -> Ranks:
        """The ranks of the words with one of the given letters at each position (None: any)."""
        shelf = self.shelf(len(pattern))
        if not len(shelf.scores):
            return np.empty(0, np.intp)
        common = np.full(shelf.bitsets.shape[2], -1, np.int64)
        for position, letters in enumerate(pattern):
            if letters is not None:
                codes = [self.codes[letter] for letter in letters if letter in self.codes]
                common &= np.bitwise_or.reduce(shelf.bitsets[position, codes])
        return ranks_in(common, len(shelf.scores))

    def scores(self) -> dict[str, int]:
        return {
            word: score
            for length in range(1, len(self.counts))
            for word, score in zip(
                self.words(length), self.shelf(length).scores.tolist(), strict=True
            )
        }


def ranks_in(bitset: NDArray[np.int64], count: int) -> Ranks:
    return np.unpackbits(bitset.view(np.uint8), count=count, bitorder="little").nonzero()[0]


MAX_ALPHABET = 64
_STEM_LETTERS = 9
"""A stem's key holds this many letters. Stems that agree that far share a long run anyway."""


def build_index(scores: Mapping[str, int]) -> WordIndex:
    by_length: defaultdict[int, list[str]] = defaultdict(list)
    for word in scores:
        by_length[len(word)].append(word)
    alphabet = _alphabet("".join(scores))
    shelves = []
    for length in range(MAX_WORD_LENGTH + 1):
        words = sorted(by_length[length])
        shelves.append(
            _sorted_shelf(
                _encode("".join(words), alphabet).reshape(len(words), length),
                np.fromiter(map(scores.__getitem__, words), np.int32, len(words)),
                _stem_keys(words, alphabet),
                len(alphabet),
            )
        )
    return _assemble(alphabet, shelves)


def with_scores(index: WordIndex, scores: Mapping[str, int]) -> WordIndex:
    """A copy of the index in which these words are added or scored anew."""
    if not index.codes.keys() >= set("".join(scores)):
        return build_index(index.scores() | dict(scores))
    shelves = [index.shelf(length) for length in range(MAX_WORD_LENGTH + 1)]
    for length in {len(word) for word in scores}:
        words = [word for word in scores if len(word) == length]
        old = [rank for word in words if (rank := index.rank(word)) is not None]
        shelf = shelves[length]
        letters = _encode("".join(words), index.alphabet).reshape(len(words), length)
        shelves[length] = _sorted_shelf(
            np.concatenate([np.delete(shelf.letters, old, axis=0), letters]),
            np.append(np.delete(shelf.scores, old), np.array([scores[w] for w in words], np.int32)),
            np.append(np.delete(shelf.stems, old), _stem_keys(words, index.alphabet)),
            len(index.alphabet),
        )
    return _assemble(index.alphabet, shelves)


def narrowed(index: WordIndex, wanted: Container[str]) -> WordIndex:
    """A copy of the index with only these of its words."""
    shelves = []
    for length in range(MAX_WORD_LENGTH + 1):
        letters, scores, stems, _ = index.shelf(length)
        kept = _among(index, length, wanted)
        shelves.append(_sorted_shelf(letters[kept], scores[kept], stems[kept], len(index.alphabet)))
    return _assemble(index.alphabet, shelves)


def with_lengths(index: WordIndex, lengths: Container[int]) -> WordIndex:
    """A copy of the index with only the words of these lengths."""
    shelves = [index.shelf(length) for length in range(MAX_WORD_LENGTH + 1)]
    for length, (letters, scores, stems, bitsets) in enumerate(shelves):
        if length not in lengths:
            shelves[length] = Shelf(letters[:0], scores[:0], stems[:0], bitsets[:, :, :0])
    return _assemble(index.alphabet, shelves)


def promoted(index: WordIndex, wanted: Container[str], floor: int, bonus: int) -> WordIndex:
    """A copy of the index in which these words score more, if they reach the floor."""
    shelves = []
    for length in range(MAX_WORD_LENGTH + 1):
        letters, scores, stems, _ = index.shelf(length)
        raised = scores + bonus * (_among(index, length, wanted) & (scores >= floor))
        shelves.append(_sorted_shelf(letters, raised.astype(np.int32), stems, len(index.alphabet)))
    return _assemble(index.alphabet, shelves)


def _among(index: WordIndex, length: int, wanted: Container[str]) -> NDArray[np.bool_]:
    return np.fromiter(map(wanted.__contains__, index.words(length)), bool)


def stem_key(index: WordIndex, word: str) -> int:
    return int(_stem_keys([word], index.alphabet)[0])


def _alphabet(text: str) -> str:
    alphabet = "".join(sorted(set(text)))
    if len(alphabet) > MAX_ALPHABET:
        rarest = [letter for letter, _ in Counter(text).most_common()[MAX_ALPHABET:]]
        raise InputError(
            f"the words use {len(alphabet)} different letters and the limit is {MAX_ALPHABET}; "
            f"the rarest are {' '.join(rarest[-8:])}"
        )
    return alphabet


def _encode(text: str, alphabet: str) -> NDArray[np.uint8]:
    table = {ord(letter): code for code, letter in enumerate(alphabet)}
    return np.frombuffer(text.translate(table).encode("latin-1"), np.uint8)


def _stem_keys(words: list[str], alphabet: str) -> NDArray[np.int64]:
    """Each word's stem, packed into an integer with seven bits a letter."""
    text = "".join([stem(word)[:_STEM_LETTERS].ljust(_STEM_LETTERS) for word in words])
    # A stem may end in an E or an I that the alphabet lacks.
    symbols = "".join(dict.fromkeys(f" {alphabet}EI"))
    if strangers := set(text) - set(symbols):
        text = text.translate(dict.fromkeys(map(ord, strangers), "?"))
    keys = np.zeros(len(words), np.int64)
    for column in _encode(text, symbols + "?").reshape(len(words), _STEM_LETTERS).T:
        keys = keys << 7 | column
    return keys


def _sorted_shelf(
    letters: NDArray[np.uint8], scores: NDArray[np.int32], stems: NDArray[np.int64], alphabet: int
) -> Shelf:
    order = np.argsort(-scores, kind="stable")
    letters = letters[order]
    count, length = letters.shape
    bitsets = np.zeros((length, alphabet, blocks_for(count) * 8), np.uint8)
    codes = np.arange(alphabet, dtype=np.uint8)[:, None]
    for position in range(length if count else 0):
        rows = np.packbits(letters[:, position].copy() == codes, axis=1, bitorder="little")
        bitsets[position, :, : rows.shape[1]] = rows
    return Shelf(letters, scores[order], stems[order], bitsets.view(np.int64))


def _assemble(alphabet: str, shelves: list[Shelf]) -> WordIndex:
    rows = [
        np.pad(shelf.letters, ((0, 0), (0, padded(length) - length))).ravel()
        for length, shelf in enumerate(shelves)
    ]
    tables = Tables(
        np.concatenate(rows),
        np.concatenate([shelf.scores for shelf in shelves]),
        np.concatenate([shelf.stems for shelf in shelves]),
        np.concatenate([shelf.bitsets.ravel() for shelf in shelves]),
    )
    return WordIndex(alphabet, tuple(len(shelf.scores) for shelf in shelves), tables)
