"""Cutting the lines of a list into cells."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from gridwright.model.messages import listed, quoted
from gridwright.system.text import WORKBOOK_MAGIC, decode_with_encoding, encoding_notes

_CAPITAL = f"[{''.join(filter(str.isupper, map(chr, range(0x560))))}]"
_LATIN, _OTHER_SCRIPT = "[A-Za-zÀ-ɏ]", "[\u0370-\u1dff\u3040-\ud7af]"
_CELL_LINES = 8  # A quoted cell may run over so many further lines.

# A column mark is one character, and a pair mark is a pattern that cuts a line in two.
COLUMN_MARKS = ("\t", "|", ";", ",")
PAIR_MARKS = ("=>?|--?>|→", r"(?<!,)\s-+\s|(?<=\w)-\s|\s-(?=\w+ \w)|(?<!, )[–—]|--+", "[:：]")
BESIDE_NUMBERS = r"(?<=\d)\s+|(?<!\s)\s++(?=[-+]?\.?\d)"
AFTER_CAPITALS = rf"(?<={_CAPITAL}{{2}}) (?=[AI] |[\"“_]|{_CAPITAL}?(?!{_CAPITAL})[^\W\d])"
_BETWEEN_SCRIPTS = f"(?<={_OTHER_SCRIPT}) (?={_LATIN})|(?<={_LATIN}) (?={_OTHER_SCRIPT})"
WIDE_COMMAS = "[，、；]"
PADDING = ' \t,;"\xa0'  # A spreadsheet adds it.

_NUMBERING = r"\(?\d+[.)](?!\d)\s*|[a-z][.)]\s+|[A-Z][.)]\t"
BULLET = re.compile(rf"^\s*({_NUMBERING}|[-*·–]\s+|[•▪◦‣○●■➢✓\uf000-\uf0ff]\s*|o\t(?=.*[-–:\t]))")
COMMENT = re.compile(r'[\s"]*(#(?! *[\t,;|])|//|sep=)')  # But # may head a column of numbers.
_NO_ENTRY = re.compile(r'[\s|:=_*,;"-]*|(?i:across|down):\s*|([^\W_]++:? *+___++[\s,;]*+)+')


def list_text(data: bytes, source: str, limit: int) -> tuple[str, list[str]]:
    """Return the text of a file or of a workbook's first sheet, and notes on how it was read."""
    if not data.startswith(WORKBOOK_MAGIC):
        text, encoding = decode_with_encoding(data, source, limit)
        return text, encoding_notes(encoding)
    from gridwright.system.spreadsheet import first_sheet

    text, others = first_sheet(data, source)
    unread = listed(list(map(quoted, others)))
    return text, [f"only its first sheet is read, and not {unread}"] if others else []


def unmarked(line: str) -> str:
    """Remove numbering, bullets and Markdown. A rule or a line for a name becomes empty."""
    if _NO_ENTRY.fullmatch(line):
        return ""
    line = re.sub(r"^\s*\|(.*)\|\s*$", r"\1", line.replace("**", ""))
    return BULLET.sub("", line).strip(" \xa0")


def is_written(line: str) -> bool:
    return bool(line.strip(PADDING)) and not COMMENT.match(line)


def most(votes: Iterable[object]) -> bool:
    found = list(map(bool, votes))
    return 2 * sum(found) > len(found)


def style_of(text: str) -> str:
    """Return "capitals", "small" or "title". A script without capitals counts as the last."""
    first = next(filter(str.isalpha, text), "")
    return "capitals" if text.isupper() else "small" if first.islower() else "title"


def choose_separator(lines: Sequence[str], named: str, *, has_scores: bool) -> str:
    """Return the first mark that most lines have, or nothing if they share none.

    Prose has a space after a comma or a semicolon, so those that have one come late. The mark that
    the header uses is `named`, and wins if it is as common.
    """
    lines = [re.sub(r'"[^"]*"|\([^()]*\)', "x", line).strip(PADDING) for line in lines]

    def count(pattern: str) -> int:
        return sum(bool(re.search(pattern, line)) for line in lines)

    pairs = sorted(PAIR_MARKS, key=lambda mark: sum(len(re.split(mark, x)[0]) for x in lines))
    spaced = (BESIDE_NUMBERS, BESIDE_NUMBERS)
    spaced = spaced if has_scores else (AFTER_CAPITALS, f"^[^a-z,]*{AFTER_CAPITALS}")
    signs = [("\t", "\t"), ("|", r"\|"), (";", r";\S"), (",", r"(?<!\d),\S|,[^\s\d]")]
    signs += [*((x, x) for x in (*pairs, ";")), (",", r", +\d+$"), spaced]
    signs += [(x, x) for x in (",", WIDE_COMMAS, r"(?<=\S) {2}", _BETWEEN_SCRIPTS)]
    mark, sign = next((x for x in signs if 2 * count(x[1]) > len(lines)), ("", ""))
    if named and (not mark or count(dict(signs)[named]) >= count(sign)):
        return named
    return mark or next((mark for mark in "\t;" if count(mark)), "")


def split_cells(
    lines: Iterator[str], separator: str, quoting: bool = True
) -> Iterator[tuple[int, list[str]]]:
    """Yield the cells of each row, with the number of its first line.

    Clues are full of quotation marks, and people type them without escaping. So a line that is
    not valid CSV is taken literally, where a lenient reader would drop marks or swallow rows.
    """
    if separator not in COLUMN_MARKS:
        split, cuts = re.compile(separator).split, 0 if separator == BESIDE_NUMBERS else 1
        yield from enumerate((split(x.strip(), cuts) if separator else [x] for x in lines), 1)
        return
    ahead: deque[str] = deque()
    number = 0
    while (line := ahead.popleft() if ahead else next(lines, None)) is not None:
        number += 1
        if not quoting or '"' not in line:
            yield number, line.split(separator)
            continue
        ahead.extend(islice(lines, _CELL_LINES - len(ahead)))
        texts = (f"{text}\n" for text in chain([line], ahead))
        reader = csv.reader(texts, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            cells, further = next(reader), reader.line_num - 1
        except csv.Error:
            cells, further = line.split(separator), 0
        yield number, cells
        number += further
        for _ in range(further):
            ahead.popleft()


def split_line(line: str, separator: str) -> list[str]:
    return next(split_cells(iter([line]), separator))[1]


def rejoined(cells: list[str], separator: str) -> list[str]:
    """Undo the cuts at a comma or a semicolon of prose, if the row has cuts of the other kind."""
    if separator not in (",", ";") or all(x.startswith(" ") for x in cells[1:] if x.strip()):
        return cells
    return re.sub("\0(?= +[^\\s\0])", separator, "\0".join(cells)).split("\0")
