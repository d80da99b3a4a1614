"""A whole grid from theme entries."""

import threading
import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from gridwright.design import dressing
from gridwright.design.build import Builder
from gridwright.design.clueing import (
    Clueing,
    mended_until_clued,
    steered,
    unclued_warnings,
    with_drafts,
)
from gridwright.design.drafting import check_no_entry_is_named
from gridwright.design.packing import with_left_out
from gridwright.fill.engines import prepare
from gridwright.fill.options import Options
from gridwright.fill.request import Request, or_defaults
from gridwright.fill.result import OnProgress, PuzzleResult, Result, refusal
from gridwright.fill.search.budget import Budget
from gridwright.formats.placement_file import parse_placement
from gridwright.formats.theme_file import Answer, parse_answer, without_lengths
from gridwright.layout.barred import BARRING_KERNEL
from gridwright.layout.drafter import DRAFTING_KERNEL
from gridwright.layout.forced import pin, theme_contradiction
from gridwright.layout.pairing import asymmetry, misfit
from gridwright.layout.plan import Plan, Shape
from gridwright.layout.spans import Span
from gridwright.layout.themes import Theme
from gridwright.model.arguments import checks_arguments
from gridwright.model.messages import InputError
from gridwright.model.puzzle import Puzzle
from gridwright.model.spelling import length_of, letters_of, spell_or_refuse
from gridwright.rules.construction import Violation
from gridwright.rules.inferring import blank_template, rules_for_design
from gridwright.rules.presets import Rules, has_enumerations
from gridwright.words.stems import SHARED_RUN
from gridwright.words.wordlist import WordList

_SECONDS, _SUNDAY_SECONDS = 30.0, 120.0
_SUNDAY_CELLS = 19 * 19


class _Brief(NamedTuple):
    """What was asked for, in grid letters."""

    plan: Plan
    theme: Theme
    pins: list[tuple[Span, Answer]]
    answers: list[Answer]  # Pinned or not.

    @property
    def asymmetry(self) -> str | None:
        return asymmetry(self.plan, self.theme, [answer.cells for _, answer in self.pins])


@checks_arguments
def build(
    themes: Iterable[str] = (),
    words: WordList | None = None,
    options: Options | None = None,
    *,
    pins: Iterable[str] = (),
    shape: Shape | None = None,
    revealer: str | None = None,
    down: bool = False,
    clues: Mapping[str, str] | None = None,
    clueing: Clueing | None = None,
    progress: OnProgress | None = None,
    cancel: threading.Event | None = None,
) -> PuzzleResult:
    """A filled grid with the theme entries in symmetric places. `alternatives` are other grids.

    An entry may have a `(REBUS)`, `[circled]` letters and `{shaded}` ones. The `revealer` comes
    last, and with `down` they all run down. `clues` are by answer, and `clueing` gives the rest.
    A pin is `X,Y,D,WORD`, with the cell of its first letter. `options.rules` gives the size.
    """
    called = time.perf_counter()
    words, options = or_defaults(words, options)
    check_no_entry_is_named(options)
    brief = _brief(themes, words, options, pins, shape, revealer, down)
    plan, texts = brief.plan, dressing.spelled_clues(clues or {}, words.language)
    template = _contradiction(brief, words, options) or pin(
        plan, [(span, answer.cells) for span, answer in brief.pins]
    )
    if isinstance(template, Violation):
        return PuzzleResult(**vars(refusal(plan.template, template)), puzzle=Puzzle(plan.template))
    usual = _SUNDAY_SECONDS if plan.area >= _SUNDAY_CELLS else _SECONDS
    options = replace(options, time_limit=options.time_limit or usual)
    if any(length_of(cell) >= SHARED_RUN for answer in brief.answers for cell in answer.cells):
        options = replace(options, near_duplicates="allow")  # Its two entries share a long run.
    kernel = BARRING_KERNEL if plan.is_barred else DRAFTING_KERNEL
    budget = prepare(options, progress, cancel, kernel)
    request, spans = Request(template, words, options).variants()[0], [x for x, _ in brief.pins]
    request = steered(request, clueing) if clueing else request
    builder = Builder(replace(plan, template=template), spans, brief.theme, request, budget)
    result = budget.timed(builder.result(), called)
    result = replace(result, warnings=(*filter(None, [brief.asymmetry]), *result.warnings))
    if clueing and result.filled:
        bare, _ = dressing.with_clues(Puzzle(result.grid), texts, None)
        result = mended_until_clued(result, bare, request, clueing, budget)
    return _dressed(result, brief, replace(request, words=words), texts, clueing, budget)


