"""The layout of a list, and reading its rows by that layout."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from gridwright.model.messages import InputError, listed, quoted
from gridwright.words.tables import cells as cutting
from gridwright.words.tables.headwords import article_of, without_endings

Kind = Literal["words", "vocabulary", "themes", "clues"]

SHOWN = 3  # So many rows show the user how a list was read.
JOINED = (
    "this may be one answer, or an answer and its clue; "
    "put a colon before each clue, or add the header 'answer' if there are none"
)
_REMARK = re.compile(r"[(\[{][^()\[\]{}]*[)\]}]")
_STRAY_MARKS: dict[Kind, str] = {  # What ends the answer in a line that lacks the list's separator.
    "words": r"[\t;]|,(?=[^ -]| +\d)",
    "themes": "[\t;]|=>?",
    "vocabulary": "|".join([r"[\t;|]|,(?=[^\s\d-])", *cutting.PAIR_MARKS]),
    "clues": "\t",
}


@dataclass
class Table:
    kind: Kind
    is_marked: bool  # Whether its lines may have numbering, bullets or Markdown.
    separator: str = ""
    quoting: bool = True
    header: list[str] = field(default_factory=list)
    start: int = 1  # The first line under the headings.
    width: int = 2
    columns: dict[str, int] = field(default_factory=dict)  # The places of "answer", "clue", etc.
    is_run: bool = False  # Whether every cell is an answer.
    articles: Literal["kept", "rare", "usual"] = "kept"
    title: str = ""
    notes: list[str] = field(default_factory=list)
    doubt: str = ""  # Why the layout may be wrong and, after a semicolon, how to settle it.
    lines: list[int] = field(default_factory=list)  # Those from which the layout was found.

    def rows(self, lines: Iterator[str]) -> Iterator[tuple[int, str, str, list[str]]]:
        """Yield each row's line, answer, clue (or score, in a word list) and cells."""
        first = self.columns.get("answer", 0)
        second = self.columns.get("score" if self.kind == "words" else "clue")
        lines = map(cutting.unmarked, lines) if self.is_marked else lines
        for line, cells in cutting.split_cells(lines, self.separator, self.quoting):
            is_comment = not cells[0].isalpha() and cutting.COMMENT.match(cells[0])
            if line < self.start or is_comment or cells == self.header:  # Joined files repeat it.
                continue
            if self.is_run:
                answers = (x.strip(cutting.PADDING) for x in re.split("[,，、；]", ",".join(cells)))
                yield from ((line, answer, "", cells) for answer in answers if answer)
                continue
            answer, other = cells[0], ""
            if len(cells) > 1:
                cells = cells if len(cells) == self.width else self._fitted(cells)
                answer = cells[first].strip()
                other = "" if second is None else cells[second].strip()
            if not answer.isalpha():
                answer, other = self._parted(answer.strip(cutting.PADDING)[:2000], other)
            if answer or other:
                yield line, answer, other, cells

    def _fitted(self, cells: list[str]) -> list[str]:
        """Return a row of the table's width. Extra cells come from separators in unquoted text."""
        if len(joined := cutting.rejoined(cells, self.separator)) >= self.width:
            cells = joined
        while len(cells) > self.width and not cells[-1].strip():
            cells.pop()
        is_spaced = self.separator == cutting.BESIDE_NUMBERS  # As in "APOLLO 13 50".
        start = self.columns.get("answer" if is_spaced else "clue")
        surplus = len(cells) - self.width
        if surplus <= 0 or start is None:
            return cells + [""] * -surplus
        text = (" " if is_spaced else self.separator).join(cells[start : start + surplus + 1])
        return [*cells[:start], text, *cells[start + surplus + 1 :]]

    def _parted(self, written: str, other: str) -> tuple[str, str]:
        """Take out of the answer a clue, an ending or a second spelling, and move its article."""
        if self.articles == "kept" and not re.search(r"[^\w '.]", written):
            return written, other
        hidden = _REMARK.sub(lambda remark: "x" * len(remark[0]), written)
        if not other and (mark := re.search(f"(?:{_STRAY_MARKS[self.kind]})(?=.)", hidden)):
            written, other = written[: mark.start()].strip(), written[mark.end() :].strip()
        if self.kind == "vocabulary":
            written = " ".join(_REMARK.sub("", written).split()) or written
        answer = without_endings(written)
        if self.articles != "kept":
            article = article_of(answer, is_usual=self.articles == "usual")
            answer = answer.removeprefix(article)
            if article and other and self.kind != "words":
                other = f"{other} ({article}___)"
        if answer != written and not any("left out" in note for note in self.notes):
            advice = "" if self.articles == "kept" else "; a line '# keep articles' keeps those"
            self.notes.append(f"articles and endings are left out, as in {quoted(written)}{advice}")
        return answer, other


def doubt_error(doubt: str, lines: Sequence[int], source: str) -> InputError:
    numbers = [str(line) for line in dict.fromkeys(lines)]
    return InputError(doubt, f"{source}, line{'s' if numbers[1:] else ''} {listed(numbers, SHOWN)}")


def first_rows(rows: Sequence[tuple[str, object]], total: int) -> str:
    """Put the first answers into words, each with its clue or its score."""
    pairs = [(quoted(x), quoted(y) if y and isinstance(y, str) else y) for x, y in rows[:SHOWN]]
    shown = ", ".join(answer if other == "" else f"{answer} = {other}" for answer, other in pairs)
    return f"{shown} and {total - len(pairs):,} more" if total > len(pairs) else shown
