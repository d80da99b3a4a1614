"""Keeping slurs and obscenities out of the clues."""

import re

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

    def allows_text(self, text: str) -> bool:
        return not _JARRING.search(text)

    def allows_word(self, word: str) -> bool:
        """Alone in a clue, a word can be read in its worst sense."""
        return word.lower() not in self._tainted


def _definition(synset: Synset) -> str:
    return synset.gloss.partition('"')[0].lower()
