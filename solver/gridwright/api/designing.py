"""Choosing the blocks: patterns and arrowwords."""

import random
import threading
import time
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache
from os import fspath
from typing import Any

from gridwright.api.saving import write_puzzle
from gridwright.clues.store import ClueStore
from gridwright.design.arrowword.result import (
    Arrowword,
    overlong_clues,
)
from gridwright.design.arrowword.search import as_asked, budget_for, complete, puzzle_of
from gridwright.design.clueing import (
    Clueing,
    mended_until_clued,
    steered,
    unclued_warnings,
    with_drafts,
)
from gridwright.design.drafting import check_no_entry_is_named
from gridwright.design.dressing import spelled_clues, with_clues, with_marks
from gridwright.design.packing import with_left_out
from gridwright.design.pattern import Pattern, find_pattern
from gridwright.fill.engines import prepare
from gridwright.fill.options import Options
from gridwright.fill.request import Request, or_defaults
from gridwright.fill.result import OnProgress, as_one_of_many, refusal
from gridwright.fill.solve import first_possible
from gridwright.formats.placement_file import parse_placements
from gridwright.formats.theme_file import parse_answer
from gridwright.layout.arrowword.plan import ArrowPlan, arrowword_rules, template_of
from gridwright.layout.barred import BARRING_KERNEL
from gridwright.layout.drafter import DRAFTING_KERNEL
from gridwright.layout.plan import Plan, Shape, undecide
from gridwright.layout.whole_words import SHORTEST_TYPED_WORD, plans_to_try, template_round_words
from gridwright.model.arguments import checks_arguments
from gridwright.model.cells import UNDECIDED
from gridwright.model.geometry import region
from gridwright.model.grid import Cell, Grid, check_size, respell
from gridwright.model.messages import InputError, check_choice, quoted
from gridwright.model.puzzle import Puzzle, marked_cells, with_grid
from gridwright.model.spelling import spell_bans, spell_or_refuse
from gridwright.model.typed import Typing
from gridwright.rules.construction import Violation
from gridwright.rules.inferring import RuleChoice, blank_template, rules_for_design
from gridwright.rules.placing import PlacementFile, replay
from gridwright.rules.presets import Rules
from gridwright.system.saving import check_writable
from gridwright.system.text import StrPath
from gridwright.words.wordlist import WordList

_PRESETS = {"S": "themed", "L": "sunday"}


@checks_arguments
def make_pattern(
    rules: Rules | str | None = None,
    shape: Shape | None = None,
    *,
    start: Grid | None = None,
    words: WordList | None = None,
    options: Options | None = None,
    progress: OnProgress | None = None,
    cancel: threading.Event | None = None,
) -> Pattern:
    """A random pattern, which `options.seed` chooses.

    `start` is a partial pattern. Its `?` cells are decided or, if it has none, its open cells.
    Words that are typed in it stay whole entries.
    """
    return _pattern_round(start, frozenset(), rules, shape, words, options, progress, cancel)


def _pattern_round(
    start: Grid | None,
    marked: frozenset[Cell],
    rules: Rules | str | None,
    shape: Shape | None,
    words: WordList | None,
    options: Options | None,
    progress: OnProgress | None = None,
    cancel: threading.Event | None = None,
) -> Pattern:
    words, options = or_defaults(words, options, chooses=False, rules=rules)
    check_no_entry_is_named(options)
    if not isinstance(rules, Rules):
        rules = rules_for_design(rules, None, start and undecide(start))
    template = respell(start, words.language) if start else blank_template(rules)
    shape = shape or Shape()
    if rules.size not in (None, (template.width, template.height)):
        raise InputError(f"the partial pattern is {template.width}x{template.height}, another size")
    if template.cells_with(UNDECIDED):
        plans = plans_to_try(Plan(undecide(template, marked), rules, shape), words)
    else:
        typing = Typing({}, marked, SHORTEST_TYPED_WORD)
        closed = template_round_words(template, rules, words, typing)
        if isinstance(closed, Violation):
            return Pattern("impossible", reason=closed.message)
        plans = [Plan(closed, rules, shape)]
    kernel = BARRING_KERNEL if plans[0].is_barred else DRAFTING_KERNEL
    get_budget = cache(lambda: prepare(options, progress, cancel, kernel))
    for plan in plans:
        found = find_pattern(plan, Request(plan.template, words, options), get_budget)
        if found.status != "impossible":
            break
    return found


def pattern_puzzle(
    partial: Puzzle | None,
    rules: RuleChoice,
    shape: Shape,
    words: WordList,
    options: Options,
    **controls: Any,
) -> tuple[Pattern, Puzzle | None, list[str]]:
    """`make_pattern`, with the pattern put into the partial puzzle, and warnings."""
    start = respell(partial.grid, words.language) if partial else None
    kept = rules.for_design(start and undecide(start))
    marked = marked_cells(partial) if partial else frozenset()
    found = _pattern_round(start, marked, kept, shape, words, options, **controls)
    if found.grid and partial:
        return found, *with_grid(partial, found.grid, words.language)
    return found, Puzzle(found.grid) if found.grid else None, []


