"""The lines of a word list, as editors and spreadsheets write them."""

import math
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from gridwright.model.messages import InputError, counted, listed, quoted
from gridwright.model.spelling import spell
from gridwright.system.text import (
    MEGABYTE,
    StrPath,
    choose_separator,
    read_text,
    source_name,
    split_fields,
)

DEFAULT_SCORE = 50
MAX_SCORE = 1_000_000_000
MAX_WORD_LENGTH = 64
MAX_BYTES = 256 * MEGABYTE
MAX_LINES = 10_000_000
SKIPS_SHOWN = 3

_NUMBER = re.compile(r"[+-]?(\d+([.,]\d*)?|\.\d+)([eE][+-]?\d+)?", re.ASCII)
_SCORE_AT_END = re.compile(r"(.+?)[;,\t] *(\d+(?:\.\d+)?)", re.ASCII)
_WORD_HEADINGS = {
    "word",
    "words",
    "entry",
    "entries",
    "answer",
    "answers",
    "phrase",
    "wort",
    "term",
}
_SCORE_HEADINGS = {"score", "scores", "rating", "weight", "points", "value", "frequency", "count"}
_OTHER_HEADINGS = {"clue", "clues", "definition", "note", "notes", "comment", "length", "freq"}
_HEAD_LINES = 10
_USUAL_MERGES = 0.003  # This share of an English list may be such as ROSE and ROSÉ.
_LONGEST_LINE = 100_000
_NO_COLUMN = _LONGEST_LINE


@dataclass
class ParsedList:
    scores: dict[str, float] = field(default_factory=dict)
    spellings: dict[str, str] = field(default_factory=dict)  # Those that are not just the letters.
    unscored: set[str] = field(default_factory=set)  # Only from `read_words`.
    skipped: int = 0
    first_skips: list[str] = field(default_factory=list)
    rescored: dict[str, None] = field(default_factory=dict)  # A later line gives another score.
    merged: dict[str, str] = field(default_factory=dict)  # A second spelling, with other accents.

    def skip(self, number: int, line: str, cause: str) -> None:
        self.skipped += 1
        if len(self.first_skips) < SKIPS_SHOWN:
            self.first_skips.append(f"line {number} {quoted(line.strip())} ({cause})")

    def add(self, word: str, written: str, score: float) -> None:
        if word not in self.scores:
            self.scores[word] = score
            if written != word:
                self.spellings[word] = written
            return
        if self.scores[word] != score:
            self.rescored[word] = None
        first = self.spellings.get(word, word)
        if not (first + written).isascii() and _accented(first) != _accented(written):
            self.merged[word] = f"{first} and {written}"
        if written != word:
            self.spellings.setdefault(word, written)

    def remarks(self, language: str) -> list[str]:
        """On what the list says twice."""
        remarks = []
        if self.rescored:
            words = f"{counted(len(self.rescored), 'word')} with several scores"
            remarks.append(f"it has {words}, and the first counts: {listed([*self.rescored], 3)}")
        # Any other language was asked for, and French, say, means to drop its accents.
        if language == "en" and len(self.merged) > max(1, len(self.scores) * _USUAL_MERGES):
            example = next(iter(self.merged.values()))
            remarks.append(
                f"without accents, {counted(len(self.merged), 'word')} are the same as others, "
                f"such as {example}; `language` keeps a language's own letters"
            )
        return remarks

    def warnings(self, source: StrPath, language: str = "") -> list[str]:
        skips = f"skipped {counted(self.skipped, 'line')}: {', '.join(self.first_skips)}"
        return [f"{source}: {x}" for x in [skips] * bool(self.skipped) + self.remarks(language)]


def _accented(written: str) -> str:
    return "".join(filter(str.isalpha, unicodedata.normalize("NFC", written.lower())))


@dataclass(frozen=True)
class _Columns:
    separator: str | None
    word_column: int = 0
    score_column: int = 1
    first_line: int = 1


