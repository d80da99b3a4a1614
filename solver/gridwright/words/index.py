"""A word list as arrays, laid out for the search kernel.

Words are grouped by length. A word's *rank* is its place among those of its length, which in an
index are sorted by falling score and then by alphabet.
"""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from gridwright.model.messages import InputError
from gridwright.model.spelling import has_signs, length_of, letters_of
from gridwright.words.parse import MAX_WORD_LENGTH
from gridwright.words.stems import stem

MAX_ALPHABET = 64
PADDING = 8
"""Rows hold a multiple of this many letters, or blocks of 64 words, to be read as vectors."""

_STEM_LETTERS = 9
"""A stem's key holds this many letters. Stems that agree that far share a long run anyway."""
_WORDS_PER_LOOKUP = 50  # Spelling out so many costs as much as finding one.

Ranks = NDArray[np.intp]
Mask = NDArray[np.bool_]
Alphabet = str | tuple[str, ...]
"""A tuple if any letter takes several characters, as a consonant with its signs does."""


@dataclass(frozen=True, eq=False)
class Shelf:
    """The words of one length."""

    alphabet: Alphabet
    rows: NDArray[np.uint8]  # [rank, padded position]: the letter's place in the alphabet
    scores: NDArray[np.int32]  # [rank]
    stems: NDArray[np.int64]  # [rank]
    bitsets: NDArray[np.int64]  # [position, letter, block]: the ranks with that letter there

    def __len__(self) -> int:
        return len(self.scores)

    @property
    def length(self) -> int:
        return len(self.bitsets)

    @cached_property
    def letters(self) -> NDArray[np.uint8]:
        return self.rows[:, : self.length]

    def code(self, letter: str) -> int:
        """Its place in the alphabet, or -1."""
        return self.alphabet.index(letter) if letter in self.alphabet else -1

    def word(self, rank: int) -> str:
        return "".join([self.alphabet[code] for code in self.letters[rank].tolist()])

    def words(self, ranks: Ranks | slice = slice(None)) -> list[str]:
        if isinstance(self.alphabet, tuple):
            return [decoded(row, self.alphabet) for row in self.letters[ranks]]
        text, length = decoded(self.letters[ranks], self.alphabet), self.length
        return [text[start : start + length] for start in range(0, len(text), max(length, 1))]

    def rank(self, word: str) -> int | None:
        codes = list(map(self.code, letters_of(word)))
        if len(codes) != self.length or not len(self) or -1 in codes:
            return None
        common = np.bitwise_and.reduce(self.bitsets[range(len(codes)), codes])
        blocks = common.nonzero()[0]
        if not len(blocks):
            return None
        return int(blocks[0]) * 64 + int(common[blocks[0]]).bit_length() - 1

    def ranks(self, words: Iterable[str]) -> Ranks:
        """Of those that it has."""
        found = [self.rank(word) for word in words if length_of(word) == self.length]
        return np.array([rank for rank in found if rank is not None], np.intp)

    def among(self, words: Collection[str]) -> Mask:
        if len(words) * _WORDS_PER_LOOKUP > len(self):
            return np.fromiter(map(words.__contains__, self.words()), bool)
        mask = np.zeros(len(self), bool)
        mask[self.ranks(words)] = True
        return mask

    def matching(self, pattern: Sequence[str | None]) -> Ranks:
        """The ranks of the words with one of the given letters at each position (None: any)."""
        if not len(self):
            return np.empty(0, np.intp)
        common = np.full(self.bitsets.shape[2], -1, np.int64)
        for position, letters in enumerate(pattern):
            if letters is not None:
                codes = [code for code in map(self.code, letters_of(letters)) if code >= 0]
                common &= np.bitwise_or.reduce(self.bitsets[position, codes])
        return ranks_in(common, len(self))

    def bitset(self, ranks: Ranks) -> NDArray[np.int64]:
        mask = np.zeros(len(self), bool)
        mask[ranks] = True
        return bitset_of(mask)

    def select(self, ranks: Ranks | Mask) -> Shelf:
        """A shelf of just these words, in this order."""
        return _shelf(self.alphabet, self.letters[ranks], self.scores[ranks], self.stems[ranks])


