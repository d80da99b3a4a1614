"""What is fixed before the search: the placed words, the cells that end them, and the holes."""

from collections.abc import Collection, Iterator
from itertools import groupby

from gridwright.layout.arrowword.plan import ArrowPlan
from gridwright.layout.prospects import Prospects
from gridwright.layout.spans import Span, lines_of
from gridwright.model.errors import InputError
from gridwright.model.grid import BLOCK, OPEN, UNDECIDED, Cell, Grid, is_typed, line_of_cells
from gridwright.model.groups import connected_groups
from gridwright.model.placement import Layout, Placement
from gridwright.model.wording import cells_listed
from gridwright.rules.arrowword import question_places
from gridwright.rules.placing import replay
from gridwright.rules.violation import Violation


def span_placed(placement: Placement) -> Span:
    start = line_of_cells(placement.cell, placement.direction, 2)[1]
    return Span(start, placement.direction, len(placement.word))


def named(placement: Placement) -> str:
    return "{} ({},{},{})".format(placement.word, *placement.cell, placement.direction)


def template_of(layout: Layout, holes: Collection[Cell]) -> Grid | Violation:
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


def wordless_runs(plan: ArrowPlan, prospects: Prospects) -> Iterator[Span]:
    """Letters that lie side by side, and that no word with a question can take in."""
    template = plan.template
    covered = {
        (cell, span.direction)
        for span, cost in prospects.of_lettered(template)
        if cost < float("inf") and can_be_asked(plan, template, span)
        for cell in span.cells
    }
    for line in lines_of(template):
        for is_letters, group in groupby(line.cells, lambda cell: is_typed(template[cell])):
            first, *rest = group
            if is_letters and rest and (first, line.direction) not in covered:
                yield Span(first, line.direction, 1 + len(rest))
