"""The entries as a list: the answer key in text, and CSV for spreadsheets."""

import csv
import io
import re
from collections.abc import Mapping, Sequence

from gridwright.model.messages import one_line
from gridwright.model.puzzle import HEADINGS, Puzzle, label_of, spelled

_FORMULA = re.compile(r"'*\s*[=+@-]")


def answer_key(puzzle: Puzzle) -> bytes:
    grid = puzzle.grid
    blocks = ["\n".join(one_line(text) for text in (puzzle.title, puzzle.author) if text)]
    width = len(str(max(grid.numbers.values(), default=0)))
    for direction, heading in HEADINGS.items():
        lines = [
            label_of(puzzle, x)
            if puzzle.questions
            else f"{x.number:>{width}}  {' / '.join(spelled(puzzle, x))}"
            for x in grid.slots_going(direction)
        ]
        blocks.append("\n".join([heading.upper(), *lines]))
    if puzzle.solution_cells:
        blocks.append(f"SOLUTION WORD\n{puzzle.solution_word}")
    return ("\n\n".join(filter(None, blocks)) + "\n").encode()


def clue_sheet(puzzle: Puzzle) -> bytes:
    """The byte-order mark makes Excel read it as UTF-8."""
    rows = [
        {
            "number": slot.number,
            "direction": HEADINGS[slot.direction],
            "clue": one_line(puzzle.shown(slot).printed),
            "answer": puzzle.answer(slot) or puzzle.grid.spelled(slot),
            "source": one_line(puzzle.clue(slot).source),
        }
        for slot in puzzle.grid.slots
    ]
    return to_csv(rows).encode("utf-8-sig")


def to_csv(rows: Sequence[Mapping[str, object]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerows(list(row) for row in rows[:1])
    writer.writerows(map(_as_data, row.values()) for row in rows)
    return text.getvalue()


def _as_data(value: object) -> object:
    """An apostrophe stops a spreadsheet from running text as a formula."""
    if isinstance(value, str) and _FORMULA.match(value):
        return f"'{value}"
    return round(value, 4) if isinstance(value, float) else value


def unguarded(cell: str, *, is_ours: bool) -> str:
    """Without that apostrophe. In another's table, one that a second closes is a quotation mark."""
    is_guarded = cell[:1] == "'" and _FORMULA.match(cell) and (is_ours or "'" not in cell[1:])
    return cell[1:] if is_guarded else cell


def is_clue_sheet(header: Sequence[str]) -> bool:
    return {"number", "direction", "clue", "answer"}.issubset(header)
