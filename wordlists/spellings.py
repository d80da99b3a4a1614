"""Respelling American words in the British way, and back."""

import re
from collections.abc import Mapping
from itertools import product

from lexicon import Lexicon

# Each British run of letters, and the American one. A dictionary confirms every result.
_CHANGES = """OUR OR, RE ER, RED ERED, RING ERING, IS IZ, YS YZ, LL L, L LL, OGUE OG, OGU OG, AE E,
    OE E, ENCE ENSE, GREY GRAY, OUL OL, OUGH OW, SC SK, INIUM INUM, LLERY LRY, PYJ PAJ, MOUS MUS,
    OS OZ, MME M, TYRE TIRE, QUE CK, AERO AIR, ISE ICE, GEM GM, GEI GI, EAB AB, OEUVRE EUVER"""
_PAIRS = [pair.split() for pair in _CHANGES.split(",")]
_COMMON_SIZE = 60


class NationalSpellings:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon, self._american = lexicon, dict[str, str]()
        for word in sorted(lexicon.british):
            twins = (x for x in _respellings(word) if x not in lexicon.british)
            twin = min(sorted(twins), key=lexicon.words.__getitem__, default="")
            if lexicon.words[twin] <= max(lexicon.british[word], _COMMON_SIZE):
                self._american[word] = twin
        # THEATRE is at home in America too, but THEATER is not in Britain.
        self._british = {twin: word for word, twin in self._american.items()}
        for word in sorted(x for x in lexicon.words if lexicon.words[x] <= _COMMON_SIZE):
            for twin in _respellings(word) & lexicon.american.keys():
                if word not in lexicon.american:
                    self._british.setdefault(twin, word)
        self._british = {x: word for x, word in self._british.items() if x in lexicon.american}

    def pairs(self) -> list[tuple[str, str]]:
        """Return each American-only word with its British spelling."""
        return list(self._british.items())

    def is_british(self, spelling: str) -> bool:
        return any(word in self._lexicon.british for word in _common_words(spelling))

    def is_american(self, spelling: str) -> bool:
        return any(word in self._lexicon.american for word in _common_words(spelling))

    def in_american(self, spelling: str) -> str:
        return _respelled(spelling, self._american)

    def in_british(self, spelling: str) -> str:
        return _respelled(spelling, self._british)


_COMMON_WORD = re.compile(r"\b[a-z]+\b")  # A name, such as Pearl Harbor, keeps its spelling.


def _common_words(spelling: str) -> list[str]:
    return [word.upper() for word in _COMMON_WORD.findall(spelling)]


def _respelled(spelling: str, twins: Mapping[str, str]) -> str:
    return _COMMON_WORD.sub(lambda word: twins.get(word[0].upper(), word[0]).lower(), spelling)


def _respellings(word: str, changes: int = 2) -> set[str]:
    """Return what one or two of the changes would make of a British word."""
    once = {
        word[:at] + american + word[at + len(british) :]
        for (british, american), at in product(_PAIRS, range(len(word)))
        if word.startswith(british, at)
    }
    return once.union(*(_respellings(x, changes - 1) for x in once if changes > 1)) - {word}
