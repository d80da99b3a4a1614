"""Reading clues from tables far larger than memory: the xd corpus, or anyone's own."""

import codecs
import re
from collections.abc import Iterator
from functools import lru_cache, partial
from gzip import GzipFile
from itertools import chain, islice
from os import SEEK_END
from typing import IO
from zipfile import ZipExtFile

from gridwright.clues.rows import Imported, Row, note_skip, to_row, year_in
from gridwright.formats.entry_list import is_clue_sheet, unguarded
from gridwright.formats.markup import without_html
from gridwright.model.messages import InputError, tidied
from gridwright.model.spelling import keeping_dots
from gridwright.system.text import MEGABYTE, WORKBOOK_MAGIC, encoding_of, read_within, too_large
from gridwright.words.tables.cells import list_text
from gridwright.words.tables.headers import column_name
from gridwright.words.tables.layout import SAMPLE_LINES, find_table
from gridwright.words.tables.table import SHOWN, Table, doubt_error

MAX_TABLE = 4096 * MEGABYTE
BLOCK = MEGABYTE
_MAX_IN_MEMORY = 16 * MEGABYTE  # For a workbook, or a table that is packed twice.
_XD_HEADER = ["pubid", "year", "answer", "clue"]  # Its cells are never quoted.
_DATED = re.compile(r"(?:19|20)\d\d(?:-\d\d-\d\d)?|0")
_CREDIT_LENGTH = 60


def _whole_lines(file: IO[bytes], source: str) -> Iterator[bytes]:
    """Yield blocks that can be decoded on their own."""
    first = file.read(BLOCK)
    if len(first) < BLOCK or first.startswith(WORKBOOK_MAGIC):
        yield first + read_within(file, _MAX_IN_MEMORY, source)
        return
    _check_size(file, source)
    blocks: Iterator[bytes] = chain([first], iter(partial(file.read, BLOCK), b""))
    if (encoding := encoding_of(first) or "").startswith(("utf-16", "utf-32")):  # Wider line ends.
        blocks = map(str.encode, codecs.iterdecode(blocks, encoding, "replace"))
    rest = b""
    for block in blocks:
        rest += block
        end = rest.rfind(b"\n") + 1 or rest.rfind(b"\r", 0, -1) + 1
        if end:
            yield rest[:end]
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


def _clue_table(sample: list[str], source: str, *, may_guess: bool) -> Table:
    table = find_table(sample, "clues")
    rows = [cells for _, _, clue, cells in table.rows(iter(sample)) if clue and cells[1:]]
    if not (table.header or may_guess):
        raise InputError("it has no header such as answer,clue; to read it, add it by name", source)
    if "clue" not in table.columns or not (table.header or 2 * len(rows) >= len(table.lines) > 0):
        cause = "found no answers with clues; a table needs a column of each"
        raise InputError(f"{cause}, best under the header answer,clue", source)
    dated = [at for at in range(table.width) if all(_DATED.fullmatch(x[at]) for x in rows)]
    if dated and not table.header:
        table.columns["year"] = dated[0]
        if (table.width, dated) == (4, [1]):  # It is a piece of the xd corpus.
            table.columns.update(credit=0, answer=2, clue=3)
            table.doubt, table.quoting = "", table.separator != "\t"
    if table.doubt:
        raise doubt_error(table.doubt, table.lines, source)
    table.quoting = table.quoting and (table.separator, table.header) != ("\t", _XD_HEADER)
    return table


def table_rows(
    file: IO[bytes], source: str, credit: str, account: Imported, language: str, *, may_guess: bool
) -> Iterator[Row]:
    """Yield the rows for the store. `credit` goes to clues for which no publication is named."""
    notes = dict[str, None]()

    def lines_of(block: bytes) -> list[str]:
        text, own = list_text(block, source, _MAX_IN_MEMORY)
        notes.update(dict.fromkeys(own))
        return text.removesuffix("\n").split("\n")

    lines = chain.from_iterable(map(lines_of, _whole_lines(file, source)))
    sample = list(islice(lines, SAMPLE_LINES))
    table = _clue_table(sample, source, may_guess=may_guess)
    is_ours = is_clue_sheet(table.header)
    is_cryptic = {"CLUE", "DEFINITION", "CLUENUMBER"} <= set(map(column_name, table.header))
    as_written = partial(unguarded, is_ours=is_ours)
    year_at, credit_at = table.columns.get("year"), table.columns.get("credit")
    year_of = lru_cache(maxsize=1 << 14)(year_in)
    credit_of = lru_cache(1 << 10)(lambda x: tidied(as_written(x))[:_CREDIT_LENGTH] or credit)
    for number, answer, clue, cells in table.rows(chain(sample, lines)):
        clue = as_written(clue) if is_ours else without_html(as_written(clue))
        year = 0 if year_at is None or len(cells) == 1 else year_of(cells[year_at])
        origin = credit if credit_at is None or len(cells) == 1 else credit_of(cells[credit_at])
        row = to_row(keeping_dots(answer, language), clue, origin, year, is_cryptic)
        if isinstance(row, str):
            within = "" if source == account.source else f"{source}, "
            note_skip(account, f"{within}line {number}", row)
            continue
        if len(account.first_rows) < SHOWN:
            account.first_rows.append(row[:2])
        yield row
    account.warnings += (f"{source}: {note}" for note in (*notes, *table.notes))
