"""The lines that people put above a grid: a title, a byline, the size."""

import re
from collections import Counter
from typing import NamedTuple

from gridwright.formats.grid_lines import BLANK, CELL, MAX_HEADING_LINES, Row

_SIZE = re.compile(r'[\s"]*(\d{1,9})(?:([ \t,;"]+|\s*[xX×]\s*)(\d{1,9}))?[\s,;"]*', re.ASCII)
_SLIP = 2
"""A line within this many cells of the grid's width may be a row with a typing slip."""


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
    used = {cell for other in body for cell in other.cells if not cell.isalpha()} - {BLANK}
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
    if not all(map(CELL.fullmatch, cells)):  # Whole words between separators.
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
