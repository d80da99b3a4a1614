"""The start screen's jobs: grids for a theme, and criss-crosses."""

from __future__ import annotations

from dataclasses import replace
from typing import Annotated

from msgspec import Meta, Struct, structs

from gridwright import api
from gridwright.api import Options, PuzzleResult, Result
from gridwright.editor.document import Document, Seconds, document_of
from gridwright.editor.lanes import Call, Event
from gridwright.editor.wording import all_worded
from gridwright.model.cells import BLOCK
from gridwright.model.messages import InputError, counted

_PROPOSALS = 4


class Brief(Struct):
    document: Document  # A blank one, which has the size and the settings.
    text: Annotated[str, Meta(max_length=1 << 20)] = ""
    seconds: Seconds = 15
    revealer: bool = False  # The last entry is one.
    seed: int = 0


def _proposal(result: Result, brief: Brief, title: str, figures: str) -> Event:
    assert isinstance(result, PuzzleResult)
    document = document_of(replace(result.puzzle, title=title), brief.document.settings)
    return {
        "document": document,
        "figures": f"{counted(len(result.grid.slots), 'word')}, {figures}",
    }


def _refusal(result: Result) -> InputError:
    return InputError(api.summary(result).rstrip("."))


def build(brief: Brief, call: Call) -> Event:
    pairs, title, notes = api.opening.pasted_words(brief.text, phrases=True)
    if not pairs:
        raise InputError("write at least one theme entry")
    words, themes = call.desk.words(brief.document), [answer for answer, _ in pairs]
    revealer = themes.pop() if brief.revealer else None
    options = call.desk.options(brief.document)
    options = replace(options, time_limit=brief.seconds, seed=brief.seed, alternatives=_PROPOSALS)
    early = api.building.theme_warnings(themes, words, options, revealer=revealer)
    call.tell({"warnings": all_worded([*notes, *early])})
    result = api.building.build(
        themes,
        words,
        options,
        revealer=revealer,
        clues={answer: clue for answer, clue in pairs if clue},
        progress=call.stage_teller(),
        cancel=call.cancel,
    )
    if not result.filled:
        raise _refusal(result)
    proposals = []
    for one in (result, *result.alternatives):
        blocks = counted(len(one.grid.cells_with(BLOCK)), "block")
        figures = f"{blocks}, {one.weak or 'no'} weak, mean {one.mean_score or 0:.0f}"
        proposals.append(_proposal(one, brief, title, figures))
    return {"proposals": proposals, "warnings": all_worded([*notes, *result.warnings])}


def criss_cross(brief: Brief, call: Call) -> Event:
    pairs, title, notes = api.opening.pasted_words(brief.text, phrases=False)
    if not pairs:
        raise InputError("paste some words, one on each line")
    jobs, document = api.criss_crossing, brief.document
    brief.document.settings = structs.replace(document.settings, rules="none", symmetry="none")
    size, language = (document.width, document.height), document.settings.language
    made = jobs.versions(
        lambda options, unlike: jobs.criss_cross(
            pairs,
            options,
            size=size,
            language=language,
            unlike=unlike,
            progress=call.stage_teller(),
            cancel=call.cancel,
        ),
        Options(threads=call.desk.threads, seed=brief.seed),
        _PROPOSALS,
    )
    proposals, warnings, grids = list[Event](), dict.fromkeys(notes), set[object]()
    for result in made:
        warnings |= dict.fromkeys(result.warnings)
        if not (result.filled or proposals):
            raise _refusal(result)
        if result.filled and result.grid not in grids:
            grids.add(result.grid)
            figures = (
                f"{counted(result.crossings, 'crossing')}, {result.grid.width}x{result.grid.height}"
            )
            proposals.append(_proposal(result, brief, title, figures))
            call.tell({"proposals": proposals, "warnings": all_worded(warnings)})
    return {"proposals": proposals, "warnings": all_worded(warnings)}
