"""A word list as arrays, laid out for the search kernel.

Words are grouped by length and sorted by falling score, then by alphabet. A word's *rank* is its
place in that order, so a score floor is a prefix and the lowest rank in a set is its best word.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridwright.words.parse import MAX_WORD_LENGTH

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
