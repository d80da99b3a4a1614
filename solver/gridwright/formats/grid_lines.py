"""Cutting a typed or exported grid into its heading and rows of cells, which are not yet read."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from gridwright.model.grid import MAX_SIDE, check_size
from gridwright.model.messages import InputError
from gridwright.model.spelling import is_letter, is_letters, letters_of
from gridwright.words.tables.cells import split_line

BLANK = " "
MAX_HEADING_LINES = 6

_MAX_LINES = 4 * MAX_SIDE
_MAX_LINE_LENGTH = 100 * MAX_SIDE
_BRACKETED = re.compile(r"\[[^\][]*\]|\([^()]*\)")
# What word processors make of typed text.
_AUTOCORRECTED = str.maketrans({"…": "...", "–": "-", "\xa0": " ", "\ufe0f": "", "\u200b": ""})
_SIZE = re.compile(r'[\s"]*(\d{1,9})(?:([ \t,;"]+|\s*[xX×]\s*)(\d{1,9}))?[\s,;"]*', re.ASCII)
_SLIP = 2
"""A line within this many cells of the grid's width may be a row with a typing slip."""


class Row(NamedTuple):
    line: int
    text: str
    cells: list[str]

    @property
    def is_blank(self) -> bool:
        return all(cell == BLANK for cell in self.cells)

    @property
    def indent(self) -> int:
        return next((at for at, cell in enumerate(self.cells) if cell != BLANK), len(self.cells))

    @property
    def trimmed(self) -> list[str]:
        end = max((at + 1 for at, cell in enumerate(self.cells) if cell != BLANK), default=0)
        return self.cells[self.indent : end]


def _cells_in(text: str) -> list[str]:
    parts = re.findall(rf"{_BRACKETED.pattern}|[^ (\[]+|.", text)
    return [x for part in parts for x in ([part] if _is_cell(part) else letters_of(part))]


def _is_cell(text: str) -> bool:
    return len(text) == 1 or bool(_BRACKETED.fullmatch(text)) or is_letter(text)


