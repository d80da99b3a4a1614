"""How much of a word a definition shows. A dictionary may explain BAKER by "bakes"; a clue not."""

import re
from functools import lru_cache

from gridwright.clues.wordnet.word_classes import PREPOSITIONS
from gridwright.words.stems import stem

_SMALL_WORDS = PREPOSITIONS | {"a", "an", "the", "and", "or", "be", "one", "s"}
_PREFIXES = ("dis", "non", "mis", "pre", "anti")


def share_shown(word: str, phrase: str) -> float:
    """From 0 to 1, which is the whole word, its root, or every part of a compound."""
    all_parts, words = words_of(word), words_of(phrase)
    if not words or _is_respelling("".join(all_parts), "".join(words)):
        return 1
    parts = [part for part in all_parts if part not in _SMALL_WORDS] or all_parts
    shown = 0.0
    for part in parts:
        alike = [x for x in words if x[:2] == part[:2] or x in part or part in x]
        shown += max((_kinship(part, other) for other in alike), default=0)
    return shown / len(parts) if parts else 0


@lru_cache(maxsize=256)
def words_of(text: str) -> list[str]:
    return re.findall("[a-z]+", text.lower())


def _kinship(word: str, other: str) -> float:
    short, long = (word, other) if len(word) < len(other) else (other, word)
    if len(short) < 3 or short in _SMALL_WORDS:
        return short == long
    if len(short) >= 4 and long.endswith(short):
        start = long.removesuffix(short)
        # POTHOLE may be a kind of hole, but UNKIND is not to be "not kind".
        return 0.5 if long == word and len(start) >= 3 and start not in _PREFIXES else 1
    shared = _common_start(short, long)
    return (
        shared >= 6
        or (shared >= 4 and shared >= len(short) - 1 - (len(short) > 5))
        or (len(short) >= 4 and short in long)
        or long.removeprefix(short).removeprefix(short[-1]) in ("y", "er", "r")
        or stem(short.upper()) == stem(long.upper())
    )


def _is_respelling(word: str, other: str) -> bool:
    """GREY is no clue for GRAY."""
    if abs(len(word) - len(other)) > 2:
        return False
    same = _common_start(word, other) + _common_start(word[::-1], other[::-1])
    return same >= max(3, max(len(word), len(other)) - 2, min(len(word), len(other)) - 1)


def _common_start(word: str, other: str) -> int:
    differing = (at for at, (x, y) in enumerate(zip(word, other, strict=False)) if x != y)
    return next(differing, min(len(word), len(other)))
