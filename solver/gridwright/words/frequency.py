"""Scoring the words of a list by how common they are, through the optional package wordfreq."""

import re
import unicodedata
from collections.abc import Callable
from itertools import pairwise

from gridwright.model.messages import InputError
from gridwright.model.spelling import base_language

Scorer = Callable[[str], int]
"""It gives the score of a word as it is written, with its accents."""

RULES_VERSION = 1
"""Part of the key of a cached list. Raise it when a word's score would change."""

# On the Zipf scale, 3 is once in a million words of text, and each step is ten times as often.
# A word that was never seen stays at the usual floor, since a hard corner may need it. The scale
# ends early, because a word gains nothing in a grid by being as common as "and".
_NEVER_SEEN = 30
_SCALE = ((0.0, _NEVER_SEEN), (1.0, 35), (2.5, 50), (4.5, 80))
_BEST_FOR_AN_ABBREVIATION = 40

# Any two or three letters turn up in text as initials, fragments and typing errors.
_STEPS_OFF_BY_LENGTH = {1: 2.0, 2: 1.6, 3: 0.7, 4: 0.2}
# wordfreq knows only the parts of a phrase, and takes it to be nearly as common as they are.
_STEPS_OFF_FOR_A_BREAK = 2.0
# A word that two languages share may be this much commoner in English without suspicion.
_ENGLISH_LEAD_ALLOWED = 0.3

_WORDFREQ_CODES = {"no": "nb"}
_BREAK = re.compile(r"[\s_-]+")
_CONSONANTS = re.compile(r"[b-df-hj-np-tv-xz]+", re.IGNORECASE)


def data_version() -> str:
    """Return a text that changes whenever the scores may, or refuse if wordfreq is missing."""
    from importlib.metadata import version

    try:
        import wordfreq  # noqa: F401
    except ImportError:
        raise InputError(
            "scoring by frequency needs the package wordfreq; "
            'in Gridwright\'s folder, run: pip install ".[frequency]"'
        ) from None
    return f"{RULES_VERSION} {version('wordfreq')}"


def scorer_for(language: str, *, trusts_capitals: bool) -> Scorer:
    """If it `trusts_capitals`, the list is in small letters, and so NATO is an abbreviation."""
    from wordfreq import zipf_frequency

    code = base_language(language)
    code = _WORDFREQ_CODES.get(code, code)

    def score_of(written: str) -> int:
        written = unicodedata.normalize("NFC", written.strip())
        if not (zipf := zipf_frequency(written, code)):
            return _NEVER_SEEN
        if code != "en" and written.isascii():
            # Text in any language quotes English, which makes AND and DOG look like French.
            zipf -= max(0.0, zipf_frequency(written, "en") - zipf - _ENGLISH_LEAD_ALLOWED)
        zipf -= _STEPS_OFF_BY_LENGTH.get(sum(map(str.isalpha, written)), 0.0)
        zipf -= _STEPS_OFF_FOR_A_BREAK * len(_BREAK.findall(written))
        score = _on_the_scale(zipf)
        is_abbreviation = _is_abbreviation(written if trusts_capitals else written.lower(), code)
        return min(score, _BEST_FOR_AN_ABBREVIATION) if is_abbreviation else score

    return score_of


def _on_the_scale(zipf: float) -> int:
    for (start, low), (end, high) in pairwise(_SCALE):
        if zipf < end:
            share = max(0.0, zipf - start) / (end - start)
            return int(round(low + share * (high - low), 6))  # So that 49.999999999 is 50.
    return _SCALE[-1][1]


def _is_abbreviation(written: str, code: str) -> bool:
    """Tell forms such as "apr.", "qu'", "kHz", "DSL" and "km" from words."""
    has_inner_capital = any(x.isupper() for part in _BREAK.split(written) for x in part[1:])
    lacks_vowels = code != "cs" and bool(_CONSONANTS.fullmatch(written))  # Czech has VLK and KRK.
    return written.endswith((".", "'", "’")) or has_inner_capital or lacks_vowels
