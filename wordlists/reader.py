"""Reading an entry: how it is written, what kind it is, and which words it is made of."""

import re
from collections.abc import Mapping
from functools import cache

from candidates import MINOR_WORDS, Splitter
from language_model import Likelihood
from lexicon import Lexicon, Sizes, grid_spelling, with_suffix
from speech import Speech

from gridwright.words.reading import Kind, root_of

_LISTED_SPELLING = 2.5  # In nats: the head start of a spelling that a dictionary has,
_LOWER_CASE = 1.0  # and of one with no capitals.
_UNHEARD = -17.0  # The logarithm of the frequency of a word that Sphinx lacks, at most.
_TOO_COMMON_FOR_LISTS = -9.0  # The model does not expect THE or OF as an item.
_FREQUENCY_BY_SIZE = {35: -15.5, 50: -17.0, 60: -18.0, 70: -19.0, 100: -21.0}
_OPEN_COMPOUND = 5.5  # A compound is at most so many nats less likely with a space in it.

_ENDINGS = ("S", "ED", "ING")
_DERIVATIONS = ("ER", "EST", "LY", "NESS")
_PARTICLES = frozenset(("UP", "IN", "ON"))
_AFFIXES = """ABLE AGE ALLY ANT ANTS ARE ATE BED CON DEN DIS ERA EST FOR FUL GENT HER ICE ILL ION
    IONS ITS KING LED LESS LET LETS MED MIS NESS NOT OUR PAR PED PER PRO RED RING SET SHIP SING SUB
    TED TEN THE TING TON"""
_AFFIX_SET = frozenset(_AFFIXES.split())
_LOOSE_STARTS = frozenset(("and", "is", "nor", "of", "or"))
_LOOSE_ENDS = frozenset(("a", "an", "and", "his", "my", "nor", "or", "the", "your"))
_SHORT_PARTIAL = 6


