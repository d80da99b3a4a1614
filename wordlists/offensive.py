"""Deciding whether an entry holds a slur or an obscenity, as opposed to merely its letters."""

import re
from collections.abc import Iterable, Sequence
from enum import IntEnum
from itertools import pairwise

import offensive_roots as roots
from lexicon import TWO_LETTER_WORDS, Lexicon, with_suffix
from segmentation import segment

# A common word costs 11 to 13. A stem is cheaper, so that EATS HIT loses to the rude reading.
_ROOT_COST = 13
_STEM_COST = 7
_INNOCENT_COST = 8


class Tone(IntEnum):
    CLEAN = 0
    COARSE = 1
    OFFENSIVE = 2


class OffenceDetector:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        innocents = _inflect(roots.INNOCENTS, "S", "ED", "ING")
        self._unmistakable = re.compile("|".join(roots.UNMISTAKABLE))
        self._coarse_words = _inflect(roots.COARSE, "S")
        self._double_meanings = _inflect(roots.DOUBLE_MEANINGS, "S")
        self._suspects = (
            _offensive_words(lexicon) | self._coarse_words | self._double_meanings
        ) - innocents
        self._word_costs = (
            _word_costs(lexicon)
            | dict.fromkeys(self._suspects, _ROOT_COST)
            | dict.fromkeys(roots.STEMS, _STEM_COST)
            | dict.fromkeys(innocents, _INNOCENT_COST)
        )

    def tone(self, entry: str) -> Tone:
        if self._unmistakable.search(entry):
            return Tone.OFFENSIVE
        if not self._holds_suspect_letters(entry):
            return Tone.CLEAN
        words = segment(entry, self._word_costs)
        return max(self._tone_of_word(words, index) for index in range(len(words)))

    def _holds_suspect_letters(self, entry: str) -> bool:
        """A quick test that spares most entries the segmentation."""
        return any(
            entry[start:end] in self._suspects
            for end in range(len(entry) + 1)
            for start in range(end)
        )

    def _tone_of_word(self, words: list[str], index: int) -> Tone:
        word = words[index]
        if word not in self._suspects:
            return Tone.CLEAN
        neighbours = words[max(0, index - 1) : index] + words[index + 1 : index + 2]
        is_short = len(word) <= 4 and word not in roots.STEMS
        if is_short and not all(map(self._is_known, neighbours)):
            return Tone.CLEAN  # Beside stray letters, it is only part of an unknown name.
        if word in self._double_meanings:
            return self._tone_of_double_meaning(words, neighbours)
        return Tone.COARSE if word in self._coarse_words else Tone.OFFENSIVE

    def _tone_of_double_meaning(self, words: list[str], neighbours: list[str]) -> Tone:
        if not neighbours or "".join(words) in self._lexicon.phrases:
            return Tone.COARSE
        is_personal_name = words[0] == "DICK" and self._lexicon.is_common_name(words[1])
        if is_personal_name or not all(map(self._is_plain_word, neighbours)):
            return Tone.CLEAN
        return Tone.OFFENSIVE

    def _is_known(self, word: str) -> bool:
        return len(word) >= 6 or self._is_plain_word(word) or self._lexicon.is_common_name(word)

    def _is_plain_word(self, word: str) -> bool:
        is_familiar = len(word) > 2 and self._lexicon.words[word] <= 50
        return is_familiar or self._lexicon.is_common_word(word) or word in self._suspects


def is_grim(words: Sequence[str]) -> bool:
    """Whether it would spoil a solver's breakfast, however well known it is."""
    return not _GRIM.isdisjoint([*words, *map("".join, pairwise(words))])


def _offensive_words(lexicon: Lexicon) -> set[str]:
    stem = re.compile("|".join(roots.STEMS))
    return (
        _inflect(roots.STEMS | roots.SLURS | roots.OBSCENITIES | roots.ATROCITIES, "S")
        | _inflect(roots.VERBS, "ED", "ING")
        | {word for word in lexicon.words if stem.search(word)}
    )


def _inflect(stems: Iterable[str], *suffixes: str) -> set[str]:
    return {
        form for stem in stems for suffix in suffixes for form in (stem, *with_suffix(stem, suffix))
    }


def _word_costs(lexicon: Lexicon) -> dict[str, int]:
    """Every word costs something and a rare one more, so the plainest reading is cheapest."""
    costs = dict.fromkeys(("A", "I", "IM", *TWO_LETTER_WORDS), 11)
    for sizes in (lexicon.words, lexicon.names):
        for word, size in sizes.items():
            # The obscurest sizes list nearly every short string.
            if len(word) >= (3 if size <= 60 else 5):
                cost = 10 + size // 10 if size <= 60 else size // 4
                costs[word] = min(cost, costs.get(word, cost))
    return costs


_GRIM = _inflect(roots.GRIM, "S")
