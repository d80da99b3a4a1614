"""The blocks and open cells that the rules force in a template, found without any search."""

from itertools import groupby

from gridwright.layout.arithmetic import plain_contradiction
from gridwright.layout.plan import Plan
from gridwright.layout.spans import lines_of
from gridwright.model.grid import BLOCK, OPEN, UNDECIDED, Cell, Grid
from gridwright.model.symmetry import NEEDS_A_SQUARE, name_of
from gridwright.model.wording import cells_listed
from gridwright.rules.violation import Violation

_GAPS = {1: "one-letter", 2: "two-letter"}


def settle(plan: Plan) -> Grid | Violation:
    """The template with what is forced, or else why no pattern can complete it."""
    template, kind = plan.template, name_of(plan.rules.symmetry)
    if contradiction := plain_contradiction(plan):
        return Violation("limits", contradiction)
    if plan.rules.symmetry in NEEDS_A_SQUARE and template.width != template.height:
        return Violation("symmetry", f"{kind} needs a square grid")
    cells = {cell: template[cell] for cell in template}
    decided = [cell for cell, content in cells.items() if content != UNDECIDED]
    while True:
        for cell in decided:
            for partner in plan.partners(cell):
                if cells[partner] == UNDECIDED:
                    cells[partner] = BLOCK if cells[cell] == BLOCK else OPEN
                elif (cells[partner] == BLOCK) != (cells[cell] == BLOCK):
                    both = cells_listed([cell, partner])
                    sentence = f"{kind} pairs {both}, but only one of them can be a block"
                    return Violation("symmetry", sentence, (cell, partner))
        gaps = _short_gaps(plan, cells)
        for gap in gaps:
            if any(cells[cell] != UNDECIDED for cell in gap):
                size = _GAPS.get(len(gap), f"{len(gap)}-letter")
                sentence = f"a {size} gap is left at {cells_listed(gap)}, and cannot become blocks"
                return Violation("word length", sentence, tuple(gap))
        if not gaps:
            return template.replace(cells)
        decided = [cell for gap in gaps for cell in gap]
        cells |= dict.fromkeys(decided, BLOCK)


def _short_gaps(plan: Plan, cells: dict[Cell, str]) -> list[list[Cell]]:
    if plan.rules.checking != "all":
        return []
    runs = (
        list(run)
        for line in lines_of(plan.template)
        for is_block, run in groupby(line.cells, lambda cell: cells[cell] == BLOCK)
        if not is_block
    )
    return [run for run in runs if len(run) < plan.shortest_entry]
