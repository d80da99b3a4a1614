"""Tidying the text of a clue on its way into the store."""

import re
import unicodedata

from gridwright.clues.answers import stored_answer
from gridwright.clues.records import Kind, Row
from gridwright.model.errors import quoted
from gridwright.words.parse import MAX_WORD_LENGTH

MAX_CLUE_LENGTH = 500

_ENUMERATION = re.compile(r" ?\((\d{1,2}(?:[-–,.' ]{1,2}\d{1,2})*)\)$")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
_XD_MARKUP = re.compile(r"\{([/*_-])(.+?)\1\}")
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?=\d{4}\b|(?!\d))")
_CRYPTIC_WORDS = 4
"""Quick crosswords have enumerations too, but their clues are mostly shorter than this."""


def tidied(text: str) -> str:
    """As the store keeps text. Unlike `one_line`, it evens out spaces and drops what does not
    show, so that clues which look the same are the same."""
    if text.isprintable() and "  " not in text:
        return text.strip()
    return " ".join("".join(map(_visible, _COLOUR_CODE.sub("", text))).split())


def _visible(character: str) -> str:
    category = unicodedata.category(character)
    if category == "Cf" and character not in "\u200c\u200d":  # Joiners are part of spelling.
        return ""
    return " " if category in ("Cc", "Cs") else character


def split_enumeration(text: str) -> tuple[str, str]:
    """`Some clue (4,3)` as `Some clue` and `4,3`."""
    found = _ENUMERATION.search(text)
    return (text[: found.start()], found[1]) if found else (text, "")


def year_in(text: str) -> int:
    found = _YEAR.search(text)
    return int(found[0]) if found else 0


def to_row(written: str, text: str, credit: str, year: int, cryptic: bool) -> Row | str:
    """A row for the store, or the reason why there is none."""
    answer = stored_answer(written)
    if answer is None or len(answer) > MAX_WORD_LENGTH:
        return f"{quoted(written)} cannot go in a grid" if written.strip() else "no answer"
    if len(text) > MAX_CLUE_LENGTH:
        return f"a clue of over {MAX_CLUE_LENGTH} characters"
    text = tidied(_XD_MARKUP.sub(r"\2", text) if "{" in text else text)
    if text.endswith(")"):
        bare, enumeration = split_enumeration(text)
        if sum(map(int, re.findall(r"\d+", enumeration))) == len(answer):
            cryptic = cryptic or len(bare.split()) >= _CRYPTIC_WORDS
            text = text if cryptic and bare else bare
        elif cryptic and enumeration:
            return f"({enumeration}) does not fit {quoted(answer)}"
    if not text:
        return "no clue"
    # SQLite binds a plain integer much faster than a member of an enumeration.
    return answer, text, _CRYPTIC if cryptic else _ORDINARY, credit, year, 0


_ORDINARY, _CRYPTIC = int(Kind.ORDINARY), int(Kind.CRYPTIC)
