"""Working out from the first lines of a list where its answers, clues and scores are."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import product
from statistics import fmean, mode

from gridwright.model.messages import quoted, tidied
from gridwright.words.tables import cells as cutting
from gridwright.words.tables import headers
from gridwright.words.tables.cells import is_written, most, style_of
from gridwright.words.tables.headwords import ARTICLES, ENDING, article_of
from gridwright.words.tables.table import Kind, Table

SAMPLE_LINES = 1000
_LONGEST_LINE, _HEADER_ROWS, _HEADING_ROWS, _COLUMNS = 2000, 20, 4, 30
_LONGEST_THEME = 27  # In characters, with the spaces.
_FIGURE = re.compile(r"[('+−-]?\.?\d[\d\s,.'eE+-]*\)?|banned")
_LABEL = re.compile(r"(?i)([nvmfad]|adj|adv|noun|verb|across|down|der|die|das)\.?|[/\[(].*[/\])]")
_NO_WORD = re.compile(rf"\(.*?\)|, {ENDING}|^(?!An? |The )(?i:{ARTICLES}) ")  # "A" begins clues.
_WHICH = "either column may hold the answers; add a header, which is answer,clue or clue,answer"
_RUN = (
    "these may be answers, or an answer and its clue; "
    "put one on each line, or add a header that names every column"
)

_Rows = dict[int, list[str]]  # The cells of each line.


def find_table(sample: Sequence[str], kind: Kind) -> Table:
    """Return the likeliest layout, which has a doubt if a second reading remains."""
    lines = [line[:_LONGEST_LINE] for line in sample[:SAMPLE_LINES]]
    is_listed = most(cutting.unmarked(x) != x.strip() for x in lines if x.strip())
    table = Table(kind, is_marked=is_listed or kind in ("vocabulary", "themes"))
    lines = list(map(cutting.unmarked, lines)) if table.is_marked else lines
    text, named = "\n".join(lines), _find_header(table, lines)
    body = list(filter(is_written, lines[table.start - 1 :]))
    table.separator = cutting.choose_separator(body, named, has_scores=kind == "words")
    # Between tabs, quotation marks belong to the clue unless a spreadsheet clearly wrote them.
    is_quoted = re.search(r'(?m)^"[^\t]*"\t"|(^|\t)"[^\t]*""[^\t]*"(\t|$)', text)
    table.quoting = kind != "clues" or table.separator != "\t" or bool(is_quoted)
    rows = {
        line: cutting.rejoined(cells, table.separator)
        for line, cells in cutting.split_cells(iter(lines), table.separator, table.quoting)
        if line >= table.start and is_written(lines[line - 1]) and _texts(cells)
    }
    if not table.header:
        _pass_over_headings(table, rows, lines)
    table.lines = [line for line in rows if line >= table.start]
    anki = re.findall(r"(?m)^#(?:guid|notetype|deck|tags) column:(\d\d?)", text)
    split = [rows[line] for line in table.lines if len(_texts(rows[line])) > 1]
    _find_columns(table, split, ignored=[int(column) - 1 for column in anki])
    may_move = kind != "themes" and not re.search(r"(?im)^\W*# *keep articles", text)
    if may_move and (kind == "vocabulary" or "clue" in table.columns):
        at = table.columns.get("answer", 0)
        is_usual = most(article_of("".join(rows[x][at : at + 1]).strip()) for x in table.lines)
        table.articles = "usual" if is_usual else "rare" if kind == "vocabulary" else "kept"
    return table


def _texts(cells: list[str]) -> list[str]:
    return [text for cell in cells if (text := tidied(cell))]


def _find_header(table: Table, lines: list[str]) -> str:
    """Look for a header under any titles, and return the mark between its names."""
    written = [(at, x) for at, x in enumerate(lines, 1) if is_written(x) or re.match(r"#\w", x)]
    has_numbers = not most(x[-1].isalpha() for _, x in written[1:])  # Else WORD COUNT is a phrase.
    marks = [*cutting.COLUMN_MARKS, *cutting.PAIR_MARKS, *([" "] if has_numbers else [])]
    for (number, line), mark in product(written[:_HEADER_ROWS], marks):
        cells = line.split() if mark == " " else cutting.split_line(line, mark)
        above = [(at, x.strip(cutting.PADDING)) for at, x in written if at < number and x[0] != "#"]
        if headers.is_header(cells) and sum(mark in text for _, text in above) < 2:
            for at, text in above:
                _pass_over(table, at, text, is_title=True)
            table.header, table.start = cells, number + 1
            table.columns = headers.named_columns(cells)
            return mark.strip(" ")
    return ""


def _pass_over(table: Table, line: int, text: str, *, is_title: bool) -> None:
    table.notes.append(f"line {line} {quoted(text)} is read as a heading, not as an entry")
    table.start = line + 1
    if is_title and not table.title and text.lower() != "across":
        table.title = tidied(text).rstrip(":")


def _pass_over_headings(table: Table, rows: _Rows, lines: list[str]) -> None:
    """Pass over titles, and over a header that has one name or whose words are not known."""
    texts = list(map(_texts, rows.values()))
    gaps = [at for at, line in enumerate(rows) if at and not is_written(lines[line - 2])]
    for at, (line, row) in enumerate(zip(rows, texts[:_HEADING_ROWS], strict=False)):
        body = texts[gaps[0] if gaps and at < gaps[0] < _HEADING_ROWS else at + 1 :]
        is_apart = len(body) < len(texts) - at - 1 or at + 1 in gaps
        is_apart = is_apart and (gaps == [1] or most(len(cells) > 1 for cells in body))
        is_named = len(row) == 1 and headers.LIST_NAME.fullmatch(row[0])
        is_title = not is_named and _is_title(row, body, table.kind, is_apart=is_apart)
        if is_named or is_title or _is_unknown_header(row, texts[at + 1 :]):
            _pass_over(table, line, ": ".join(row), is_title=is_title)
        if not is_title:
            table.header = row if is_named and row[0].lower().startswith("answer") else []
            return


def _is_title(row: list[str], body: list[list[str]], kind: Kind, *, is_apart: bool) -> bool:
    """Count the signs of a title. Word lists and themes have odd entries, and need more signs."""
    text, has_columns = row[0], most(len(cells) > 1 for cells in body)
    is_odd = all(style_of(text) != style_of(cells[0]) for cells in body)
    is_odd = is_odd or bool(re.fullmatch(r"\D+ \d+", text))  # Such as "Unit 5".
    if len(row) > 1:
        return is_apart and is_odd and len(body) > 1 and not _FIGURE.fullmatch(row[1])
    if len(body) < 2 or (kind == "themes" and not (is_apart or has_columns)):
        return text.endswith(":")
    is_like_one = style_of(text) == "title" or (is_apart and " " in text)
    return is_apart + has_columns + is_odd + is_like_one >= (3 if kind == "words" else 2)


def _is_unknown_header(names: list[str], body: list[list[str]]) -> bool:
    """Tell whether a row such as French,English stands out from the rows under it."""
    body = [cells for cells in body if len(cells) >= len(names)]
    if len(names) < 2 or len(body) < 2 or any(map(_FIGURE.fullmatch, names)):
        return False
    are_titles = all(name.istitle() and len(name.split()) < 3 for name in names)
    is_named = are_titles and "answer" in headers.named_columns(names)
    stand_out = (
        all(map(_FIGURE.fullmatch, column))
        or (are_titles and all(style_of(cell) != "title" for cell in column))
        or (" " not in "".join(names) and column[2:] and all(x.count(" ") > 1 for x in column))
        for _, *column in zip(names, *body, strict=False)
    )
    return is_named or all(map(headers.LANGUAGE.match, names[:2])) or any(stand_out)


def _find_columns(table: Table, rows: list[list[str]], ignored: list[int]) -> None:
    """Choose the columns that no header names, from the rows that have several cells."""
    named, widths = table.columns, Counter(map(len, rows))
    # Unquoted separators in clues make rows wider, so the narrowest usual width is the true one.
    usual = min((x for x in widths if 4 * widths[x] >= max(widths.values())), default=2)
    table.width = len(table.header) if named else usual
    free = [at for at in range(min(table.width, _COLUMNS)) if at not in (*named.values(), *ignored)]
    columns = {at: cells for at in free if (cells := _texts([x[at] for x in rows if at < len(x)]))}
    figures = [at for at, cells in columns.items() if most(map(_FIGURE.fullmatch, cells))]
    texts = {at: cells for at, cells in columns.items() if at not in figures}
    for at, cells in reversed(list(texts.items())):  # Parts of speech and categories repeat.
        is_label = most(map(_LABEL.fullmatch, cells)) or 3 * len(set(cells)) <= 2 * len(rows)
        if (is_label and len(texts) > 2) or most(re.fullmatch(ENDING, x) for x in cells):
            del texts[at]
    if named:
        if texts and table.kind == "vocabulary":
            named.setdefault("clue", min(texts))
    elif not texts or (2 * len(rows) <= len(table.lines) and not figures):
        named.update({"answer": 0, "score" if table.kind == "words" else "clue": 1})
    elif len(texts) == 1 or (figures and table.kind == "words"):
        named["answer"] = min(texts)
        if table.kind == "vocabulary" and table.separator != ";" and figures[-1:] > [min(texts)]:
            named["clue"] = figures[-1]  # Such as sept,7.
    elif not _find_run(table, rows, texts):
        _choose_answers(table, rows[0], texts)
    scores = [at for at in figures if at > named.get("answer", 0)]
    scores += [at for at in figures if columns[at][:2] != ["1", "2"]]  # Those are numbering.
    if table.kind == "words" and scores:
        named.setdefault("score", scores[0])


def _find_run(table: Table, rows: list[list[str]], texts: _Rows) -> bool:
    """Tell whether the rows are answers alone: "cat, dog, bird", or a phrase with its comma."""
    first, *others = (mode(map(style_of, cells)) for cells in texts.values())
    cells, is_one_line = [x for row in rows for x in _texts(row)], len(table.lines) == 1
    are_alike, is_short = set(others) == {first}, fmean(len(x.split()) for x in cells) < 1.7
    has_commas = table.separator in (",", cutting.WIDE_COMMAS)
    if table.kind == "clues" or table.separator in cutting.PAIR_MARKS:
        return False
    if is_one_line and len(texts) > 2:
        is_phrase = table.kind == "themes" and len("".join(cells).replace(" ", "")) <= 15
        table.is_run, table.doubt = True, _RUN if is_phrase or not (is_short or are_alike) else ""
    elif has_commas and rows[0][1][:1] == " " and (table.kind == "themes" or table.header):
        if are_alike or first == "title" or table.header:
            table.separator = ""
    elif is_short and are_alike:
        is_shouted = table.kind == "words" and first == "capitals"
        table.is_run = is_shouted or (has_commas and (is_one_line or len(cells) > 3 * len(rows)))
        if not table.is_run and (len(texts) > 2 or (has_commas and table.kind == "words")):
            table.doubt = _RUN
    return table.is_run or not table.separator


def _choose_answers(table: Table, row: list[str], texts: _Rows) -> None:
    """The answers are the column in capitals, or else the first unless the next is shorter."""
    styles = {at: mode(map(style_of, cells)) for at, cells in texts.items()}
    sizes = {at: fmean(len(_NO_WORD.sub("", x).split()) for x in texts[at]) for at in texts}
    first, second, *others = texts
    if others and table.separator in ",;" and "".join(row[others[0] :]).startswith(" "):
        table.width, others = second + 1, []  # The rest are pieces of the clue.
    excess, cases = sizes[first] - sizes[second], (styles[first], styles[second])
    is_reversed = excess >= 0.75 and (cases == ("title", "small") or excess >= 1.5)
    if len(capitals := [at for at in texts if styles[at] == "capitals"]) == 1:
        first, second = capitals[0], max(texts.keys() - capitals, key=sizes.__getitem__)
    elif table.kind == "clues" and abs(excess) < 0.4:
        table.doubt = _WHICH
    elif (table.kind == "clues" and excess > 0) or (table.kind != "themes" and is_reversed):
        first, second = second, first
    elif excess >= 0.75 and cases != ("small", "title"):
        # A theme's entries are often phrases that are longer than their clues.
        could_be_answers = table.kind == "themes" and max(map(len, texts[first])) <= _LONGEST_THEME
        is_open = table.separator in cutting.COLUMN_MARKS and not could_be_answers
        is_open = is_open or cases == ("title", "small")
        table.doubt = _WHICH if is_open else ""
    table.columns.update(answer=first, clue=second)
    if (others or second < first) and table.kind != "clues":
        choice = f"the answers are taken from column {first + 1} and the clues from {second + 1}"
        table.notes.append(f"{choice}; a header such as answer,clue settles it")
