"""Cutting lines into fields. Callers say what a good row of theirs looks like."""

import csv
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice

_CELL_LINES = 8  # A quoted cell may run over so many further lines.


def split_fields(line: str, separator: str) -> list[str]:
    """One line as a spreadsheet quotes it. What the csv module would refuse stays in one piece."""
    if line and '"' not in line:
        return list(map(str.strip, line.split(separator)))
    try:
        fields = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    except csv.Error:
        fields = [line]
    return list(map(str.strip, fields))


def choose_separator(
    lines: Sequence[str],
    separators: str,
    is_good: Callable[[list[str]], bool],
    split: Callable[[str, str], list[str]] = split_fields,
    *,
    loose: str = "",
) -> str | None:
    """The first that leaves the most good rows. A `loose` one must do so in most of the lines."""
    best, most = None, 0
    for separator in separators:
        rows = (split(line, separator) for line in lines)
        good = sum(len(row) > 1 and is_good(row) for row in rows)
        if good > most and (separator not in loose or good * 2 > len(lines)):
            best, most = separator, good
    return best


def split_cells(
    lines: Iterator[str], separator: str, quoting: bool
) -> Iterator[tuple[int, list[str]]]:
    """Each row, with the number of its first line.

    Clues are full of quotation marks, and people type them without escaping. So a line that is
    not valid CSV is taken literally, where a lenient reader would drop marks or swallow rows.
    """
    ahead: deque[str] = deque()
    number = 0
    while (line := ahead.popleft() if ahead else next(lines, None)) is not None:
        number += 1
        if not quoting or '"' not in line:
            yield number, line.split(separator)
            continue
        ahead.extend(islice(lines, _CELL_LINES - len(ahead)))
        reader = csv.reader(
            (f"{text}\n" for text in chain([line], ahead)),
            delimiter=separator,
            skipinitialspace=True,
            strict=True,
        )
        try:
            cells, further = next(reader), reader.line_num - 1
        except csv.Error:
            cells, further = line.split(separator), 0
        yield number, cells
        number += further
        for _ in range(further):
            ahead.popleft()
