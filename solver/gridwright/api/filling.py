"""Filling a grid, and what a constructor asks while typing."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from gridwright.fill.analyse import Analysis, analysis_of
from gridwright.fill.engines import SEARCH_KERNEL, prepare
from gridwright.fill.options import Options
from gridwright.fill.problem import how_far_checked, is_chosen
from gridwright.fill.request import Request, or_defaults
from gridwright.fill.result import OnProgress, PuzzleResult, Result
from gridwright.fill.search.budget import Budget
from gridwright.fill.solve import emptied_for_refill, fill_letters, first_possible
from gridwright.fill.suggest import Suggestion, opened_at, suggestions_for
from gridwright.layout.plan import check_takes_blocks
from gridwright.model.arguments import checks_arguments
from gridwright.model.cells import OPEN, UNDECIDED, WILD
from gridwright.model.grid import Cell, Grid, respell
from gridwright.model.messages import InputError, counted, listed
from gridwright.model.puzzle import Puzzle, as_puzzle, marked_cells, with_grid
from gridwright.model.typed import is_typed_in_full, lies_in_typed_crossings
from gridwright.rules.inferring import rules_kept_by
from gridwright.rules.presets import Rules, has_enumerations
from gridwright.words.languages import check_is_english
from gridwright.words.wordlist import WordList

_SECONDS_TO_SUGGEST = 0.9
_SMALLEST_TO_CUT, _MOST_CELLS_TO_CUT = 4, 900


def compile_early() -> None:
    """On a first run, so that the kernel compiles while the word list is indexed."""
    SEARCH_KERNEL.compile_early()


@checks_arguments
def solve(
    grid: Grid,
    words: WordList | None = None,
    options: Options | None = None,
    *,
    progress: OnProgress | None = None,
    cancel: threading.Event | None = None,
) -> Result:
    """Fill the grid from the word list (by default, the one that ships with Gridwright).

    `progress` is called on the calling thread, about twenty times a second. Setting `cancel` stops
    the work, and the result then has the best fill so far.
    """
    return _solve_with_marks(grid, frozenset(), words, options, progress, cancel)


def _solve_with_marks(
    grid: Grid,
    marked: frozenset[Cell],
    words: WordList | None,
    options: Options | None,
    progress: OnProgress | None,
    cancel: threading.Event | None,
) -> Result:
    called = time.perf_counter()
    compile_early()
    words, options = or_defaults(words, options)
    request = before = Request(respell(grid, words.language), words, options, marked=marked)
    if request.grid.cells_with(UNDECIDED) and (options.refill or options.add_blocks):
        raise InputError("a grid with undecided cells (?) cannot be refilled or given blocks")
    if options.add_blocks:
        check_takes_blocks(request.grid)
    if options.refill:
        request = replace(before, grid=emptied_for_refill(before))
    budget = budget_for(request, progress, cancel)
    result = first_possible(request, lambda variant: _solve(variant, before.grid, budget))
    if result.filled:
        result = replace(result, warnings=(*result.warnings, *_caveats(result, request)))
    elif options.refill:
        result = replace(result, grid=before.grid, entries=before.entries(None))
    return budget.timed(result, called)


@checks_arguments
def fill_puzzle(
    puzzle: Puzzle | Grid,
    words: WordList | None = None,
    options: Options | None = None,
    *,
    grid: Grid | None = None,
    spellings: Iterable[str] = (),
    progress: OnProgress | None = None,
    cancel: threading.Event | None = None,
) -> PuzzleResult:
    """Like `solve`. The result's `puzzle` keeps all but the clues of entries that changed.

    `grid` is filled in place of the puzzle's own, if you have typed in it or moved its blocks.
    `spellings`, such as "stand-up comic", give the enumerations of what you typed.
    """
    puzzle = as_puzzle(puzzle)
    if words is None:
        check_is_english(puzzle)
    words, options = or_defaults(words, options)
    if puzzle.questions and options.add_blocks:
        raise InputError("blocks cannot be added to an arrowword")
    result = _solve_with_marks(
        grid or puzzle.grid, marked_cells(puzzle), words, options, progress, cancel
    )
    if not result.filled:
        return PuzzleResult(**vars(result), puzzle=puzzle)
    before = puzzle
    puzzle, warnings = with_grid(puzzle, result.grid, words.language)
    puzzle = _enumerated(puzzle, before, words, options, spellings)
    result = replace(result, warnings=(*result.warnings, *warnings))
    if not puzzle.questions:
        return PuzzleResult(**vars(result), puzzle=puzzle)
    from gridwright.design.arrowword.result import Arrowword, overlong_clues

    return Arrowword(**vars(result), puzzle=puzzle, overlong=overlong_clues(puzzle))


def _enumerated(
    puzzle: Puzzle, before: Puzzle, words: WordList, options: Options, spellings: Iterable[str]
) -> Puzzle:
    """New entries get enumerations if the others have them, or if the rules are a cryptic's."""
    rules = Rules.preset(options.rules) if isinstance(options.rules, str) else options.rules
    is_cryptic = has_enumerations(rules) if rules else bool(puzzle.grid.bars)
    if not (is_cryptic or any(clue.enumeration for clue in before.clues.values())):
        return puzzle
    from gridwright.design.dressing import typed_enumerations, with_enumerations

    typed = typed_enumerations([*options.prefer, *options.include, *spellings], words.language)
    kept = {(x.cells, before.grid.word(x)) for x in before.grid.slots if before.clue(x).printed}
    new = [slot for slot in puzzle.grid.slots if (slot.cells, puzzle.grid.word(slot)) not in kept]
    return with_enumerations(puzzle, new, words, typed)


