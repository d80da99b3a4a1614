"""From a plan and its given words to a filled arrowword."""

import random
import threading
from dataclasses import replace

from gridwright.design.arrowword.reasons import plain_conflict, proved_conflict, unspellable
from gridwright.design.arrowword.search import LayoutSearch
from gridwright.design.drafting import span_costs_for
from gridwright.fill.engines import prepare
from gridwright.fill.options import Options
from gridwright.fill.request import Request
from gridwright.fill.result import Entry, OnProgress, Progress, Result, gave_up, unfilled
from gridwright.fill.search.budget import Budget
from gridwright.layout.arrowword.drafter import ARROWWORD_KERNEL
from gridwright.layout.arrowword.plan import ArrowPlan
from gridwright.layout.arrowword.solution_word import find_letters
from gridwright.model.grid import Grid
from gridwright.model.puzzle import Puzzle
from gridwright.rules.arrowword import arrowword_faults, assign_questions
from gridwright.rules.placing import PlacementFile

_SECONDS = 20.0


_CELLS_A_SECOND, _LEAST_SECONDS = 40, 1.5
"""Without a time limit, a grid that fills is improved for a time that suits its size."""


_BEFORE_PLANTING = 0.6  # The share of the time before a solution word's letters are forced.


def budget_for(
    plan: ArrowPlan,
    options: Options,
    progress: OnProgress | None,
    cancel: threading.Event | None,
    has_own_weak: bool,
) -> Budget:
    def without_weak(report: Progress) -> object:
        return progress and progress(replace(report, weak=None))

    budget = prepare(options, without_weak if has_own_weak else progress, cancel, ARROWWORD_KERNEL)
    usual = min(max(plan.area / _CELLS_A_SECOND, _LEAST_SECONDS), _SECONDS)
    return replace(
        budget, limit=options.time_limit or _SECONDS, improving=options.time_limit or usual
    )


def complete(
    plan: ArrowPlan,
    placements: PlacementFile,
    themes: list[str],
    hidden: str,
    asked: Request,
    budget: Budget,
) -> Result:
    template, floor = plan.template, asked.options.min_score
    span_costs = span_costs_for(asked, frozenset(plan.given))
    conflict = plain_conflict(plan, themes, span_costs, floor) or unspellable(hidden, plan, asked)
    if conflict:
        return unfilled(template, conflict)
    improving = budget.improving * _BEFORE_PLANTING if hidden else budget.improving
    search = LayoutSearch(plan, themes, span_costs, asked, replace(budget, improving=improving))
    result = search.best()
    if search.refuted is not None:
        conflict = proved_conflict(plan, placements, search.refuted, span_costs, floor, budget)
        return unfilled(template, conflict)
    if result is None:
        return gave_up(template, f"no layout that was tried could be filled; try {_advice(plan)}")
    if None in find_letters(result.grid, hidden, random.Random(0)):
        lack = f"no fill that was found has all the letters of {hidden}"
        return search.best_with_letters(hidden, budget) or gave_up(template, lack)
    return result


def _advice(plan: ArrowPlan) -> str:
    remedies = ["fewer given words"] if plan.given else []
    if plan.rules.max_words is not None:
        remedies.append("a higher `max_words`")
    return " or ".join([*remedies, "a longer list"])


def puzzle_of(grid: Grid, straight: bool, hidden: str, seed: int) -> Puzzle:
    questions = assign_questions(grid, straight)
    if found := [fault.message for fault in arrowword_faults(grid, questions, straight)]:
        raise RuntimeError(f"a bug in Gridwright produced a wrong arrowword: {'; '.join(found)}")
    cells = tuple(filter(None, find_letters(grid, hidden, random.Random(seed))))
    return Puzzle(grid, questions=questions, solution_cells=cells)


def as_asked(entry: Entry, plan: ArrowPlan, request: Request) -> Entry:
    """Weak by the user's terms. Letters that were typed by chance or planted give no entry."""
    given = entry.word in plan.given
    is_weak = not given and request.objective.judge_word(entry.word, entry.score).weak
    return replace(entry, given=given, weak=is_weak)
