"""What a filled grid gets from the way its answers were typed: marks, clues and enumerations."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from gridwright.formats.assembly import SHADE
from gridwright.formats.theme_file import Answer, without_lengths
from gridwright.model.grid import Slot
from gridwright.model.messages import listed, printable
from gridwright.model.puzzle import NO_CLUE, Puzzle
from gridwright.model.spelling import spell, spell_or_refuse
from gridwright.words.reading import enumeration_in_letters
from gridwright.words.wordlist import WordList

_ENDS_IN_LENGTHS = re.compile(r"\(\d[^()]*\)\s*$")


def with_marks(puzzle: Puzzle, answers: Iterable[Answer]) -> Puzzle:
    grid, by_cells = puzzle.grid, {answer.cells: answer for answer in answers}
    circles, colours = set(puzzle.circles), dict(puzzle.colours)
    for slot in grid.slots:
        if answer := by_cells.get(tuple(grid[cell] for cell in slot.cells)):
            circles.update(slot.cells[at] for at in answer.circled)
            colours |= {slot.cells[at]: SHADE for at in answer.shaded}
    return replace(puzzle, circles=frozenset(circles), colours=colours)


def spelled_clues(clues: Mapping[str, str], language: str) -> dict[str, str]:
    """By the answers' grid letters."""
    return {
        spell_or_refuse(without_lengths(answer), language): printable(text).strip()
        for answer, text in clues.items()
    }


def with_clues(
    puzzle: Puzzle, texts: Mapping[str, str], left_out: Collection[str] | None
) -> tuple[Puzzle, list[str]]:
    """And a warning of clues that have no answer, but for those known to be left out."""
    answers = {slot.name: puzzle.grid.word(slot) or "" for slot in puzzle.grid.slots}
    clues = {
        name: replace(puzzle.clues.get(name, NO_CLUE), text=texts[word])
        for name, word in answers.items()
        if word in texts
    }
    unused = sorted(texts.keys() - answers.values() - set(left_out or ()))
    warnings = [f"the grid has no {listed(unused)} to take the clue given"] * bool(unused)
    return replace(puzzle, clues={**puzzle.clues, **clues}), warnings


def typed_enumerations(texts: Iterable[str], language: str) -> dict[str, str]:
    """By grid letters, of those that were typed with breaks."""
    found = {spell(text, language) or "": enumeration_in_letters(text, language) for text in texts}
    return {word: lengths for word, lengths in found.items() if not lengths.isdigit()}


def with_enumerations(
    puzzle: Puzzle, slots: Iterable[Slot], words: WordList, typed: Mapping[str, str]
) -> Puzzle:
    """These entries get theirs as typed, or else by the list's breaks. None is guessed."""
    clues = dict(puzzle.clues)
    continuing = {name for clue in clues.values() for name in clue.continued}
    for slot in slots:
        clue, answer = puzzle.clue(slot), spell(puzzle.answer(slot) or "", words.language)
        if not answer or slot.name in continuing or _ENDS_IN_LENGTHS.search(clue.text):
            continue
        spelling = words.reading(answer).spelling if answer in words else answer
        lengths = typed.get(answer) or enumeration_in_letters(spelling, words.language)
        clues[slot.name] = replace(clue, enumeration=lengths)
    return replace(puzzle, clues=clues)
