"""Answers, perhaps with clues, as people jot them down, paste them or export them.

Nothing is passed over in silence: a line that is not read as an answer gets a note.
"""

import re
from collections.abc import Iterable, Sequence
from statistics import fmean, median
from typing import NamedTuple

from gridwright.formats.entry_list import is_clue_sheet, unguarded
from gridwright.formats.markup import without_html
from gridwright.formats.spreadsheet import sheets_of
from gridwright.model.messages import listed, quoted, tidied
from gridwright.model.spelling import spell
from gridwright.system.text import (
    MEGABYTE,
    WORKBOOK_MAGIC,
    StrPath,
    decode,
    read_bytes,
    source_name,
    split_cells,
)

# Where a table has several of these names, the first one counts.
ANSWER_NAMES = """ANSWER SOLUTION WORD ENTRY TERM ANTWORT LOSUNG WORT MOT REPONSE PALABRA
    ОТВЕТ СЛОВО CEVAP KELIME उत्तर शब्द"""
CLUE_NAMES = """CLUE CLUETEXT HINT QUESTION DEFINITION MEANING FRAGE HINWEIS PISTA ВОПРОС
    ОПРЕДЕЛЕНИЕ IPUCU SORU ANLAM संकेत अर्थ"""
_ANSWERS = (
    f"{ANSWER_NAMES} ENTRIE THEME THEMEENTRY THEMEENTRIE THEMEANSWER VOCABULARY FRONT".split()
)
_CLUES = f"{CLUE_NAMES} TRANSLATION DESCRIPTION DEFINICION BEDEUTUNG INDICE BACK".split()

MAX_BYTES = MEGABYTE
_LONGEST_LINE, _SAMPLE, _HEAD_ROWS = 10_000, 300, 5
_LONGEST_PHRASE = 23  # In letters. A line with more is an answer and its clue.

_COLUMN_MARKS = ("\t", "|", ";", ",")
_PAIR_MARKS = (r"[:：]", r"\s-\s|(?<=\w)-\s|[–—]|--+", r"=>?|-+>|→", r"[，、；]", r"(?<=\S) {2,}")
_SURE_MARKS = r"[\t;]|=>?"  # No phrase has these.
_CLUE_COMMA = r",(?=[^\s\d])|,(?= \S+ \S)"  # But not that of "yes, sir".
_LIST_NAME = re.compile("word|answer|vocabulary|entr", re.IGNORECASE)
_NUMBERING = r"\(?\d+[.)](?!\d)\s*|[a-z][.)]\s+|[A-Z][.)]\t"
_BULLET = re.compile(rf"^\s*({_NUMBERING}|[-*·]\s+|[•▪◦‣○●■➢✓\uf000-\uf0ff]\s*|o\t(?=.*[-–:\t]))")
_NUMBER = re.compile(r"\(?\d[\d ,.-]*\)?")
_LENGTHS = re.compile(r"\([\d, -]+\)\s*$")
_LENGTH_COLUMN = re.compile(r',[ "]*\d[\d, "-]*$')
_COMMENT = re.compile(r"\s*#(?! *[\t,;|])")  # But # may head a column of numbers.
_RULE = re.compile(r"[\s|:=_*-]*|sep=.|(?i:across|down):\s*")


class Clued(NamedTuple):
    answer: str  # As it was typed.
    clue: str = ""
    line: int | None = None


class CluedWords(NamedTuple):
    rows: list[Clued]
    title: str
    notes: list[str]

    def answered(self) -> tuple[list[tuple[str, str]], str, list[str]]:
        """Words with their clues, the title, and the notes, which name any clue without a word."""
        lone = [x for x in self.rows if not x.answer]
        notes = [f"line {x.line} has the clue {quoted(x.clue)}, but no word" for x in lone]
        return [(x.answer, x.clue) for x in self.rows if x.answer], self.title, self.notes + notes


class _Row(NamedTuple):
    line: int
    cells: list[str]
    follows_gap: bool = False


def read_clued_words(path: StrPath, *, phrases: bool = False) -> CluedWords:
    """With `phrases`, a comma or a space is likelier to lie in an answer than to end it."""
    data, source = read_bytes(path, MAX_BYTES), source_name(path)
    if not data.startswith(WORKBOOK_MAGIC):
        return parse_clued_words(decode(data, source, MAX_BYTES), phrases=phrases)
    name, *others = (sheets := sheets_of(data, source)) or [""]
    found = _read_rows(_rows_of(enumerate(sheets.get(name, []), 1)), None, phrases)
    unread = [f"only its first sheet is read, and not {listed(list(map(quoted, others)))}"]
    return found._replace(notes=found.notes + unread * bool(others))


