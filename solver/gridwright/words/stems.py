"""What makes two entries near-duplicates: one stem, or a long run of letters in common."""

import re

from gridwright.model.spelling import letters_of

SHARED_RUN = 6
"""Entries with this many consecutive letters in common are near-duplicates."""

_VOWELS = frozenset("AEIOUY")
# HOP, STAR: a silent E after such a syllable makes another word, so there it is kept.
_SHORT_SYLLABLE = re.compile(r"[^AEIOU]*[AEIOUY][^AEIOUWXY]")


def stem(word: str) -> str:
    """The word without an English -S, -ED or -ING, so that EAT, EATS and EATING agree.

    The rules follow steps 1 and 5 of Porter's stemming algorithm (1980).
    """
    if word[-1] not in "SDGEY":
        return word
    if word[-1] == "S" and len(word) > 3 and word[-2] != "S":
        word = word[:-1]
    if word.endswith("IED"):
        word = word[:-1]
    elif word.endswith("ING"):
        word = _before_ending(word, 3)
    elif word.endswith("ED") and not word.endswith("EED"):
        word = _before_ending(word, 2)
    if len(word) > 3 and word[-1] == "E" and not _SHORT_SYLLABLE.fullmatch(word[:-1]):
        return word[:-1]
    return word[:-1] + "I" if len(word) > 2 and word[-1] == "Y" else word


def _before_ending(word: str, ending: int) -> str:
    base = word[:-ending]
    if len(base) < 2 or _VOWELS.isdisjoint(base):  # RED and STRING have no ending.
        return word
    if len(base) > 3 and base[-1] == base[-2] and base[-1] not in "AEIOUFLSZ":
        return base[:-1]
    return base + "E" if _SHORT_SYLLABLE.fullmatch(base) else base


def runs(word: str) -> set[str]:
    """Each stretch of the word that no other entry may share."""
    letters = letters_of(word)
    return {"".join(letters[at : at + SHARED_RUN]) for at in range(len(letters) - SHARED_RUN + 1)}


def near_duplicate_marks(word: str) -> set[str]:
    """Two entries are near-duplicates exactly when they have one of these marks in common."""
    return runs(word) | {stem(word) + "-"}
