"""The rules of an arrowword, whose blocks are question cells and whose voids are holes, and
the quality of its layout by the criteria of the FHNW (i4Ds) crossword challenge."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from gridwright.model.cells import BLOCK
from gridwright.model.geometry import beside, connected_groups
from gridwright.model.grid import STEPS, Cell, Direction, Grid, Slot, blocks_of
from gridwright.model.messages import counted
from gridwright.rules.construction import Violation, violation_at

MOST_QUESTIONS = 2
"""In one cell."""

QUESTION_SHARE, UNCROSSED_SHARE = 0.22, 0.20
LENGTH_SHARES = {2: 0.0, 3: 0.18, 4: 0.24, 5: 0.20, 6: 0.18, 7: 0.12, 8: 0.04, 9: 0.04}
LONG = max(LENGTH_SHARES)
"""Words from this length on are counted together."""

_CLUSTER = 3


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


@dataclass(frozen=True)
class Quality:
    words: int
    question_share: float  # Of the cells, holes apart.
    uncrossed_share: float  # Of the letters.
    adjacent_uncrossed: int  # Uncrossed letters that are next to another.
    clusters: int  # Of three or more question cells that touch, also by corners, off the edges.
    blank_cells: int
    two_letter_words: int
    length_shares: dict[int, float]  # Of the words; 9 stands for 9 and more.

    @property
    def length_error(self) -> float:
        """The share of the words that would have to change their length to meet the ideal."""
        return sum(abs(self.length_shares[n] - share) for n, share in LENGTH_SHARES.items()) / 2


def quality_of(grid: Grid, questions: Mapping[str, Cell]) -> Quality:
    asking, letters = blocks_of(grid), grid.white_cells
    uses = Counter(cell for slot in grid.slots for cell in slot.cells)
    uncrossed = {cell for cell in letters if uses[cell] < 2}
    used = letters.union(asking)
    groups = connected_groups((cell for cell in asking if beside(cell) <= used), by_corners=True)
    lengths = Counter(min(len(slot.cells), LONG) for slot in grid.slots)
    return Quality(
        words=len(grid.slots),
        question_share=len(asking) / max(len(used), 1),
        uncrossed_share=len(uncrossed) / max(len(letters), 1),
        adjacent_uncrossed=sum(not uncrossed.isdisjoint(beside(cell)) for cell in uncrossed),
        clusters=sum(len(group) >= _CLUSTER for group in groups),
        blank_cells=len(set(asking) - set(questions.values())),
        two_letter_words=lengths[2],
        length_shares={n: lengths[n] / max(len(grid.slots), 1) for n in LENGTH_SHARES},
    )


def quality_lines(quality: Quality) -> list[str]:
    counts = {
        "adjacent uncrossed letter": quality.adjacent_uncrossed,
        "cluster": quality.clusters,
        "two-letter word": quality.two_letter_words,
        "blank cell": quality.blank_cells,
    }
    lengths = [
        f"{length}{'+' * (length == LONG)}: {quality.length_shares[length]:.0%} ({ideal:.0%})"
        for length, ideal in LENGTH_SHARES.items()
        if ideal
    ]
    return [
        f"{counted(quality.words, 'word')}, "
        f"{quality.question_share:.1%} question cells (ideal 22%), "
        f"{quality.uncrossed_share:.1%} uncrossed letters (ideal under 20%)",
        ", ".join(counted(count, noun) for noun, count in counts.items()),
        f"Lengths (ideal): {', '.join(lengths)}",
    ]
