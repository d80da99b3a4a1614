"""Finding the words and the style with which a checkpoint's search began."""

import zlib
from dataclasses import replace
from typing import Any, NamedTuple

from gridwright.enumeration.carried_words import CarriedWords, fingerprint
from gridwright.fill.options import Options
from gridwright.fill.request import Request
from gridwright.words import glossary
from gridwright.words.wordlist import choices_behind, earlier_lists

SHARED_WORD = "the cost of a shared word"


class Begun(NamedTuple):
    request: Request
    words: CarriedWords
    choices: str  # A hash of what the user chose of the lists, apart from what we ship.
    is_same_list: bool
    warnings: list[str]


def as_begun(stored: dict[str, Any] | None, request: Request) -> Begun:
    """`stored` is the checkpoint's content, if the search has begun."""
    choices = choices_behind(request.words)
    try:
        if stored:
            return _resumed(stored, request, choices)
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError, zlib.error):
        pass  # Loading the checkpoint will say that it is damaged.
    return Begun(request, CarriedWords.needed_by(request), choices, not stored, [])


def _resumed(stored: dict[str, Any], request: Request, choices: str) -> Begun:
    search, warnings = stored["search"], []
    has_usual_style = request.options.style == Options.style and request.objective.taste
    if has_usual_style and not search.get("--style"):
        request = request.with_options(style="plain")
        warnings.append("the search began in the plain style, and goes on in it")
    if search.get("--style") and SHARED_WORD not in search:  # What it pruned was judged so.
        request = replace(request, terms=replace(request.terms, shared_word_spans=1))
    present = CarriedWords.needed_by(request)
    if stored["version"] == 1:
        name, words = _words_of_version_1(search["the word list"], request)
    else:
        name, words = "", CarriedWords.from_json(stored["words"])
        words = words if words == present or stored["words"]["choices"] == choices else None
    if words is None:
        return Begun(request, present, choices, False, warnings)
    if words != present:
        request = replace(request, words=words.in_place_of(request.words))
        began = name or "words that have changed since"
        warnings.insert(0, f"the search began with {began}, and goes on as it began")
    return Begun(request, words, choices, True, warnings)


def _words_of_version_1(stored: list[str], request: Request) -> tuple[str, CarriedWords | None]:
    """Such a checkpoint has only a hash of its list, so the lists of earlier releases are tried."""
    for name, words in earlier_lists(request.words):
        if fingerprint(words) == stored:
            known = glossary.of_version_0_1() if request.objective.taste else None
            return name, CarriedWords.needed_by(replace(request, words=words), known)
    return "", None