def theme_warnings(
    themes: Iterable[str],
    words: WordList,
    options: Options,
    *,
    pins: Iterable[str] = (),
    revealer: str | None = None,
    down: bool = False,
) -> list[str]:
    """Those of `build`'s warnings that are known before it starts."""
    brief = _brief(themes, words, options, pins, None, revealer, down)
    if not brief.asymmetry or _contradiction(brief, words, options):
        return []
    return [brief.asymmetry]


def _brief(
    themes: Iterable[str],
    words: WordList,
    options: Options,
    pins: Iterable[str],
    shape: Shape | None,
    revealer: str | None,
    down: bool,
) -> _Brief:
    rules, language = options.rules, words.language
    rules = rules if isinstance(rules, Rules) else rules_for_design(rules, None, None)
    placed: dict[tuple[Span, Answer], None] = {}
    for text in pins:
        placement = parse_placement(without_lengths(text), language)
        answer = parse_answer(text.split(",", 3)[-1], language)
        placed[Span(placement.cell, placement.direction, len(answer.cells)), answer] = None
    loose = [parse_answer(text, language) for text in themes]
    last = [] if revealer is None else [parse_answer(revealer, language)]
    answers = [*(answer for _, answer in placed), *loose, *last]
    pinned = {answer.word for _, answer in placed}
    if last and last[0].word in pinned:
        raise InputError(f"{last[0].word} is pinned, so it cannot be placed last as the revealer")
    elsewhere = pinned | {answer.word for answer in last}
    entries = {x.word: x.cells for x in loose if x.word not in elsewhere}
    theme = Theme([*entries.values(), *(answer.cells for answer in last)], bool(last), down)
    return _Brief(
        Plan(blank_template(rules), rules, shape or Shape()), theme, list(placed), answers
    )


def _contradiction(brief: _Brief, words: WordList, options: Options) -> Violation | None:
    plan, theme = brief.plan, brief.theme
    included = (spell_or_refuse(word, words.language) for word in options.include)
    needed: dict[str, Sequence[str]] = {word: letters_of(word) for word in included}
    needed |= {answer.word: answer.cells for answer in brief.answers}
    preferred = [spell_or_refuse(word, words.language) for word in options.prefer]
    alphabet = words.alphabet + "".join(preferred)
    if violation := theme_contradiction(list(needed.values()), plan, alphabet):
        return violation
    if reason := misfit(plan, theme):
        return Violation("theme", reason)
    for rebus in {rebus for answer in brief.answers for rebus in answer.rebuses}:
        holders = {x.word for x in brief.answers if rebus in x.cells}
        cells = sum(x.count(rebus) for word, x in needed.items() if word in holders)
        others = [word for word, _ in words.search(f"*{rebus}*", options.min_score)]
        others += [word for word in (*preferred, *needed) if rebus in word]
        # Theme entries could cross each other there, but only in pairs.
        if plan.rules.checking == "all" and cells % 2 and holders.issuperset(others):
            reason = (
                f"no other word in the list has the letters {rebus}, so none can cross that rebus"
            )
            return Violation("theme", reason)
    return None


def _dressed(
    result: Result,
    brief: _Brief,
    request: Request,
    clues: dict[str, str],
    clueing: Clueing | None,
    budget: Budget | None = None,
) -> PuzzleResult:
    """The alternatives get no `budget`, so a language model is asked only about the best grid."""
    puzzle, words, options = Puzzle(result.grid), request.words, request.options
    if not result.filled:
        return PuzzleResult(**vars(result), puzzle=puzzle)
    result = with_left_out(result, request)
    puzzle = dressing.with_marks(puzzle, brief.answers)
    puzzle, warnings = dressing.with_clues(puzzle, clues, result.left_out)
    if has_enumerations(brief.plan.rules):
        typed = dressing.typed_enumerations([*options.prefer, *options.include], words.language)
        typed |= {answer.word: answer.enumeration for answer in brief.answers if answer.enumeration}
        puzzle = dressing.with_enumerations(puzzle, puzzle.grid.slots, words, typed)
    draft = with_drafts(puzzle, clueing, words, options.seed, budget=budget)
    puzzle = draft.puzzle
    warnings += [*draft.warnings, *unclued_warnings(puzzle, clueing)]
    if draft.llm_warning and budget and budget.cancel.is_set():
        result = replace(result, cancelled=True)
    others = tuple(_dressed(other, brief, request, clues, clueing) for other in result.alternatives)
    result = replace(result, warnings=(*result.warnings, *warnings), alternatives=others)
    return PuzzleResult(**vars(result), puzzle=puzzle)
