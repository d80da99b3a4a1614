"""Readings for entries that came as bare letters, and whether they are English at all."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from gridwright.words.glossary import (
    FOREIGN,
    UNKNOWN,
    code_points_of,
    english,
    keys_of,
    keys_of_words,
    reading_of,
    words_in,
)
from gridwright.words.parse import MAX_WORD_LENGTH
from gridwright.words.reading import FUNCTION_WORDS

# Costs are negative logarithms of frequencies. Six points of familiarity make one.
_COMMONEST_WORD, _POINTS_PER_COST = 5.0, 6.0
_UNKNOWN_WORD, _UNKNOWN_LETTER = 11.0, 2.3
_LEAST_FAMILIARITY = (100, 90, 72, 40, 28)
"""To be read inside an entry, by length: most short strings are some obscure word or other."""

_LONGEST_PART, _AT_ONCE = 16, 8192
_SAMPLE, _TELLING_LENGTH, _SELDOM_BY_CHANCE = 600, 4, 7
_FAMILIAR = 35


def english_lines(words: Sequence[str], spellings: Sequence[str]) -> Iterator[str]:
    """Glossary lines. A spelling that has breaks is kept, and the others get ours."""
    glossary = english()
    rows = glossary.rows(keys_of_words(words)).tolist()

    splits = _splits([word for word, row in zip(words, rows, strict=True) if row == UNKNOWN])
    for word, written, row in zip(words, spellings, rows, strict=True):
        ours = _line_of_parts(splits[word]) if row == UNKNOWN else glossary.line(row)
        yield ours if written == word else _respelled(ours, written)


def foreign_lines(spellings: Sequence[str], language: str) -> Iterator[str]:
    for text in spellings:
        yield f"{text}\t{'p' if len(words_in(text, language)) > 1 else 'w'}\t\t{FOREIGN}"


def looks_english(words: Sequence[str]) -> bool:
    """Whether most are entries that we know, or are made of familiar words."""
    telling = [word for word in words if len(word) >= _TELLING_LENGTH] or words
    sample, glossary = telling[:: len(telling) // _SAMPLE + 1], english()
    rows = glossary.rows(keys_of_words(sample)).tolist()
    known = sum(
        len(word) >= _SELDOM_BY_CHANCE or glossary.facts["familiarity"][row] >= _FAMILIAR
        for word, row in zip(sample, rows, strict=True)
        if row != UNKNOWN
    )
    splits = _splits([word for word, row in zip(sample, rows, strict=True) if row == UNKNOWN])
    # Any language can be cut into three-letter scraps of English.
    known += sum(1 < len(parts) < len(word) / 3.5 for word, parts in splits.items())
    return bool(2 * known > len(sample))


def _respelled(ours: str, written: str) -> str:
    reading, words = reading_of(ours, "en"), words_in(written, "en")
    if words == reading.words:
        return written + ours[len(reading.spelling) :]
    if len(words) == 1:
        # Accents are worth more than our guess at the breaks.
        return ours if written.isascii() else f"{written}\tw\t"
    rows = english().rows(keys_of_words(words)).tolist()
    parts = [
        part
        for word, row in zip(words, rows, strict=True)
        for part in ((word,) if row == UNKNOWN else reading_of(english().line(row), "en").parts)
    ]
    is_title = all(x[0].isupper() or x.upper() in FUNCTION_WORDS for x in written.split())
    kind = "n" if is_title and not (written.isupper() or written.islower()) else "p"
    return f"{written}\t{kind}\t{ours.split(chr(9))[2]}\t{' '.join(parts)}"


def _line_of_parts(parts: list[str]) -> str:
    return f"{' '.join(parts).lower()}\t{'p' if len(parts) > 1 else 'w'}\t"


def _splits(words: list[str]) -> dict[str, list[str]]:
    """The likeliest words of each, or itself if that is likelier."""
    by_length, splits = defaultdict[int, list[str]](list), {word: [word] for word in words}
    for word in words:
        by_length[len(word)].append(word)
    for length, alike in by_length.items():
        for first in range(0, len(alike) * (length <= MAX_WORD_LENGTH), _AT_ONCE):
            batch = alike[first : first + _AT_ONCE]
            for word, starts in zip(batch, _last_starts(batch).tolist(), strict=True):
                end, splits[word] = length, []
                while end:
                    splits[word].insert(0, word[starts[end] : end])
                    end = starts[end]
    return splits


def _last_starts(words: list[str]) -> NDArray[np.intp]:
    """Viterbi's algorithm on words of one length: for each prefix, where its last word starts."""
    glossary, letters = english(), code_points_of(words)
    count, length = letters.shape
    least, starts = np.zeros((count, length + 1)), np.zeros((count, length + 1), np.intp)
    for end in range(1, length + 1):
        first = max(end - _LONGEST_PART, 0)
        keys = np.column_stack([keys_of(letters[:, start:end]) for start in range(first, end)])
        rows = glossary.rows(keys.ravel()).reshape(keys.shape)
        familiarity, parts = glossary.facts["familiarity"][rows], glossary.facts["words"][rows]
        needed = np.take(_LEAST_FAMILIARITY, np.arange(end - first, 0, -1), mode="clip")
        is_word = (rows != UNKNOWN) & (parts == 1) & (familiarity >= needed)
        costs = np.where(is_word, _COMMONEST_WORD + (100 - familiarity) / _POINTS_PER_COST, np.inf)
        costs += least[:, first:end]
        least[:, end], starts[:, end] = costs.min(1), first + costs.argmin(1)
    starts[least[:, length] > _UNKNOWN_WORD + _UNKNOWN_LETTER * length, length] = 0
    return starts
