"""The personal word list: a text file of the user's own words, bans and choice of lists.

People may edit it, so a change touches only its own lines, and keeps those that it cannot read.
"""

import os
import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from gridwright.model.messages import InputError, quoted
from gridwright.model.spelling import spell
from gridwright.system.saving import make_folder, save_own, writing_to
from gridwright.system.text import read_text
from gridwright.words.parse import MAX_BYTES, MAX_SCORE, MAX_WORD_LENGTH, ParsedList

PERSONAL = "personal"
"""Its name among the lists, unless the working folder has a file of that name."""


class OwnName(str):
    """A name that the program chose, which no file of the user's takes over."""


ALWAYS_PERSONAL = OwnName(PERSONAL)

VERSION = 1
BANNED = "banned"

_TITLE = f"# Gridwright personal word list, version {VERSION}"
_GUIDE = "# A line is WORD, WORD;SCORE or WORD;banned."
_VERSION_LINE = re.compile(r"\W*Gridwright personal word list\W+version (\d{1,9})", re.IGNORECASE)
_USE_LINE = re.compile(r'[\s"]*# use: *([^\s;,"].*)')
_VERDICT = re.compile(rf"[+-]?[0-9]{{1,10}}|{BANNED}|", re.IGNORECASE)
_PADDING = ' \t;,"'  # A spreadsheet adds it.
_COMMA = re.compile(rf'"?, *(?=([+-]?[0-9]+|{BANNED}|score) *(,|$))', re.IGNORECASE)
_LOCK_SECONDS = 60


class Verdict(NamedTuple):
    """What one line says of an entry."""

    spelling: str
    score: int | None = None  # Without one, it is good, and no worse than the other lists say.
    is_banned: bool = False
    note: str = ""

    def __str__(self) -> str:
        verdict = BANNED if self.is_banned else "" if self.score is None else self.score
        return f"{self.spelling};{verdict};{self.note}".rstrip(";")


@dataclass(frozen=True)
class PersonalList:
    lines: tuple[str, ...] = ()
    heading: int = field(
        default=0, compare=False
    )  # How many lines of ours the file has above them.

    @property
    def lists_under(self) -> tuple[str, ...]:
        return tuple(found[1].strip(_PADDING) for x in self.lines if (found := _USE_LINE.match(x)))

    def verdicts(self, language: str) -> tuple[dict[str, Verdict], ParsedList]:
        """By grid letters, and an account of the lines skipped. Of two lines, the later counts."""
        verdicts, account = {}, ParsedList()
        for number, line in enumerate(self.lines, 1 + self.heading):
            if read := _read_line(line, language):
                verdicts[read[0]] = read[1]
            elif line.strip(_PADDING) and not line.lstrip(_PADDING).startswith("#"):
                account.skip(number, line, f"not WORD, WORD;SCORE or WORD;{BANNED}")
        return verdicts, account

    def with_verdicts(self, verdicts: Mapping[str, Verdict], language: str) -> "PersonalList":
        return PersonalList((*self.without(verdicts, language).lines, *map(str, verdicts.values())))

    def without(self, words: Collection[str], language: str) -> "PersonalList":
        def is_kept(line: str) -> bool:
            read = _read_line(line, language)
            return not (read and read[0] in words)

        return PersonalList(tuple(filter(is_kept, self.lines)))

    def over(self, lists: Iterable[str]) -> "PersonalList":
        others = (line for line in self.lines if not _USE_LINE.match(line))
        return PersonalList((*(f"# use: {name}" for name in lists), *others))


def _read_line(line: str, language: str) -> tuple[str, Verdict] | None:
    line = _COMMA.sub(";", line.strip(_PADDING), count=1)
    spelling, verdict, note = [*map(str.strip, re.split("[;\t]", line, maxsplit=2)), "", ""][:3]
    word = spell(spelling, language)
    if not word or len(word) > MAX_WORD_LENGTH or not _VERDICT.fullmatch(verdict):
        return None
    score = int(verdict) if verdict[-1:].isdigit() else None
    is_banned = verdict.lower() == BANNED
    return (
        (word, Verdict(spelling, score, is_banned, note)) if abs(score or 0) <= MAX_SCORE else None
    )


def read_personal(path: Path) -> PersonalList:
    """It is empty until something is saved."""
    if not os.path.lexists(path):
        return PersonalList()
    lines = read_text(path, MAX_BYTES).splitlines()
    for line in lines:
        if (stated := _VERSION_LINE.match(line)) and int(stated[1]) > VERSION:
            cause = f"{quoted(line, 60)} is from a later release; upgrade Gridwright"
            raise InputError(cause, str(path))
    own = tuple(x for x in lines if _GUIDE not in x and not _VERSION_LINE.match(x))
    return PersonalList(own, len(lines) - len(own))


def change_personal(path: Path, change: Callable[[PersonalList], PersonalList]) -> PersonalList:
    """Processes take turns, so that none undoes another's change. Returns the list as it was."""
    from filelock import FileLock, Timeout

    make_folder(path.parent)
    real = path.resolve()
    with writing_to(path):
        try:
            with FileLock(real.with_name(f".{real.name}.lock"), timeout=_LOCK_SECONDS):
                before = read_personal(path)
                if (after := change(before)) != before:
                    save_own(path, "".join(f"{x}\n" for x in (_TITLE, _GUIDE, *after.lines)))
        except Timeout:
            raise InputError("another program is changing it; try again", str(path)) from None
    return before
