"""Cutting the lines of a typed or exported grid into cells, without yet reading the cells."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from gridwright.model.errors import InputError
from gridwright.model.grid import MAX_SIDE, check_size
from gridwright.system.text import split_fields

BLANK = " "
MAX_HEADING_LINES = 6

_MAX_LINES = 4 * MAX_SIDE
_MAX_LINE_LENGTH = 100 * MAX_SIDE
CELL = re.compile(r"\[[^\][]*\]|\([^()]*\)|.")
# What word processors make of typed text.
_AUTOCORRECTED = str.maketrans({"…": "...", "–": "-", "\xa0": " ", "\ufe0f": "", "\u200b": ""})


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
    for separator in ",;|":
        if any(separator in line for line in lines) and _most(separator in x for x in lines):
            return separator
    # Tabs that only indent or trail a row of several cells separate nothing.
    inner_tabs = _most("\t" in line.strip() for line in lines)
    if inner_tabs or all("\t" in line and len(CELL.findall(line.strip())) < 2 for line in lines):
        return "\t"
    if any("\t" in line.strip() for line in lines) and all("\t" in line for line in lines):
        return "\t"
    pieces = [line.split() for line in lines]
    spaced = _most(len(row) > 1 and all(map(CELL.fullmatch, row)) for row in pieces)
    usual_count = Counter(map(len, pieces)).most_common(1)[0][0]
    if spaced and _most(len(row) == usual_count for row in pieces):
        # Blocks with blanks between them look alike, but have no mark for an open cell.
        evenly = all(line.strip() == " ".join(line.split()) for line in lines)
        if evenly or len({cell for row in pieces for cell in row if not cell.isalpha()}) > 1:
            return " "
    return '"' if all(re.fullmatch(r'\s*".*"\s*', line) for line in lines) else None


def _most(votes: Iterable[bool]) -> bool:
    counts = Counter(votes)
    return counts[True] > counts[False]


def _cut(line: str, separator: str | None) -> list[str]:
    if separator is None:
        return CELL.findall(line.replace("\t", BLANK))
    if separator == " ":
        return line.split()
    if separator == '"':
        return [line.strip().strip('"') or BLANK]
    if separator == "|" and re.fullmatch(r"\s*\|.*\|\s*", line):
        line = line.strip()[1:-1]
    return [field.strip() or BLANK for field in split_fields(line, separator)]


def _holds_whole_rows(rows: list[Row]) -> bool:
    """Whether a spreadsheet has each row of the grid in a single one of its cells."""
    filled = [[cell for cell in row.cells if cell != BLANK] for row in rows if not row.is_blank]
    return _most(len(cells) == 1 and not CELL.fullmatch(cells[0]) for cells in filled)
