"""The lines of a word list, as editors and spreadsheets write them."""

import math
import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice

from gridwright.model.messages import InputError, Notice, counted, listed, quoted
from gridwright.model.spelling import spell
from gridwright.system.text import MEGABYTE, StrPath, read_bytes, source_name
from gridwright.words.frequency import Scorer, scorer_for

DEFAULT_SCORE = 50
MAX_SCORE = 1_000_000_000
MAX_WORD_LENGTH = 64
MAX_BYTES = 256 * MEGABYTE
MAX_LINES = 10_000_000
SKIPS_SHOWN = 3

_NUMBER = re.compile(r"[+-]?(\d+([.,]\d*)?|\.\d+)([eE][+-]?\d+)?", re.ASCII)
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(([, '\xa0\u202f]\d{3})+|(\.\d{3}){2,})")
_HUNSPELL = re.compile(r"\s*\d+[ \t]*\n(?s:.{0,5000}?)\w/|(?:.*\n){0,20}?(?:\w*[a-z]/[A-Z]+\n){2}")
_USUAL_MERGES = 0.003  # This share of an English list may be such as ROSE and ROSÉ.


@dataclass
class ParsedList:
    scores: dict[str, float] = field(default_factory=dict)
    spellings: dict[str, str] = field(default_factory=dict)  # Those that are not just the letters.
    unscored: set[str] = field(default_factory=set)  # The words that have the default score.
    skipped: int = 0
    first_skips: list[str] = field(default_factory=list)
    rescored: dict[str, None] = field(default_factory=dict)  # A later line gives another score.
    merged: dict[str, str] = field(default_factory=dict)  # A second spelling, with other accents.
    notes: list[str] = field(default_factory=list)  # On how the file was read.
    first_rows: str = ""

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
        first = self.spellings.get(word, word)
        is_other_word = not (first + written).isascii() and _accented(first) != _accented(written)
        if is_other_word:
            self.merged[word] = f"{first} and {written}"
        # A list may well have "côté" and then the rarer "coté", and nothing is lost by that.
        if score > self.scores[word] or (score < self.scores[word] and not is_other_word):
            self.rescored[word] = None
        if written != word:
            self.spellings.setdefault(word, written)

    def score_the_unscored(self, lines: Iterable[tuple[str, str]], score_of: Scorer) -> None:
        """Give each of these words the score and the spelling of its best line.

        A word to which any line of the list gives a score keeps that one.
        """
        given = set(self.scores)
        for word, written in lines:
            if word not in given and (score := score_of(written)) > self.scores.get(word, -1):
                self.scores[word], self.spellings[word] = score, written

    def remarks(self, language: str) -> list[str]:
        """Return the notes on how the list was read, and on what it says twice."""
        remarks = list(self.notes)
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
        remarks = [skips, *self.remarks(language)] if self.skipped else self.remarks(language)
        shown = [Notice(f"Read {source}: {self.first_rows}.")] if self.first_rows else []
        return [*shown, *(f"{source}: {remark}" for remark in remarks)]


def _accented(written: str) -> str:
    return "".join(filter(str.isalpha, unicodedata.normalize("NFC", written.lower())))


def read_words(path: StrPath, language: str) -> ParsedList:
    """Read words to ban or to wish for: a scored list, or plain words, or none at all."""
    return parse_list(read_bytes(path, MAX_BYTES), source_name(path), language, is_loose=True)


def parse_list(
    data: bytes, source: str, language: str, *, is_loose: bool = False, by_frequency: bool = False
) -> ParsedList:
    """Read words and their scores. In a loose list without scores, commas lie between words.

    With `by_frequency`, words that have no score get one by how common they are.
    """
    from gridwright.words.tables import cells, layout, table  # A cached list needs none of these.

    text, notes = cells.list_text(data, source, MAX_BYTES)
    if text.count("\n") + (not text.endswith("\n")) > MAX_LINES:
        raise InputError(f"more than the limit of {MAX_LINES:,} lines", source)
    if _HUNSPELL.match(text[:10_000]):
        text = re.sub(r"\A\s*\d+|[/\t].*| \w\w:.*", "", text)
        notes.append("it is a Hunspell dictionary, and its affixes are not expanded")
    found = layout.find_table(list(islice(lines_of(text), layout.SAMPLE_LINES)), "words")
    if found.doubt:
        raise table.doubt_error(found.doubt, found.lines, source)
    if is_loose and not (found.separator or found.header or re.search(r"[;,\t] *[-\d]", text)):
        found.is_run = True
    parsed, to_score = ParsedList(), list[tuple[str, str]]()
    for number, written, score_text, row in found.rows(lines_of(text)):
        word, score = spell(written, language), _score(score_text)
        if word is None:
            parsed.skip(number, ";".join(row), "not only letters" if written else "no word")
        elif len(word) > MAX_WORD_LENGTH:
            parsed.skip(number, written, f"over {MAX_WORD_LENGTH} letters")
        elif score is None:
            parsed.skip(number, ";".join(row), f"the score is not a number up to {MAX_SCORE:,}")
        elif by_frequency and not score_text:
            to_score.append((word, written))
        else:
            if not score_text and word not in parsed.scores:
                parsed.unscored.add(word)
            parsed.add(word, written, score)
    if to_score:
        is_in_capitals = 2 * sum(written.isupper() for _, written in to_score) > len(to_score)
        parsed.score_the_unscored(
            to_score, scorer_for(language, trusts_capitals=not is_in_capitals)
        )
    elif by_frequency and parsed.scores:
        notes.append("every word has a score already, so none is scored by frequency")
    if not parsed.scores and (parsed.skipped or found.header or not is_loose):
        causes = ["no words in this list", *parsed.first_skips[:1], *notes]
        raise InputError("; ".join(causes), source)
    first = list(islice(parsed.scores, layout.SAMPLE_LINES))
    are_spaced = cells.most(re.search(r" [^\W\dA-Z]", parsed.spellings.get(x, "")) for x in first)
    if are_spaced and len(first) > 1 and not (found.separator or found.header or found.is_run):
        if not is_loose and cells.most(parsed.spellings.get(x, "").count(" ") > 1 for x in first):
            raise table.doubt_error(table.JOINED, found.lines, source)
        notes.append("each line is read as one entry; if a clue follows, put a colon before it")
    blank = parsed.unscored if is_loose else ()
    shown = [(x, "" if x in blank else math.floor(parsed.scores[x])) for x in first]
    parsed.notes = notes + found.notes
    parsed.first_rows = table.first_rows(shown, len(parsed.scores))
    return parsed


def lines_of(text: str) -> Iterator[str]:
    """Split a piece at a time, so that a long list is not in memory twice."""
    start = 0
    while start < len(text):
        end = text.find("\n", start + 65536)
        end = len(text) if end < 0 else end
        yield from text[start:end].split("\n")
        start = end + 1


def _score(text: str) -> float | None:
    if text.isdecimal() and len(text) < 10:
        return int(text)
    if not text:
        return DEFAULT_SCORE
    text = text.lstrip("'").replace("−", "-")
    text = re.sub(r"\D", "", text) if _THOUSANDS.fullmatch(text) else text
    if not _NUMBER.fullmatch(text):
        return None
    score = float(text.replace(",", "."))
    return score if math.isfinite(score) and abs(score) <= MAX_SCORE else None