class Reader:
    def __init__(
        self,
        lexicon: Lexicon,
        speech: Speech,
        splitter: Splitter,
        likelihoods: Mapping[str, Likelihood],
    ) -> None:
        self._lexicon, self._speech, self._splitter = lexicon, speech, splitter
        self._likelihoods = likelihoods
        self._bases = self._find_bases()
        self.parts_of = cache(self._parts_of)

    def spelling(self, entry: str, candidates: list[str]) -> str:
        lexicon = self._lexicon
        if (
            lexicon.words[entry] <= 35
            and lexicon.written.get(entry, Sizes()).get(entry.lower(), 100) <= 35
        ):
            return entry.lower()
        headwords = lexicon.headwords.get(entry, [])

        def merit(text: str) -> float:
            is_listed = (
                text in headwords or lexicon.written.get(entry, Sizes()).get(text, 100) <= 70
            )
            own, closing = self._likelihoods[text]
            return own + closing / 2 + _LISTED_SPELLING * is_listed + _LOWER_CASE * text.islower()

        if asked := [text for text in candidates if text in self._likelihoods]:
            best = max(asked, key=merit)
        else:
            best = next((text for text in candidates if text in headwords), candidates[0])
        # The model is shown few hyphens, so WordNet has the last word on them.
        alike = [text for text in headwords if text.replace("-", " ") == best]
        best = best if best in alike else next(iter(alike), best)
        if re.fullmatch(r"[A-Z]\w+'s", best) and lexicon.words[entry] > 50:
            return best.replace("'", "")  # ELLENS is clued as several of them.
        return best

    def frequency(self, word: str) -> float:
        """Its logarithm, for a single word as it is written."""
        spelling, lexicon = grid_spelling(word), self._lexicon
        heard = self._speech.words.get(word.lower())
        if word not in self._likelihoods:
            size = min(x[spelling] for x in (lexicon.words, lexicon.names, lexicon.abbreviations))
            return heard or next(x for most, x in _FREQUENCY_BY_SIZE.items() if size <= most)
        read = self._likelihoods[word].text
        if heard and heard > _TOO_COMMON_FOR_LISTS:
            return heard
        return (read + (heard or min(read, _UNHEARD))) / 2

    def familiarity(self, word: str) -> int:
        """Six points for each factor of e in frequency."""
        return max(min(round(130 + 6 * self.frequency(word)), 100), 0)

    def kind(self, entry: str, spelling: str) -> Kind:
        lexicon, words = self._lexicon, re.split("[ -]", spelling)
        if len(words) > 1:
            if entry not in lexicon.phrases and self._is_partial(entry, words):
                return "partial"
            major = [word for word in words if word not in MINOR_WORDS]
            is_title = len(major) > 1 and not any(map(str.islower, major))
            return "name" if is_title and not re.match(r"I\b", spelling) else "phrase"
        is_clipped = lexicon.abbreviations[entry] < min(lexicon.words[entry], lexicon.names[entry])
        if len(entry) > 1 and (spelling.removesuffix("s").isupper() or is_clipped):
            return "abbreviation"
        if not (spelling.islower() or re.match(r"I\b", spelling)):
            return "name"
        return "inflection" if entry in self._bases else "word"

    def base(self, word: str) -> str:
        """TESTERS comes from TESTER, and that from TEST."""
        return self._bases.get(word, word)

    def parts(self, spelling: str) -> list[str]:
        return [
            part
            for word in re.split("[ -]", spelling)
            for letters in [grid_spelling(word)]
            for part in (self.parts_of(letters) if word.islower() else [letters])
        ]

    def _is_partial(self, entry: str, words: list[str]) -> bool:
        first, last = words[0].lower(), words[-1]
        if first in _LOOSE_STARTS and len(entry) <= _SHORT_PARTIAL + 2:
            return True
        if len(entry) > _SHORT_PARTIAL:
            return last in _LOOSE_ENDS
        is_verb = self.base(grid_spelling(first)) in self._lexicon.verb_forms
        return last in _LOOSE_ENDS or first in ("a", "an") or (last in MINOR_WORDS and not is_verb)

    def _find_bases(self) -> dict[str, str]:
        lexicon, words = self._lexicon, self._lexicon.words
        bases: dict[str, str] = {}
        # The commonest base comes last and wins: HOPING is of HOPE, and RATED not of RAT.
        stems = [x for x in words if len(x) > 2 and words[x] <= 80]
        for stem in sorted(stems, key=lambda x: (-words[x], x.endswith("E"), x)):
            for suffix in (*_ENDINGS, *_DERIVATIONS):
                for form in with_suffix(stem, suffix):
                    if words[form] < 100 and self._is_formed(form, stem, suffix):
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
        if lexicon.words[stem] > max(lexicon.words[form], 35):
            return False
        is_verbal = suffix in ("ED", "ING", "ER") and stem in lexicon.verb_forms
        return (is_verbal and len(form) > 6) or self._is_in_gloss(stem, form) or len(stem) > 4

    def _is_in_gloss(self, word: str, entry: str) -> bool:
        said = re.findall("[A-Z]+", self._lexicon.glosses.get(entry, "").upper())
        return root_of(word) in map(root_of, said)

    def _parts_of(self, word: str) -> list[str]:
        """A compound's halves, or the base of a derived word."""
        if (base := self.base(word)) != word:
            parts = self.parts_of(base) if len(base) < len(word) else [base]
            return [word] if parts == [base] and root_of(base) == root_of(word) else parts
        closed = self._likelihoods.get(word.lower())
        for text in self._splitter.halves(word) if self._lexicon.words[word] <= 70 else ():
            halves = text.upper().split()
            if not all(x in _PARTICLES or (len(x) > 2 and x not in _AFFIX_SET) for x in halves):
                continue
            spaced = self._likelihoods.get(text)
            is_said = closed and spaced and spaced.text > closed.text - _OPEN_COMPOUND
            mentions = sum(len(x) > 2 and self._is_in_gloss(x, word) for x in halves)
            if mentions or (is_said and min(map(len, halves)) > 2) or min(map(len, halves)) > 3:
                return [part for half in halves for part in self.parts_of(half)]
        return [word]
