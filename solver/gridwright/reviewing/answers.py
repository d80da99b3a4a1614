"""A puzzle's filled entries, with all that the list and the puzzle say of each."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

from gridwright.model.cells import OPEN
from gridwright.model.grid import Cell, Slot
from gridwright.model.messages import listed
from gridwright.model.puzzle import Puzzle
from gridwright.model.spelling import is_letters, spell
from gridwright.reviewing.coverage import Coverage
from gridwright.reviewing.report import places
from gridwright.words import glossary
from gridwright.words.audience import Subject, shipped_marks
from gridwright.words.reading import Reading
from gridwright.words.wordlist import WordList


@dataclass(frozen=True, eq=False)
class Answer:
    """What one clue stands for: an entry, or several if it is continued."""

    slots: tuple[Slot, ...]
    word: str  # As the list spells it, or as written if it has a digit or a symbol.
    label: str  # How a message names it.
    score: int | None
    is_own: bool  # The user gave that score, so it outranks any guess of ours.
    reading: Reading | None  # Only in English.
    is_theme: bool
    is_marked: bool  # Known to be of the theme, and not just taken for it.

    @property
    def roots(self) -> dict[str, str]:
        return dict(self.reading.roots) if self.reading else {}

    @property
    def is_shipped(self) -> bool:
        """Whether a shipped list has it, for some audience."""
        return self.reading is not None and glossary.has_entry(self.word)

    @property
    def subject(self) -> Subject:
        if self.reading is None:
            return "clean"
        return shipped_marks().subject(self.word, () if self.is_shipped else self.reading.words)


def without_dummy_solution(puzzle: Puzzle) -> Puzzle:
    """A contest puzzle keeps its answers secret by having an X in every cell."""
    grid = puzzle.grid
    if {grid[cell] for cell in grid.white_cells} != {"X"}:
        return puzzle
    return replace(puzzle, grid=grid.replace(dict.fromkeys(grid.white_cells, OPEN)))


def filled_answers(puzzle: Puzzle, language: str) -> Iterator[tuple[tuple[Slot, ...], str]]:
    """The slots and the letters of each. A rebus is spelled out."""
    continuing = {name for clue in puzzle.clues.values() for name in clue.continued}
    for slot in puzzle.grid.slots:
        if slot.name in continuing and not puzzle.clue(slot).text:
            continue
        if written := puzzle.answer(slot):
            word = spell(written, language) if is_letters(written) else None
            yield tuple(puzzle.slots_of(slot)), word or written


def answers_of(
    puzzle: Puzzle,
    words: WordList,
    coverage: Coverage,
    theme: Collection[Slot],
    marked: Collection[Slot],
) -> list[Answer]:
    return [
        Answer(
            slots,
            word,
            label=label_with_word(puzzle, slots[0], word),
            score=coverage.scores.get(word),
            is_own=word in coverage.own,
            reading=_reading(puzzle, slots[0], word, words) if coverage.in_english else None,
            is_theme=slots[0] in theme,
            is_marked=slots[0] in marked,
        )
        for slots, word in filled_answers(puzzle, words.language)
    ]


def _reading(puzzle: Puzzle, slot: Slot, word: str, words: WordList) -> Reading | None:
    """For an entry in no list, the clue's enumeration knows the breaks better than we do."""
    if not word.isalpha():
        return None
    ends = list(accumulate(map(int, re.findall(r"\d{1,3}", puzzle.clue(slot).enumeration))))
    if ends[-1:] == [len(word)]:
        word = " ".join(word[start:end] for start, end in pairwise([0, *ends]))
    return words.reading(word)


def label_with_word(puzzle: Puzzle, slot: Slot, word: str | None) -> str:
    """`17A OREO`. An arrowword prints no numbers, so there it is `OREO at (3,1)`."""
    if puzzle.questions:
        return "{} at ({},{})".format(word or puzzle.grid.spelled(slot), *slot.cells[0])
    return f"{slot.name} {word}" if word else slot.name


def labels(answers: Iterable[Answer], limit: int = 12) -> str:
    return listed([answer.label for answer in answers], limit)


def places_of(answers: Iterable[Answer]) -> tuple[tuple[str, ...], tuple[Cell, ...]]:
    return places(slot for answer in answers for slot in answer.slots)
