"""What an arrowword's layout must satisfy, and what is fixed in it: words, ends and holes."""

import math
import random
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from gridwright.layout.chance import whim
from gridwright.layout.plan import Plan
from gridwright.layout.spans import Span, SpanCosts, Word, lines_of, spans_in, with_word
from gridwright.model.cells import BLOCK, OPEN, UNDECIDED, is_typed
from gridwright.model.geometry import around, connected_groups
from gridwright.model.grid import STEPS, Cell, Grid, Slot, line_of_cells
from gridwright.model.messages import InputError, cells_listed
from gridwright.model.spelling import length_of, letters_of
from gridwright.rules.arrowword import arrowword_faults, assign_questions, question_places
from gridwright.rules.construction import Violation
from gridwright.rules.placing import Placement, PlacementFile, replay
from gridwright.rules.presets import Rules

_SIDE_BY_SIDE_COST, _NEAR_COST, _CROSSING_COST = 4.0, 0.25, -1.0
_EDGE_COST, _IDLE_END_COST, _CROWDED_END_COST = 6.0, 8.0, 1.0
_WHIM = 0.3


def arrowword_rules(max_words: int | None = None) -> Rules:
    """As far as the rules of block grids can say it."""
    return Rules(
        symmetry="none", min_length=2, checking="any", max_words=max_words, allow_repeats=True
    )


@dataclass(frozen=True, kw_only=True)
class ArrowPlan(Plan):
    straight: bool = False
    given: tuple[str, ...] = ()  # The placed and theme words, which need not be in the list.
    banned: frozenset[str] = frozenset()

    def allows(self, grid: Grid) -> bool:
        questions = assign_questions(grid, self.straight)
        most = self.rules.max_words
        return (
            all(self.template[cell] in (UNDECIDED, grid[cell]) for cell in grid)
            and bool(grid.slots)
            and (most is None or len(grid.slots) <= most)
            and not any(arrowword_faults(grid, questions, self.straight))
            and not self.unwanted(grid)
        )

    def written(self, template: Grid, span: Span, word: Word) -> Grid | None:
        return with_word(template, span, word) if can_be_asked(self, template, span) else None

    def unwanted(self, grid: Grid) -> list[Slot]:
        """Entries that given words spell between them by chance, and are banned or repeated."""
        typed = {slot: word for slot in grid.slots if (word := grid.word(slot))}
        extra = Counter(typed.values()) - Counter(self.given)
        repeated = {word for word, count in extra.items() if count > 1 or word in self.given}
        refused = repeated | (self.banned & extra.keys())
        return [slot for slot, word in typed.items() if word in refused]


def span_placed(placement: Placement) -> Span:
    start = line_of_cells(placement.cell, placement.direction, 2)[1]
    return Span(start, placement.direction, length_of(placement.word))


def named(placement: Placement) -> str:
    return "{} ({},{},{})".format(placement.word, *placement.cell, placement.direction)


def template_of(layout: PlacementFile, holes: Collection[Cell]) -> Grid | Violation:
    """The layout must replay. Every cell that it leaves free is undecided."""
    grid = replay(layout).grid
    if covered := [cell for cell in holes if grid[cell] != OPEN]:
        raise InputError(f"a hole covers placed cells: {cells_listed(covered)}")
    if holes and len(connected_groups(set(grid).difference(holes))) != 1:
        raise InputError("the holes must leave the grid in one piece")
    changes = dict.fromkeys(grid.cells_with(OPEN), UNDECIDED) | dict.fromkeys(holes, BLOCK)
    for placement in layout.placements:
        span = span_placed(placement)
        if span.length < 2:
            sentence = f"{named(placement)} has one letter, and a word needs two"
            return Violation("word length", sentence, span.cells)
        if (end := span.ends[1]) in grid:
            if is_typed(grid[end]):
                letter = f"the {grid[end]} at {cells_listed([end])}"
                sentence = f"{named(placement)} runs into {letter}, so it cannot end where it must"
                return Violation("word end", sentence, (*span.cells, end))
            changes[end] = BLOCK
    return Grid(grid.replace(changes).cells, voids=frozenset(holes))


def can_be_asked(plan: ArrowPlan, template: Grid, span: Span) -> bool:
    places = question_places(template, span.start, span.direction, plan.straight)
    return any(template[place] in (BLOCK, UNDECIDED) for place in places)


