"""Vocabulary lists and theme files: answers, perhaps with clues, as people jot them down."""

import re
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from gridwright.formats.entry_list import is_clue_sheet, unguarded
from gridwright.formats.markup import without_html
from gridwright.model.messages import InputError, Notice, tidied
from gridwright.system.text import MEGABYTE, StrPath, read_bytes, source_name
from gridwright.words.tables.cells import is_written, list_text, most, style_of, unmarked
from gridwright.words.tables.layout import find_table
from gridwright.words.tables.table import JOINED, Table, doubt_error, first_rows

MAX_BYTES = MEGABYTE
_LONGEST_LINE, _WRAPPED_CLUE = 2000, 50  # A clue of so many characters may go on in the next line.
_TOO_LONG = re.compile(r"(?:\W*+\w){22}")  # For an entry, even in a Sunday grid.
_SEVERAL = "this may be one answer or several; keep only one, or take out the punctuation"
_STRAY = "this may be an answer, a heading or part of a clue; give it a clue, or put # before it"


class Clued(NamedTuple):
    answer: str  # As it was typed.
    clue: str = ""
    line: int = 1
    doubt: str = ""  # Why the reading may be wrong and, after a semicolon, how to settle it.


class CluedWords(NamedTuple):
    rows: list[Clued]
    title: str
    notes: list[str]  # They tell of what was left out, or read in a way that may surprise.

    def settled(self, source: str) -> "CluedWords":
        """Refuse a list that leaves a doubt, and begin its notes with the first rows."""
        if doubt := next((row.doubt for row in self.rows if row.doubt), ""):
            raise doubt_error(doubt, [x.line for x in self.rows if x.doubt == doubt], source)
        rows, lone = [x for x in self.rows if x.answer], [x for x in self.rows if not x.answer]
        if not rows:
            raise InputError("there are no words in it", source)
        notes = self.notes + [f"line {x.line} has a clue, but no word" for x in lone]
        shown = Notice(f"Read {source}: {first_rows([row[:2] for row in rows], len(rows))}.")
        return CluedWords(rows, self.title, [shown, *(f"{source}: {note}" for note in notes)])


def read_clued_words(path: StrPath, *, phrases: bool = False) -> CluedWords:
    """Return the likeliest reading of a file. Set `phrases` for a theme file."""
    text, notes = list_text(read_bytes(path, MAX_BYTES), source_name(path), MAX_BYTES)
    found = parse_clued_words(text, phrases=phrases)
    return found._replace(notes=notes + found.notes)


def parse_clued_words(text: str, *, phrases: bool = False) -> CluedWords:
    cards = text.strip().rstrip(";").split(";")  # Quizlet can export them all on one line.
    if not (phrases or "\n" in text.strip()) and all(re.search("[,\t]", card) for card in cards):
        text = "\n".join(cards)
    lines = [line[:_LONGEST_LINE] for line in text.split("\n")]
    if re.search(r"#html:true|&nbsp;|\[sound:", text):  # Anki writes these.
        lines = [re.sub(r"\[sound:.*?\]|\n", " ", without_html(line)) for line in lines]
    lines = _clues_beside_answers(lines, phrases)
    table = find_table(lines, "themes" if phrases else "vocabulary")
    is_ours, rows = is_clue_sheet(table.header), []
    for line, answer, clue, _ in table.rows(iter(lines)):
        clue = unguarded(clue if is_ours else tidied(without_html(clue)), is_ours=is_ours)
        clue = "" if phrases and re.fullmatch(r"[\d, ()-]+", clue) else clue  # It is a length.
        rows.append(Clued(tidied(without_html(answer)).strip("“”"), clue, line, table.doubt))
    if most(row.clue for row in rows):
        rows = [row for row in rows if row.clue or row.answer.lower() not in ("across", "down")]
    if not (table.doubt or table.is_run or len(table.header) == 1):
        rows = _with_doubts(rows, table, lines)
    return CluedWords(rows, table.title, table.notes)


def _clues_beside_answers(lines: list[str], phrases: bool) -> list[str]:
    """If each answer has its clue on the next line, as on flash cards, put the two on one."""
    texts = {at: text for at, line in enumerate(lines) if is_written(text := unmarked(line))}
    places = list(texts)[len(texts) % 2 :]  # An odd line at the top is the title.
    pairs = list(zip(places[::2], places[1::2], strict=True))
    if len(pairs) < 2 or any(re.search(r"[\t|;=]|[,:].|\s[-–—]\s", texts[x]) for x, _ in pairs):
        return lines
    answers, clues = (fmean(len(texts[x].split()) for x in own) for own in zip(*pairs, strict=True))
    are_longer = clues >= max(2.5, 2 * answers)
    are_unlike = all(style_of(texts[x]) != style_of(texts[y]) for x, y in pairs)
    are_apart = all(x + 1 == y < z - 1 for (x, y), (z, _) in pairwise(pairs))
    if (are_longer and are_unlike) or (not phrases and (are_longer or are_apart)):
        for answer, clue in pairs:
            lines[answer], lines[clue] = f"{texts[answer]}\t{tidied(texts[clue])}", ""
    return lines


def _with_doubts(rows: list[Clued], table: Table, lines: list[str]) -> list[Clued]:
    """Mark the rows that may hold more than one answer, or no answer at all."""
    phrases, has_clues = table.kind == "themes", most(row.clue for row in rows)
    if not table.separator and _may_hide_clues([x.answer for x in rows if not x.clue], phrases):
        cut = (x if x.clue else Clued(*x.answer.partition(" ")[::2], x.line, JOINED) for x in rows)
        return list(cut)
    styles = {style_of(row.answer) for row in rows if row.clue}
    has_commas, marked = len(rows) > 1 and most(", " in row.answer for row in rows), []
    for above, row in pairwise([Clued(""), *rows]):
        text, doubt = re.sub(r"\(.*?\)", "", row.answer), ""
        first, *rest = map(style_of, re.split(r"[,:] |\s[-–—]\s", text, maxsplit=1))
        is_heading = first == "title" and above.answer and not unmarked(lines[row.line - 2])
        is_prose = not phrases and (len(text.split()) > 2 or len(above.clue) > _WRAPPED_CLUE)
        is_stray = has_clues and (is_heading or is_prose or first not in styles)
        has_several = not (phrases or text.isupper()) and re.search(r"\w *[,;/] *\w", text)
        if has_several or re.fullmatch(r"\d+[.)] \S+", row.clue):  # Lists may be set in columns.
            doubt = _SEVERAL
        elif rest and not row.clue:
            is_phrase = first == "title" or (rest == [first] and not has_commas)
            doubt = "" if is_phrase and not _TOO_LONG.match(text) else JOINED
        elif text.endswith(":") or (is_stray and not row.clue):
            doubt = _STRAY
        marked.append(row._replace(doubt=doubt))
    if has_commas:
        table.notes.append("commas are read as part of the entries; a colon would end one")
    return marked


def _may_hide_clues(answers: list[str], phrases: bool) -> bool:
    """Tell whether lines such as "perro dog" may have only a space between answer and clue."""
    spaced = [x for x in answers if re.search(r"\w[ .-]+\w", x) and not x.istitle()]
    spaced = [x for x in spaced if not x.isupper() and "," not in x]
    if phrases:
        are_prose = len(answers) > 1 and sum(x.count(" ") > 1 for x in spaced) == len(answers)
        return are_prose and any(map(_TOO_LONG.match, spaced))
    if 2 * len(spaced) <= len(answers):
        return False
    from gridwright.words.wordlist import WordList

    known = WordList.load()
    return 3 * sum(text in known for text in spaced) < len(spaced)