@dataclass(frozen=True, eq=False)
class WordIndex:
    alphabet: Alphabet
    shelves: tuple[Shelf, ...]  # By length, from 0.

    def shelf(self, length: int) -> Shelf:
        return self.shelves[length if length <= MAX_WORD_LENGTH else 0]

    def count_from(self, length: int, min_score: int) -> int:
        """How many words of that length score at least `min_score`."""
        return bisect_right(self.shelf(length).scores, -min_score, key=lambda score: -int(score))

    @cached_property
    def score_range(self) -> tuple[int, int]:
        ends = [int(shelf.scores[end]) for shelf in self.shelves if len(shelf) for end in (0, -1)]
        return min(ends, default=0), max(ends, default=0)

    def scores(self) -> dict[str, int]:
        return {
            word: score
            for shelf in self.shelves
            for word, score in zip(shelf.words(), shelf.scores.tolist(), strict=True)
        }

    def overlaid(self, scores: Mapping[str, int]) -> WordIndex:
        """With these words added or scored anew. It shares the shelves of all other lengths."""
        alphabet, shelves = self.alphabet, list(self.shelves)
        if not set(alphabet) >= set(letters := letters_in(scores)):
            alphabet = _alphabet([*alphabet * 2, *letters])
            shelves = [_recoded(shelf, alphabet) for shelf in shelves]
        for length, words in _by_length(scores).items():
            old, new = shelves[length], _new_shelf(alphabet, length, words, scores)
            kept = ~old.among(set(words))
            shelves[length] = _sorted_shelf(
                alphabet,
                np.concatenate([old.letters[kept], new.letters]),
                np.concatenate([old.scores[kept], new.scores]),
                np.concatenate([old.stems[kept], new.stems]),
            )
        return WordIndex(alphabet, tuple(shelves))

    def without(self, words: Iterable[str]) -> WordIndex:
        shelves = list(self.shelves)
        for length, alike in _by_length(words).items():
            if (gone := self.shelf(length).among(set(alike))).any():
                shelves[length] = shelves[length].select(~gone)
        return WordIndex(self.alphabet, tuple(shelves))

    def narrowed(self, words: Collection[str]) -> WordIndex:
        """With only these of its words."""
        return WordIndex(self.alphabet, tuple(x.select(x.among(words)) for x in self.shelves))


def build_index(scores: Mapping[str, int], letters: Sequence[str] = ()) -> WordIndex:
    """`letters` is the alphabet, if that has more than the letters of these words."""
    alphabet, words = _alphabet(letters or letters_in(scores)), _by_length(scores)
    lengths = range(MAX_WORD_LENGTH + 1)
    return WordIndex(alphabet, tuple(_new_shelf(alphabet, n, words[n], scores) for n in lengths))


def letters_in(words: Collection[str]) -> Sequence[str]:
    """Of all of them, one after another."""
    text = "".join(words)
    return [x for word in words for x in letters_of(word)] if has_signs(text) else text


def _by_length(words: Iterable[str]) -> defaultdict[int, list[str]]:
    grouped = defaultdict(list)
    for word in words:
        grouped[length_of(word)].append(word)
    return grouped


def _new_shelf(
    alphabet: Alphabet, length: int, words: list[str], scores: Mapping[str, int]
) -> Shelf:
    words = sorted(words)
    return _sorted_shelf(
        alphabet,
        encoded(letters_in(words), alphabet).reshape(len(words), length),
        np.fromiter(map(scores.__getitem__, words), np.int32, len(words)),
        stem_keys(words, alphabet),
    )


def _recoded(shelf: Shelf, alphabet: Alphabet) -> Shelf:
    """For a larger alphabet."""
    symbols = encoded(_stem_symbols(shelf.alphabet), _stem_symbols(alphabet)).astype(np.int64)
    stems = np.zeros(len(shelf), np.int64)
    for shift in range(0, 7 * _STEM_LETTERS, 7):
        stems |= symbols[shelf.stems >> shift & 127] << shift
    return _shelf(alphabet, encoded(shelf.alphabet, alphabet)[shelf.letters], shelf.scores, stems)


