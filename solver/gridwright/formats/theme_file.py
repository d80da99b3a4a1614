"""Theme entries as constructors write them: with breaks, a (REBUS), [circles] and {shading}."""

import re
from dataclasses import dataclass

from gridwright.formats.clued_words import Clued, read_clued_words
from gridwright.model.cells import check_rebus
from gridwright.model.messages import InputError, blaming, quoted
from gridwright.model.spelling import length_of, letters_of, spell, spell_or_refuse
from gridwright.system.text import StrPath, source_name
from gridwright.words.reading import enumeration_in_letters

_PIECE = re.compile(r"\([^()\[\]{}]*\)|[^()\[\]{}]+|.")
_LENGTHS = re.compile(r"\((\d{1,3}(?: ?[,-] ?\d{1,3})*)\)\s*$")
_OPENING = {"]": "[", "}": "{"}


@dataclass(frozen=True)
class Answer:
    """An entry that the user typed."""

    cells: tuple[str, ...]
    circled: tuple[int, ...] = ()  # Places among the cells.
    shaded: tuple[int, ...] = ()
    enumeration: str = ""  # Only if breaks or lengths were typed.

    @property
    def word(self) -> str:
        return "".join(self.cells)

    @property
    def rebuses(self) -> list[str]:
        return [cell for cell in self.cells if length_of(cell) > 1]

    def spread(self) -> "Answer":
        """With a cell for each letter."""
        places = [at for at, cell in enumerate(self.cells) for _ in letters_of(cell)]
        circled, shaded = (
            tuple(new for new, old in enumerate(places) if old in marked)
            for marked in (self.circled, self.shaded)
        )
        return Answer(tuple(letters_of(self.word)), circled, shaded, self.enumeration)


def without_lengths(written: str) -> str:
    return _LENGTHS.sub("", written)


def parse_answer(written: str, language: str) -> Answer:
    """Lengths at its end, as in `(5-2,5)`, count for more than its spaces, if they add up."""
    stated = _LENGTHS.search(written)
    text = without_lengths(written)
    word = spell_or_refuse(text, language)
    cells, opened, marked = list[str](), dict[str, int](), {"[": list[int](), "{": list[int]()}
    for piece in _PIECE.findall(text):
        if piece in marked and piece not in opened:
            opened[piece] = len(cells)
        elif _OPENING.get(piece) in opened:
            marked[_OPENING[piece]] += range(opened.pop(_OPENING[piece]), len(cells))
        elif piece in "()[]{}":
            opened[piece] = 0
            break
        elif letters := spell(piece, language):
            cells += [letters] if piece.startswith("(") else letters_of(letters)
    if opened:
        advice = "write a (REBUS), [circled] letters or {shaded} ones"
        raise InputError(f"the brackets of {quoted(written)} do not pair up; {advice}")
    check_rebus(max(cells, key=len))
    enumeration = enumeration_in_letters(text, language)
    enumeration = "" if enumeration.isdigit() else enumeration
    adds_up = stated and sum(map(int, re.split("[,-]", stated[1]))) in (length_of(word), len(cells))
    if stated and adds_up and not (stated[1].isdigit() and enumeration):
        enumeration = stated[1].replace(" ", "")
    return Answer(tuple(cells), tuple(marked["["]), tuple(marked["{"]), enumeration)


def read_themes(path: StrPath, language: str) -> tuple[list[Clued], list[str]]:
    """Return the entries, and notes on how they were read. None is skipped in silence."""
    found, source = read_clued_words(path, phrases=True), source_name(path)
    rows, _, notes = found.settled(source)
    for row in found.rows:
        with blaming(source, row.line):
            parse_answer(row.answer, language)
    return rows, notes
