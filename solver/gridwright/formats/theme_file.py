"""Theme files: one entry a line, as constructors jot them down."""

import re

from gridwright.model.errors import InputError, quoted
from gridwright.model.spelling import spell_or_refuse
from gridwright.system.text import MEGABYTE, StrPath, read_text, source_name

_BULLET = re.compile(r"^\s*(\d+[.)]|[-*•])\s+")
# What may follow an entry: another column, or its length as (10), (5,5) or ,10.
_REMARK = re.compile(r"""[\t;].*|\([\d, -]+\)\s*$|,[ "]*\d+"?\s*(,.*)?$|(?<="),.*""")
_HEADING = re.compile(r"(theme ?)?(themes?|entry|entries|answers?|words?)\W*", re.IGNORECASE)


def read_themes(path: StrPath, language: str) -> tuple[list[str], list[str]]:
    """The entries, and notes on what was read as something else. None is skipped in silence."""
    entries: list[str] = []
    notes = []
    for number, line in enumerate(read_text(path, MEGABYTE).split("\n"), 1):
        text = _REMARK.sub("", _BULLET.sub("", line.lstrip())).strip(' ,"')
        if not text or text.startswith(("#", "sep=")):
            continue
        if not entries and _HEADING.fullmatch(text):
            notes.append(f"line {number} {quoted(text)} is read as a heading, not as an entry")
            continue
        try:
            entries.append(spell_or_refuse(text, language))
        except InputError as error:
            raise InputError(str(error), source_name(path), number) from None
    if not entries:
        raise InputError("there are no theme entries in it", source_name(path))
    return entries, notes
