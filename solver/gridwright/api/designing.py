"""Choosing the blocks: patterns, and whole grids from theme entries."""

import random
import threading
import time
from collections.abc import Iterable
from dataclasses import replace
from os import fspath
from typing import Any

from gridwright.api.saving import write_puzzle
from gridwright.design.build import Builder
from gridwright.design.drafting import check_no_entry_is_named
from gridwright.design.pattern import Pattern, PatternSearch
from gridwright.fill.engines import prepare
from gridwright.fill.options import Options
from gridwright.fill.request import Request, or_defaults
from gridwright.fill.result import OnProgress, Progress, Result, refusal
from gridwright.fill.search.tasks import Job
from gridwright.formats.placement_file import parse_placement
from gridwright.layout.drafter import DRAFTING_KERNEL
from gridwright.layout.forced import pin, settle, theme_contradiction
from gridwright.layout.plan import Plan, Shape, undecide
from gridwright.layout.spans import Span
from gridwright.model.errors import InputError, check_choice, check_lists, quoted
from gridwright.model.grid import Grid, respell
from gridwright.model.puzzle import Puzzle
from gridwright.model.regrid import with_grid
from gridwright.model.spelling import spell_or_refuse
from gridwright.rules.construction import Violation
from gridwright.rules.inferring import RuleChoice, blank_template, rules_for_design
from gridwright.rules.presets import Rules
from gridwright.system.saving import check_writable
from gridwright.system.text import StrPath
from gridwright.words.wordlist import WordList

_SECONDS, _SUNDAY_SECONDS = 30.0, 120.0
_SUNDAY_CELLS = 19 * 19
_SECONDS_FOR_A_FILL = 10.0
_PRESETS = {"S": "themed", "L": "sunday"}


def build(
    themes: Iterable[str] = (),
    words: WordList | None = None,
    options: Options | None = None,
    *,
    pins: Iterable[str] = (),
    shape: Shape | None = None,
    progress: OnProgress | None = None,
    cancel: threading.Event | None = None,
) -> Result:
    """A filled grid with the theme entries in symmetric places. `alternatives` are other grids.

    A pin is `X,Y,D,WORD`, with the cell of its first letter. `options.rules` gives the size.
    """
    called = time.perf_counter()
    words, options = or_defaults(words, options)
    check_lists(themes, pins)
    check_no_entry_is_named(options)
    rules = options.rules
    rules = rules if isinstance(rules, Rules) else rules_for_design(rules, None, None)
    plan = Plan(blank_template(rules), rules, shape or Shape())
    placements = list(dict.fromkeys(parse_placement(text, words.language) for text in pins))
    spelled = dict.fromkeys(spell_or_refuse(theme, words.language) for theme in themes)
    pinned = [placement.word for placement in placements]
    loose = [word for word in spelled if word not in pinned]
    included = [spell_or_refuse(word, words.language) for word in options.include]
    needed = dict.fromkeys([*loose, *pinned, *included])
    preferred = "".join(spell_or_refuse(word, words.language) for word in options.prefer)
    template = theme_contradiction(list(needed), plan, words.alphabet + preferred) or pin(
        plan, placements
    )
    if isinstance(template, Violation):
        return refusal(plan.template, template)
    usual = _SUNDAY_SECONDS if plan.area >= _SUNDAY_CELLS else _SECONDS
    options = replace(options, time_limit=options.time_limit or usual)
    budget = prepare(options, progress, cancel, DRAFTING_KERNEL)
    spans = [Span(one.cell, one.direction, len(one.word)) for one in placements]
    request = Request(template, words, options).attempts()[0]
    builder = Builder(replace(plan, template=template), spans, loose, request, budget)
    return budget.timed(builder.result(), called)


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
    """
    words, options = or_defaults(words, options)
    check_no_entry_is_named(options)
    if not isinstance(rules, Rules):
        rules = rules_for_design(rules, None, start and undecide(start))
    template = undecide(respell(start, words.language)) if start else blank_template(rules)
    if rules.size not in (None, (template.width, template.height)):
        raise InputError(f"the partial pattern is {template.width}x{template.height}, another size")
    plan = Plan(template, rules, shape or Shape())
    settled = settle(plan)
    if isinstance(settled, Violation):
        return Pattern("impossible", reason=settled.message)
    budget = prepare(options, progress, cancel, DRAFTING_KERNEL)
    request = Request(template, words, replace(options, first=True))
    search = PatternSearch(replace(plan, template=settled), request, budget)
    patience = options.time_limit or _SECONDS_FOR_A_FILL
    budget.run(
        [Job(search.work())],
        lambda: search.best.grid is not None and budget.seconds > patience,
        lambda: Progress("designing"),
    )
    return search.best


def pattern_puzzle(
    partial: Puzzle | None,
    rules: RuleChoice,
    shape: Shape,
    words: WordList,
    options: Options,
    **controls: Any,
) -> tuple[Pattern, Puzzle | None, list[str]]:
    """`make_pattern`, with the pattern put into the partial puzzle, and warnings."""
    start = undecide(respell(partial.grid, words.language)) if partial else None
    kept = rules.for_design(start)
    found = make_pattern(kept, shape, start=start, words=words, options=options, **controls)
    if found.grid and partial:
        return found, *with_grid(partial, found.grid, words.language)
    return found, Puzzle(found.grid) if found.grid else None, []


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
