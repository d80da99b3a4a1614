"""Making an arrowword."""

import threading
import time
from collections.abc import Iterable, Mapping
from dataclasses import replace

from gridwright.clues.queries import require_clues
from gridwright.clues.store import ClueStore
from gridwright.design.arrowword.complete import as_asked, budget_for, complete, puzzle_of
from gridwright.design.arrowword.result import (
    Arrowword,
    clued,
    overlong_clues,
    preferring_short_clues,
)
from gridwright.design.drafting import check_no_entry_is_named
from gridwright.fill.options import Options
from gridwright.fill.request import Request, or_defaults
from gridwright.fill.result import OnProgress, as_one_of_many, refusal
from gridwright.fill.solve import first_possible
from gridwright.formats.placement_file import parse_placements
from gridwright.layout.arrowword.plan import ArrowPlan, arrowword_rules, template_of
from gridwright.model.errors import InputError, check_lists
from gridwright.model.geometry import region
from gridwright.model.grid import check_size
from gridwright.model.puzzle import Puzzle
from gridwright.model.spelling import spell_bans, spell_or_refuse
from gridwright.rules.construction import Violation
from gridwright.rules.placing import PlacementFile, replay
from gridwright.system.text import StrPath
from gridwright.words.wordlist import WordList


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
    progress: OnProgress | None = None,
    cancel: threading.Event | None = None,
) -> Arrowword:
    """A finished arrowword, from a width and a height or from the text of a placement file.

    A hole is a region such as `4,4-7,6`. `clues` are your own, by answer; a `store` gives the rest.
    """
    called = time.perf_counter()
    words, options = or_defaults(words, options)
    check_lists(themes, holes)
    check_no_entry_is_named(options)
    if options.refill or options.add_blocks or options.alternatives > 1:
        raise InputError("an arrowword is not made with `refill`, `add_blocks` or `alternatives`")
    placements = _placements_of(start, words.language)
    placed, wished = replay(placements), [*themes, *options.include]
    hole_cells = {cell for hole in holes for cell in region(placed.grid, hole)}
    template = placed.violation or template_of(placements, sorted(hole_cells))
    if isinstance(template, Violation):
        return Arrowword(**vars(refusal(placed.grid, template)), puzzle=Puzzle(placed.grid))
    fixed = [placement.word for placement in placements.placements]
    spelled = dict.fromkeys(spell_or_refuse(word, words.language) for word in wished)
    loose = [word for word in spelled if word not in fixed]
    if foreign := [word for word in (*fixed, *loose) if set(word).isdisjoint(words.alphabet)]:
        raise InputError(
            f"the word list has none of the letters of {foreign[0]}; name one with `words`"
        )
    banned = spell_bans(options.ban, words.language)
    rules = arrowword_rules(max_words)
    plan = ArrowPlan(template, rules, straight=straight, given=(*fixed, *loose), banned=banned)
    hidden = solution_word and spell_or_refuse(solution_word, words.language)
    asked = Request(template, words, replace(options, include=()))
    request = preferring_short_clues(asked, store) if store else asked
    budget = budget_for(plan, options, progress, cancel, request.terms.weak_unless is not None)
    result = first_possible(request, lambda x: complete(plan, placements, loose, hidden, x, budget))
    result = budget.timed(result, called)
    if not result.filled:
        return Arrowword(**vars(result), puzzle=Puzzle(result.grid))
    puzzle = puzzle_of(result.grid, straight, hidden, options.seed)
    puzzle, warnings = clued(puzzle, clues or {}, store, words.language)
    entries = tuple(as_asked(entry, plan, asked) for entry in result.entries)
    result = replace(
        as_one_of_many(result), entries=entries, warnings=(*result.warnings, *warnings)
    )
    return Arrowword(**vars(result), puzzle=puzzle, overlong=overlong_clues(puzzle))


def _placements_of(start: tuple[int, int] | str, language: str) -> PlacementFile:
    if isinstance(start, str):
        placements = parse_placements(start, language)
        return replace(placements, placements=tuple(dict.fromkeys(placements.placements)))
    if not isinstance(start, tuple | list) or len(start) != 2:
        raise InputError("an arrowword starts from a size such as (13, 13), or from placements")
    check_size(*start)
    return PlacementFile(*start, ())


def store_with_clues(path: StrPath | None) -> ClueStore | None:
    """A store that was named must have clues. The user's own is passed over if it has none."""
    store = ClueStore(path)
    if path:
        require_clues(store.path)
    return store if path or store.sources() else None