def split_lines(text: str, source: str | None) -> tuple[list[Row], bool]:
    """Every line as a row of cells, and whether the file has separators between them."""
    lines = unicodedata.normalize("NFC", text).translate(_AUTOCORRECTED).rstrip("\n").split("\n")
    written = [line for line in lines if line.strip()]
    if len(written) > _MAX_LINES or max(map(len, lines)) > _MAX_LINE_LENGTH:
        check_size(max(map(len, lines)), len(written), source)
    if not written:
        raise InputError("there is no grid in it", source)
    separator = _choose_separator(written[min(len(written) // 2, MAX_HEADING_LINES) :])
    rows = [
        Row(number, line, _cut(line, separator))
        for number, line in enumerate(lines, 1)
        if not line.startswith("sep=")
    ]
    if separator and _holds_whole_rows(rows):
        separator = None
        rows = [row._replace(cells=_cut("".join(row.cells).strip(), None)) for row in rows]
    return rows, separator is not None


def _choose_separator(lines: list[str]) -> str | None:
    commonest = max(",;|", key=lambda mark: sum(mark in line for line in lines))
    if _most(commonest in line for line in lines):
        return commonest
    # Tabs that only indent or trail a row of several cells separate nothing.
    inner_tabs = _most("\t" in line.strip() for line in lines)
    if inner_tabs or all("\t" in line and len(_cells_in(line.strip())) < 2 for line in lines):
        return "\t"
    if any("\t" in line.strip() for line in lines) and all("\t" in line for line in lines):
        return "\t"
    pieces = [line.split() for line in lines]
    spaced = _most(len(row) > 1 and all(map(_is_cell, row)) for row in pieces)
    usual_count = Counter(map(len, pieces)).most_common(1)[0][0]
    if spaced and _most(len(row) == usual_count for row in pieces):
        # Blocks with blanks between them look alike, but have no mark for an open cell.
        evenly = all(line.strip() == " ".join(line.split()) for line in lines)
        if evenly or len({cell for row in pieces for cell in row if not is_letters(cell)}) > 1:
            return " "
    return '"' if all(re.fullmatch(r'\s*".*"\s*', line) for line in lines) else None


def _most(votes: Iterable[bool]) -> bool:
    counts = Counter(votes)
    return counts[True] > counts[False]


def _cut(line: str, separator: str | None) -> list[str]:
    if separator is None:
        return _cells_in(line.replace("\t", BLANK))
    if separator == " ":
        return line.split()
    if separator == '"':
        return [line.strip().strip('"') or BLANK]
    if separator == "|" and re.fullmatch(r"\s*\|.*\|\s*", line):
        line = line.strip()[1:-1]
    return [field.strip() or BLANK for field in split_line(line, separator)] if line else []


def _holds_whole_rows(rows: list[Row]) -> bool:
    """Whether a spreadsheet has each row of the grid in a single one of its cells."""
    filled = [[cell for cell in row.cells if cell != BLANK] for row in rows if not row.is_blank]
    return _most(len(cells) == 1 and not _is_cell(cells[0]) for cells in filled)


class Heading(NamedTuple):
    titles: list[Row]
    size: tuple[int, int] | None  # width and height
    last_line: int


def find_heading(rows: list[Row], marks: str) -> Heading:
    """`marks` are the characters that may stand for blocks and open cells."""
    written = [row for row in rows if not row.is_blank]
    widths = Counter(len(row.trimmed) for row in reversed(written)).most_common(1)
    double_spaced = len(written) > 2 and written[-1].line - written[-3].line > 3
    titles, size, last_line = [], None, 0
    for row in written[:MAX_HEADING_LINES]:
        if row is rows[-1]:
            break
        stands_apart = rows[rows.index(row) + 1].is_blank and not double_spaced
        stated = _SIZE.fullmatch(row.text)
        if stated and not any(mark.isdigit() and mark in row.text for mark in marks):
            size = _stated_size(stated, size)
        elif row is written[-1] or _fits_among_blanks(row, written, marks):
            break
        elif _is_title(row.trimmed, widths[0][0], marks, stands_apart):
            titles.append(row)
        else:
            break
        last_line = row.line
    return Heading(titles, size, last_line)


def _stated_size(stated: re.Match[str], earlier: tuple[int, int] | None) -> tuple[int, int]:
    """`15x16` is width by height, `16 15` rows and columns, and lone numbers width, then height."""
    first = int(stated[1])
    if not stated[3]:
        return (earlier[0] if earlier else first), first
    second = int(stated[3])
    return (first, second) if stated[2].strip() in ("x", "X", "×") else (second, first)


def _fits_among_blanks(row: Row, written: list[Row], marks: str) -> bool:
    """Where blanks are open cells, a row of typed letters can be of any length up to the width."""
    body = written[written.index(row) + 1 :][-len(written) // 2 :]
    used = {cell for other in body for cell in other.cells if not is_letters(cell)} - {BLANK}
    is_ragged = len({(other.indent, len(other.trimmed)) for other in body}) > 1
    text = "".join(row.cells)
    return (
        is_ragged
        and len(used) <= 1
        and (text.isupper() or text.islower())
        and all(cell in marks + BLANK or (len(cell) == 1 and cell.isalpha()) for cell in row.cells)
        and len(row.cells) <= max(len(other.cells) for other in body)
    )


def _is_title(cells: list[str], width: int, marks: str, stands_apart: bool) -> bool:
    """A line that may be a row with a slip in it is no title, so that the slip gets reported."""
    if not all(map(_is_cell, cells)):  # Whole words between separators.
        mostly_words = 2 * sum(len(cell) > 1 for cell in cells) > len(cells)
        return mostly_words or (len(cells) < width - _SLIP)
    text = "".join(cell for cell in cells if len(cell) == 1)
    marked = sum(character in marks for character in text)
    if not re.search(r"\w\w", text) or 3 * marked >= len(text):
        return False
    one_case = text.isupper() or text.islower()
    if BLANK in text:  # Blanks may be open cells, if blocks show that this is a row.
        is_prose = any(not (mark.isalpha() or mark in marks + BLANK) for mark in text)
        return is_prose or not one_case or text.startswith("# ") or len(text) > width + _SLIP
    if len(cells) == width:
        return stands_apart and text.istitle() and not marked
    return stands_apart or not one_case or abs(len(cells) - width) > _SLIP
