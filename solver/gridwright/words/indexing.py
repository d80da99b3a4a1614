"""Building an index, and copies of one with other words or scores."""

from collections import Counter, defaultdict
from collections.abc import Container, Mapping

import numpy as np
from numpy.typing import NDArray

from gridwright.model.errors import InputError
from gridwright.words.index import Shelf, Tables, WordIndex, blocks_for, padded
from gridwright.words.parse import MAX_WORD_LENGTH
from gridwright.words.stems import stem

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