def read_words(path: StrPath, language: str) -> ParsedList:
    """Words to ban or to wish for: a scored list, or plain words, even on one line, or none."""
    text = read_text(path, MAX_BYTES)
    check_line_count(text, source_name(path))
    written = "\n".join(filter(_is_written, lines_of(text)))
    has_header = _is_header(re.split("[,;\t]", written.partition("\n")[0].replace('"', "")))
    is_scored = re.search(r"[,;\t][ \"']*-?\d", written)
    if re.search(r"[,;\t]", written) and not (is_scored or has_header):
        text = written.replace(",", "\n").replace(";", "\n").replace("\t", "\n")
    if not written:
        return ParsedList()
    return parse_list(text, source_name(path), language, notes_unscored=True)


def parse_list(
    text: str, source: str, language: str, *, notes_unscored: bool = False
) -> ParsedList:
    """Words and their scores. Of two lines for one word, the first counts."""
    check_line_count(text, source)
    parsed = ParsedList()
    table = _recognise_table(text)
    for number, line in enumerate(lines_of(text), 1):
        if number < table.first_line:
            continue
        if len(line) > _LONGEST_LINE:
            parsed.skip(number, line, f"over {_LONGEST_LINE:,} characters")
            continue
        written, score_text = _word_and_score(line, table)
        if not (written or score_text) or is_comment(written):
            continue
        word, score = spell(written, language), _score(score_text)
        if word is None:
            parsed.skip(number, line, "not only letters" if written else "no word")
        elif len(word) > MAX_WORD_LENGTH:
            parsed.skip(number, line, f"over {MAX_WORD_LENGTH} letters")
        elif score is not None:
            if notes_unscored and not score_text and word not in parsed.scores:
                parsed.unscored.add(word)
            parsed.add(word, written, score)
        elif written.lower() not in _WORD_HEADINGS:  # Joined files repeat their header.
            parsed.skip(number, line, f"the score is not a number up to {MAX_SCORE:,}")
    if not parsed.scores:
        detail = f"; {parsed.first_skips[0]}" if parsed.first_skips else ""
        raise InputError(f"no words in this list{detail}", source)
    return parsed


def check_line_count(text: str, source: str) -> None:
    if text.count("\n") + (not text.endswith("\n")) > MAX_LINES:
        raise InputError(f"more than the limit of {MAX_LINES:,} lines", source)


def lines_of(text: str) -> Iterator[str]:
    """Split a piece at a time, so that a long list is not in memory twice."""
    start = 0
    while start < len(text):
        end = text.find("\n", start + 65536)
        end = len(text) if end < 0 else end
        yield from text[start:end].split("\n")
        start = end + 1


def is_comment(text: str) -> bool:
    return text.startswith(("#", "//", "sep="))


def _is_written(line: str) -> bool:
    return bool(line.strip()) and not is_comment(line.lstrip())


def _has_number(fields: list[str]) -> bool:
    return any(map(_NUMBER.fullmatch, fields))


def _fields(line: str, separator: str | None) -> list[str]:
    if separator == " ":
        words, _, last = line.strip().rpartition(" ")
        return [words.strip(), last] if words and _NUMBER.fullmatch(last) else [line.strip()]
    return split_fields(line, separator) if separator else [line.strip()]


def _word_and_score(line: str, table: _Columns) -> tuple[str, str]:
    fields = _fields(line, table.separator)
    if len(fields) == 1:
        # A line pasted in from a list with another separator still means what it says.
        pasted = line[-1:].isdigit() and len(line) < 200 and _SCORE_AT_END.fullmatch(line)
        return (pasted[1].strip(), pasted[2]) if pasted else (fields[0], "")
    word = fields[table.word_column] if table.word_column < len(fields) else ""
    score = fields[table.score_column] if table.score_column < len(fields) else ""
    return word, score


