"""What goes into the clue store and comes out, and how answers and clues are tidied for it."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from gridwright.formats.links import (
    pointers_by_target,
    with_worded_links,
    without_link_numbers,
    word_lengths,
)
from gridwright.model.grid import Slot
from gridwright.model.messages import quoted, tidied
from gridwright.model.puzzle import Puzzle, right_answers, split_enumeration
from gridwright.model.references import references_in
from gridwright.model.spelling import has_signs, length_of, spell
from gridwright.words.parse import MAX_WORD_LENGTH

Progress = Callable[[str], None]
"""Is told, in a few words, how far the work has come."""

Row = tuple[str, str, int, str, int, int]
"""Answer, text, kind, credit, year and rank. Plain tuples, since millions pass through.

An unknown year is 0. The rank orders the definitions of one answer, lowest first.
"""

_UMLAUT = re.compile("(?<=[AOU])E+")
MAX_CLUE_LENGTH = 500
BLANK = "___"
WORDNET = "wordnet"

_XD_MARKUP = re.compile(r"\{([/*_-])(.+?)\1\}")
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?=\d{4}\b|(?!\d))")
_CRYPTIC_WORDS = 4
"""Quick crosswords have enumerations too, but their clues are mostly shorter than this."""


class Kind(IntEnum):
    """The numbers are part of the store's format."""

    ORDINARY = 0
    DEFINITION = 1
    CRYPTIC = 2


class Candidate(NamedTuple):
    text: str  # A cryptic clue keeps its enumeration.
    source: str  # The publication, the file or the dictionary.
    year: int | None  # Of its latest use.
    uses: int
    kind: Kind

    @property
    def credit(self) -> str:
        return f"{self.source} {self.year}" if self.year else self.source


class Source(NamedTuple):
    """Something that was imported."""

    number: int
    name: str
    clues: int
    added: str  # An ISO date.


@dataclass
class Imported:
    """The account of one import."""

    source: str
    read: int = 0
    added: int = 0  # Pairs of answer and clue that the store did not have.
    are_definitions: bool = False  # Whether the source is WordNet, which has no clues.
    files: int = 0
    other_files: int = 0  # In a folder or a zip, and neither puzzles nor tables.
    skipped: int = 0
    first_skips: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)  # A line for each unreadable file.
    warnings: list[str] = field(default_factory=list)  # The first few, on how puzzles were read.
    first_rows: list[tuple[str, str]] = field(default_factory=list)  # Of tables: answer and clue.


def note_skip(account: Imported, place: str, reason: str) -> None:
    account.skipped += 1
    if len(account.first_skips) < 3:
        account.first_skips.append(f"{place} ({reason})")


def stored_answer(written: str) -> str | None:
    """The capital letters of a word or phrase, or None if no grid could hold it."""
    if written.isascii() or has_signs(written):
        return spell(written)
    if spell(written) is None:
        return None
    capitals = unicodedata.normalize("NFC", written.upper())
    return "".join(letter for letter in capitals if _is_letter(letter)) or None


def skeleton(answer: str) -> str:
    """What all spellings of an answer share: GRÖSSE, GROESSE and GROSSE give the same.

    The store is indexed by this, so a change here is a change of its format.
    """
    bare = "".join(filter(str.isalpha, unicodedata.normalize("NFKD", answer)))
    return _UMLAUT.sub("", bare.replace("Æ", "A").replace("Œ", "O").replace("ẞ", "SS"))


@lru_cache(maxsize=4096)
def _is_letter(character: str) -> bool:
    return spell(character) is not None


def year_in(text: str) -> int:
    found = _YEAR.search(text)
    return int(found[0]) if found else 0


def to_row(written: str, text: str, credit: str, year: int, cryptic: bool) -> Row | str:
    """A row for the store, or the reason why there is none."""
    answer = stored_answer(written)
    if answer is None or len(answer) > MAX_WORD_LENGTH:
        return f"{quoted(written)} cannot go in a grid" if written.strip() else "no answer"
    if len(text) > MAX_CLUE_LENGTH:
        return f"a clue of over {MAX_CLUE_LENGTH} characters"
    text = tidied(_XD_MARKUP.sub(r"\2", text) if "{" in text else text)
    if text.endswith(")"):
        bare, enumeration = split_enumeration(text)
        total = sum(map(int, re.findall(r"\d+", enumeration)))
        if total == length_of(answer):
            cryptic = cryptic or len(bare.split()) >= _CRYPTIC_WORDS
            text = text if cryptic and bare else bare
        elif (cryptic and enumeration) or ("," in enumeration and total > length_of(answer)):
            return f"({enumeration}) does not fit {quoted(answer)}"
    if not text:
        return "no clue"
    # SQLite binds a plain integer much faster than a member of an enumeration.
    return answer, text, _CRYPTIC if cryptic else _ORDINARY, credit, year, 0


_ORDINARY, _CRYPTIC = int(Kind.ORDINARY), int(Kind.CRYPTIC)


def puzzle_rows(puzzle: Puzzle, credit: str, account: Imported) -> Iterator[Row]:
    year = year_in(f"{puzzle.details.get('date', '')} {puzzle.copyright}")
    cryptic = "cryptic" in puzzle.title.lower()
    puzzle = with_worded_links(puzzle)
    pointers = pointers_by_target(puzzle)
    continuations = {name for clue in puzzle.clues.values() for name in clue.continued}
    only_pointing = {x for own in pointers.values() for x in own if x.name in continuations}
    enumerated = sum(bool(word_lengths(clue)) for clue in puzzle.clues.values())
    has_enumerations = 2 * (enumerated + len(only_pointing)) > len(puzzle.clues)
    for slot in puzzle.grid.slots:
        clue = puzzle.clue(slot)
        if not clue.text or slot in only_pointing:
            continue
        stated = puzzle.stated_answers.get(slot.name, "")
        answers = [stated] if stored_answer(stated) else right_answers(puzzle, slot) or [""]
        if not stated and _continues_elsewhere(puzzle, slot, slot in pointers, has_enumerations):
            reason = "its answer continues, but the file does not say where or in what order"
            note_skip(account, f"{credit}, {slot.name}", reason)
            continue
        # A clue that was itself drafted keeps the credit that it came with.
        origin = (tidied(clue.source), 0) if clue.source else (credit, year)
        for answer in answers:
            row = to_row(answer, without_link_numbers(puzzle, slot), *origin, cryptic)
            if isinstance(row, str):
                note_skip(account, f"{credit}, {slot.name}", row)
            else:
                yield row


def _continues_elsewhere(
    puzzle: Puzzle, slot: Slot, is_pointed_at: bool, has_enumerations: bool
) -> bool:
    """Return whether the clue is for a longer answer than the entries that it is linked to."""
    clue, answer = puzzle.clue(slot), puzzle.answer(slot)
    if answer is None:
        return False
    if lengths := word_lengths(clue):  # In other puzzles, "Apollo (13)" has no enumeration.
        return (has_enumerations or is_pointed_at) and sum(lengths) > length_of(answer)
    return is_pointed_at and not clue.continued and not references_in(clue.text)
