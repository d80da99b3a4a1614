"""An entry's reading: its spelling, its kind, its familiarity and the words that it is made of."""

import re
from functools import cache

from inputs import Earlier, Labels
from lexicon import UNLISTED, Lexicon, grid_spelling, with_suffix

from gridwright.words.glossary import words_in
from gridwright.words.reading import BREAK, FUNCTION_WORDS, Kind, Reading, root_of

_LOOSE_STARTS = frozenset(("and", "is", "nor", "of", "or"))
_LOOSE_ENDS = frozenset(("a", "an", "and", "his", "my", "nor", "or", "the", "your"))
_PREPOSITIONS = frozenset(("as", "at", "by", "de", "for", "from", "in", "of", "on", "to"))
_SHORT_PARTIAL = 6
_CAMEL_CASE = re.compile(r"(?:[A-Z][a-z]{2,}){2,}")

_FAMILIARITY_BY_SIZE = {35: 45, 50: 35, 60: 28, UNLISTED: 20}
_FAMILIARITY_BY_GRADE = {0: (0, 15), 1: (0, 30), 2: (25, 55), 3: (48, 100), 4: (60, 100)}
_FAMILIAR_TO_CHILDREN = 58


class Reader:
    def __init__(self, lexicon: Lexicon, earlier: dict[str, Earlier], labels: Labels) -> None:
        self._lexicon, self._earlier, self._labels = lexicon, earlier, labels
        self._bases = self._find_bases()
        self._parts_of = cache(self._take_apart)

    def reading(self, spelling: str) -> Reading:
        words = words_in(spelling, "en")
        entry = "".join(words)
        kind, familiarity = self._kind(entry, spelling), self._familiarity(entry, len(words))
        parts = (part for text in BREAK.split(spelling) for part in self._parts(text))
        return Reading(spelling, kind, words, familiarity, tuple(parts))

    def _familiarity(self, entry: str, word_count: int) -> int:
        """Start from the measured familiarity, if there is one, and keep to the grade's range."""
        earlier = self._earlier.get(entry)
        if earlier and (len(earlier.reading.words) > 1) == (word_count > 1):
            familiarity = earlier.reading.familiarity or 0
        else:
            size = min(self._lexicon.words[entry], self._lexicon.names[entry])
            familiarity = next(x for most, x in _FAMILIARITY_BY_SIZE.items() if size <= most)
        least, most = _FAMILIARITY_BY_GRADE.get(self._labels.grades.get(entry, -1), (0, 100))
        if entry in self._labels.known_to_children:
            least, most = max(least, _FAMILIAR_TO_CHILDREN), 100
        return min(max(familiarity, least), most)

    def _kind(self, entry: str, spelling: str) -> Kind:
        lexicon, words = self._lexicon, BREAK.split(spelling)
        if entry in self._labels.kinds:
            return self._labels.kinds[entry]
        if "" in words:  # It is an affix, such as -ette.
            return "partial"
        if len(words) > 1:
            if entry not in lexicon.phrases and self._is_partial(entry, words):
                return "partial"
            major = [word for word in words if word.upper() not in FUNCTION_WORDS]
            is_title = len(major) > 1 and not any(map(str.islower, major))
            return "name" if is_title and not re.match(r"I\b", spelling) else "phrase"
        is_clipped = lexicon.abbreviations[entry] < min(lexicon.words[entry], lexicon.names[entry])
        if len(entry) > 1 and (spelling.removesuffix("s").isupper() or is_clipped):
            return "abbreviation"
        if not (spelling.islower() or re.match(r"I\b", spelling)):
            return "name"
        return "inflection" if entry in self._bases else "word"

    def _is_partial(self, entry: str, words: list[str]) -> bool:
        """Tell whether the words are cut from a longer phrase, as "or not" is."""
        if self._labels.grades.get(entry, 0) >= 3:
            return False
        first, last = words[0].lower(), words[-1]
        if last in _LOOSE_ENDS or (first in _LOOSE_STARTS and len(entry) <= _SHORT_PARTIAL + 2):
            return True
        verb = self._bases.get(grid_spelling(first), grid_spelling(first))
        dangles = last in _PREPOSITIONS and verb not in self._lexicon.verb_forms
        return len(entry) <= _SHORT_PARTIAL and (first in ("a", "an") or dangles)

    def _parts(self, text: str) -> list[str]:
        if _CAMEL_CASE.fullmatch(text):
            return [part.upper() for part in re.findall("[A-Z][a-z]+", text)]
        word = grid_spelling(text)
        if not word:
            return []
        is_common_word = text.islower() or self._lexicon.words[word] <= 35
        return self._parts_of(word) if is_common_word or word in self._labels.parts else [word]

    def _take_apart(self, word: str) -> list[str]:
        """Return a compound's halves or a derived word's base, each taken apart in its turn."""
        if labelled := self._labels.parts.get(word):
            return [x for part in labelled for x in self._parts_of(part)]
        base = self._bases.get(word, word)
        parts = self._parts_of(base) if len(base) < len(word) else [base]
        return [word] if parts == [base] and root_of(base) == root_of(word) else parts

    def _find_bases(self) -> dict[str, str]:
        """Return the base of each inflected form: TESTERS comes from TESTER, and that from TEST."""
        lexicon, words = self._lexicon, self._lexicon.words
        bases: dict[str, str] = {}
        # The commonest base comes last and wins: HOPING is of HOPE, and RATED not of RAT.
        stems = [x for x in words if len(x) > 2 and words[x] <= 80]
        for stem in sorted(stems, key=lambda x: (-words[x], x.endswith("E"), x)):
            for suffix in ("S", "ED", "ING", "ER", "EST", "LY", "NESS"):
                for form in with_suffix(stem, suffix):
                    if words[form] < UNLISTED and self._is_formed(form, stem, suffix):
                        bases[form] = stem
        irregular = lexicon.irregular.items()
        return {x: base for x, base in irregular if x not in lexicon.lemmas} | bases

    def _is_formed(self, form: str, stem: str, suffix: str) -> bool:
        """CORNER is no form of CORN, nor NEWS of NEW."""
        lexicon = self._lexicon
        if form.endswith("SS") and suffix == "S":
            return False
        if form not in lexicon.lemmas:
            return True
        if suffix not in ("S", "ED", "ING"):
            return self._labels.parts.get(form) == [stem]
        if lexicon.words[stem] > max(lexicon.words[form], 35):
            return False
        said = re.findall("[A-Z]+", lexicon.glosses.get(form, "").upper())
        is_verbal = suffix != "S" and stem in lexicon.verb_forms and len(form) > 6
        return is_verbal or len(stem) > 4 or root_of(stem) in map(root_of, said)
