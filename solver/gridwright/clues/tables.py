"""Reading clues from tables far larger than memory: the xd corpus, or anyone's own."""

import codecs
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from gzip import GzipFile
from itertools import chain, islice
from os import SEEK_END
from statistics import fmean
from typing import IO
from zipfile import ZipExtFile

from gridwright.clues.rows import Imported, Row, note_skip, to_row, year_in
from gridwright.formats.clued_words import ANSWER_NAMES, CLUE_NAMES
from gridwright.formats.entry_list import is_clue_sheet, unguarded
from gridwright.formats.markup import without_html
from gridwright.model.messages import InputError, tidied
from gridwright.model.spelling import keeping_dots, spell
from gridwright.system.text import MEGABYTE, decode, encoding_of, split_cells, too_large

MAX_TABLE = 4096 * MEGABYTE
BLOCK = MEGABYTE
_MAX_PACKED_TWICE = 16 * MEGABYTE  # Such a table is unpacked in memory.
_SEPARATORS = "\t;,|"
_HEADER_ROWS = 20  # A title or notes may stand above the header.
_YEAR = "YEAR PUZZLEDATE DATE JAHR"
_CREDIT = "PUBID PUBLICATION PUBLISHER SOURCE"
_XD_HEADER = ["pubid", "year", "answer", "clue"]  # Its cells are never quoted.
_DATED = re.compile(r"(?:19|20)\d\d(?:-\d\d-\d\d)?|0")
_SAMPLE_LINES, _SAMPLE_CHARACTERS = 1000, 500_000
_CREDIT_LENGTH = 60


def read_lines(file: IO[bytes], source: str) -> Iterator[str]:
    return chain.from_iterable(
        decode(block, source, _MAX_PACKED_TWICE).removesuffix("\n").split("\n")
        for block in _whole_lines(file, source)
    )


def _whole_lines(file: IO[bytes], source: str) -> Iterator[bytes]:
    """Blocks that can be decoded on their own."""
    first = file.read(BLOCK)
    if len(first) < BLOCK:
        yield first
        return
    _check_size(file, source)
    blocks: Iterable[bytes] = chain([first], iter(partial(file.read, BLOCK), b""))
    if (encoding := encoding_of(first)).startswith(("utf-16", "utf-32")):  # Wider line ends.
        blocks = map(str.encode, codecs.iterdecode(blocks, encoding, "replace"))
    rest = b""
    for block in blocks:
        rest += block
        end = rest.rfind(b"\n") + 1 or rest.rfind(b"\r", 0, -1) + 1
        if end:
            # One stray zero byte should not cost a corpus; many mean that it is not text.
            yield rest[:end].replace(b"\0", b" ", 8)
            rest = rest[end:]
        elif len(rest) > 2 * BLOCK:
            raise InputError("this is not a table: a line goes on for megabytes", source)
    yield rest


def _check_size(file: IO[bytes], source: str) -> None:
    """Beforehand, since even unpacking is far quicker than reading rows. It keeps the position."""
    position, is_packed = file.tell(), isinstance(file, GzipFile | ZipExtFile)
    # Seeking past a zip member's content would switch its checksum off.
    while is_packed and file.tell() <= MAX_TABLE and file.read(BLOCK):
        pass
    if (file.tell() if is_packed else file.seek(0, SEEK_END)) > MAX_TABLE:
        raise too_large(MAX_TABLE, source, unpacked=is_packed)
    file.seek(position)


@dataclass(frozen=True)
class Columns:
    separator: str
    quoting: bool
    width: int
    answer: int
    clue: int
    year: int | None = None
    credit: int | None = None
    cryptic: bool = False
    header: tuple[str, ...] = ()
    header_line: int = 0


def find_columns(sample: list[str], source: str) -> Columns:
    layouts = []
    for separator in _SEPARATORS:
        quoting = separator != "\t" or _has_quoted_cells(sample)
        rows = list(split_cells(iter(sample), separator, quoting))
        for number, cells in [row for row in rows if any(row[1])][:_HEADER_ROWS]:
            if named := _by_header(cells, separator, quoting):
                return replace(named, header_line=number)
        layouts.append((separator, quoting, [cells for _, cells in rows if any(cells)]))
    # Clues hold commas and semicolons too, so the best separator is the one that leaves answers.
    readings = [found for layout in layouts if (found := _by_content(*layout))]
    if not readings:
        raise InputError(
            "found no answers with clues; a table needs a column of each, "
            "best under the header answer,clue",
            source,
        )
    _, certain, columns = max(readings, key=lambda reading: reading[0])
    if not certain:
        cause = "cannot tell the answers from the clues; add a header, such as answer,clue"
        raise InputError(cause, source)
    return columns


