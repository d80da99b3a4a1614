"""Why a clue cannot be used in another puzzle than its own."""

import re
from functools import lru_cache

from gridwright.clues.rows import Kind
from gridwright.model.puzzle import split_enumeration
from gridwright.model.spelling import spell
from gridwright.words.stems import stem

_PARTS = r"(?:clue|answer|entr(?:y|ie)|letter|square|cell|box(?:e)?|space|word)s?"
_SAYING = r"(?:quot(?:e|ation)|quip|riddle|verse|joke|message|saying|observation|step ?quote)"
_NUMBERED = re.compile(
    r"""\b\d{1,3}[-–\s]{0,3}(?:across|downs?|ac|dn|waagerecht|senkrecht|horizontal|vertical)\b
    | \b\d{1,3}\ по\ (?:горизонтали|вертикали)
    | \b(?:[5-9]|[1-9]\d)-?[ad]\b(?!\.d)  # 17A, but not 3-D or 1-A
    | \b(?:see|siehe|voir|clue|answer\ to)\ \#?\d{1,3}(?:[ad]?\b)(?![-/:.]\d)
    | ^\(?with\ \d{1,3}[ad]?[,)]""",
    re.VERBOSE,
)
_FEATURE = re.compile(
    rf"""\b(?:
      (?:this|today['’]s)\ (?:puzzle|crossword|grid|diagram|clue|answer|entry|theme)
    | (?:puzzle|grid)['’]s\ (?:theme|title|circle|long|shaded|center|hidden)
    | (?:starred|asterisked|italici[sz]ed|circled|shaded|highlighted|theme|themed|thematic)
      \ {_PARTS}\b
    | (?:previous|preceding|next|other|longest|across|down)\ (?:clue|answer|entr(?:y|ie))s?\b
    | in\ the\ (?:grid|circles)\b | theme\ of\ the\ puzzle | puzzle\ theme
    | see\ (?:the\ )?(?:above|below|note|notepad|preamble|title|blurb|instructions)\W*$
    | {_SAYING},?\ \(?(?:part\ (?:\d|[iv]+\b|one|two|three|four|five)|continued|cont['’.])
    )
    | ^(?:start|beginning|end|middle|more|rest|(?:\w+\ )?part(?:\ \w+)?|author|speaker|source)
      \ of\ (?:the\ |an?\ (?=quip|quot))?{_SAYING}\b
    | ^\*\ ?\w""",
    re.VERBOSE,
)
# Searching for these first spares nearly all clues the long expression.
_FEATURE_HINT = re.compile(
    "this|today|puzzle|grid|clue|answer|entr|letter|square|cell|box|space|word|circles|see "
    r"|quot|quip|riddle|verse|joke|message|saying|observation|\*"
)
# In a cryptic clue a small number stands for the answer that has it.
_BARE_NUMBER = re.compile(r"(?<![\w£$€.:/-])(?<!no\. )[1-3]?\d[ad]?(?![\w%:/-]|[.,]\d| o'clock)")
_PLACEHOLDER = re.compile(r"[-–—?.…*_ ]*|\W*(?:no clue given|\(no clue|unclued|tk|tbd|todo)\W*")
_WORD = re.compile(r"[^\W\d_]+")
_DERIVED = re.compile(r"(.{4,}?)(?:ERS?|EST|LY|NESS)")


def flaw(answer: str, text: str, kind: int = Kind.ORDINARY) -> str | None:
    """What is wrong with the clue, as in "it ...", or None if it can be used."""
    lower = text.lower()
    if _PLACEHOLDER.fullmatch(lower):
        return "says nothing"
    if (
        _NUMBERED.search(lower)
        or (_FEATURE_HINT.search(lower) and _FEATURE.search(lower))
        or (kind == Kind.CRYPTIC and _BARE_NUMBER.search(split_enumeration(lower)[0]))
    ):
        return "refers to its own puzzle"
    return "contains the answer" if gives_away(answer, text) else None


def gives_away(answer: str, text: str) -> bool:
    """Whether the answer shows: as a word, inflected, spaced out, or as half of a compound."""
    words = _WORD.findall(text.upper())
    if text.isascii() and answer.isascii():
        return _shows(answer, words)
    # These two languages between them have both ways to write an umlaut in plain letters.
    return any(
        _shows(spell(answer, language) or answer, [spell(word, language) or word for word in words])
        for language in ("en", "de")
    )


def _shows(answer: str, words: list[str]) -> bool:
    if answer[:2] not in "".join(words):
        return False
    roots = _roots(answer)
    for start, word in enumerate(words):
        if _is_half_of(word, answer) or _is_declined(word, answer):
            return True
        if word[0] != answer[0]:
            continue
        run = ""
        for following in words[start:]:
            run += following
            if len(run) > len(answer) + 5:
                break
            # "Are a ..." is no form of AREAS.
            if run == answer or ((run == word or len(run) > 5) and roots & _roots(run)):
                return True
    return False


@lru_cache(maxsize=1 << 16)
def _roots(word: str) -> frozenset[str]:
    roots = {stem(word)}
    if derived := _DERIVED.fullmatch(word):
        roots |= {stem(derived[1]), stem(derived[1] + "ED")}
    return frozenset(roots)


def _is_half_of(word: str, answer: str) -> bool:
    """HOUSE shows in GREENHOUSE, but OTHER does not in MOTHER, nor RATE in ACCURATE."""
    return (
        len(answer) >= 5
        and len(word) >= len(answer) + (1 if len(answer) > 6 else 3)
        and (word.startswith(answer) or word.removesuffix("S").endswith(answer))
    )


def _is_declined(word: str, answer: str) -> bool:
    """Outside English there are no rules to go by, so a changed ending counts."""
    return (
        not answer.isascii()
        and len(answer) >= 5
        and len(word) <= len(answer) + 2
        and word.startswith(answer[:-1])
    )
