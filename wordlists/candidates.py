"""The ways in which an entry might be written, for the language model to choose between."""

import re
from collections.abc import Mapping

from lexicon import TWO_LETTER_WORDS, UNLISTED, Lexicon, Sizes, grid_spelling
from speech import Speech

MINOR_WORDS = frozenset(
    ("a", "an", "and", "as", "at", "by", "de", "for", "from", "in", "of", "on", "or", "the", "to")
)

# A word's cost is the negative logarithm of its frequency, or an estimate of that.
_COST_BY_SIZE = {50: 16.5, 60: 17.0, 70: 18.0, 80: 20.0, 95: 21.0}
_SOURCE_WORD, _LETTER, _POSSESSIVE = 20.5, 11.5, 4.0
_UNKNOWN, _UNKNOWN_LETTER = 15.0, 1.9
_LONGEST_WORD = 20
_KEPT, _MARGIN = 3, 3.5
_SURE_SIZE = 50  # A word that is this common is never read as several.
_LONGEST_INITIALS, _LONGEST_TITLE = 5, 15
_INITIALS = re.compile(r"(?<![^ ])([A-HJ-Z]) (?=[A-HJ-Z](?: |$))")  # T X is TX.

Split = tuple[float, tuple[str, ...]]


class Splitter:
    def __init__(self, lexicon: Lexicon, speech: Speech, source: Mapping[str, int]) -> None:
        self._lexicon, self._speech = lexicon, speech
        self._words: dict[str, dict[str, float]] = {}
        for spelling, forms in lexicon.written.items():
            for text, size in forms.items():
                # The obscurest sizes list nearly every short string.
                if len(spelling) >= (3 if size <= 60 else 4) and not text.endswith("'s"):
                    self._offer(text, next(x for most, x in _COST_BY_SIZE.items() if size <= most))
        for word, chance in speech.words.items():
            if len(word) > 1 or word in "ai":
                is_fragment = len(word) == 2 and word.upper() not in TWO_LETTER_WORDS
                self._offer(word, is_fragment - chance)
        for letter in "abcdefghijklmnopqrstuvwxyz":
            self._offer(letter, _LETTER)
        for forms_of in list(self._words.values()):
            for word, cost in list(forms_of.items()):
                if len(word) > 2 and word.isalpha() and cost < _COST_BY_SIZE[70]:
                    self._offer(word + "'s", cost + _POSSESSIVE)
        for entry, score in source.items():
            if score >= 50 and 3 <= len(entry) <= 8 and entry not in self._words:
                self._offer(entry, _SOURCE_WORD + len(entry) / 2)

    def _offer(self, text: str, cost: float) -> None:
        forms = self._words.setdefault(grid_spelling(text), {})
        forms[text.lower()] = min(cost, forms.get(text.lower(), cost))

    def splits(self, entry: str, *, whole: bool = True) -> list[Split]:
        """The likeliest few, the cheapest first. Without `whole`, only those into several words."""
        best: list[list[Split]] = [[(0.0, ())]]
        for end in range(1, len(entry) + 1):
            found = []
            for start in range(max(end - _LONGEST_WORD, 0), end):
                part = entry[start:end]
                if part == entry and not whole:
                    continue
                if forms := self._words.get(part):
                    found += [
                        (before + cost, (*words, word))
                        for word, cost in forms.items()
                        for before, words in best[start]
                    ]
                elif len(part) > 3 and (start == 0 or end == len(entry)):
                    before, words = best[start][0]
                    cost = _UNKNOWN + _UNKNOWN_LETTER * len(part)
                    found.append((before + cost, (*words, part.lower())))
            best.append(sorted(found)[: 2 * _KEPT])
        splits = sorted((cost - sum(self._speech.attraction(x)), x) for cost, x in best[-1])
        return [split for split in splits[:_KEPT] if split[0] <= splits[0][0] + _MARGIN]

    def candidates(self, entry: str) -> list[str]:
        """The likeliest first."""
        lexicon = self._lexicon
        forms = lexicon.written.get(entry, Sizes())
        listed = sorted((size, x) for x, size in forms.items() if not x.endswith("'s"))
        if lexicon.words[entry] <= _SURE_SIZE:
            return [text for size, text in listed if size <= _SURE_SIZE] or [entry.lower()]
        found = []
        for at, (_, words) in enumerate(self.splits(entry)):
            usual, *title = self.spellings(words)
            may_be_title = not usual.islower() if at else len(entry) <= _LONGEST_TITLE
            is_word = len(words) == 1 and usual.islower() and len(entry) > _LONGEST_INITIALS
            found += [usual, *title * (may_be_title and not is_word)]
        found += [text for size, text in listed if size <= _SURE_SIZE]
        found += [x for x in lexicon.headwords.get(entry, []) if grid_spelling(x) == entry]
        if len(entry) <= _LONGEST_INITIALS:
            found += [entry, entry.capitalize()]
            found += [entry[:-1] + "s"] * (entry.endswith("S") and len(entry) > 3)
        return list(dict.fromkeys(found))

    def halves(self, word: str) -> list[str]:
        """The ways to write one word as two common ones: `eye ball`, but also `car pet`."""
        is_common = self._lexicon.is_common_word
        return [
            f"{word[:cut]} {word[cut:]}".lower()
            for cut in range(2, len(word) - 1)
            if is_common(word[:cut]) and is_common(word[cut:])
        ]

    def usual_form(self, word: str) -> str:
        """With the capitals that SCOWL's commonest entry for it has."""
        stem = word.removesuffix("'s")
        forms = self._lexicon.written.get(grid_spelling(stem), Sizes())
        sizes = [(size, not x.islower(), x) for x, size in forms.items() if x.lower() == stem]
        if word in ("a", "i") or word.startswith("i'"):
            return word if word == "a" else word.capitalize()
        if len(word) <= 2 and word.upper() in TWO_LETTER_WORDS:
            return "TV" if word == "tv" else word
        size, _, form = min(sizes, default=(UNLISTED, True, stem.capitalize()))
        if len(stem) == 1 or (size == UNLISTED and len(stem) <= 3):
            form = stem.upper()
        return form + word[len(stem) :]

    def spellings(self, words: tuple[str, ...]) -> list[str]:
        """As running text has it, and as a name or a title."""
        usual = list(map(self.usual_form, words))
        title = [
            word if at and word in MINOR_WORDS else word[0].upper() + word[1:]
            for at, word in enumerate(usual)
        ]
        texts = (_INITIALS.sub(r"\1", " ".join(x)) for x in (usual, title))
        return list(dict.fromkeys(texts))
