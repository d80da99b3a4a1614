"""Grid text: one row a line, in our own marks or in those of other programs."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from gridwright.formats.grid_lines import BLANK, Row, find_heading, split_lines
from gridwright.model.arguments import checks_arguments
from gridwright.model.cells import BLOCK, OPEN, UNDECIDED, WILD, can_be_typed, check_rebus
from gridwright.model.grid import MAX_SIDE, Grid, check_size
from gridwright.model.messages import InputError, counted, quoted
from gridwright.model.spelling import is_letters
from gridwright.system.text import MEGABYTE, clean_line_ends

MAX_BYTES = MEGABYTE
STARS_READ_AS_WILD = "each * is read as a cell to leave unfilled; for blocks, say `block` '*'"

_BLOCKS = "#■█⬛"
_OPENS = "-_·□⬜"


class AmbiguousStars(InputError):
    """The stars may be blocks, or cells to leave unfilled."""


class GridText(NamedTuple):
    grid: Grid
    notes: list[str]  # What was read as something other than the grid.


class _Dialect(NamedTuple):
    blocks: str
    opens: str


@checks_arguments
def parse_grid(text: str, *, block: str | None = None, empty: str | None = None) -> Grid:
    """A grid from text. `block` and `empty` name its marks, where they cannot be recognised."""
    grid, notes = interpret(clean_line_ends(text), None, block, empty)
    return replace(grid, warnings=tuple(notes))


def interpret(text: str, source: str | None, block: str | None, empty: str | None) -> GridText:
    if any(mark is not None and len(mark) != 1 for mark in (block, empty)):
        raise InputError("`block` and `empty` each take one character")
    if block and block == empty:
        raise InputError("`block` and `empty` cannot be the same character")
    rows, separated = split_lines(text, source)
    heading = find_heading(rows, f"{_BLOCKS}{_OPENS}.*?{block or ''}{empty or ''}")
    rows = [row for row in rows if row.line > heading.last_line]
    if not rows:
        raise InputError("there is no grid in it", source)
    used = {cell for row in rows for cell in row.cells}
    has_open_mark = bool(used & set(_OPENS)) or (OPEN in used and bool(used & set(f"{_BLOCKS}*")))
    if empty in (None, BLANK) and not has_open_mark and block != BLANK:
        blanks_are_cells = empty == BLANK or block == OPEN or _has_blank_cells(rows)
    else:
        blanks_are_cells = block == BLANK
    dots_are_blocks = bool(used & set(_OPENS)) or (blanks_are_cells and not separated)
    has_our_marks = not (blanks_are_cells or block or empty or used & set(_BLOCKS + _OPENS))
    guesses_wild = has_our_marks and WILD in used and not _has_symmetric_stars(rows)
    dialect = _choose_dialect(
        used, dots_are_blocks, BLOCK if guesses_wild else block, empty, source
    )
    if blanks_are_cells and (BLANK in used or not used & set(dialect.opens)):
        rows = _framed_rows(rows, heading.size, dialect, source)
    else:
        rows = _trimmed_rows(rows, separated, source)
    cells = tuple(tuple(_read_row(row, dialect, separated, source)) for row in rows)
    _check_shape(rows, heading.size, source)
    notes = [
        f"line {row.line} {quoted(row.text.strip())} is read as a title, not as a row"
        for row in heading.titles
    ]
    return GridText(Grid(cells), notes + [STARS_READ_AS_WILD] * guesses_wild)


def _has_symmetric_stars(rows: list[Row]) -> bool:
    stars = [cell == WILD for row in rows for cell in row.trimmed]
    return stars == stars[::-1]


def _has_blank_cells(rows: list[Row]) -> bool:
    """Whether blanks do more than indent and trail the rows."""
    written = [row for row in rows if not row.is_blank]
    if not written or any(BLANK in row.trimmed for row in written):
        return True
    if len({len(row.cells) for row in rows if row.cells}) == 1:
        margins = {(row.indent, len(row.trimmed)) for row in rows if row.cells}
        only_blocks = all(cell in f"{_BLOCKS}*" for row in written for cell in row.trimmed)
        has_dots = any(OPEN in row.cells for row in written)
        if has_dots and len({(row.indent, len(row.trimmed)) for row in written}) == 1:
            return len(written) == 1 and len(margins) > 1  # Else a margin round an open grid.
        return len(margins) > 1 or only_blocks
    return len({row.indent for row in written}) > 1 and len({len(r.trimmed) for r in written}) > 1


def _choose_dialect(
    used: set[str], dots_are_blocks: bool, block: str | None, empty: str | None, source: str | None
) -> _Dialect:
    if block:
        blocks = block + block.swapcase()
    elif used & set(_BLOCKS):
        blocks = _BLOCKS
    elif {"*", OPEN} <= used and empty != OPEN:
        raise AmbiguousStars(
            "either * or . could be the blocks here; choose with `block` '*' or `block` ., "
            "or say `block` '#' if each * is a cell to leave unfilled",
            source,
        )
    elif "*" in used and empty != "*":
        blocks = "*"
    else:
        blocks = OPEN if empty != OPEN and (dots_are_blocks or empty) else BLOCK
    opens = "".join(mark for mark in f"{OPEN}{_OPENS}{empty or ''}" if mark not in blocks)
    return _Dialect(blocks, opens)


def _trimmed_rows(rows: list[Row], separated: bool, source: str | None) -> list[Row]:
    """Where open cells have a mark, blanks round the grid are only a margin."""
    written = [row for row in rows if not row.is_blank]
    if not written:
        raise InputError("there is no grid in it", source)
    width = len(written[0].trimmed)
    for height, (row, following) in enumerate(pairwise(written), 1):
        if following.line > row.line + 1 and 2 * height == len(written) and height >= width > 1:
            raise InputError("a second grid starts here; keep one a file", source, following.line)
    if not separated:
        return [row._replace(cells=row.trimmed) for row in written]
    start = min(row.indent for row in written)
    end = max(row.indent + len(row.trimmed) for row in written)
    return [row._replace(cells=row.cells[start:end]) for row in written]


def _framed_rows(
    rows: list[Row], size: tuple[int, int] | None, dialect: _Dialect, source: str | None
) -> list[Row]:
    """Where blanks are open cells, editors trim them and people indent: find the grid's edges."""
    first = next((at for at, row in enumerate(rows) if row.cells), len(rows))
    rows = rows[max(min(first, len(rows) - max(size[1] if size else 1, 1)), 0) :]
    longest = max(len(row.cells) for row in rows)
    if len(rows) > MAX_SIDE or (size and size[0] > MAX_SIDE):  # Too large to try readings of.
        check_size(size[0] if size else longest, len(rows), source)
    indent = min((row.indent for row in rows if not row.is_blank), default=0)
    content = max(row.indent + len(row.trimmed) if row.trimmed else 1 for row in rows)
    is_ragged = any(len(row.cells) < longest for row in rows)

    def frame(start: int, width: int) -> list[list[str]]:
        return [(row.cells[start:] + [BLANK] * width)[:width] for row in rows]

    def oddness(edges: tuple[int, int]) -> tuple[bool, bool, bool]:
        blocks = [cell in dialect.blocks for cells in frame(*edges) for cell in cells]
        return (
            size is not None and edges[1] != size[0],
            blocks != blocks[::-1],
            edges[1] != len(rows),
        )

    readings = [(0, longest), (indent, longest - indent)]
    for width in {len(rows), size[0] if size else len(rows)}:
        starts = range(max(content - width, 0), indent + 1)
        readings += [(at, width) for at in starts if is_ragged or at + width <= longest]
    # Any reading but the literal one must show itself by symmetry, or by the stated size.
    best = min(readings, key=oddness)
    chosen = best if size or not oddness(best)[1] or not oddness(best)[2] else readings[0]
    opened = [
        [cell if cell != BLANK or BLANK in dialect.blocks else dialect.opens[0] for cell in cells]
        for cells in frame(*chosen)
    ]
    return [row._replace(cells=cells) for row, cells in zip(rows, opened, strict=True)]


