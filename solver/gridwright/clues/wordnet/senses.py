"""Which meaning of a word comes to mind first, and whether it is a name or an abbreviation."""

import math
import re
from collections import Counter

from gridwright.clues.rows import Usage
from gridwright.clues.wordnet.glosses import words_of
from gridwright.clues.wordnet.inflection import PREPOSITIONS
from gridwright.clues.wordnet.lexicon import FIELD, KIND_OF, LIVING, PEOPLE, Lexicon, Synset

_KEPT = 4  # Senses of each word and part of speech. Rarer ones make unfair clues.
_TANGIBLE = (5, 6, 8, 13, 17, 20)  # Animals, artifacts, the body, food, nature and plants.
_MEASURES = 23
_TAXON = re.compile(r"(?:genus|(?:sub|super)?(?:family|order|class|phylum)|division) [A-Z]")
_SUFFIX = re.compile(
    r".?(?:ings?|ments?|ness|e?ry|ers?|age|a?t?ions?|ance|ence|ure|ard|ist|ism|ity|ling|let|ster"
    r"|ie|ies|ette|ship|hood|ful)"
)


def is_taxon(synset: Synset) -> bool:
    return any(map(_TAXON.match, synset.words))


class Senses:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        # WordNet's counts miss most words. But if Pepsi is called a cola, the drink is known so.
        self._mentions = Counter(
            (word, group.key)
            for synset in lexicon.synsets.values()
            for group in lexicon.linked(synset, KIND_OF)
            for word in group.words
            if word in words_of(f"{' '.join(synset.words)} {synset.gloss}")
        )
        self._weighed: dict[str, dict[str, float]] = {}

    def rarity(self, word: str, synset: Synset) -> float | None:
        """A cost for the sense being rare, and rarer than others; None if it is too rare."""
        weights = self._weights(word.lower())
        if synset.key not in weights:
            return None
        weight = weights[synset.key]
        return 0.7 * math.log2(max(weights.values()) / weight) - 0.6 * math.log2(weight)

    def usage(self, word: str, synset: Synset) -> Usage:
        letters = "".join(filter(str.isalpha, word))
        if " " in word.strip() and not word.isupper():
            return Usage.NAME if word.rpartition(" ")[2].istitle() else Usage.PHRASE
        if len(letters) > 1 and (
            word.endswith(".") or re.fullmatch(r".{0,2}[A-Z]s?|[^a-z]+", word)
        ):
            return Usage.ABBREVIATION
        longer = [x.lower() for x in synset.words if len(x) > len(word)]
        if synset.part == "n" and len(word) <= 5 and longer:
            lower = word.lower()
            if lower in map(initials, longer) or not re.search("[aeiouy]", lower):
                return Usage.ABBREVIATION
            if any(x.startswith("atomic number") for x in longer) and len(word) <= 2:
                return Usage.ABBREVIATION
            if any(self._is_clipping(lower, x) for x in longer):
                if synset.topic == _MEASURES or (word.istitle() and synset.topic == 28):
                    return Usage.ABBREVIATION  # A unit, or a month or day.
                if word.islower() and synset.topic not in LIVING[1:]:
                    return Usage.CLIPPING
        return Usage.WORD if word.islower() else Usage.NAME

    def _is_clipping(self, word: str, full: str) -> bool:
        """LAB is short for laboratory, but not RAIL for railway, nor SWIM for swimming."""
        rest = full.removeprefix(word)
        return (
            full.isalpha()
            and 3 <= len(rest) < len(full)
            and not _SUFFIX.fullmatch(rest)
            and self._lexicon.frequency(rest.removesuffix("s"), "n") < 1
        )

    def _is_doer(self, word: str) -> bool:
        """Short words are mostly so by chance: TIER, LIVER."""
        if len(word) < 6 or not word.endswith("er"):
            return False
        verbs = word[:-1], word[:-2], word[:-3] if word[-3] == word[-4] else ""
        return any(self._lexicon.frequency(verb, "v") >= 2 for verb in verbs)

    def _weights(self, word: str) -> dict[str, float]:
        if word not in self._weighed:
            weights: dict[str, float] = {}
            for part in "nvar":
                senses = enumerate(self._lexicon.senses.get((word, part), ()), 1)
                weighed = sorted((-self._weight(word, x, place), x.key) for place, x in senses)
                weights.update((key, -weight) for weight, key in weighed[:_KEPT])
            self._weighed[word] = weights
        return self._weighed[word]

    def _weight(self, word: str, synset: Synset, place: int) -> float:
        seen = int(self._lexicon.count(word, synset))
        guess: float = 0.8 / place**0.6 * (1 + 0.6 * min(self._mentions[word, synset.key], 6))
        if synset.words[0].lower() != word:  # The thing usually goes by another name.
            seen, guess = seen * 2 // 3, guess * 0.4
        if word not in synset.words:
            guess *= 0.6
        if synset.topic == PEOPLE and self._is_doer(word):
            guess += 1.5  # Whatever else a TESTER is, everyone knows that one tests.
        if synset.part == "v" and self._lexicon.frequency(word, "n"):
            guess *= 0.6
        if is_taxon(synset):
            return 0.03
        if any(link.symbol == FIELD for link in synset.links):
            return (seen + guess) * 0.6
        return (seen + guess) * (1.6 if synset.topic in _TANGIBLE else 1)


def initials(phrase: str) -> str:
    words = words_of(phrase)
    major = [x for x in words if x not in PREPOSITIONS and x not in ("and", "the")]
    return "".join(word[0] for word in major) if len(major) > 1 else ""