def parse_clued_words(text: str, *, phrases: bool = False) -> CluedWords:
    cards = text.strip().rstrip(";").split(";")  # Quizlet can export them all on one line.
    if not (phrases or "\n" in text.strip()) and all(re.search("[,\t]", card) for card in cards):
        text = "\n".join(cards)
    lines = [_unmarked(line[:_LONGEST_LINE]) for line in text.split("\n")]
    written = [bare for line in lines if (bare := _LENGTHS.sub("", line)).strip()][:_SAMPLE]
    is_html = re.search("(?m)^#html:true", text)  # Anki's header.
    mark = "\t" if is_html and "\t" in text else _choose_mark(written, phrases)
    if mark and mark in _COLUMN_MARKS:
        cells = split_cells(iter(lines), mark, quoting=True)
    else:
        cells = enumerate((_split(line, mark) for line in lines), 1)
    if is_html:
        cells = ((line, list(map(_without_html, own))) for line, own in cells)
    return _read_rows(_rows_of(cells), mark, phrases)


def _without_html(cell: str) -> str:
    return without_html(re.sub(r"\[sound:[^\]]*\]", "", cell))


def _unmarked(line: str) -> str:
    """Without what Markdown, a list or a spreadsheet puts round it."""
    if _COMMENT.match(line) or _RULE.fullmatch(line):
        return ""
    line = re.sub(r"^\s*\|(.*)\|\s*$", r"\1", line.replace("**", ""))
    return _BULLET.sub("", line).strip(" \xa0")


def _split(line: str, mark: str | None) -> list[str]:
    if mark is None:
        return [line]
    if mark in _COLUMN_MARKS:
        return next(split_cells(iter([line]), mark, quoting=True))[1]
    return re.split(mark, line, maxsplit=1)


def _likeness(cell: str) -> float:
    """To an answer, from 0 to 1: a word or a few, without the marks that part it from a clue."""
    cell = _LENGTHS.sub("", cell).strip()
    if not any(map(str.isalpha, cell)):
        return 0
    return 0.85 ** len(cell.split()) * (0.3 if re.search(r"[\t|;,:=：，]|\s[-–—]\s", cell) else 1)


def _choose_mark(lines: list[str], phrases: bool) -> str | None:
    """The one that leaves the likeliest column of answers, if most lines have it."""

    def merit(mark: str) -> float:
        rows = [row for line in lines if len(row := _split(line, mark)) > 1]
        if any(_heading(row) and sum(map(bool, row)) > 1 for row in rows[:_HEAD_ROWS]):
            return 2 * len(lines)
        is_rare = 2 * len(rows) < len(lines) + (mark not in ("\t", ";"))
        if is_rare or (phrases and mark == "," and _are_phrases(lines)):
            return 0
        columns = (sum(_likeness(row[at]) for row in rows if at < len(row)) for at in range(4))
        return max(0.9**at * total for at, total in enumerate(columns)) * (1 + (mark == "\t"))

    merits = {mark: merit(mark) for mark in (*_COLUMN_MARKS, *_PAIR_MARKS)}
    if any(merits.values()):
        return max(merits, key=merits.__getitem__)
    if phrases or not lines:
        return None
    is_shouted = fmean(x.split()[0].isupper() and " " in x and not x.isupper() for x in lines) > 0.7
    is_prose = median(sum(map(str.isalpha, line)) for line in lines) > _LONGEST_PHRASE
    return r"\s+" if is_shouted or is_prose or len(lines) == 1 else None


def _are_phrases(lines: list[str]) -> bool:
    """Such as "Yes, sir", and not rows with commas between their cells."""
    is_short = median(sum(map(str.isalpha, line)) for line in lines) <= _LONGEST_PHRASE
    return is_short and 2 * sum(bool(re.search(r",\S", line)) for line in lines) <= len(lines)


def _name(cell: str) -> str:
    """Of a column. That of "Vocabulary Word" is its last word."""
    words = re.sub(r"[(\[].*", "", cell).split()
    text = words[-1] if len(words) == 2 and cell.istitle() else "".join(words)
    return (spell(text) or "").removesuffix("S")


