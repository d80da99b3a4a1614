"""What a saved puzzle lacks, found by comparing it with what reads back."""

from collections.abc import Iterator
from dataclasses import replace

from gridwright.formats.markup import plainly_punctuated
from gridwright.model.cells import BLOCK, UNDECIDED, WILD, answer_of, is_typed, letter_set
from gridwright.model.grid import reading_order
from gridwright.model.messages import cells_listed, counted, listed, one_line
from gridwright.model.puzzle import HEADLINES, Puzzle

_LONGEST_PHRASE = 60


def losses(puzzle: Puzzle, saved: Puzzle) -> list[str]:
    """Phrases that complete "it cannot hold"."""
    names = [
        name for name, text in puzzle.texts.items() if _differ(text.strip(), saved.texts.get(name))
    ]
    texts = [abridged(f"the {name}") for name in names]
    diagramless = ["that it is diagramless"] * (puzzle.diagramless and not saved.diagramless)
    return [*_in_cells(puzzle, saved), *_in_clues(puzzle, saved), *texts, *diagramless]


def _differ(given: object, saved: object) -> bool:
    """Plain punctuation says the same."""
    is_plainer = isinstance(given, str) and plainly_punctuated(given) == saved
    return bool(given) and given != saved and not is_plainer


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
        "the further answer": {x for x, y in puzzle.accepted.items() if saved.accepted.get(x) != y},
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
    if not saved.clues:  # Enumerations alone are worth a word only if they say more than the grid.
        is_plain = all(not x.enumeration.strip("0123456789") for x in puzzle.clues.values())
        yield from ["the enumerations"] * (not is_plain)
        return
    parts = {"printed": "exact wording", "emphasis": "emphasis", "continued": "link"}
    for part, what in (parts | {"source": "source"}).items():
        names = [
            slot.name
            for slot in puzzle.grid.slots
            if _differ(getattr(puzzle.clue(slot), part), getattr(saved.clue(slot), part))
        ]
        if names:
            yield f"the {what} of {listed(names, 3)}"


def loss_in_replacing(old: Puzzle, new: Puzzle) -> str | None:
    """What would go if one puzzle were saved over another. Filling and retitling lose nothing."""
    before, after = ({x.printed for x in one.clues.values() if x.text} for one in (old, new))
    if gone := before - after:
        return f"loses {counted(len(gone), 'clue')}"
    grid = old.grid
    if (grid.width, grid.height) != (new.grid.width, new.grid.height):
        return "held another grid"
    decided = {x: new.grid[x] for x in grid if grid[x] != BLOCK and not is_typed(grid[x])}
    if (filled := grid.replace(decided)).cells != new.grid.cells:
        return "held another grid"
    renamed = {x: getattr(new, x) for x in HEADLINES if getattr(new, x)}
    lost = losses(replace(old, grid=filled, **renamed), new)
    return f"loses {lost[0]}" if lost else None