def _score(text: str) -> float | None:
    if text.isdecimal() and len(text) < 10:
        return int(text)
    if not text:
        return DEFAULT_SCORE
    text = text.lstrip("'").replace("−", "-")
    if not _NUMBER.fullmatch(text):
        return None
    score = float(text.replace(",", "."))
    return score if math.isfinite(score) and abs(score) <= MAX_SCORE else None


def _recognise_table(text: str) -> _Columns:
    """Choose the separator and the columns once, from the top of the file and a spread of it."""
    head = [line if len(line) <= _LONGEST_LINE else "" for line in islice(lines_of(text), 1000)]
    spread = [
        line
        for start in range(len(text) // 20, len(text), len(text) // 20 + 4096)
        for line in text[start : start + 1024].split("\n")[1:-1]
    ]
    sample = list(filter(_is_written, head + spread))
    # APOLLO 13 among plain words is no score.
    separator = choose_separator(sample, "\t;,|: ", _has_number, _fields, loose=": ")
    # With no scores, only marks that phrases lack can be separators.
    separator = separator or next((x for x in "\t;" if any(x in line for line in sample)), None)
    separator = separator or _separator_of_header(sample)
    return _table_under_header(head, separator) or _table_without_header(head, sample, separator)


def _separator_of_header(sample: list[str]) -> str | None:
    """With no scores to go by. A space will do only if nothing follows: WORD COUNT is a phrase."""
    separators = ",|:" + " " * (len(sample) == 1)
    lines = [line.lower().replace('"', "") for line in sample[:_HEAD_LINES]]
    return next((x for x in separators for line in lines if _is_header(line.split(x))), None)


def _is_header(fields: list[str]) -> bool:
    names = {text.strip().lower() for text in fields}
    return bool(names & _WORD_HEADINGS and names & (_SCORE_HEADINGS | _OTHER_HEADINGS))


def _table_under_header(head: list[str], separator: str | None) -> _Columns | None:
    for number, line in enumerate(head[:_HEAD_LINES], 1):
        fields = line.split() if separator == " " else _fields(line, separator)
        words = [at for at, text in enumerate(fields) if text.lower() in _WORD_HEADINGS]
        scores = [at for at, text in enumerate(fields) if text.lower() in _SCORE_HEADINGS]
        if words and scores:
            return _Columns(separator, words[0], scores[0], number + 1)
        if _is_header(fields) and not any(_has_number(_fields(x, separator)) for x in head):
            return _Columns(separator, words[0], _NO_COLUMN, number + 1)
        if _has_number(fields[1:]):
            break
    return None


def _table_without_header(head: list[str], sample: list[str], separator: str | None) -> _Columns:
    """The word is in the first column that has letters, and the score in the next with numbers."""
    rows = [_fields(line, separator) for line in sample]
    rows = list(filter(_has_number, rows)) or rows
    columns = [[row[at] for row in rows if at < len(row)] for at in range(8)]
    word_column = next((at for at in range(8) if any(map(spell, columns[at]))), 0)
    numeric = [at for at in range(8) if _has_number(columns[at])]
    score_column = min(
        (at for at in numeric if at != word_column),
        key=lambda at: (at < word_column, at),
        default=word_column + 1,
    )
    return _Columns(separator, word_column, score_column, _after_title(head, separator))


def _after_title(head: list[str], separator: str | None) -> int:
    """A title is text with no score that an empty line parts from a list with scores."""

    def is_scored(line: str) -> bool:
        return _has_number(_fields(line, separator)[1:])

    blank = [not line.strip(f" \t{separator or ''}") for line in head]
    gap = next((at for at in range(1, min(4, len(head))) if blank[at] and not blank[at - 1]), 0)
    body = [line for line, is_blank in zip(head[gap:], blank[gap:], strict=True) if not is_blank]
    is_prose = all(" " in line.strip() and not is_scored(line) for line in head[:gap])
    return gap + 1 if gap and is_prose and body and all(map(is_scored, body)) else 1
