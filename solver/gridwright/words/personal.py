"""The personal word list: a text file of the user's own words, bans and choice of lists.

People may edit it, so a change touches only its own lines, and keeps those that it cannot read.
A line such as `# language: de` starts the section of that language, and the file starts in English.
Version 1 recorded no language. Its lines form the section `unknown`, which serves every language.
A language has one section however it is spelled in a grid, so `de` serves `de-accents` too.
"""

import os
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from gridwright.model.messages import InputError, quoted
from gridwright.model.spelling import base_language, check_language, spell
from gridwright.system.saving import back_up, make_folder, save_own, writing_to
from gridwright.system.text import decode, decode_with_encoding, encoding_notes, read_bytes
from gridwright.words.parse import MAX_BYTES, MAX_SCORE, MAX_WORD_LENGTH, ParsedList

PERSONAL = "personal"
"""Its name among the lists, unless the working folder has a file of that name."""


class OwnName(str):
    """A name that the program chose, which no file of the user's takes over."""


ALWAYS_PERSONAL = OwnName(PERSONAL)

VERSION = 2
BANNED = "banned"
UNKNOWN_LANGUAGE = "unknown"

_TITLE = f"# Gridwright personal word list, version {VERSION}"
_GUIDE = "# A line is WORD, WORD;SCORE or WORD;banned."
_VERSION_LINE = re.compile(r"\W*Gridwright personal word list\W+version (\d{1,9})", re.IGNORECASE)
_USE_LINE = re.compile(r'[\s"]*# use: *([^\s;,"].*)')
_LANGUAGE_LINE = re.compile(r'[\s"]*# *language: *([\w-]+)[\s;,"]*$', re.IGNORECASE)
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
    offset: int = field(default=0, compare=False)  # Added to a line's number to give the file's.
    encoding: str = field(default="utf-8", compare=False)  # That which the file was read in.

    @cached_property
    def _sections(self) -> list[str]:
        """The language of each line."""
        sections, language = [], "en"
        for line in self.lines:
            language = _language_started_by(line) or language
            sections.append(language)
        return sections

    def _numbered(self, language: str) -> Iterator[tuple[int, str]]:
        """Yield the lines of that language's sections, each with its number in the file."""
        for at, line in enumerate(self.lines):
            if self._sections[at] == language and not _language_started_by(line):
                yield 1 + self.offset + at, line

    @property
    def languages(self) -> set[str]:
        """The languages that have a word, a ban or a choice of lists."""
        pairs = zip(self.lines, self._sections, strict=True)
        return {language for line, language in pairs if _is_entry(line) or _USE_LINE.match(line)}

    def lists_under(self, language: str) -> tuple[str, ...]:
        for section in (base_language(language), UNKNOWN_LANGUAGE):
            matches = (_USE_LINE.match(line) for _, line in self._numbered(section))
            if names := tuple(match[1].strip(_PADDING) for match in matches if match):
                return names
        return ()

    def verdicts(self, language: str) -> tuple[dict[str, Verdict], ParsedList]:
        """Return the verdicts by grid letters, and an account of the lines that were skipped.

        Of two lines for a word the later counts, and the language's own overrule those of none.
        """
        verdicts, account = {}, ParsedList(notes=encoding_notes(self.encoding))
        own = self._numbered(base_language(language))
        for number, line in (*self._numbered(UNKNOWN_LANGUAGE), *own):
            if read := _read_line(line, language):
                verdicts[read[0]] = read[1]
            elif _is_entry(line):
                account.skip(number, line, f"not WORD, WORD;SCORE or WORD;{BANNED}")
            elif _LANGUAGE_LINE.match(line):
                account.skip(number, line, "an unknown language")
        return verdicts, account

    def with_verdicts(self, verdicts: Mapping[str, Verdict], language: str) -> "PersonalList":
        """Replace the language's own lines for these words. Other languages keep what they had."""
        others = self._dropping(lambda line: _is_about(line, verdicts, language), language)
        return others._adding(map(str, verdicts.values()), language)

    def without(self, words: Collection[str], language: str) -> "PersonalList":
        return self._dropping(
            lambda line: _is_about(line, words, language), language, UNKNOWN_LANGUAGE
        )

    def over(self, lists: Iterable[str], language: str) -> "PersonalList":
        others = self._dropping(_USE_LINE.match, language)
        return others._adding((f"# use: {name}" for name in lists), language)

    def _dropping(self, is_unwanted: Callable[[str], object], *languages: str) -> "PersonalList":
        pairs = zip(self.lines, self._sections, strict=True)
        sections = set(map(base_language, languages))
        kept = (line for line, own in pairs if not (own in sections and is_unwanted(line)))
        return PersonalList(tuple(kept))

    def _adding(self, lines: Iterable[str], language: str) -> "PersonalList":
        """Put the lines at the end of the language's last section, or else start a section."""
        language = base_language(language)
        new, end = tuple(lines), len(self.lines)
        if language in self._sections:
            end -= self._sections[::-1].index(language)
        elif new and (self.lines or language != "en"):
            new = (_heading_of(language), *new)
        return PersonalList((*self.lines[:end], *new, *self.lines[end:]))


def _heading_of(language: str) -> str:
    return f"# language: {language}"


def _language_started_by(line: str) -> str | None:
    if not (match := _LANGUAGE_LINE.match(line)):
        return None
    with suppress(InputError):
        return base_language(check_language(match[1]))
    return UNKNOWN_LANGUAGE if match[1].lower() == UNKNOWN_LANGUAGE else None


def _is_entry(line: str) -> bool:
    return bool(line.strip(_PADDING)) and not line.lstrip(_PADDING).startswith("#")


def _is_about(line: str, words: Collection[str], language: str) -> bool:
    read = _read_line(line, language)
    return read is not None and read[0] in words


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
    text, encoding = decode_with_encoding(read_bytes(path, MAX_BYTES), str(path), MAX_BYTES)
    lines = text.splitlines()
    version = 1
    for line in lines:
        if (stated := _VERSION_LINE.match(line)) and (version := int(stated[1])) > VERSION:
            cause = f"{quoted(line, 60)} is from a later release; upgrade Gridwright"
            raise InputError(cause, str(path))
    own = tuple(x for x in lines if _GUIDE not in x and not _VERSION_LINE.match(x))
    if version == 1 and own and not _language_started_by(own[0]):
        own = (_heading_of(UNKNOWN_LANGUAGE), *own)
    return PersonalList(own, len(lines) - len(own), encoding)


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
                    _save(path, after.lines, before.encoding)
        except Timeout:
            raise InputError("another program is changing it; try again", str(path)) from None
    return before


def _save(path: Path, lines: Iterable[str], encoding: str) -> None:
    """An encoding that was only assumed is kept, since converting from a wrong one garbles text."""
    text = "".join(f"{line}\n" for line in (_TITLE, _GUIDE, *lines))
    if not encoding_notes(encoding):
        save_own(path, text)
        return
    data = text.encode(encoding, "replace")
    if not data.startswith(_TITLE.encode()) or decode(data, str(path), MAX_BYTES) != text:
        cause = f"it seems to be in {encoding}, in which this change could garble it"
        raise InputError(f"{cause}; save it as UTF-8, and try again", str(path))
    back_up(path, "is not Unicode")
    save_own(path, data)
