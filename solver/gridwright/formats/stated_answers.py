"""Compares the answers that a file gives beside its clues with those in its grid."""

import re
from collections.abc import Mapping
from dataclasses import replace

from gridwright.formats.links import with_worded_links
from gridwright.model.cells import answer_of
from gridwright.model.grid import Slot
from gridwright.model.messages import listed, one_line, quoted
from gridwright.model.puzzle import Puzzle
from gridwright.model.spelling import LANGUAGES, spell

_REMARK = re.compile(r" \(| //")  # As in "CAT (3 letters)".


def with_stated_answers(puzzle: Puzzle, stated: Mapping[Slot, str]) -> tuple[Puzzle, list[str]]:
    """Return the puzzle with the stated answers that its grid lacks, and a warning of conflicts."""
    if not stated:
        return puzzle, []
    grid, linked = puzzle.grid, with_worded_links(puzzle)
    lacking, conflicts = {}, []
    for slot, written in stated.items():
        answer = _REMARK.split(one_line(written))[0].strip()
        cells = [cell for part in linked.slots_of(slot) for cell in part.cells]
        letters = [answer_of(grid[cell]) for cell in cells]
        if not _is_answer(answer, all(letters)) or puzzle.accepted.keys() & cells:
            continue
        own = letters[: len(slot.cells)]
        if not (_fits(answer, letters) or _fits(answer, own)):
            lacking[slot.name] = answer
            in_grid = quoted("".join(map(grid.spelled, linked.slots_of(slot))))
            conflicts.append(f"{slot.name} ({quoted(answer)}, but {in_grid} in the grid)")
        elif not all(letters) and _fits(answer, letters):
            lacking[slot.name] = answer
    warnings = []
    if conflicts:
        warnings.append(
            f"the answer beside the clue differs from the grid at {listed(conflicts, 3)}; "
            "the grid is kept, and the clue store takes the answer beside the clue"
        )
    return replace(puzzle, stated_answers=lacking), warnings


def _is_answer(answer: str, is_filled: bool) -> bool:
    """Some programs write question marks or dots for the letters that are still open."""
    has_gaps = "?" in answer or (not is_filled and re.search("[._*]", answer))
    return not has_gaps and any(map(str.isalnum, answer))


def _fits(answer: str, letters: list[str]) -> bool:
    """An open cell takes any letter, and Größe fits both GROSSE and GROESSE."""
    pattern = re.compile("".join(_bare(letter) if letter else "." for letter in letters))
    if pattern.fullmatch(_bare(answer)):
        return True
    word = spell("".join(letters)) if all(letters) else None
    spellings = filter(None, (spell(answer, language) for language in LANGUAGES))
    return any(spelling == word or pattern.fullmatch(spelling) for spelling in spellings)


def _bare(text: str) -> str:
    return "".join(filter(str.isalnum, text.upper()))
