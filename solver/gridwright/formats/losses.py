"""What a saved puzzle lacks, found by comparing it with what reads back."""

from collections.abc import Iterator

from gridwright.model.grid import UNDECIDED, WILD, answer_of, letter_set, reading_order
from gridwright.model.puzzle import Puzzle
from gridwright.model.wording import cells_listed, listed, one_line

_LONGEST_PHRASE = 60


def losses(puzzle: Puzzle, saved: Puzzle) -> list[str]:
    """Phrases that complete "it cannot hold"."""
    names = [name for name, text in puzzle.texts.items() if saved.texts.get(name) != text.strip()]
    texts = [abridged(f"the {name}") for name in names]
    diagramless = ["that it is diagramless"] * (puzzle.diagramless and not saved.diagramless)
    return [*_in_cells(puzzle, saved), *_in_clues(puzzle, saved), *texts, *diagramless]


def abridged(phrase: str) -> str:
    """For a phrase that names a field, since a file may call its fields anything."""
    phrase = one_line(phrase)
    return phrase if len(phrase) <= _LONGEST_PHRASE else f"{phrase[: _LONGEST_PHRASE - 3]}..."


def _in_cells(puzzle: Puzzle, saved: Puzzle) -> Iterator[str]:
    grid = puzzle.grid
    if grid.bars - saved.grid.bars:
        yield "the bars"
    if puzzle.questions != saved.questions:
        yield "the arrows"
    if puzzle.solution_cells != saved.solution_cells:
        yield "the solution word"
    if grid.voids - saved.grid.voids:
        yield "the outline"
    changed = {cell for cell in grid if grid[cell] != saved.grid[cell]}
    lost = {
        "the answer": {x for x in changed if answer_of(grid[x]) != answer_of(saved.grid[x])},
        "the choice": {x for x in changed if grid[x] == UNDECIDED or letter_set(grid[x])},
        "the star": {x for x in changed if grid[x] == WILD},
        "the circle": puzzle.circles - saved.circles,
        "the colour": {x for x, colour in puzzle.colours.items() if saved.colours.get(x) != colour},
        "the revealed letter": puzzle.revealed - saved.revealed,
    }
    for what, cells in lost.items():
        if cells:
            in_order = sorted(cells, key=reading_order)
            yield f"{what}{'s' * (len(cells) > 1)} at {cells_listed(in_order, 3)}"


def _in_clues(puzzle: Puzzle, saved: Puzzle) -> Iterator[str]:
    if not saved.clues and any(clue.text for clue in puzzle.clues.values()):
        yield "the clues"
        return
    parts = {"printed": "exact wording", "emphasis": "emphasis", "continued": "link"}
    for part, what in (parts | {"source": "source"}).items():
        names = [
            slot.name
            for slot in puzzle.grid.slots
            if getattr(puzzle.clue(slot), part) not in ("", (), getattr(saved.clue(slot), part))
        ]
        if names:
            yield f"the {what} of {listed(names, 3)}"
