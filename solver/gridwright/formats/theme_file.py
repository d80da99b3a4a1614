"""Theme files: one entry a line, as constructors jot them down or export them."""

import re

from gridwright.model.messages import InputError, blaming, quoted
from gridwright.model.spelling import spell_or_refuse
from gridwright.system.text import (
    MEGABYTE,
    StrPath,
    choose_separator,
    read_text,
    source_name,
    split_fields,
)

_BULLET = re.compile(r"^\s*(\d+[.)]|[-*•])\s+")
# What may follow an entry: another column, or its length as (10), (5,5) or ,10.
_REMARK = re.compile(r"""[\t;].*|\([\d, -]+\)\s*$|,[ "]*\d.*|(?<="),.*""")
_HEADING = re.compile(r"(theme ?)?(themes?|entry|entries|answers?|words?):?", re.IGNORECASE)
_HEAD_LINES = 5
_LONGEST_LINE = 10_000


def read_themes(path: StrPath, language: str) -> tuple[list[str], list[str]]:
    """The entries, and notes on what was read as something else. None is skipped in silence."""
    lines = [line[:_LONGEST_LINE] for line in read_text(path, MEGABYTE).split("\n")]
    heading, separator, column = _find_heading(lines)
    notes = [
        f"line {number} {quoted(line)} is read as a heading, not as an entry"
        for number, line in enumerate(lines[:heading], 1)
        if line.strip()
    ]
    entries = []
    for number, line in enumerate(lines[heading:], heading + 1):
        if separator:
            line = "".join(split_fields(line, separator)[column : column + 1])
        text = _REMARK.sub("", _BULLET.sub("", line.lstrip())).strip(' ,"')
        if text and not text.startswith(("#", "sep=")):
            with blaming(source_name(path), number):
                entries.append(spell_or_refuse(text, language))
    if not entries:
        raise InputError("there are no theme entries in it", source_name(path))
    return entries, notes


def _find_heading(lines: list[str]) -> tuple[int, str | None, int]:
    """Its line number or 0 and, for a table, the separator and the column of the entries."""
    if _HEADING.fullmatch(lines[0].strip()):
        return 1, None, 0
    for number, line in enumerate(lines[:_HEAD_LINES], 1):
        separator = choose_separator([line], "\t;,", lambda row: any(map(_HEADING.fullmatch, row)))
        # A phrase such as "Words, words, words" is an entry.
        is_phrase = ", " in line and not re.search("(?i)length|letters|clue", line)
        if separator and not is_phrase:
            is_heading = [bool(_HEADING.fullmatch(x)) for x in split_fields(line, separator)]
            return number, separator, is_heading.index(True)
    return 0, None, 0