def wordless_runs(plan: ArrowPlan, span_costs: SpanCosts) -> Iterator[Span]:
    """Letters that lie side by side, and that no word with a question can take in."""
    template = plan.template
    covered = {
        (cell, span.direction)
        for span, cost in span_costs.of_lettered(template)
        if cost < float("inf") and can_be_asked(plan, template, span)
        for cell in span.cells
    }
    for line in lines_of(template):
        for is_letters, group in groupby(line.cells, lambda cell: is_typed(template[cell])):
            first, *rest = group
            if is_letters and rest and (first, line.direction) not in covered:
                yield Span(first, line.direction, 1 + len(rest))


def arrange(plan: ArrowPlan, themes: Iterable[str], chance: random.Random) -> Grid | None:
    """The template with every word written in, apart or crossing; None if one found no room."""
    template = plan.template
    for word in sorted(map(letters_of, themes), key=len, reverse=True):
        costs = {
            span: _cost(template, span) + whim(chance, 1)
            for span in places_for(plan, template, word)
        }
        written = with_word(template, min(costs, key=costs.__getitem__), word) if costs else None
        if written is None:
            return None
        template = written
    return template


def places_for(plan: ArrowPlan, template: Grid, word: Word) -> Iterator[Span]:
    for line in lines_of(template):
        for span in spans_in(template, line):
            if span.length == len(word) and can_be_asked(plan, template, span):
                pairs = zip(span.cells, word, strict=True)
                if all(template[cell] in (UNDECIDED, letter) for cell, letter in pairs):
                    yield span


def _cost(template: Grid, span: Span) -> float:
    def is_letter(cell: Cell) -> bool:
        return cell in template and is_typed(template[cell])

    def has_room(cell: Cell, dx: int, dy: int) -> bool:
        word = [(cell[0] + step * dx, cell[1] + step * dy) for step in (1, 2)]
        return all(at in template and template[at] != BLOCK for at in word)

    dy, dx = STEPS[span.direction]  # At right angles to the word.
    is_at_edge = span.start[1 if span.direction == "h" else 0] == 0
    cost = _EDGE_COST * is_at_edge
    cost += _NEAR_COST * sum(map(is_letter, around(span.cells, 2)))
    for x, y in span.cells:
        touching = is_letter((x - dx, y - dy)) + is_letter((x + dx, y + dy))
        cost += _CROSSING_COST if is_letter((x, y)) else _SIDE_BY_SIDE_COST * touching
    for end in span.ends:
        if end in template and template[end] == UNDECIDED:
            near = [at for at in around([end]) if at in template and template[at] == BLOCK]
            cost += _CROWDED_END_COST * len(near)
            cost += _IDLE_END_COST * (not any(has_room(end, *step) for step in STEPS.values()))
    return cost


def find_letters(filled: Grid, word: str, chance: random.Random) -> list[Cell | None]:
    """A cell for each letter that the grid has enough of: in different words, and far apart."""
    cells: list[Cell | None] = []
    for letter in letters_of(word):
        taken = [cell for cell in cells if cell]
        marked_slots = [slot for slot in filled.slots if set(slot.cells) & set(taken)]
        crowded = {cell for slot in marked_slots for cell in slot.cells}
        merits = {
            cell: (
                cell not in crowded,
                min((math.dist(cell, x) for x in taken), default=0) + chance.random(),
            )
            for cell in filled.cells_with(letter)
            if cell not in taken
        }
        cells.append(max(merits, key=merits.__getitem__, default=None))
    return cells


def plant(
    pattern: Grid, filled: Grid, word: str, span_costs: SpanCosts, chance: random.Random
) -> Grid | None:
    """The pattern with the word's letters typed in: where a fill had them, or where they suit."""
    found = find_letters(filled, word, chance)
    planted = pattern.replace({cell: filled[cell] for cell in found if cell})
    for letter in (
        letter for letter, cell in zip(letters_of(word), found, strict=True) if not cell
    ):
        costs = {cell: whim(chance, _WHIM) for cell in planted.cells_with(OPEN)}
        for slot in planted.slots:
            for cell in costs.keys() & slot.cells:
                costs[cell] += _planting_cost(planted, slot, cell, letter, span_costs)
        best = min(costs, key=costs.__getitem__, default=None)
        if best is None or costs[best] == math.inf:
            return None
        planted = planted.replace({best: letter})
    return planted


def _planting_cost(grid: Grid, slot: Slot, cell: Cell, letter: str, span_costs: SpanCosts) -> float:
    contents = tuple(letter if at == cell else grid[at] for at in slot.cells)
    # A word that is typed in full would escape the fill's checks.
    return span_costs.of_contents(contents) if OPEN in contents else math.inf
