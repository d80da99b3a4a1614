"""The evidence that an entry is real: its standing in the dictionaries and its use in phrases."""

import re
from collections import Counter
from collections.abc import Mapping
from enum import Enum, auto

from lexicon import Lexicon, with_suffix

_PARTICLES = ("AT", "BY", "DOWN", "IN", "INTO", "IT", "OFF", "ON", "OUT", "OVER", "TO", "UP")
_LOOSE_STARTS = ("AND", "IS", "OF", "OR")
_LOOSE_ENDS = ("A", "AN", "AND", "AS", "MY", "OF", "OR", "THE")
_ROMAN_NUMERAL = re.compile(r"M{0,3}(CM|CD|D?C{0,3})(XC|XL|L?X{0,3})(IX|IV|V?I{0,3})")


class Standing(Enum):
    EVERYDAY_WORD = auto()
    COMMON_WORD = auto()
    FAMOUS_NAME = auto()
    DICTIONARY_PHRASE = auto()
    COMMON_NAME = auto()
    FAMILIAR_WORD = auto()
    PHRASAL_VERB = auto()
    ABBREVIATION = auto()
    UNCOMMON_WORD = auto()
    TWO_WORDS = auto()
    RARE = auto()
    PLURAL_NAME = auto()
    ROMAN_NUMERAL = auto()
    UNATTESTED = auto()


class Attestation:
    def __init__(self, lexicon: Lexicon, source: Mapping[str, int]) -> None:
        self._lexicon = lexicon
        good_entries = {entry for entry, score in source.items() if score >= 50}
        self._phrase_uses = _count_phrase_uses(lexicon, good_entries)
        self._phrasal_verbs = _find_phrasal_verbs(lexicon, good_entries)
        self._padded_forms = _find_padded_forms(lexicon)

    def standing(self, entry: str) -> Standing:
        """The first standing that fits, the strongest evidence being tried first."""
        lexicon = self._lexicon
        word_size = lexicon.words[entry]
        if word_size <= 20:
            return Standing.EVERYDAY_WORD
        if word_size <= 35:
            return Standing.COMMON_WORD
        if _ROMAN_NUMERAL.fullmatch(entry):
            return Standing.ROMAN_NUMERAL
        if lexicon.is_common_name(entry):
            return Standing.FAMOUS_NAME if entry in lexicon.lemmas else Standing.COMMON_NAME
        if entry in lexicon.phrases:
            return Standing.DICTIONARY_PHRASE
        if word_size <= 50:
            return Standing.FAMILIAR_WORD
        if entry in self._phrasal_verbs:
            return Standing.PHRASAL_VERB
        if lexicon.abbreviations[entry] <= 60:
            return Standing.ABBREVIATION
        if min(word_size, lexicon.names[entry]) <= 60:
            return Standing.UNCOMMON_WORD
        if word_size <= 70 or entry in lexicon.lemmas:
            return Standing.RARE
        if entry.endswith("S") and lexicon.is_common_name(entry[:-1]):
            return Standing.PLURAL_NAME
        if self._is_two_words(entry):
            return Standing.TWO_WORDS
        return Standing.RARE if word_size <= 80 else Standing.UNATTESTED

    def phrase_uses(self, entry: str) -> int:
        """How many good entries it begins or ends, as ESAI begins ESAIMORALES."""
        return self._phrase_uses[entry]

    def is_headword(self, entry: str) -> bool:
        return entry in self._lexicon.lemmas

    def is_padded(self, entry: str) -> bool:
        """Whether it is a word plus a suffix that spelling lists add freely (OILER, OILING)."""
        return entry in self._padded_forms

    def is_partial(self, entry: str) -> bool:
        """Whether it is a word with a loose end, cut from a longer phrase: BLINDAS, ORNOT."""
        rests = [entry.removeprefix(start) for start in _LOOSE_STARTS]
        rests += [entry.removesuffix(end) for end in _LOOSE_ENDS]
        return any(len(rest) >= 3 and self._lexicon.is_common_word(rest) for rest in rests)

    def _is_two_words(self, entry: str) -> bool:
        is_common = self._lexicon.is_common_word
        return any(is_common(entry[:cut]) and is_common(entry[cut:]) for cut in range(len(entry)))


def _count_phrase_uses(lexicon: Lexicon, good_entries: set[str]) -> Counter[str]:
    def is_partner(part: str) -> bool:
        # Shorter words turn up at the ends of entries by accident.
        return len(part) >= 4 and (lexicon.is_common_word(part) or lexicon.is_common_name(part))

    uses: Counter[str] = Counter()
    for entry in good_entries:
        if lexicon.words[entry] <= 60:
            continue  # Splitting one word yields fragments: ATION, ESQUE.
        for cut in range(3, len(entry) - 2):
            head, tail = entry[:cut], entry[cut:]
            if is_partner(tail):
                uses[head] += 1
            if is_partner(head):
                uses[tail] += 1
    return uses


def _find_phrasal_verbs(lexicon: Lexicon, good_entries: set[str]) -> set[str]:
    """A verb and a particle are an idiom, not a fragment, if the source conjugates them."""
    found: set[str] = set()
    for forms in lexicon.verb_forms.values():
        for particle in _PARTICLES:
            conjugations = {form + particle for form in forms} & good_entries
            if len(conjugations) >= 3:
                found |= conjugations
    return found


def _find_padded_forms(lexicon: Lexicon) -> set[str]:
    return {
        form
        for stem, size in lexicon.words.items()
        if size <= 60 and len(stem) >= 3
        for suffix in ("ED", "ER", "ERS", "EST", "ING", "LY", "NESS")
        for form in with_suffix(stem, suffix)
        if 20 < lexicon.words[form] <= 80
    }
