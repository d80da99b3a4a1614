"""Very short clues from a word's synonyms and its opposite, with no slur or obscenity."""

import math
import re
from collections.abc import Container, Iterator
from typing import NamedTuple

from gridwright.clues.wordnet import lexicon as links
from gridwright.clues.wordnet.lexicon import USAGE, Lexicon, Synset

_DOMAINS = {"ethnic slur", "disparagement", "obscenity"}
# Many such senses have no usage domain, and only their definition tells.
_LABELLED = re.compile(
    r"(?:offensive|derogatory|disparaging|obscene|vulgar|pejorative|insulting|contemptuous|racist"
    r"|abusive|derisive)(?: \w+){0,2} (?:terms?|names?|words?|slang|epithet|reference)"
    r"|\((?:[\w ]+ )?(?:offensive|derogatory|obscene|vulgar|pejorative|slur)\b|ethnic slur"
    r"|(?:considered|usually|often|now|sometimes) (?:offensive|derogatory)|term of (?:abuse|dispa)"
    r"|(?:disparagingly|derogatorily|pejoratively|offensively)\)|used (?:dispar|pejor|derog|offens)"
    r"|negro(?:es|id)?\b(?<!montenegro)|mentally retarded|subnormal intelligence|mongol(?:oid|ism)"
    r"|^an american indian woman|slang (?:terms? )?for (?:sex|a homo)"
)
# Right for a word that means nothing else, but not as a second meaning of BANG or TART.
_INDELICATE = re.compile(
    r"sex(?:ual(?:ly)?)? (?:intercourse|relations|activit|promisc|attractive|arous|stimul)"
    r"|have sex|prostitut|homosexual|promiscuous|masturbat|genital|penis|testic|feces|defecat"
    r"|(?:unattractive|unpleasant|ugly|spiteful|malicious|immoral)[\w ]* (?:woman|girl)"
    r"|bowel mov|urinat|woman adulterer|terms for a \(young\) woman"
)
_JARRING = re.compile("slut|whore|bitch|faggot|niggard|bastard")


class Decency:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._offensive = {
            synset.key
            for synset in lexicon.synsets.values()
            if _LABELLED.search(_definition(synset))
            or any(_DOMAINS.intersection(usage.words) for usage in lexicon.linked(synset, USAGE))
        }
        self._indelicate = {
            key
            for key, synset in lexicon.synsets.items()
            if _INDELICATE.search(_definition(synset))
        }
        self._tainted = {
            word.lower() for key in self._offensive for word in lexicon.synsets[key].words
        }

    def allows_sense(self, word: str, synset: Synset) -> bool:
        if synset.key in self._offensive:
            return False
        if synset.key not in self._indelicate:
            return True
        senses = self._lexicon.senses
        meanings = sum(len(senses.get((word.lower(), part), ())) for part in "nvar")
        return (meanings == 1 or len(word) > 7) and self.allows_word(word)

    def is_indelicate(self, synset: Synset) -> bool:
        return synset.key in self._indelicate

    def allows_text(self, text: str) -> bool:
        return not _JARRING.search(text)

    def allows_word(self, word: str) -> bool:
        """Alone in a clue, a word can be read in its worst sense."""
        return word.lower() not in self._tainted


def _definition(synset: Synset) -> str:
    return synset.gloss.partition('"')[0].lower()


class Phrase(NamedTuple):
    text: str
    cost: float  # Lower reads better.
    frame: str = "{}"  # Around the text, and not inflected with it.
    is_vague: bool = False


def _overlap(word: str, other: str) -> bool:
    """EYELID is no clue for LID."""
    short, long = sorted((word.lower(), other.lower()), key=len)
    return long.startswith(short) or long.endswith(short)


class Relatives:
    def __init__(self, lexicon: Lexicon, decency: Decency, familiar: Container[str]) -> None:
        self._lexicon = lexicon
        self._decency = decency
        self._familiar = familiar
        self._ranked: dict[str, list[tuple[float, str]]] = {}

    def phrases(self, word: str, synset: Synset) -> Iterator[Phrase]:
        lexicon = self._lexicon
        named = lexicon.linked(synset, links.INSTANCE_OF)
        for cost, synonym in [x for x in self._names(synset) if not _overlap(x[1], word)][:4]:
            yield Phrase(synonym, cost + (3 if named else 0.4))
        similar = lexicon.linked(synset, links.SIMILAR)
        if len(similar) == 1:  # Only then is it the broader word, and not a narrower one.
            yield from (Phrase(name, cost + 1.4) for cost, name in self._names(similar[0])[:1])
        for opposite, its_sense in lexicon.linked_words(word, synset, links.OPPOSITE):
            if self._decency.allows_sense(opposite, its_sense):
                negated, other = (
                    Phrase(f"not {opposite}", 1.3),
                    Phrase(opposite, 2.2, "opposite of {}"),
                )
                yield negated if synset.part == "a" else other
        if synset.part == "r" and word.endswith("ly"):
            yield from self._for_adverb(word, synset)

    def _for_adverb(self, word: str, synset: Synset) -> Iterator[Phrase]:
        """Its definition is mostly "in a ... manner", with the adjective that gives it away."""
        for adjective, sense in self._lexicon.linked_words(word, synset, links.DERIVED):
            similar = self._lexicon.linked(sense, links.SIMILAR)
            names = self._names(sense) + (self._names(similar[0]) if len(similar) == 1 else [])
            for cost, name in [x for x in names if x[1] != adjective and " " not in x[1]][:2]:
                article = "an" if re.match("(?!uni[^mn]|us|eu)[aeiou]|hono|hone", name) else "a"
                yield Phrase(f"in {article} {name} way", cost + 1)

    def _names(self, synset: Synset) -> list[tuple[float, str]]:
        """The synset's words by cost: familiar ones that mostly mean just this come first."""
        if synset.key not in self._ranked:
            ranked = []
            for place, word in enumerate(synset.words):
                count = self._lexicon.count(word, synset)
                share = count / max(count, self._lexicon.frequency(word, synset.part))
                if (share > 0.1 or count > 3) and self._can_stand_alone(word, synset):
                    rarity = 1.2 if count < 1 else 0.6 / count**0.5
                    ranked.append((rarity - math.log10(share) * 0.7 + 0.08 * place, word))
            self._ranked[synset.key] = sorted(ranked)
        return self._ranked[synset.key]

    def _can_stand_alone(self, word: str, synset: Synset) -> bool:
        return (
            len(word) > 2
            and all(part in self._familiar for part in re.split("[ -]", word.upper()))
            and self._decency.allows_word(word)
            and self._decency.allows_sense(word, synset)
        )
