"""Reading clues from a puzzle."""

from collections.abc import Iterator

from gridwright.clues.records import Imported, Row, note_skip
from gridwright.clues.text import tidied, to_row, year_in
from gridwright.model.puzzle import Puzzle


def puzzle_rows(puzzle: Puzzle, credit: str, account: Imported) -> Iterator[Row]:
    year = year_in(f"{puzzle.details.get('date', '')} {puzzle.copyright}")
    cryptic = "cryptic" in puzzle.title.lower()
    for slot in puzzle.grid.slots:
        clue = puzzle.clue(slot)
        if not clue.text:
            continue
        # A clue that was itself drafted keeps the credit that it came with.
        origin = (tidied(clue.source), 0) if clue.source else (credit, year)
        row = to_row(puzzle.answer(slot) or "", clue.printed, *origin, cryptic)
        if isinstance(row, str):
            note_skip(account, f"{credit}, {slot.name}", row)
        else:
            yield row
