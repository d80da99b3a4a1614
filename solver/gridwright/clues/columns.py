"""Working out from its first lines how a table of clues is laid out."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from statistics import fmean

from gridwright.clues.lines import split_cells
from gridwright.model.errors import InputError
from gridwright.model.spelling import spell

_SEPARATORS = "\t;,|"
_HEADER_ROWS = 20  # A title or notes may stand above the header.
# Where a table has several of these names, the first one counts.
_ANSWER = "ANSWER SOLUTION WORD ENTRY TERM ANTWORT LOSUNG WORT MOT REPONSE PALABRA ОТВЕТ СЛОВО"
_CLUE = "CLUE CLUETEXT HINT QUESTION DEFINITION MEANING FRAGE HINWEIS PISTA ВОПРОС ОПРЕДЕЛЕНИЕ"
_YEAR = "YEAR PUZZLEDATE DATE JAHR"
_CREDIT = "PUBID PUBLICATION PUBLISHER SOURCE"
_XD_HEADER = ["pubid", "year", "answer", "clue"]  # Its cells are never quoted.
_DATED = re.compile(r"(?:19|20)\d\d(?:-\d\d-\d\d)?|0")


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

    answer, clue = place(_ANSWER), place(_CLUE)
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