def _read_row(row: Row, dialect: _Dialect, separated: bool, source: str | None) -> list[str]:
    contents = []
    for column, cell in enumerate(row.cells, 1):
        letters = cell[1:-1] if cell[0] + cell[-1] in ("()", "[]") else cell
        if len(cell) == 1 and cell in dialect.blocks:
            contents.append(BLOCK)
        elif len(cell) == 1 and (cell in dialect.opens or (cell == BLANK and separated)):
            contents.append(OPEN)
        elif is_letters(letters):
            contents.append(f"[{letters.upper()}]" if cell[0] == "[" else letters.upper())
        elif cell[0] + cell[-1] == "()" and can_be_typed(letters):
            contents.append(letters.upper())
        elif cell in (UNDECIDED, WILD):
            contents.append(cell)
        else:
            raise InputError(
                f"cell {column} is {quoted(cell)}, not #, ., ?, *, a letter, [AEI] or (REBUS); "
                "`block` and `empty` name other marks",
                source,
                row.line,
            )
        if not contents[-1].startswith("["):
            check_rebus(contents[-1], source, row.line)
    return contents


def _check_shape(rows: list[Row], size: tuple[int, int] | None, source: str | None) -> None:
    widths = Counter(len(row.cells) for row in rows)
    width = size[0] if size and size[0] in widths else widths.most_common(1)[0][0]
    check_size(width, len(rows), source)
    for row in rows:
        if len(row.cells) != width:
            cause = f"this row has {counted(len(row.cells), 'cell')} and the others have {width}"
            raise InputError(cause, source, row.line)
    if size and sorted(size) != sorted((width, len(rows))):
        raise InputError(
            f"the heading says {size[0]}x{size[1]}, but the grid is {width}x{len(rows)}", source
        )
