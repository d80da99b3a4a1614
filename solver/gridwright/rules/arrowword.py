"""The rules of an arrowword, whose blocks are question cells and whose voids are holes."""

from collections import Counter
from collections.abc import Iterator, Mapping

from gridwright.model.grid import BLOCK, STEPS, Cell, Direction, Grid, Slot
from gridwright.model.groups import connected_groups
from gridwright.rules.violation import Violation, violation_at

MOST_QUESTIONS = 2
"""In one cell."""


def question_cells(grid: Grid) -> list[Cell]:
    return [cell for cell in grid.cells_with(BLOCK) if cell not in grid.voids]


def question_places(grid: Grid, start: Cell, direction: Direction, straight: bool) -> list[Cell]:
    """Before the word; or, with a bent arrow, beside it if an edge or a hole is before it."""
    (x, y), (dx, dy) = start, STEPS[direction]

    def inside(*cells: Cell) -> list[Cell]:
        return [cell for cell in cells if cell in grid and cell not in grid.voids]

    beside = [] if straight else inside((x - dy, y - dx), (x + dy, y + dx))
    return inside((x - dx, y - dy)) or beside


def assign_questions(grid: Grid, straight: bool) -> dict[str, Cell]:
    """A question cell for as many entries as can have one, leaving the fewest cells blank."""

    def question_cells_for(slot: Slot) -> list[Cell]:
        in_reach = question_places(grid, slot.cells[0], slot.direction, straight)
        return [cell for cell in in_reach if grid[cell] == BLOCK]

    places = {slot: question_cells_for(slot) for slot in grid.slots}
    seated: dict[tuple[Cell, int], Slot] = {}  # By a cell and the number of a seat in it.

    def crowds(slot: Slot, cell: Cell) -> bool:
        """Two arrows that leave a cell by one side are hard to tell apart."""
        first = seated.get((cell, 0))
        return first is not None and first.cells[0] == slot.cells[0]

    def seat(slot: Slot, seats: int, asked: set[tuple[Cell, int]]) -> bool:
        """Take a free seat, or one whose holder can move on (an augmenting path)."""
        options = [(cell, number) for number in range(seats) for cell in places[slot]]
        for option in sorted(options, key=lambda x: (x in seated, crowds(slot, x[0]))):
            if option not in asked:
                asked.add(option)
                if option not in seated or seat(seated[option], seats, asked):
                    seated[option] = slot
                    return True
        return False

    waiting = sorted(grid.slots, key=lambda slot: len(places[slot]))
    for seats in range(1, MOST_QUESTIONS + 1):  # Every cell that can have one gets one first.
        waiting = [slot for slot in waiting if not seat(slot, seats, set())]
    homes = {slot: cell for (cell, _), slot in seated.items()}
    return {slot.name: homes[slot] for slot in grid.slots if slot in homes}


def arrowword_faults(
    grid: Grid, questions: Mapping[str, Cell], straight: bool = False
) -> Iterator[Violation]:
    """This shares nothing with the annealer or the CP-SAT model."""

    def has_question(slot: Slot) -> bool:
        in_reach = question_places(grid, slot.cells[0], slot.direction, straight)
        return questions.get(slot.name) in in_reach and grid[questions[slot.name]] == BLOCK

    if unasked := [slot.cells[0] for slot in grid.slots if not has_question(slot)]:
        yield violation_at("question", "a word starts with no question in reach", unasked)
    counts = Counter(questions.values())
    if crowded := [cell for cell, count in counts.items() if count > MOST_QUESTIONS]:
        yield violation_at("question", "a cell holds more than two questions", crowded)
    if lone := grid.white_cells.difference(*(slot.cells for slot in grid.slots)):
        yield violation_at("checking", "a letter is in no word", lone)
    for part in connected_groups(grid.white_cells)[1:]:
        yield violation_at("connectivity", "letters are cut off from the rest", part)