def _sorted_shelf(
    alphabet: Alphabet,
    letters: NDArray[np.uint8],
    scores: NDArray[np.int32],
    stems: NDArray[np.int64],
) -> Shelf:
    order = np.argsort(-scores, kind="stable")
    return _shelf(alphabet, letters[order], scores[order], stems[order])


def _shelf(
    alphabet: Alphabet,
    letters: NDArray[np.uint8],
    scores: NDArray[np.int32],
    stems: NDArray[np.int64],
) -> Shelf:
    count, length = letters.shape
    rows = np.zeros((count, _padded(length)), np.uint8)
    rows[:, :length] = letters
    bitsets = np.zeros((length, len(alphabet), _padded(-(-count // 64))), np.int64)
    codes = np.arange(len(alphabet), dtype=np.uint8)[:, None]
    for position in range(length if count else 0):
        bitsets[position] = bitset_of(letters[:, position].copy() == codes)
    return Shelf(alphabet, rows, scores, stems, bitsets)


def _padded(count: int) -> int:
    return -(-count // PADDING) * PADDING


def bitset_of(mask: Mask) -> NDArray[np.int64]:
    """Along the last axis, padded."""
    packed = np.packbits(mask, axis=-1, bitorder="little")
    blocks = np.zeros((*mask.shape[:-1], _padded(-(-mask.shape[-1] // 64))), np.int64)
    blocks.view(np.uint8)[..., : packed.shape[-1]] = packed
    return blocks


def ranks_in(bitset: NDArray[np.int64], count: int) -> Ranks:
    bits = np.unpackbits(bitset.view(np.uint8), count=count, bitorder="little")
    return bits.view(bool).nonzero()[0]  # NumPy scans booleans many times as fast.


def decoded(codes: NDArray[np.uint8], alphabet: Alphabet) -> str:
    if isinstance(alphabet, tuple):
        return "".join([alphabet[code] for code in codes.ravel().tolist()])
    return np.array(list(map(ord, alphabet)), "<u4")[codes].tobytes().decode("utf-32-le")


def as_alphabet(letters: Sequence[str]) -> Alphabet:
    text = "".join(letters)
    return text if len(text) == len(letters) else tuple(letters)


def _alphabet(text: Sequence[str]) -> Alphabet:
    alphabet = as_alphabet(sorted(set(text)))
    if len(alphabet) > MAX_ALPHABET:
        rarest = [letter for letter, _ in Counter(text).most_common()[MAX_ALPHABET:]]
        raise InputError(
            f"the words use {len(alphabet)} different letters and the limit is {MAX_ALPHABET}; "
            f"the rarest are {' '.join(rarest[-8:])}"
        )
    return alphabet


def encoded(letters: Sequence[str], alphabet: Alphabet) -> NDArray[np.uint8]:
    codes = {letter: code for code, letter in enumerate(alphabet)}
    if not isinstance(letters, str):
        return np.fromiter(map(codes.__getitem__, letters), np.uint8, len(letters))
    table = {ord(letter): code for letter, code in codes.items() if len(letter) == 1}
    return np.frombuffer(letters.translate(table).encode("latin-1"), np.uint8)


def _stem_symbols(alphabet: Alphabet) -> Alphabet:
    """A stem may end in an E or an I that the alphabet lacks."""
    return as_alphabet(list(dict.fromkeys([" ", *alphabet, *"EI?"])))


def stem_keys(words: list[str], alphabet: Alphabet) -> NDArray[np.int64]:
    """Each word's stem, packed into an integer with seven bits a letter."""
    text: Sequence[str]
    symbols, blank = _stem_symbols(alphabet), " " * _STEM_LETTERS
    if isinstance(alphabet, tuple):
        text = [x for word in words for x in [*letters_of(stem(word)), *blank][:_STEM_LETTERS]]
    else:
        text = "".join([(stem(word) + blank)[:_STEM_LETTERS] for word in words])
    if strangers := set(text) - set(symbols):
        text = ["?" if letter in strangers else letter for letter in text]
    keys = np.zeros(len(words), np.int64)
    for column in encoded(text, symbols).reshape(len(words), _STEM_LETTERS).T:
        keys = keys << 7 | column
    return keys
