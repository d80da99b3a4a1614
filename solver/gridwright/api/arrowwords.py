"""The library's way in to arrowwords."""

import random
import threading
import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from gridwright.clues.store import ClueStore
from gridwright.design.arrowword.reasons import plain_conflict, proved_conflict, unspellable
from gridwright.design.arrowword.result import (
    Arrowword,
    clued,
    overlong_clues,
    preferring_short_clues,
)
from gridwright.design.arrowword.search import LayoutSearch
from gridwright.design.drafting import span_costs_for
from gridwright.design.results import (
    as_one_of_many,
    as_second_try,
    avoids_them_unasked,
    gave_up,
    refusal,
    timed,
    with_usual_near_duplicates,
)
from gridwright.fill.options import Options
from gridwright.fill.request import Request, or_defaults
from gridwright.fill.result import Entry, Progress, Result, unfilled
from gridwright.fill.search.budget import Budget, prepare
from gridwright.formats.placement_file import parse_placements
from gridwright.layout.arrowword.drafter import ARROWWORD_KERNEL
from gridwright.layout.arrowword.plan import ArrowPlan, arrowword_rules, template_of
from gridwright.layout.arrowword.solution_word import find_letters
from gridwright.model.errors import InputError, check_lists
from gridwright.model.geometry import region
from gridwright.model.grid import Grid, check_size
from gridwright.model.puzzle import Puzzle
from gridwright.model.spelling import spell, spell_bans, spell_or_refuse
from gridwright.rules.arrowword import arrowword_faults, assign_questions
from gridwright.rules.construction import Violation
from gridwright.rules.placing import PlacementFile, replay
from gridwright.words.wordlist import WordList

_SECONDS = 20.0
_CELLS_A_SECOND, _LEAST_SECONDS = 40, 1.5
"""Without a time limit, a grid that fills is improved for a time that suits its size."""
_BEFORE_PLANTING = 0.6  # The share of the time before a solution word's letters are forced.


def arrowword(
    start: tuple[int, int] | str,
    words: WordList | None = None,
    options: Options | None = None,
    *,
    themes: Iterable[str] = (),
    straight: bool = False,
    holes: Iterable[str] = (),
    max_words: int | None = None,
    solution_word: str = "",
    clues: Mapping[str, str] | None = None,
    store: ClueStore | None = None,
    progress: Callable[[Progress], object] | None = None,
    cancel: threading.Event | None = None,
) -> Arrowword:
    """A finished arrowword, from a width and a height or from the text of a placement file.

    A hole is a region such as `4,4-7,6`. `clues` are your own, by answer; a `store` gives the rest.
    """
    called = time.perf_counter()
    words, options = or_defaults(words, options)
    check_lists(themes, holes)
    if options.refill or options.add_blocks or options.alternatives > 1:
        raise InputError("an arrowword is not made with --refill, --add-blocks or --alternatives")
    layout = _placements_of(start, words.language)
    placed, wished = replay(layout), [*themes, *options.include]
    hole_cells = {cell for hole in holes for cell in region(placed.grid, hole)}
    template = placed.violation or template_of(layout, sorted(hole_cells))
    if isinstance(template, Violation):
        return Arrowword(**vars(refusal(placed.grid, template)), puzzle=Puzzle(placed.grid))
    fixed = [placement.word for placement in layout.placements]
    spelled = dict.fromkeys(spell_or_refuse(word, words.language) for word in wished)
    loose = [word for word in spelled if word not in fixed]
    if foreign := [word for word in (*fixed, *loose) if set(word).isdisjoint(words.alphabet)]:
        raise InputError(f"the word list has none of the letters of {foreign[0]}; name one with -w")
    banned = spell_bans(options.ban, words.language)
    rules = arrowword_rules(max_words)
    plan = ArrowPlan(template, rules, straight=straight, given=(*fixed, *loose), banned=banned)
    hidden = solution_word and spell_or_refuse(solution_word, words.language)
    asked = Request(template, words, replace(options, include=()))
    request = preferring_short_clues(asked, store) if store else asked
    budget = _budget_for(plan, options, progress, cancel, is_rescored=request is not asked)
    result = timed(_solve(plan, layout, loose, hidden, request, budget), called, budget)
    if not result.filled:
        return Arrowword(**vars(result), puzzle=Puzzle(result.grid))
    puzzle = _puzzle_of(result.grid, straight, hidden, options.seed)
    puzzle, warnings = clued(puzzle, clues or {}, store, words.language)
    entries = tuple(_scored(entry, plan, asked) for entry in result.entries)
    result = replace(
        as_one_of_many(result), entries=entries, warnings=(*result.warnings, *warnings)
    )
    return Arrowword(**vars(result), puzzle=puzzle, overlong=overlong_clues(puzzle))


def _placements_of(start: tuple[int, int] | str, language: str) -> PlacementFile:
    if isinstance(start, str):
        layout = parse_placements(start, language)
        return replace(layout, placements=tuple(dict.fromkeys(layout.placements)))
    if not isinstance(start, tuple | list) or len(start) != 2:
        raise InputError("an arrowword starts from a size such as (13, 13), or from placements")
    check_size(*start)
    return PlacementFile(*start, ())


def _budget_for(
    plan: ArrowPlan,
    options: Options,
    progress: Callable[[Progress], object] | None,
    cancel: threading.Event | None,
    is_rescored: bool,
) -> Budget:
    def without_scores(report: Progress) -> object:
        return progress and progress(replace(report, weak=None, mean_score=None))

    budget = prepare(options, without_scores if is_rescored else progress, cancel, ARROWWORD_KERNEL)
    usual = min(max(plan.area / _CELLS_A_SECOND, _LEAST_SECONDS), _SECONDS)
    return replace(
        budget, limit=options.time_limit or _SECONDS, improving=options.time_limit or usual
    )


def _solve(
    plan: ArrowPlan,
    layout: PlacementFile,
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
    request = replace(asked, options=with_usual_near_duplicates(asked.options))
    improving = budget.improving * _BEFORE_PLANTING if hidden else budget.improving
    search = LayoutSearch(plan, themes, span_costs, request, replace(budget, improving=improving))
    result = search.best()
    if search.refuted and avoids_them_unasked(asked.options):
        lenient = asked.with_options(near_duplicates="allow")
        return as_second_try(_solve(plan, layout, themes, hidden, lenient, budget))
    if search.refuted is not None:
        conflict = proved_conflict(plan, layout, search.refuted, span_costs, floor, budget)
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
        remedies.append("a higher --max-words")
    return " or ".join([*remedies, "a longer list"])


def _puzzle_of(grid: Grid, straight: bool, hidden: str, seed: int) -> Puzzle:
    questions = assign_questions(grid, straight)
    if found := [fault.message for fault in arrowword_faults(grid, questions, straight)]:
        raise RuntimeError(f"a bug in Gridwright produced a wrong arrowword: {'; '.join(found)}")
    cells = tuple(filter(None, find_letters(grid, hidden, random.Random(seed))))
    return Puzzle(grid, questions=questions, solution_cells=cells)


def _scored(entry: Entry, plan: ArrowPlan, request: Request) -> Entry:
    """By the list's own scores. Letters that were typed by chance or planted give no entry."""
    words, options, score = request.words, request.options, request.words.get(entry.word)
    given = entry.word in plan.given
    wished = given or any(spell(word, words.language) == entry.word for word in options.prefer)
    is_weak = not wished and score is not None and score < options.good_score
    return Entry(entry.name, entry.word, score, given, is_weak)