@checks_arguments
def analyse(
    grid: Grid,
    words: WordList | None = None,
    options: Options | None = None,
    *,
    progress: OnProgress | None = None,
    cancel: threading.Event | None = None,
) -> Analysis:
    """Each entry's count of words, each cell's letters, and the hopeless regions.

    It is quick enough for each keystroke. With `options.time_limit`, it searches that long for
    hopeless regions that are harder to prove.
    """
    words, options = or_defaults(words, options, chooses=False)
    request = Request(respell(grid, words.language), words, options)
    budget = prepare(options, progress, cancel)
    return Analysis({}, {}, []) if budget.cancel.is_set() else analysis_of(request, budget)


@checks_arguments
def suggest(
    grid: Grid,
    entry: str,
    words: WordList | None = None,
    options: Options | None = None,
    *,
    limit: int = 20,
    each: Callable[[Suggestion], object] | None = None,
    progress: OnProgress | None = None,
    cancel: threading.Event | None = None,
) -> list[Suggestion]:
    """The best `limit` words that may complete the grid, and up to as many better dead ends.

    For an entry that is typed already, these are its replacements. Hopeless regions elsewhere are
    left out. `each` is called with the verdicts as they come, on the calling thread.
    """
    if limit < 1:
        raise InputError("the number of suggestions must be at least 1")
    words, options = or_defaults(words, options)
    options = replace(options, time_limit=options.time_limit or _SECONDS_TO_SUGGEST)
    grid = respell(grid, words.language)
    slot = grid.slot(entry)
    request = Request(opened_at(grid, slot), words, options)
    budget = budget_for(request, progress, cancel)
    if budget.cancel.is_set():
        return []
    return suggestions_for(request, slot, limit, budget, each, decide_blocks)


def budget_for(
    request: Request, progress: OnProgress | None, cancel: threading.Event | None
) -> Budget:
    if not (request.grid.cells_with(UNDECIDED) or request.options.add_blocks):
        return prepare(request.options, progress, cancel)
    from gridwright.layout.drafter import DRAFTING_KERNEL

    return prepare(request.options, progress, cancel, DRAFTING_KERNEL)


def _caveats(result: Result, request: Request) -> Iterator[str]:
    if (fills := 1 + len(result.alternatives)) < request.options.alternatives:
        yield f"found only {counted(fills, 'fill')}; any two must differ in a third of their words"
    for slot, word in request.typed.items():
        if word in request.limits(slot).banned:
            stays = f"{slot.name} {word} is banned, but stays as it is typed"
            yield f"{stays}; `refill` {slot.name} replaces it"
    if unlisted := _unlisted_among_crossings(request, result):
        yield (
            f"the word list lacks {listed(unlisted)}, whose letters all lie in typed crossings; "
            "check that you meant to spell that"
        )
    if request.grid.cells_with(WILD):
        yield how_far_checked(request.problem)


def _unlisted_among_crossings(request: Request, result: Result) -> list[str]:
    """Name the typed entries that the list lacks, and that their crossings may have spelled."""
    chosen = {cell for cell in request.grid if is_chosen(request.grid[cell])}
    grid = replace(result.grid, pencilled=request.grid.pencilled | chosen)
    return [
        f"{slot.name} {word}"
        for slot in grid.slots
        if (word := grid.word(slot))
        and word not in request.words
        and is_typed_in_full(grid, slot)
        and lies_in_typed_crossings(grid, slot.cells, slot.direction)
    ]


def decide_blocks(request: Request, budget: Budget) -> Result:
    from gridwright.design.undecided import decide_round_typed_words

    return decide_round_typed_words(request, _rules_of(request), budget)


def _rules_of(request: Request) -> Rules:
    rules = request.options.rules or rules_kept_by(request.grid)
    rules = Rules.preset(rules) if isinstance(rules, str) else rules
    if rules.checking == "barred":
        raise InputError("a barred grid takes no blocks; `make_pattern` chooses its bars")
    return rules


def _solve(request: Request, original: Grid, budget: Budget) -> Result:
    """The modules that choose blocks load CP-SAT, so they are imported only when needed."""
    grid, options = request.grid, request.options
    if grid.cells_with(UNDECIDED):
        return decide_blocks(request, budget)
    if options.add_blocks:
        from gridwright.design.added_blocks import fill_with_blocks

        return fill_with_blocks(request, original, _rules_of(request), budget)
    return fill_or_explain(request, original, budget)


def fill_or_explain(request: Request, original: Grid, budget: Budget) -> Result:
    """For a grid whose blocks are decided. More of them may be among the remedies."""
    result = fill_letters(request, original, budget)
    if result.conflict and request.options.explain and _may_take_blocks(request):
        from gridwright.design.added_blocks import block_remedy

        if remedy := block_remedy(request, _rules_of(request), budget):
            remedies = (*result.conflict.remedies, remedy)
            return replace(result, conflict=replace(result.conflict, remedies=remedies))
    return result


def _may_take_blocks(request: Request) -> bool:
    grid, rules = request.grid, request.options.rules
    return (
        getattr(rules, "checking", rules) != "barred"
        and max(grid.width, grid.height) >= _SMALLEST_TO_CUT
        and len(grid.cells_with(OPEN)) <= _MOST_CELLS_TO_CUT
        and not (grid.bars or grid.cells_with(WILD) or request.ignored)
    )
