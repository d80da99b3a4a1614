"""An entry's score, from the source's opinion, the dictionaries, and how much it is used."""

from attestation import Attestation, Standing
from labels import IS_FAIR
from lexicon import TWO_LETTER_WORDS

from gridwright.words.reading import LONG, Reading

USABLE = 30
NEARLY_GOOD = 45
GOOD = 50
COARSE = 25

# What each standing earns at a source score of 80, before the adjustments below.
_BASE_SCORES = {
    Standing.EVERYDAY_WORD: 84,
    Standing.COMMON_WORD: 78,
    Standing.DICTIONARY_PHRASE: 74,
    Standing.FAMOUS_NAME: 70,
    Standing.PHRASAL_VERB: 66,
    Standing.FAMILIAR_WORD: 66,
    Standing.COMMON_NAME: 66,
    Standing.ABBREVIATION: 60,
    Standing.TWO_WORDS: 58,
    Standing.UNCOMMON_WORD: 56,
    Standing.UNATTESTED: 52,
    Standing.PLURAL_NAME: 46,
    Standing.RARE: 48,
    Standing.ROMAN_NUMERAL: 34,
}
_OUTSIDE_DICTIONARIES = (Standing.TWO_WORDS, Standing.UNATTESTED)
_DOUBTFUL = (*_OUTSIDE_DICTIONARIES, Standing.RARE, Standing.PLURAL_NAME)


_LEAST_FAMILIARITY = {
    Standing.EVERYDAY_WORD: 30,
    Standing.COMMON_WORD: 30,
    Standing.FAMILIAR_WORD: 34,
    Standing.UNCOMMON_WORD: 42,
    Standing.FAMOUS_NAME: 42,
    Standing.COMMON_NAME: 46,
}
"""With this much, a word that the source doubts (JAZZY has 30) counts as if it had more,"""
_PARDONED, _MOST_PARDONED = 60, 64  # but it never scores above the second.
_FAIR = 66

_USUAL_FAMILIARITY, _MOST_FOR_USE = 42, 10
_SHORTEST_JUDGED_PHRASE = 6
_LEAST_PHRASE, _PHRASE_RANGE = 38, 68
_PARDONED_PHRASE = 72
_LONG_INFLECTION = 6


def score_entry(
    reading: Reading, source_score: int, merit: float | None, attestation: Attestation
) -> int:
    """`merit` is the phrase judge's, for an entry that it has seen."""
    entry, familiarity = "".join(reading.words), reading.familiarity or 0
    if len(entry) == 2:
        return 60 if entry in TWO_LETTER_WORDS else min(source_score, 10)
    if source_score < USABLE:
        return source_score
    is_fair, ceiling = IS_FAIR.get(entry), 100
    is_familiar = familiarity >= _LEAST_FAMILIARITY.get(attestation.standing(entry), 101)
    if source_score < GOOD and is_familiar and is_fair is not False:
        source_score, ceiling = _PARDONED, _MOST_PARDONED
    score = _by_dictionaries(entry, source_score, attestation)
    least, most = (GOOD, ceiling) if score >= GOOD else (USABLE, GOOD - 1)
    if merit is not None and len(entry) >= _SHORTEST_JUDGED_PHRASE:
        judged = round(_LEAST_PHRASE + _PHRASE_RANGE * merit)
        is_pardoned = judged >= (GOOD + 10 if source_score >= GOOD else _PARDONED_PHRASE)
        return _clamp(judged, least, 100 if is_pardoned else most)
    if len(reading.words) == 1:
        score += _clamp((familiarity - _USUAL_FAMILIARITY) // 2, -2 * _MOST_FOR_USE, _MOST_FOR_USE)
        score -= _LONG_INFLECTION * (reading.kind == "inflection" and len(entry) >= LONG)
    if is_fair is not None:
        score = max(score, _FAIR) if is_fair else min(score, GOOD)
    return _clamp(score, least, most)


def _by_dictionaries(entry: str, source_score: int, attestation: Attestation) -> int:
    merit = _merit(entry, source_score, attestation)
    if source_score < GOOD:
        # Evidence orders the weak entries but never overrules the source's doubt.
        return _clamp(merit - 10, USABLE, GOOD - 1)
    if len(entry) >= 9:
        # Dictionaries say little about long phrases, so the source has half the say.
        merit = (merit + source_score) // 2
    return _clamp(merit, _least_score(entry, attestation.standing(entry)), 100)


def _least_score(entry: str, standing: Standing) -> int:
    """Hard grids need every long entry that the source accepts, so those stay within reach."""
    if len(entry) < 7:
        return USABLE
    return NEARLY_GOOD if len(entry) < 9 and standing in _DOUBTFUL else GOOD


def _merit(entry: str, source_score: int, attestation: Attestation) -> int:
    standing = attestation.standing(entry)
    is_outside_dictionaries = standing in _OUTSIDE_DICTIONARIES
    if is_outside_dictionaries and source_score == 75:
        source_score = 55  # The source gives 75 in bulk, to SOUH and MTILE as well.
    merit = _BASE_SCORES[standing] + (source_score - 80) // 2
    if standing is not Standing.TWO_WORDS:  # Two words out of a phrase are a fragment: ASAN.
        merit += _phrase_use_bonus(attestation.phrase_uses(entry))
    if attestation.is_headword(entry):
        merit += 3
    if attestation.is_padded(entry):
        merit -= 10
    if attestation.is_partial(entry) and is_outside_dictionaries:
        merit -= 10
    is_vouched_for = not is_outside_dictionaries or source_score > GOOD
    if len(entry) == 3 and standing is not Standing.TWO_WORDS and is_vouched_for:
        merit += 6  # There are so few that solvers know even the lesser ones.
    if len(entry) >= 7 and is_outside_dictionaries:
        # At this length, absence means a phrase or a new name more often than a typo.
        merit += 8 if len(entry) >= 9 else 4
    return merit


def _phrase_use_bonus(uses: int) -> int:
    """Four points for one use, seven for two or three, ten for more."""
    return (0, 4, 7, 7, 10)[min(uses, 4)]


def _clamp(score: int, lowest: int, highest: int) -> int:
    return max(lowest, min(score, highest))
