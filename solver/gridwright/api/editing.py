"""What an editor asks of the engine. Typed letters bind here, and pencilled ones may give way."""

import threading
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Literal

from gridwright.api.filling import budget_for, decide_blocks, fill_or_explain, solve
from gridwright.fill.analyse import Analysis, analysis_of, without_undecided
from gridwright.fill.candidates import Candidates, candidates_for
from gridwright.fill.engines import prepare
from gridwright.fill.in_place import Filling, Keep, erased, fill_part, one_trouble_each
from gridwright.fill.options import SECONDS_WITHOUT_A_FILL, Options
from gridwright.fill.request import Request, or_defaults
from gridwright.fill.result import Conflict, OnProgress, Region
from gridwright.fill.suggest import Suggestion, opened_at, suggestions_for
from gridwright.layout.plan import Plan, undecide
from gridwright.layout.whole_words import with_whole_words
from gridwright.model.cells import UNDECIDED
from gridwright.model.grid import Cell, Grid, Slot, respell
from gridwright.model.messages import InputError
from gridwright.model.puzzle import Puzzle
from gridwright.model.typed import Directions, typed_words
from gridwright.rules.construction import Violation
from gridwright.rules.presets import Rules
from gridwright.words.wordlist import WordList

EnginePart = Literal["cpsat", "drafting"]

_SECONDS_TO_EXPLAIN = 6.0
_SHORTEST_TYPED_WORD = 3  # Fewer letters are taken to be a part of an entry.


def load_engine(progress: OnProgress, *parts: EnginePart) -> None:
    """Ahead of the first job, so that none waits for a kernel, or is deaf while CP-SAT loads."""
    prepare(Options(engine="cpsat" if "cpsat" in parts else "auto"), progress, None)
    if "drafting" in parts:
        from gridwright.layout.drafter import DRAFTING_KERNEL

        prepare(Options(), progress, None, DRAFTING_KERNEL)


def ready_for_blocks(
    grid: Grid, words: WordList, rules: Rules, directions: Directions, marked: Collection[Cell]
) -> Grid:
    """Return the grid with each typed word closed at both ends, and `?` wherever a block may go.

    Those are the cells that hold `?` already or, if there are none, all of the open cells. The
    `marked` cells keep their letters. Raises InputError if a typed word cannot be a whole entry.
    """
    grid = respell(grid, words.language)
    runs = typed_words(grid, directions, words, max(rules.min_length, _SHORTEST_TYPED_WORD))
    start = with_whole_words(Plan(undecide(grid), rules), runs, marked)
    if isinstance(start, Violation):
        raise InputError(start.message)
    return start


def _request(grid: Grid, words: WordList, options: Options) -> Request:
    words, options = or_defaults(words, options)
    return Request(respell(grid, words.language), words, options)


def survey(
    grid: Grid, words: WordList, options: Options, entry: str | None, query: str, limit: int
) -> tuple[Analysis, Candidates | None]:
    """Quick enough for each keystroke. An entry that its crossings spell out has no candidates."""
    request, budget = _request(erased(grid), words, options), prepare(options, None, None)
    analysis = own = analysis_of(request, budget)
    if entry is None:
        return analysis, None
    slot = request.grid.slot(entry)
    try:
        opened = opened_at(request.grid, slot)
    except InputError:
        return analysis, None
    if opened != request.grid:
        request = replace(request, grid=opened)
        own = analysis_of(request, budget)
    pencilled = {cell: grid[cell] for cell in grid.pencilled}
    return analysis, candidates_for(without_undecided(request), slot, own, pencilled, query, limit)


def judge(
    grid: Grid,
    words: WordList,
    options: Options,
    entry: str,
    among: Collection[str],
    each: Callable[[Suggestion], object],
    cancel: threading.Event,
) -> None:
    """`each` is called with the verdict on each of these candidates, as it is proved."""
    request = _request(erased(grid), words, replace(options, near_duplicates="allow"))
    slot = request.grid.slot(entry)
    request = replace(request, grid=opened_at(request.grid, slot))
    budget = budget_for(request, None, cancel)
    if among and not cancel.is_set():
        suggestions_for(request, slot, len(among) + 1, budget, each, decide_blocks, among)


def fill_in(
    grid: Grid,
    words: WordList,
    options: Options,
    *,
    part: Collection[Cell] | None = None,
    keep: Keep = "nothing",
    patience: float = SECONDS_WITHOUT_A_FILL,
    progress: OnProgress | None = None,
    cancel: threading.Event | None = None,
) -> Filling:
    """Fill the open and the pencilled cells, or those of a part, and leave hopeless areas empty.

    `options.time_limit` is for improving, and `patience` for finding any fill.
    """
    request, seconds = _request(grid, words, replace(options, explain=False)), options.time_limit
    if undecided := grid.cells_with(UNDECIDED):
        if part is None:
            patient = replace(request.options, time_limit=max(seconds or 0, patience / 4))
            result = solve(erased(grid), words, patient, progress=progress, cancel=cancel)
            return Filling(result, (result.grid,) * result.filled)
        if not set(undecided).isdisjoint(part):
            raise InputError("undecided cells are settled for the whole grid; select none of them")
    budget = prepare(options, progress, cancel)
    limit, polish = max(seconds or 0, patience), min(seconds or budget.polish, budget.polish)
    filling = fill_part(request, part, keep, replace(budget, limit=limit, polish=polish))
    return replace(filling, result=budget.timed(filling.result, budget.began))


def explained(
    grid: Grid,
    words: WordList,
    options: Options,
    hopeless: Collection[Region],
    cancel: threading.Event,
) -> Iterator[tuple[Region, Conflict]]:
    """Each area, with the remedies that were tried on it."""
    options = replace(options, first=True, time_limit=_SECONDS_TO_EXPLAIN)
    request = without_undecided(_request(erased(grid), words, options).variants()[0])
    alone = one_trouble_each(request, hopeless, prepare(options, None, cancel))
    for region, own in zip(hopeless, alone, strict=True):
        if cancel.is_set():
            return
        if conflict := fill_or_explain(own, own.grid, prepare(options, None, cancel)).conflict:
            yield region, conflict


def shared_words(entries: Mapping[str, str], words: WordList) -> Callable[[str], str | None]:
    """For these entries by name: what tells which of them has a word in common with another."""
    owners: dict[str, str] = {}
    for name, entry in entries.items():
        with suppress(InputError):  # It has a digit or a symbol.
            owners |= dict.fromkeys(words.reading(entry).roots, name)
    if not owners:
        return lambda _: None
    return lambda word: next((owners[x] for x in words.reading(word).roots if x in owners), None)


def entries_with_long_clues(puzzle: Puzzle) -> list[Slot]:
    """Return an arrowword's entries whose clues are printed under the grid, for lack of room."""
    from gridwright.render.diagram import overlong
    from gridwright.render.drawing import Typefaces

    return overlong(puzzle, Typefaces(None))
