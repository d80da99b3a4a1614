"""How written words become the letters in a grid."""

import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import cache

from gridwright.model.messages import InputError, quoted


def _kept(letters: str) -> dict[str, str]:
    return {letter: letter for letter in letters}


# Where each language departs from the default, which drops the accents of Latin letters only.
# A code that ends in -accents is the same language, with the accents that its crosswords drop.
LANGUAGES: dict[str, dict[str, str]] = {
    "cs": _kept("ÁČĎÉĚÍŇÓŘŠŤÚŮÝŽ"),
    "da": _kept("Å"),
    "de": {"Ä": "AE", "Ö": "OE", "Ü": "UE"},
    "de-accents": _kept("ÄÖÜ"),
    "el": dict(zip("ΆΈΉΊΌΎΏΪΫ", "ΑΕΗΙΟΥΩΙΥ", strict=True)),
    "en": {},
    "es": _kept("Ñ"),
    "es-accents": _kept("ÁÉÍÑÓÚÜ"),
    "fi": _kept("ÅÄÖ"),
    "fr": {"Œ": "OE", "Æ": "AE"},
    "fr-accents": _kept("ÀÂÇÉÈÊËÎÏÔÙÛÜŸ") | {"Œ": "OE", "Æ": "AE"},
    "no": _kept("Å"),
    "pl": _kept("ĄĆĘŃÓŚŹŻ"),
    "ru": {"Ё": "Е"},
    "sv": _kept("ÅÄÖ"),
    "tr": _kept("ÇĞİÖŞÜ") | {"Î": "İ", "i": "İ"},
}

_FIRST_SYLLABIC = "\u0700"
# Accents and the vowel points of Hebrew and Arabic are no such signs. The last two are Thai and
# Lao vowels that Unicode counts as letters.
_SIGN = r"[\p{M}--[\p{scx=Zinh}\p{scx=Latn}\p{scx=Hebr}\p{scx=Arab}\p{scx=Cyrl}]]|[\u0e33\u0eb3]"
# A virama ties the next consonant to its own, except in Tamil and Sinhala. As in letters.js.
_VIRAMAS = r"\u094d\u09cd\u0acd\u0b4d\u0c4d\u0ccd\u0d4d\u1039\u17d2"
_SYLLABLE = rf"[^ ](?:[{_VIRAMAS}]\p{{L}}|[\p{{M}}\u0e33\u0eb3])*"


@cache
def _finder(pattern: str) -> Callable[[str], list[str]]:
    import regex  # Only these scripts wait for it.

    return regex.compile(pattern, regex.V1).findall


def has_signs(text: str) -> bool:
    """Whether it has a consonant with signs, as Hindi, Tamil and Thai do."""
    return not text.isascii() and max(text) >= _FIRST_SYLLABIC and bool(_finder(_SIGN)(text))


def letters_of(word: str) -> Sequence[str]:
    """One for each cell, so a consonant with its signs is one letter."""
    return tuple(_finder(_SYLLABLE)(word)) if has_signs(word) else word


def length_of(word: str) -> int:
    return len(word if word.isascii() else letters_of(word))


def joined(letters: Sequence[str]) -> str:
    """A choice of letters as one text, with spaces if `letters_of` would run two together."""
    text = "".join(letters)
    return text if length_of(text) == len(letters) else " ".join(letters)


def is_letters(text: str) -> bool:
    return text.isalpha() or (has_signs(text) and all(x[0].isalpha() for x in letters_of(text)))


def is_letter(text: str) -> bool:
    return is_letters(text) and length_of(text) == 1


def code_of(language: str) -> str:
    """Return the code in a name such as `DE`, `de_AT` or `de-accents`, which may be unknown."""
    base, *tags = language.lower().replace("_", "-").split("-")
    # A slip such as de-accent must not pass for a region, and quietly lose the accents.
    return "-".join([base, *(tag for tag in tags if tag.startswith("acc"))])


def base_language(language: str) -> str:
    """Return the language itself, however it is spelled in a grid: `de` for `de-accents`."""
    return code_of(language).partition("-")[0]


def check_language(language: str) -> str:
    """Return the code in the language's name, or refuse an unknown one."""
    code = code_of(language)
    if code not in LANGUAGES:
        raise InputError(f"unknown language {quoted(language)}; choose from {', '.join(LANGUAGES)}")
    return code


def keeping_dots(text: str, language: str) -> str:
    """For text that is about to be put in capitals, where a Turkish i keeps its dot."""
    return text.replace("i", "İ") if language == "tr" else text


def spell(text: str, language: str = "en") -> str | None:
    """The grid letters of a word or phrase, or None if it has a digit, a symbol or no letter."""
    text = keeping_dots(text, language)
    if text.isascii() and text.isalpha():
        return text.upper()
    letters: list[str] = []
    for character in unicodedata.normalize("NFC", text.upper()):
        spelled = _spell_character(character, language)
        if spelled is None:
            return None
        if _is_mark(character) and not _may_follow(character, "".join(letters[-1:])):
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
        return set(letters_of(alphabet))
    return latin | (set(alphabet) & set(LANGUAGES[base_language(language)].values()))


@cache
def _is_mark(character: str) -> bool:
    return bool(unicodedata.combining(character)) or (
        has_signs(character) and not character.isalpha()
    )


def _may_follow(mark: str, letter: str) -> bool:
    """An accent with no precomposed form arrives on its own, and only Latin ones fold."""
    is_vowel_point = unicodedata.name(mark, "").startswith(("HEBREW", "ARABIC"))
    return bool(letter) and (has_signs(mark) or is_vowel_point or _is_latin(letter))


def _is_latin(letter: str) -> bool:
    return unicodedata.name(letter, "").startswith(("LATIN", "FULLWIDTH LATIN"))


@cache
def _spell_character(character: str, language: str) -> str | None:
    if character in LANGUAGES[language]:
        return LANGUAGES[language][character]
    if character in "&%@#*":  # These stand for words or letters: AT&T is not ATT.
        return None
    if has_signs(character):
        return character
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
