"""Finding places for an arrowword's theme words."""

import random
from collections.abc import Iterable, Iterator

from gridwright.layout.arrowword.plan import ArrowPlan
from gridwright.layout.arrowword.template import can_be_asked
from gridwright.layout.spans import Span, lines_of, spans_in, with_word
from gridwright.model.grid import BLOCK, STEPS, UNDECIDED, Cell, Grid, is_typed
from gridwright.model.groups import around

_SIDE_BY_SIDE_COST, _NEAR_COST, _CROSSING_COST = 4.0, 0.25, -1.0
_EDGE_COST, _IDLE_END_COST, _CROWDED_END_COST = 6.0, 8.0, 1.0


def arrange(plan: ArrowPlan, themes: Iterable[str], chance: random.Random) -> Grid | None:
    """The template with every word written in, apart or crossing; None if one found no room."""
    template = plan.template
    for word in sorted(themes, key=len, reverse=True):
        costs = {
            span: _cost(template, span) + chance.gauss(0, 1)
            for span in places_for(plan, template, word)
        }
        written = with_word(template, min(costs, key=costs.__getitem__), word) if costs else None
        if written is None:
            return None
        template = written
    return template


def places_for(plan: ArrowPlan, template: Grid, word: str) -> Iterator[Span]:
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
