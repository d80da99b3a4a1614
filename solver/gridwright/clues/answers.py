"""Answers as the store keeps them: with their accents, since each language spells those its way."""

import re
import unicodedata
from functools import lru_cache

from gridwright.model.spelling import spell

_UMLAUT = re.compile("(?<=[AOU])E+")


def stored_answer(written: str) -> str | None:
    """The capital letters of a word or phrase, or None if no grid could hold it."""
    if written.isascii():
        return spell(written)
    if spell(written) is None:
        return None
    capitals = unicodedata.normalize("NFC", written.upper())
    return "".join(letter for letter in capitals if _is_letter(letter)) or None


def skeleton(answer: str) -> str:
    """What all spellings of an answer share: GRÖSSE, GROESSE and GROSSE give the same.

    The store is indexed by this, so a change here is a change of its format.
    """
    bare = "".join(filter(str.isalpha, unicodedata.normalize("NFKD", answer)))
    return _UMLAUT.sub("", bare.replace("Æ", "A").replace("Œ", "O").replace("ẞ", "SS"))


@lru_cache(maxsize=4096)
def _is_letter(character: str) -> bool:
    return spell(character) is not None