@checks_arguments
def xword_image_gen(
    size: str | None = "S",
    max_word_len: int | None = 5,
    max_black_len: int | None = 4,
    save_name: StrPath | None = "xword_out.png",
) -> None:
    """Save a random numbered pattern, 15x15 (S) or 21x21 (L). None means the default.

    It is the function of the older generator script, whose users change only their import.
    The limits are on the first row: its longest word and its number of blocks.
    """
    size = "S" if size is None else size
    name = fspath("xword_out.png" if save_name is None else save_name)
    check_choice("the size", size, tuple(_PRESETS))
    if not name.lower().endswith(".png"):
        raise InputError(f"the name must end in .png, and {quoted(name)} does not")
    check_writable(name)
    shape = Shape(
        max_word_len=5 if max_word_len is None else max_word_len,
        max_black_len=4 if max_black_len is None else max_black_len,
    )
    pattern = make_pattern(_PRESETS[size], shape, options=Options(seed=random.getrandbits(31)))
    if pattern.grid is None:
        raise InputError(pattern.reason or "no pattern within these limits was found in time")
    write_puzzle(Puzzle(pattern.grid), name)


@checks_arguments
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
    clueing: Clueing | None = None,
    progress: OnProgress | None = None,
    cancel: threading.Event | None = None,
) -> Arrowword:
    """A finished arrowword, from a width and a height or from the text of a placement file.

    A hole is a region such as `4,4-7,6`. `clues` are your own, by answer, and `clueing` gives the
    rest. A `store` alone stands for `Clueing(store=store)`.
    """
    called = time.perf_counter()
    words, options = or_defaults(words, options)
    check_no_entry_is_named(options)
    if options.refill or options.add_blocks or options.alternatives > 1:
        raise InputError("an arrowword is not made with `refill`, `add_blocks` or `alternatives`")
    placements = _placements_of(start, words.language)
    answers = [parse_answer(text, words.language) for text in themes]
    placed, wished = replay(placements), [*(x.word for x in answers), *options.include]
    own_clues = spelled_clues(clues or {}, words.language)
    hole_cells = {cell for hole in holes for cell in region(placed.grid, hole)}
    template = placed.violation or template_of(placements, sorted(hole_cells))
    if isinstance(template, Violation):
        return Arrowword(**vars(refusal(placed.grid, template)), puzzle=Puzzle(placed.grid))
    fixed = [placement.word for placement in placements.placements]
    spelled = dict.fromkeys(spell_or_refuse(word, words.language) for word in wished)
    loose = [word for word in spelled if word not in fixed]
    if foreign := [word for word in (*fixed, *loose) if set(word).isdisjoint(words.alphabet)]:
        raise InputError(f"the word list has none of the letters of {foreign[0]}; see `words`")
    banned = spell_bans(options.ban, words.language)
    rules = arrowword_rules(max_words)
    plan = ArrowPlan(template, rules, straight=straight, given=(*fixed, *loose), banned=banned)
    hidden = solution_word and spell_or_refuse(solution_word, words.language)
    asked = Request(template, words, replace(options, include=()))
    clueing = replace(clueing or Clueing(), store=store) if store else clueing
    request = steered(asked, clueing, short=True) if clueing else asked
    budget = budget_for(plan, options, progress, cancel, request.terms.weak_unless is not None)
    result = first_possible(request, lambda x: complete(plan, placements, loose, hidden, x, budget))
    result = budget.timed(result, called)
    if not result.filled:
        return Arrowword(**vars(result), puzzle=Puzzle(result.grid))
    result = with_left_out(result, asked)
    result = replace(result, entries=tuple(as_asked(x, plan, asked) for x in result.entries))
    if clueing:
        bare, _ = with_clues(puzzle_of(result.grid, straight, "", options.seed), own_clues, None)
        result = mended_until_clued(result, bare, request, clueing, budget)
    puzzle = puzzle_of(result.grid, straight, hidden, options.seed)
    puzzle = with_marks(puzzle, (answer.spread() for answer in answers))
    puzzle, warnings = with_clues(puzzle, own_clues, result.left_out)
    draft = with_drafts(puzzle, clueing, words, options.seed, budget=budget)
    puzzle = draft.puzzle
    warnings += [*draft.warnings, *unclued_warnings(puzzle, clueing)]
    if draft.llm_warning and budget.cancel.is_set():
        result = replace(result, cancelled=True)
    if any(answer.rebuses for answer in answers):
        warnings.append("an arrowword has no rebus, so each letter in parentheses has its own cell")
    result = replace(as_one_of_many(result), warnings=(*result.warnings, *warnings))
    return Arrowword(**vars(result), puzzle=puzzle, overlong=overlong_clues(puzzle))


def _placements_of(start: tuple[int, int] | str, language: str) -> PlacementFile:
    if isinstance(start, str):
        placements = parse_placements(start, language)
        return replace(placements, placements=tuple(dict.fromkeys(placements.placements)))
    check_size(*start)
    return PlacementFile(*start, ())
