"""Keeping the personal word list."""

import math
import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from gridwright.api.words import is_word_file, messages_on, vocabulary_in
from gridwright.model.messages import InputError, check_lists, check_range, counted, quoted, tidied
from gridwright.model.spelling import check_language, spell, spell_or_refuse
from gridwright.system.machine import personal_list_file
from gridwright.system.text import encoding_notes
from gridwright.words.languages import name_of
from gridwright.words.parse import MAX_SCORE, MAX_WORD_LENGTH, read_words
from gridwright.words.personal import (
    PERSONAL,
    UNKNOWN_LANGUAGE,
    PersonalList,
    Verdict,
    change_personal,
    read_personal,
)
from gridwright.words.reading import BREAK

if TYPE_CHECKING:
    from gridwright.words.wordlist import WordList


class Remembered(NamedTuple):
    """What the personal list holds for one language."""

    file: Path
    language: str
    words: int
    banned: int
    lists_under: tuple[str, ...]

    @property
    def is_in_use(self) -> bool:
        return bool(self.words or self.banned or self.lists_under)

    def __str__(self) -> str:
        return self.described()

    def described(self, is_british: bool = False) -> str:
        usual = "british" if is_british else "default"
        names = [usual if name == "default" else name for name in self.lists_under or ["default"]]
        counts = f"{counted(self.words, 'word')}, {self.banned:,} banned"
        in_language = "" if self.language == "en" else f" for {name_of(self.language)}"
        return f"your personal list{in_language} ({counts}) over {', '.join(names)}"


def remembered(language: str = "en") -> Remembered:
    personal, language = read_personal(file := personal_list_file()), check_language(language)
    verdicts, _ = personal.verdicts(language)
    banned = sum(verdict.is_banned for verdict in verdicts.values())
    lists = personal.lists_under(language)
    return Remembered(file, language, len(verdicts) - banned, banned, lists)


def encoding_warnings() -> list[str]:
    """Return a warning if the personal list is not Unicode, and so is backed up at each change."""
    notes = encoding_notes(read_personal(file := personal_list_file()).encoding)
    return [f"{file}: {note}. Until then, each change leaves a backup beside it" for note in notes]


def is_remembered(word: str, language: str) -> bool:
    """Whether the personal list scores or bans these grid letters."""
    return word in read_personal(personal_list_file()).verdicts(language)[0]


def entries_named(values: Iterable[str], language: str) -> tuple[dict[str, int | None], list[str]]:
    """Each value, or the entries of its file with their scores, and warnings.

    Commas part words, but not a phrase such as "yes, sir".
    """
    entries, warnings, language = dict[str, int | None](), [], check_language(language)
    for value in values:
        if not _is_file(value):
            parts = [value] if ", " in value else list(filter(str.strip, value.split(",")))
            entries |= dict.fromkeys(parts or [value])
            continue
        if value != "-" and (vocabulary := vocabulary_in(value, language)):
            entries |= dict.fromkeys(vocabulary[0])
            warnings += vocabulary[1]
            continue
        parsed = read_words(value, language)
        for word, score in parsed.scores.items():
            is_scored = word not in parsed.unscored
            entries[parsed.spellings.get(word, word)] = math.floor(score) if is_scored else None
        warnings += parsed.warnings(value, language)
    return entries, warnings


def _is_file(value: str) -> bool:
    """NOTES is a word even beside a file of that name, and AC/DC is no path."""
    if value == "-" or is_word_file(Path(value).suffix):
        return True
    return not value.isalpha() and os.path.isfile(value)  # noqa: PTH113


def add_words(scores: Mapping[str, int | None], language: str = "en") -> list[str]:
    """Without a score, an entry keeps the one that it has, if that is the user's or is good."""
    for score in scores.values():
        check_range("a score", score, -MAX_SCORE, MAX_SCORE)
    return _record([Verdict(text, score) for text, score in scores.items()], language)


def ban_words(entries: Iterable[str], language: str = "en") -> list[str]:
    check_lists(entries)
    return _record([Verdict(text, is_banned=True) for text in entries], language)


def remove_words(entries: Iterable[str], language: str = "en") -> tuple[list[str], list[str]]:
    """Forget their scores and bans. Returns those that the list had, and those that it had not."""
    check_lists(entries)
    language = check_language(language)
    words = dict.fromkeys(spell_or_refuse(text, language) for text in entries)
    before = change_personal(personal_list_file(), lambda old: old.without(words, language))
    known, _ = before.verdicts(language)
    return [x for x in words if x in known], [x for x in words if x not in known]


def use_lists(lists: Sequence[str], language: str = "en") -> list[str]:
    """Choose the lists for this language, once they are seen to load, and return warnings."""
    from gridwright.words.sources import DEFAULT, USUAL_FLOOR, is_name
    from gridwright.words.wordlist import WordList

    check_lists(lists)
    named = [x for x in dict.fromkeys(lists) if not is_name(x, [PERSONAL])]
    for path in named:
        if not is_name(path) and (path != tidied(path) or path == "-"):
            raise InputError(f"the name {quoted(path)} cannot be remembered; name a plain file")
    warnings = messages_on(WordList.load(*named, language=language), USUAL_FLOOR)
    paths = [x if is_name(x) else os.path.abspath(x) for x in named]  # noqa: PTH100 (links stay)

    def change(personal: PersonalList) -> PersonalList:
        needs_no_line = paths == [DEFAULT] and not personal.lists_under(UNKNOWN_LANGUAGE)
        return personal.over([] if needs_no_line else paths, check_language(language))

    change_personal(personal_list_file(), change)
    return warnings


def banned_among(texts: Iterable[str], words: "WordList") -> list[str]:
    """Those that the personal list bans, if it is one of the lists."""
    from gridwright.words.wordlist import banned_from

    return [text for text in texts if spell(text, words.language) in banned_from(words)]


def _record(verdicts: list[Verdict], language: str) -> list[str]:
    """All of them or none. Returns them in grid letters."""
    language = check_language(language)
    new = {spell_or_refuse(verdict.spelling, language): verdict for verdict in verdicts}
    if too_long := [word for word in new if len(word) > MAX_WORD_LENGTH]:
        raise InputError(f"{quoted(too_long[0])} has over {MAX_WORD_LENGTH} letters")

    def change(personal: PersonalList) -> PersonalList:
        known, _ = personal.verdicts(language)
        merged = {word: _merged(known.get(word), verdict) for word, verdict in new.items()}
        return personal.with_verdicts(merged, language)

    change_personal(personal_list_file(), change)
    return list(new)


def _merged(old: Verdict | None, new: Verdict) -> Verdict:
    """Bare letters keep the breaks that were typed before."""
    new = new._replace(spelling=tidied(new.spelling.replace(";", ",")))
    if old is None:
        return new
    is_bare = BREAK.search(old.spelling) and not BREAK.search(new.spelling)
    score = old.score if new.score is None and not new.is_banned else new.score
    return Verdict(old.spelling if is_bare else new.spelling, score, new.is_banned, old.note)
