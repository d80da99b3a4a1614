"""What an editor asks of the engine. Typed letters bind here, and pencilled ones may give way."""

import threading
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Literal

from gridwright.api.filling import budget_for, decide_blocks, fill_or_explain
from gridwright.fill.analyse import Analysis, analysis_of, without_undecided
from gridwright.fill.candidates import Candidates, candidates_for
from gridwright.fill.cleanness import count_weak_with_each
from gridwright.fill.engines import prepare
from gridwright.fill.in_place import Filling, Keep, erased, fill_part, one_trouble_each
from gridwright.fill.options import SECONDS_WITHOUT_A_FILL, Options
from gridwright.fill.request import Request, or_defaults
from gridwright.fill.result import Conflict, OnProgress, Region, Result, refusal
from gridwright.fill.search.budget import Budget
from gridwright.fill.solve import first_possible
from gridwright.fill.suggest import Suggestion, opened_at, suggestions_for
from gridwright.layout.whole_words import template_round_words
from gridwright.model.cells import UNDECIDED
from gridwright.model.grid import Cell, Grid, Slot, respell
from gridwright.model.messages import InputError
from gridwright.model.puzzle import Puzzle
from gridwright.model.typed import Typing
from gridwright.rules.construction import Violation
from gridwright.rules.presets import Rules
from gridwright.words.wordlist import WordList

EnginePart = Literal["cpsat", "drafting"]

_SECONDS_TO_EXPLAIN = 6.0


def load_engine(progress: OnProgress, *parts: EnginePart) -> None:
    """Ahead of the first job, so that none waits for a kernel, or is deaf while CP-SAT loads."""
    prepare(Options(engine="cpsat" if "cpsat" in parts else "auto"), progress, None)
    if "drafting" in parts:
        from gridwright.layout.drafter import DRAFTING_KERNEL

        prepare(Options(), progress, None, DRAFTING_KERNEL)


def ready_for_blocks(grid: Grid, words: WordList, rules: Rules, typing: Typing) -> Grid:
    """Return the grid with each typed word closed at both ends, and `?` wherever a block may go.

    Raises InputError if a typed word cannot be a whole entry.
    """
    start = template_round_words(respell(grid, words.language), rules, words, typing)
    if isinstance(start, Violation):
        raise InputError(start.message)
    return start


def _decide_blocks(typing: Typing | None, request: Request, budget: Budget) -> Result:
    """Fill a grid that has `?` cells, so that each typed word stays a whole entry."""
    if typing and isinstance(rules := request.options.rules, Rules):
        start = template_round_words(request.grid, rules, request.words, typing)
        if isinstance(start, Violation):
            return refusal(request.grid, start)
        request = replace(request, grid=start)
    return decide_blocks(request, budget)


def _request(grid: Grid, words: WordList, options: Options) -> Request:
    words, options = or_defaults(words, options)
    return Request(respell(grid, words.language), words, options)


def survey(
    grid: Grid,
    words: WordList,
    options: Options,
    entry: str | None,
    query: str,
    limit: int,
    replaceable: Collection[Cell] | None = None,
) -> tuple[Analysis, Candidates | None]:
    """Count each entry's words and list one entry's candidates, quickly enough for each keystroke.

    An entry that is typed in full gets candidates for its `replaceable` cells, if it has any.
    """
    request, budget = _request(erased(grid), words, options), prepare(options, None, None)
    analysis = own = analysis_of(request, budget)
    if entry is None:
        return analysis, None
    slot = request.grid.slot(entry)
    try:
        opened = opened_at(request.grid, slot, replaceable)
    except InputError:
        return analysis, None
    if opened != request.grid:
        request = replace(request, grid=opened)
        own = analysis_of(request, budget)
    pencilled = {cell: grid[cell] for cell in grid.pencilled}
    return analysis, candidates_for(without_undecided(request), slot, own, pencilled, query, limit)


class Judge:
    """Tries candidates for one entry, each by filling the rest of the grid round it."""

    def __init__(
        self,
        grid: Grid,
        words: WordList,
        options: Options,
        entry: str,
        cancel: threading.Event,
        replaceable: Collection[Cell] | None = None,
        typing: Typing | None = None,
    ) -> None:
        options = replace(options, near_duplicates="allow", threads=1)
        request = _request(erased(grid), words, options)
        self._slot, self._cancel, self._typing = request.grid.slot(entry), cancel, typing
        self._request = replace(request, grid=opened_at(request.grid, self._slot, replaceable))

    def verdicts(
        self, among: Collection[str], seconds: float, each: Callable[[Suggestion], object]
    ) -> None:
        """Call `each` with the verdict on each of these candidates, as it is proved."""
        request = self._request.with_options(time_limit=seconds)
        budget = budget_for(request, None, self._cancel)
        if among and not self._cancel.is_set():
            decide = partial(_decide_blocks, self._typing)
            suggestions_for(request, self._slot, len(among) + 1, budget, each, decide, among)

    def count_weak(
        self, among: Sequence[str], seconds: float, each: Callable[[str, int], object]
    ) -> None:
        """Call `each` with a candidate and the weak entries of the cleanest fill found with it."""
        request = self._request.with_options(time_limit=seconds)
        if among and not request.grid.cells_with(UNDECIDED):
            budget = prepare(request.options, None, self._cancel)
            count_weak_with_each(request, self._slot, among, budget, each)


def fill_in(
    grid: Grid,
    words: WordList,
    options: Options,
    *,
    part: Collection[Cell] | None = None,
    keep: Keep = "nothing",
    to_improve: Collection[Slot] = (),
    typing: Typing | None = None,
    patience: float = SECONDS_WITHOUT_A_FILL,
    progress: OnProgress | None = None,
    cancel: threading.Event | None = None,
) -> Filling:
    """Fill the open and the pencilled cells, or those of a part, and leave hopeless areas empty.

    `options.time_limit` is for improving, and `patience` for finding any fill. The entries
    `to_improve` are mended as broken ones are.
    """
    request, seconds = _request(grid, words, replace(options, explain=False)), options.time_limit
    if undecided := grid.cells_with(UNDECIDED):
        if part is None:
            patient = request.with_options(time_limit=max(seconds or 0, patience / 4))
            budget = budget_for(patient, progress, cancel)
            bare = replace(patient, grid=erased(patient.grid))
            result = first_possible(bare, lambda x: _decide_blocks(typing, x, budget))
            return Filling(budget.timed(result, budget.began), (result.grid,) * result.filled)
        if not set(undecided).isdisjoint(part):
            raise InputError("undecided cells are settled for the whole grid; select none of them")
    budget = prepare(options, progress, cancel)
    limit, polish = max(seconds or 0, patience), min(seconds or budget.polish, budget.polish)
    budget = replace(budget, limit=limit, polish=polish)
    filling = fill_part(request, part, keep, budget, to_improve)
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