def _has_quoted_cells(sample: list[str]) -> bool:
    """Between tabs, quotation marks belong to the clue unless a spreadsheet clearly wrote them."""
    cells = (cell for line in sample for cell in line.split("\t"))
    has_doubled = any(cell[:1] == cell[-1:] == '"' and '""' in cell[1:-1] for cell in cells)
    return has_doubled or any(re.match(r'"[^\t]*"\t"', line) for line in sample)


def _by_header(cells: list[str], separator: str, quoting: bool) -> Columns | None:
    names = [(spell(re.sub(r"[(\[].*|^#", "", cell)) or "").removesuffix("S") for cell in cells]

    def place(choices: str) -> int | None:
        return next((names.index(name) for name in choices.split() if name in names), None)

    answer, clue = place(ANSWER_NAMES), place(CLUE_NAMES)
    # SOLUTION,Answer or HINT,Clue could be a row, but a header is written in one style.
    if answer is None or clue is None or cells[answer].isupper() > cells[clue].isupper():
        return None
    return Columns(
        separator,
        quoting and (separator, cells) != ("\t", _XD_HEADER),
        len(cells),
        answer,
        clue,
        place(_YEAR),
        place(_CREDIT),
        cryptic=names[clue] == "CLUE" and {"DEFINITION", "CLUENUMBER"} <= set(names),
        header=tuple(cells),
    )


def _by_content(
    separator: str, quoting: bool, rows: list[list[str]]
) -> tuple[float, bool, Columns] | None:
    """How well the reading fits, whether its answers are clearly told apart, and the reading."""
    split = [row for row in rows if len(row) > 1]
    if len(split) * 2 < len(rows) or not split:
        return None
    # Unquoted separators in clues make rows wider, so the narrowest usual width is the true one.
    widths = Counter(map(len, split))
    width = min(width for width, count in widths.items() if count * 4 >= max(widths.values()))
    table = [row for row in split if len(row) == width]
    columns = [[cell.strip() for cell in column] for column in zip(*table, strict=True)]
    wordy = [at for at, cells in enumerate(columns) if fmean(map(_has_letters, cells)) > 0.5]
    dated = [at for at, cells in enumerate(columns) if all(map(_DATED.fullmatch, cells))]
    # A header that names the answers, but no clues, belongs to a word list or the like.
    if len(wordy) < 2 or {"answer", "word"}.intersection(cell.strip() for cell in table[0]):
        return None
    likeness = {at: fmean(map(_answer_likeness, columns[at])) for at in wordy}
    if wordy == [0, 2, 3] and dated == [1]:  # A piece of the xd corpus, without its header.
        return 9, True, Columns(separator, separator != "\t", width, 2, 3, year=1, credit=0)
    clue = max(wordy, key=lambda at: (-round(likeness[at], 1), sum(map(len, columns[at]))))
    # A column of directions or publishers looks like answers, but repeats itself.
    others = [at for at in wordy if at != clue]
    answer = max(others, key=lambda at: likeness[at] * len(set(columns[at])) ** 0.5)
    if likeness[answer] < 0.4:
        return None
    return (
        likeness[answer] * len(split) / len(rows),
        likeness[answer] - likeness[clue] > 0.1,
        Columns(separator, quoting, width, answer, clue, dated[0] if dated else None),
    )


def _has_letters(cell: str) -> bool:
    return any(map(str.isalpha, cell))


def _answer_likeness(cell: str) -> float:
    """From 0 to 1. An answer is one word or a few, often in capitals."""
    if spell(cell) is None:
        return 0
    words = len(cell.split())
    return 0.3 * cell.isupper() + (0.7 if words == 1 else 0.4 if words == 2 else 0.2)


def table_rows(
    file: IO[bytes], source: str, credit: str, account: Imported, language: str, *, may_guess: bool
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
    is_ours = is_clue_sheet(header)
    as_written = partial(unguarded, is_ours=is_ours)
    year_of = lru_cache(maxsize=1 << 14)(year_in)
    credit_of = lru_cache(maxsize=1 << 10)(
        lambda x: tidied(as_written(x))[:_CREDIT_LENGTH] or credit
    )
    for number, cells in split_cells(chain(sample, lines), columns.separator, columns.quoting):
        if number <= columns.header_line or cells == header:  # Joined files repeat their header.
            continue
        if len(cells) != columns.width:
            cells = _fitted(cells, columns)
        clue = as_written(cells[columns.clue])
        row = to_row(
            keeping_dots(cells[columns.answer], language),
            clue if is_ours else without_html(clue),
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
