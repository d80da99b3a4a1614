"""Why an arrowword cannot be completed. Each reason is proved."""

from collections.abc import Sequence
from dataclasses import replace

from gridwright.design.drafting import Trial, troubled_cells
from gridwright.fill.request import Request
from gridwright.fill.result import Conflict
from gridwright.fill.search.budget import Budget
from gridwright.layout.arrowword.plan import (
    ArrowPlan,
    named,
    places_for,
    span_placed,
    template_of,
    wordless_runs,
)
from gridwright.layout.spans import SpanCosts
from gridwright.model.cells import UNDECIDED
from gridwright.model.grid import Grid
from gridwright.model.messages import cells_listed, listed
from gridwright.model.spelling import length_of, letters_of
from gridwright.rules.placing import Placement, PlacementFile

_WORK_FOR_EACH_PLACEMENT = 0.3


def plain_conflict(
    plan: ArrowPlan, themes: Sequence[str], span_costs: SpanCosts, min_score: int
) -> Conflict | None:
    """What shows without a search."""
    template = plan.template
    if runs := list(wordless_runs(plan, span_costs)):
        phrases = [
            f"{''.join(map(template.__getitem__, run.cells))} "
            f"{'across' if run.direction == 'h' else 'down'} at {cells_listed(run.cells)}"
            for run in runs
        ]
        lack = f"no word scoring {min_score} or more fits there with a question cell"
        message = f"placed letters lie side by side as {listed(phrases, 3)}, and {lack}"
        return Conflict(message, (), tuple(cell for run in runs for cell in run.cells))
    for word in themes:
        if length_of(word) < 2 or not any(places_for(plan, template, letters_of(word))):
            size = f"{template.width}x{template.height}"
            return Conflict(f"the theme word {word} has no place in this {size} grid", (), ())
    most = plan.rules.max_words
    if most is not None and len(plan.given) > most:
        return Conflict(f"{len(plan.given)} words are given, over `max_words` {most}", (), ())
    return None


def unspellable(hidden: str, plan: ArrowPlan, request: Request) -> Conflict | None:
    """Why the solution word can be in no fill, if that is plain."""
    texts = [request.words.alphabet, *plan.given, *request.options.prefer]
    if strangers := sorted(
        set(letters_of(hidden)).difference(*(letters_of(x.upper()) for x in texts))
    ):
        return Conflict(f"no word has the {listed(strangers)} of the solution word", (), ())
    # Unless a given word has brought one, some cell must still become a question.
    most_letters = len(plan.template.white_cells) - (0 if plan.given else 1)
    if hidden and length_of(hidden) > most_letters:
        return Conflict("the solution word has more letters than the grid", (), ())
    return None


def proved_conflict(
    plan: ArrowPlan,
    layout: PlacementFile,
    refuted: list[Trial],
    span_costs: SpanCosts,
    min_score: int,
    budget: Budget,
) -> Conflict:
    """After CP-SAT has gone through every layout. `refuted` are those that it tried to fill."""
    limits = ["`straight`"] if plan.straight else []
    if plan.rules.max_words is not None:
        limits.append(f"`max_words` {plan.rules.max_words}")
    rules = f"no legal layout ({listed(limits)})" if limits else "no legal layout"
    words = f"words scoring {min_score} or more"
    if refuted:
        cells = troubled_cells(refuted)
        fixed = [cell for cell in cells if plan.template[cell] != UNDECIDED]
        where = f"; the words through {cells_listed(fixed)} clash" if fixed else ""
        message = f"{rules} can be filled with distinct {words}{where}"
        return Conflict(message, (), cells)
    core = _core(plan, layout, span_costs, budget)
    if not core:
        return Conflict(f"{rules} of this grid gives every letter one of the {words}", (), ())
    needs = f"a question for each run of letters, {words} and connected letters"
    message = f"{rules} keeps {listed(list(map(named, core)))} and has {needs}"
    return Conflict(message, (), tuple(x for one in core for x in span_placed(one).cells))


def _core(
    plan: ArrowPlan, layout: PlacementFile, span_costs: SpanCosts, budget: Budget
) -> list[Placement]:
    """The placements without those that are proved to play no part."""
    from gridwright.layout.exact import ArrowModel

    kept = list(layout.placements)
    for placement in layout.placements:
        if budget.is_spent():
            break
        others = [other for other in kept if other != placement]
        template = template_of(replace(layout, placements=tuple(others)), plan.template.voids)
        assert isinstance(template, Grid)
        model = ArrowModel(replace(plan, template=template), span_costs)
        if model.solve(0, _WORK_FOR_EACH_PLACEMENT, budget.is_spent) == "none":
            kept = others
    return kept
