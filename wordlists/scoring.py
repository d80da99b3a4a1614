"""An entry's score, from its grade if it has been read, or else from the lists that have it."""

from typing import NamedTuple

from inputs import Tier
from lexicon import TWO_LETTER_WORDS, Lexicon

from gridwright.words.reading import LONG, Reading

USABLE, NEARLY_GOOD, GOOD = 30, 45, 50

_RANGE_OF_GRADE = {0: (10, 20), 1: (34, 46), 2: (52, 62), 3: (70, 88), 4: (92, 98)}
_LONG_PHRASE_OF_GRADE_3 = 82, 92
_OF_UNREAD_ASSET, _OF_UNREAD_PHRASE, _OF_UNREAD_WORD = (66, 82), (50, 74), (50, 72)
_OF_UNREAD_NAME, _OF_UNREAD_RARITY, _OF_LAST_RESORT = (40, 49), (36, 47), (30, 42)
_OF_LEFTOVER = 30, 42
_WITHOUT_CLUES = 12  # So fills keep to the entries that have clues where they can.
_DICTIONARY_SIZE = 50  # SCOWL's sizes up to this hold the words of a desk dictionary.
_FAMOUS = 72  # An earlier score from which a name that Nediger has is good, though unread.


class Evidence(NamedTuple):
    reading: Reading
    grade: int | None  # None if the entry has not been read.
    tier: Tier | None  # None if Nediger lacks it.
    earlier: int | None  # Its score in version 0.1 of the list.
    has_clues: bool  # Whether the clue bank has it, so that two more readers have passed it.


def score_of(evidence: Evidence, lexicon: Lexicon) -> int:
    """Choose a range by the strongest evidence, and a place in it by familiarity."""
    entry = "".join(evidence.reading.words)
    if len(entry) == 2:
        return 60 if entry in TWO_LETTER_WORDS else 10
    if evidence.grade is None and evidence.tier is None and (evidence.earlier or 0) < USABLE:
        return evidence.earlier or 0
    is_read = evidence.grade is not None
    low, high = _range_if_read(evidence) if is_read else _range_if_unread(evidence, lexicon)
    score = low + round((high - low) * _standing(evidence))
    if evidence.has_clues or score <= GOOD:
        return score
    return max(score - _WITHOUT_CLUES, GOOD + (score - GOOD) // 4)


def _standing(evidence: Evidence) -> float:
    """Return a number from 0 to 1, which orders the entries that have one range."""
    familiar = min((evidence.reading.familiarity or 0) / 70, 1)
    scored = min(max((evidence.earlier or GOOD) - USABLE, 0) / 60, 1)
    return 0.45 * familiar + 0.35 * scored + {"asset": 0.2, None: 0}.get(evidence.tier, 0.1)


def _range_if_read(evidence: Evidence) -> tuple[int, int]:
    grade, reading = evidence.grade or 0, evidence.reading
    if evidence.tier in (None, "last-resort") and grade > 1:
        grade -= 1  # Nediger's doubt counts too, so an entry needs a 3 to be good in spite of it.
    if grade == 3 and len(reading.words) > 1 and len("".join(reading.words)) >= LONG:
        return _LONG_PHRASE_OF_GRADE_3
    return _RANGE_OF_GRADE[grade]


def _range_if_unread(evidence: Evidence, lexicon: Lexicon) -> tuple[int, int]:
    reading, tier, earlier = evidence.reading, evidence.tier, evidence.earlier or 0
    entry = "".join(reading.words)
    if tier == "last-resort":
        return _OF_LAST_RESORT
    if lexicon.words[entry] <= _DICTIONARY_SIZE and (tier or earlier >= GOOD):
        return _OF_UNREAD_WORD if earlier >= NEARLY_GOOD else _OF_UNREAD_RARITY
    if tier is None:
        return _OF_LEFTOVER if earlier >= GOOD else (USABLE, USABLE + 4)
    if tier == "asset":
        return _OF_UNREAD_ASSET
    if reading.kind == "phrase":
        return _OF_UNREAD_PHRASE
    if reading.kind == "name":
        return _OF_UNREAD_PHRASE if earlier >= _FAMOUS else _OF_UNREAD_NAME
    return _OF_UNREAD_RARITY
