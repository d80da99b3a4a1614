"""What can be checked of a clue without understanding it, in the bank or in a model's reply."""

import re

from gridwright.clues.flaws import flaw
from gridwright.clues.giveaways import own_words_shown, words_in
from gridwright.clues.rows import BLANK
from gridwright.model.puzzle import CELL_CHARACTERS, Clue, split_enumeration
from gridwright.words.audience import Audience, shipped_marks
from gridwright.words.reading import Reading

LONGEST_CLUE = 70
_MOST_WORDS_OF_A_SHORT_CLUE = 4  # A signal such as "Abbr." may follow the usual three.
_HOUSEHOLD = 58  # An abbreviation that is this familiar, as DNA is, passes for a word.
_UNNOTICED = frozenset(("A", "AN", "AND", "I", "OF", "THE"))
_ROMAN_NUMERAL = re.compile("X{0,3}(?:IX|IV|V?I{0,3})")
_SIGNAL = re.compile(
    r"""\b(?:[Aa]bbr|short(?:ly|hand|ened)?|brief(?:ly)?|[Ii]nit(?:s|ials?|ially|ialism)|[Ll]etters
    |acronym|code|symbol|monogram|familiarly|informally|slangily|casually|[Tt]ext(?:s|ers?|ing|ed)?
    |[Oo]nline|[Cc]hat)\b | \b[A-Z]{2,}s?\b | \b[A-Za-z]+\.(?<!e\.g\.)(?!g\.|\.) | ___""",
    re.VERBOSE,
)


def fault_of(reading: Reading, text: str, audience: Audience = "general") -> str | None:
    """Return what is wrong with the clue, in words that follow "it", or None."""
    answer, words = "".join(reading.words), words_in(text, "en")
    if fault := _fault_of_form(text) or flaw(answer, text):
        return fault
    if not reading.parts:  # It is not English.
        return None
    if shown := own_words_shown(reading, text, words):
        return f"shows {shown[0]}"
    if BLANK in text and _is_part_of(reading, words):
        return "has a blank for only a part of the answer"
    if echoed := sorted(set(reading.words).intersection(words) - _UNNOTICED):
        return f"repeats the answer's {echoed[0]}"
    if needs_signal(reading) and not _SIGNAL.search(text):
        return "does not signal an abbreviation"
    marks = shipped_marks()
    if audience != "any" and not marks.unfit_words.isdisjoint(words):
        return "has a word that a family newspaper would not print"
    if audience == "children" and not marks.mature_words.isdisjoint(words):
        return "has a subject that does not suit children"
    return None


def needs_signal(reading: Reading) -> bool:
    if _ROMAN_NUMERAL.fullmatch(reading.spelling):
        return False
    is_short_form = reading.kind == "abbreviation" and not reading.spelling.istitle()
    return is_short_form and (reading.familiarity or 0) < _HOUSEHOLD


def _fault_of_form(text: str) -> str | None:
    if len(text) > LONGEST_CLUE:
        return f"is longer than {LONGEST_CLUE} characters"
    if not text.isprintable() or text != " ".join(text.split()) or re.search(r"[<>{}|]|://", text):
        return "has stray spaces or symbols"
    if re.search(r"(?<!_)(?:_{1,2}|_{4,})(?!_)", text):
        return f"has a blank that is not written {BLANK}"
    if text.count('"') % 2 or text.count("(") != text.count(")"):
        return "has a quotation mark or a bracket that is not closed"
    if re.match(r"[a-z]+\b(?![A-Z-])", text) or re.search(r"[,;:]$", text):
        return "does not start and end as a clue does"
    return None


def _is_part_of(reading: Reading, words: list[str]) -> bool:
    """Tell whether the words round a blank are the answer's, as in "___ up" for SET UP."""
    return len(reading.words) > 1 and bool(words) and set(words) < set(reading.words)


def gist_of(text: str) -> str:
    """Clues that differ only in case, punctuation or enumeration are the same clue."""
    return "".join(filter(str.isalnum, split_enumeration(text)[0].casefold())) or text


def fits_room(text: str, room: int | None) -> bool:
    """Tell whether a clue fits its share of an arrowword's cell, if it has one."""
    if room is None:
        return True
    from gridwright.render.diagram import fits_cell

    return len(text) <= room and fits_cell(Clue(text), shared=room < CELL_CHARACTERS)


def fits_half_a_cell(text: str) -> bool:
    from gridwright.render.diagram import fits_cell

    is_brief = len(text.split()) <= _MOST_WORDS_OF_A_SHORT_CLUE
    return is_brief and len(text) <= CELL_CHARACTERS // 2 and fits_cell(Clue(text), shared=True)
