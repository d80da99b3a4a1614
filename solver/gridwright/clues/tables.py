"""Reading clues from tables: the xd corpus, the cryptics data set, and anyone's own."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, islice
from typing import IO

from gridwright.clues.columns import Columns, find_columns
from gridwright.clues.lines import read_lines, split_cells
from gridwright.clues.records import Imported, Row, note_skip
from gridwright.clues.text import tidied, to_row, year_in
from gridwright.model.errors import InputError

_SAMPLE_LINES, _SAMPLE_CHARACTERS = 1000, 500_000
_CREDIT_LENGTH = 60


def table_rows(
    file: IO[bytes], source: str, credit: str, account: Imported, *, may_guess: bool
) -> Iterator[Row]:
    """The rows for the store. `credit` goes to clues for which the table names no publication."""
    lines = read_lines(file, source)
    sample = _sample(lines)
    columns = find_columns(sample, source)
    if not (columns.header or may_guess):
        raise InputError(
            "it has no header such as answer,clue; if it holds clues, add it by name", source
        )
    header = list(columns.header)
    year_of = lru_cache(maxsize=1 << 14)(year_in)
    credit_of = lru_cache(maxsize=1 << 10)(lambda cell: tidied(cell)[:_CREDIT_LENGTH] or credit)
    for number, cells in split_cells(chain(sample, lines), columns.separator, columns.quoting):
        if number <= columns.header_line or cells == header:  # Joined files repeat their header.
            continue
        if len(cells) != columns.width:
            cells = _fitted(cells, columns)
        row = to_row(
            cells[columns.answer],
            cells[columns.clue],
            credit if columns.credit is None else credit_of(cells[columns.credit]),
            0 if columns.year is None else year_of(cells[columns.year]),
            columns.cryptic,
        )
        if not isinstance(row, str):
            yield row
        elif any(map(str.strip, cells)) and not cells[0].startswith("#"):
            within = "" if source == account.source else f"{source}, "
            note_skip(account, f"{within}line {number}", row)


def _sample(lines: Iterator[str]) -> list[str]:
    sample, size = [], 0
    for line in islice(lines, _SAMPLE_LINES):
        sample.append(line)
        size += len(line)
        if size > _SAMPLE_CHARACTERS:
            break
    return sample


def _fitted(cells: list[str], columns: Columns) -> list[str]:
    """A row of the table's width. Extra cells come from separators in an unquoted clue."""
    while len(cells) > columns.width and not cells[-1].strip():
        cells.pop()
    surplus = len(cells) - columns.width
    if surplus <= 0:
        return cells + [""] * -surplus
    start, end = columns.clue, columns.clue + surplus + 1
    return [*cells[:start], columns.separator.join(cells[start:end]), *cells[end:]]
