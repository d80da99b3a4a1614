"""How written words become the letters in a grid."""

import unicodedata
from collections.abc import Iterable
from functools import cache

from gridwright.model.messages import InputError, quoted


def _kept(letters: str) -> dict[str, str]:
    return {letter: letter for letter in letters}


# Where each language departs from the default, which drops the accents of Latin letters only.
LANGUAGES: dict[str, dict[str, str]] = {
    "cs": _kept("ÁČĎÉĚÍŇÓŘŠŤÚŮÝŽ"),
    "da": _kept("Å"),
    "de": {"Ä": "AE", "Ö": "OE", "Ü": "UE"},
    "el": dict(zip("ΆΈΉΊΌΎΏΪΫ", "ΑΕΗΙΟΥΩΙΥ", strict=True)),
    "en": {},
    "es": _kept("Ñ"),
    "fi": _kept("ÅÄÖ"),
    "fr": {"Œ": "OE", "Æ": "AE"},
    "no": _kept("Å"),
    "pl": _kept("ĄĆĘŃÓŚŹŻ"),
    "ru": {"Ё": "Е"},
    "sv": _kept("ÅÄÖ"),
}


def check_language(language: str) -> str:
    """The language's code, from a name such as `de`, `DE` or `de_AT`."""
    code = language.lower().replace("_", "-").partition("-")[0]
    if code not in LANGUAGES:
        raise InputError(f"unknown language {quoted(language)}; choose from {', '.join(LANGUAGES)}")
    return code


def spell(text: str, language: str = "en") -> str | None:
    """The grid letters of a word or phrase, or None if it has a digit, a symbol or no letter."""
    if text.isascii() and text.isalpha():
        return text.upper()
    letters: list[str] = []
    for character in unicodedata.normalize("NFC", text.upper()):
        spelled = _spell_character(character, language)
        if spelled is None:
            return None
        # An accent with no precomposed form arrives on its own, and only Latin ones fold.
        if unicodedata.combining(character) and not (letters and _is_latin(letters[-1])):
            return None
        letters.extend(spelled)
    return "".join(letters) or None


def spell_or_refuse(text: str, language: str = "en") -> str:
    """Like `spell`, for a word that the user asked for by name."""
    word = spell(text, language)
    if word is None:
        raise InputError(f"{quoted(text)} cannot go in a grid: use letters only")
    return word


def spell_bans(written: Iterable[str], language: str) -> frozenset[str]:
    """A banned word that cannot be spelled is in no list, so there is nothing to refuse."""
    return frozenset(word for text in written if (word := spell(text, language)))


def pangram_letters(alphabet: str, language: str) -> set[str]:
    """The letters of a pangram: A to Z and the language's own, or else the whole alphabet."""
    latin = set("ABCDEFGHIJKLMNOPQRSTUVWXYZ")
    if latin.isdisjoint(alphabet):
        return set(alphabet)
    return latin | (set(alphabet) & set(LANGUAGES[language].values()))


def _is_latin(letter: str) -> bool:
    return unicodedata.name(letter, "").startswith(("LATIN", "FULLWIDTH LATIN"))


@cache
def _spell_character(character: str, language: str) -> str | None:
    if character in LANGUAGES[language]:
        return LANGUAGES[language][character]
    if character in "&%@#*":  # These stand for words or letters: AT&T is not ATT.
        return None
    category = unicodedata.category(character)
    if category[0] in "PZ" or category in ("Cf", "Mn") or character in "`´ʼʻ\t":
        return ""
    if not character.isalpha():
        return None
    if character == "ẞ":
        return "SS"
    if _is_latin(character):
        return "".join(filter(str.isalpha, unicodedata.normalize("NFKD", character)))
    return character