def _heading(cells: Sequence[str]) -> list[int] | None:
    """The column of the answers and perhaps that of the clues, if this row names them."""
    names = list(map(_name, cells))
    answer, clue = ([names.index(x) for x in kind if x in names][:1] for kind in (_ANSWERS, _CLUES))
    is_alone = sum(map(bool, names)) == 1 or {"LENGTH", "LETTER", "SCORE"} & set(names)
    return answer + clue if answer and (clue or is_alone) else None


def _rows_of(numbered: Iterable[tuple[int, list[str]]]) -> list[_Row]:
    rows: list[_Row] = []
    follows_gap = False
    for line, cells in numbered:
        while cells and not cells[-1].strip():
            cells.pop()
        if cells:
            rows.append(_Row(line, cells, follows_gap))
        follows_gap = not cells
    return rows


def _read_rows(rows: list[_Row], mark: str | None, phrases: bool) -> CluedWords:
    if 2 * sum(len(row.cells) > 1 for row in rows) > len(rows):
        rows = [row for row in rows if "".join(row.cells).lower() not in ("across", "down")]
    start, columns = _find_heading(rows, phrases)
    head, body = rows[:start], rows[start:]
    texts = [tidied(" ".join(row.cells)) for row in head]
    notes = [
        f"line {row.line} {quoted(text)} is read as a heading, not as an entry"
        for row, text in zip(head, texts, strict=True)
        if phrases or len(_heading(row.cells) or ()) < 2
    ]
    is_title = head and sum(map(bool, head[0].cells)) == 1 and not _heading(head[0].cells)
    title = texts[0].rstrip(":") if is_title else ""
    if not (columns or phrases) and (words := _loose_words(body, mark) or _alternating(body)):
        return CluedWords(words, title, notes)
    if not columns and body:
        columns = _guess_columns(body, phrases)
        if columns[1:] and columns[1] < columns[0]:
            notes.append("the clues are taken to come first; a header such as word,clue settles it")
    width = max((len(row.cells) for row in head[-1:] if _heading(row.cells)), default=0)
    width = width or _usual_width(body)
    found = (_clued(row, columns or [0], mark, width, phrases) for row in body)
    is_ours = any(is_clue_sheet(row.cells) for row in head)

    def as_written(clue: str) -> str:
        return unguarded(clue if is_ours else tidied(without_html(clue)), is_ours=is_ours)

    kept = [x._replace(clue=as_written(x.clue)) for x in found if x.answer or x.clue]
    if not phrases and 2 * sum(bool(x.clue) for x in kept) > len(kept):
        kept = _unwrapped(kept, notes)
    return CluedWords(kept, title, notes)


def _unwrapped(rows: list[Clued], notes: list[str]) -> list[Clued]:
    """Among words with clues, a bare line of prose is the rest of the long clue above it."""
    kept: list[Clued] = []
    for row in rows:
        is_prose = not row.clue and len(row.answer.split()) > 2
        if is_prose and kept and len(kept[-1].clue.split()) > 4:
            kept[-1] = kept[-1]._replace(clue=f"{kept[-1].clue} {row.answer}")
            notes.append(f"line {row.line} {quoted(row.answer)} is read as part of the clue above")
        else:
            kept.append(row)
    return kept


def _find_heading(rows: list[_Row], phrases: bool) -> tuple[int, list[int] | None]:
    """How many rows are headings, and the columns that they name."""
    for at, row in enumerate(rows[:_HEAD_ROWS]):
        if (columns := _heading(row.cells)) and len(row.cells) > 1:
            return at + 1, columns
    if not rows:
        return 0, None
    first, rest = rows[0], rows[1:]
    if sum(map(bool, first.cells)) > 1:
        return int(not phrases and len(rest) > 3 and _stands_out(first, rest)), None
    text = _LENGTHS.sub("", "".join(first.cells)).strip()
    # FRONT and SOLUTION are likelier to be among a class's words.
    is_name = _heading([text]) and (phrases or _stands_out(first, rest) or _LIST_NAME.match(text))
    if is_name or text.endswith(":") or phrases or len(rest) < 2:
        return int(bool(is_name or text.endswith(":"))), None
    have_clues = fmean(sum(map(bool, row.cells)) > 1 for row in rest) > 0.8
    is_apart = rest[0].follows_gap and not any(row.follows_gap for row in rest[1:])
    is_odd = " " in text and (have_clues or is_apart or not spell(text))
    return int(is_odd or is_apart + have_clues + _stands_out(first, rest) > 1), None


