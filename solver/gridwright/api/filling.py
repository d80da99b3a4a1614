"""The library's way in: from any grid to a `Result`."""

import threading
import time
from collections.abc import Callable
from dataclasses import replace

from gridwright.design.results import (
    as_second_try,
    avoids_them_unasked,
    timed,
    with_usual_near_duplicates,
    with_warning,
)
from gridwright.fill.options import Options
from gridwright.fill.problem import how_far_checked
from gridwright.fill.refill import banned_entries, empty_parts
from gridwright.fill.request import Request, or_defaults
from gridwright.fill.result import Progress, Result
from gridwright.fill.search.budget import Budget, prepare
from gridwright.fill.solve import fill_letters
from gridwright.layout.plan import Plan, check_takes_blocks
from gridwright.model.errors import InputError
from gridwright.model.grid import OPEN, UNDECIDED, WILD, Grid, respell
from gridwright.model.wording import counted
from gridwright.rules.inferring import rules_kept_by
from gridwright.rules.presets import Rules
from gridwright.words.wordlist import WordList

_SMALLEST_TO_CUT, _MOST_CELLS_TO_CUT = 4, 900


def solve(
    grid: Grid,
    words: WordList | None = None,
    options: Options | None = None,
    *,
    progress: Callable[[Progress], object] | None = None,
    cancel: threading.Event | None = None,
) -> Result:
    """Fill the grid from the word list (by default, the one that ships with Gridwright).

    `progress` is called on the calling thread, about twenty times a second. Setting `cancel` stops
    the work, and the result then has the best fill so far.
    """
    called = time.perf_counter()
    words, options = or_defaults(words, options)
    given = original = respell(grid, words.language)
    is_undecided = bool(given.cells_with(UNDECIDED))
    if is_undecided and (options.refill or options.add_blocks):
        raise InputError("a grid with undecided cells (?) cannot be refilled or given blocks")
    if options.add_blocks:
        check_takes_blocks(given)
    if options.refill:
        given = empty_parts(original, words, options)
    if is_undecided or options.add_blocks:
        from gridwright.layout.drafter import DRAFTING_KERNEL

        budget = prepare(options, progress, cancel, DRAFTING_KERNEL)
    else:
        budget = prepare(options, progress, cancel)
    request = Request(given, words, with_usual_near_duplicates(options))
    if avoids_them_unasked(options):
        result = _solve(request.with_options(explain=False), original, budget)
        if result.conflict:
            lenient = request.with_options(near_duplicates="allow")
            result = as_second_try(_solve(lenient, original, budget))
    else:
        result = _solve(request, original, budget)
    return timed(_with_caveats(result, request), called, budget)


def _with_caveats(result: Result, request: Request) -> Result:
    if not result.filled:
        return result
    fills = 1 + len(result.alternatives)
    if fills < request.options.alternatives:
        rule = "any two must differ in a third of the open entries"
        result = with_warning(result, f"found only {counted(fills, 'fill')}; {rule}")
    for slot in banned_entries(request.grid, request.options, request.words.language):
        stays = f"{slot.name} {request.grid.word(slot)} is banned, but stays as it is typed"
        result = with_warning(result, f"{stays}; --refill {slot.name} replaces it")
    if request.grid.cells_with(WILD):
        result = with_warning(result, how_far_checked(request.problem))
    return result


def _rules_of(request: Request) -> Rules:
    rules = request.options.rules or rules_kept_by(request.grid)
    return Rules.preset(rules) if isinstance(rules, str) else rules


def _solve(request: Request, original: Grid, budget: Budget) -> Result:
    """The modules that choose blocks load CP-SAT, so they are imported only when needed."""
    grid, options = request.grid, request.options
    if grid.cells_with(UNDECIDED):
        from gridwright.design.undecided import decide_and_fill

        return decide_and_fill(request, Plan(grid, _rules_of(request)), budget, trust_typed=True)
    if options.add_blocks:
        from gridwright.design.added_blocks import fill_with_blocks

        return fill_with_blocks(request, original, _rules_of(request), budget)
    result = fill_letters(request, original, budget)
    if result.conflict and options.explain and _may_take_blocks(request):
        from gridwright.design.added_blocks import block_remedy

        if remedy := block_remedy(request, _rules_of(request), budget):
            remedies = (*result.conflict.remedies, remedy)
            return replace(result, conflict=replace(result.conflict, remedies=remedies))
    return result


def _may_take_blocks(request: Request) -> bool:
    grid, options = request.grid, request.options
    return (
        max(grid.width, grid.height) >= _SMALLEST_TO_CUT
        and len(grid.cells_with(OPEN)) <= _MOST_CELLS_TO_CUT
        and not (grid.bars or grid.cells_with(WILD) or options.entry_ban or options.entry_min_score)
    )