def _stands_out(row: _Row, rest: list[_Row]) -> bool:
    """Such as French,English over chat,cat."""
    is_named = all(cell.strip().istitle() and len(cell.split()) < 3 for cell in row.cells if cell)
    return is_named and bool(rest) and not any(x.cells[0].strip().istitle() for x in rest)


def _loose_words(rows: list[_Row], mark: str | None) -> list[Clued]:
    """If the lines are runs of words without clues, such as "cat, dog, bird"."""
    is_run = mark in (",", ";", "\t", r"\s+", _PAIR_MARKS[3])
    if not is_run or not rows or mark is None or (mark == r"\s+" and len(rows) > 1):
        return []
    cut = [
        [text for cell in row.cells for x in re.split(mark, cell) if (text := tidied(x))]
        for row in rows
    ]
    words = [word for row in cut for word in row]
    if (later := [x for row in cut for x in row[1:]]) and all(
        re.match(r"\d+[.)] ", x) for x in later
    ):
        return [Clued(_BULLET.sub("", word)) for word in words]  # A numbered list in columns.
    are_short = fmean(len(word.split()) for word in words) < 1.7
    columns = [column for column in zip(*cut, strict=False) if len(rows) > 2]
    is_table = any(2 * len(set(x)) <= len(x) for x in columns) or any(map(_NUMBER.fullmatch, words))
    if not are_short or is_table or (len(rows) > 1 and median(map(len, cut)) < 3):
        return []
    return [Clued(x, "", row.line) for row, own in zip(rows, cut, strict=True) for x in own]


def _alternating(rows: list[_Row]) -> list[Clued]:
    """If each word has its clue on the next line, as when flash cards are copied from a page."""
    texts = [tidied(",".join(row.cells)) for row in rows]
    sizes = [len(text.split()) for text in texts]
    if len(rows) < 4 or len(rows) % 2 or max(sizes[::2]) > 3 or median(sizes[1::2]) < 3:
        return []
    if any(len(row.cells) > 1 for row in rows[::2]) or fmean(sizes[1::2]) < 2 * fmean(sizes[::2]):
        return []
    return [Clued(texts[at], texts[at + 1], rows[at].line) for at in range(0, len(rows), 2)]


def _guess_columns(rows: list[_Row], phrases: bool) -> list[int]:
    """The answers come first unless a later column is clearly more like them."""
    rows = [row for row in rows if len(row.cells) > 1] or rows
    width = min(max(len(row.cells) for row in rows), 20)
    columns = [[x.cells[at].strip() for x in rows if at < len(x.cells)] for at in range(width)]
    wordy = [at for at, x in enumerate(columns) if 2 * sum(map(bool, map(_likeness, x))) > len(x)]
    varied = [at for at in wordy if 2 * len(set(columns[at])) > len(rows)] or wordy or [0]

    def likeness(at: int) -> float:
        return fmean(_likeness(cell) + 0.25 * cell.isupper() for cell in columns[at])

    answer = max(varied[: 2 - phrases], key=lambda at: likeness(at) + 0.25 * (at == varied[0]))
    others = [at for at in varied + wordy if at != answer]
    return [answer, *others[:1]] if others else [answer, answer + 1]


def _usual_width(rows: list[_Row]) -> int:
    """Cells beyond it come from a clue's own commas."""
    widths = {len(row.cells) for row in rows if len(row.cells) > 1}
    is_spaced = any(cell.startswith(" ") for row in rows for cell in row.cells[2:])
    return 2 if is_spaced else min(widths, default=2)


def _clued(row: _Row, columns: list[int], mark: str | None, width: int, phrases: bool) -> Clued:
    cells, answer, clue = list(row.cells), columns[0], columns[-1]
    if len(cells) == 1:  # It may come from a list with other marks.
        marks = _SURE_MARKS if phrases else "|".join([_SURE_MARKS, _CLUE_COMMA, *_PAIR_MARKS[:3]])
        cells, answer, clue = re.split(marks, cells[0], maxsplit=1), 0, 1
    elif mark in (",", ";") and clue != answer and clue < width < len(cells):
        end = clue + len(cells) - width + 1
        cells[clue:end] = [mark.join(cells[clue:end])]
    texts = [tidied(cells[at]) if at < len(cells) else "" for at in (answer, clue)]
    is_figure = _NUMBER.fullmatch(texts[1]) and (phrases or mark == ";")  # A length or a score.
    text = _LENGTH_COLUMN.sub("", _BULLET.sub("", texts[0])).strip(' ,"“”')
    return Clued(text, "" if is_figure or clue == answer else texts[1], row.line)
