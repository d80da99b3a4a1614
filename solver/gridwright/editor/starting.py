"""The start screen's jobs: reading a pasted list, and making grids from its checked rows."""

from __future__ import annotations

from dataclasses import replace
from itertools import chain
from typing import Annotated

from msgspec import Meta, Struct, structs

from gridwright import api
from gridwright.api import Options, PuzzleResult, Result
from gridwright.editor.document import Clue, Document, Seconds, Settings, Side, Square, document_of
from gridwright.editor.lanes import Call, Event
from gridwright.editor.wording import all_worded, worded
from gridwright.model.cells import BLOCK, OPEN
from gridwright.model.messages import InputError, counted, listed
from gridwright.model.spelling import spell

_PROPOSALS = 4
_MOST_ROWS = 1000


class Pasted(Struct):
    text: Annotated[str, Meta(max_length=1 << 20)]
    phrases: bool  # Whether the answers are theme entries.


class Row(Struct):
    answer: str
    clue: str = ""


class Brief(Struct):
    """What to make grids from. The rows are those of the page's table, and are not read again."""

    rows: Annotated[list[Row], Meta(min_length=1)]
    size: tuple[Side, Side]  # A criss-cross may be smaller.
    settings: Settings
    seconds: Seconds = 15
    revealer: bool = False  # Whether the last row is the theme's revealer.
    word_bank: bool = False  # Whether a criss-cross lists its answers even if all have clues.
    seed: int = 0


def read_list(pasted: Pasted, _: Call) -> Event:
    """Return the rows of a pasted list, each with any doubt about it, for the user to check."""
    read = api.opening.read_pasted(pasted.text, phrases=pasted.phrases)
    if len(read.rows) > _MOST_ROWS:
        raise InputError(f"the list has {len(read.rows):,} rows, and the limit is {_MOST_ROWS:,}")
    return {
        "rows": [{"answer": x.answer, "clue": x.clue, "doubt": worded(x.doubt)} for x in read.rows],
        "title": read.title,
        "notes": all_worded(read.notes),
    }


def build(brief: Brief, call: Call) -> Event:
    """Propose filled grids that have the rows as their theme entries."""
    width, height = brief.size
    blank = Document(width, height, [Square(OPEN)] * (width * height), brief.settings)
    words, themes = call.desk.words(blank), [row.answer for row in brief.rows]
    revealer = themes.pop() if brief.revealer else None
    options = replace(
        call.desk.options(blank), time_limit=brief.seconds, seed=brief.seed, alternatives=_PROPOSALS
    )
    early = api.building.theme_warnings(themes, words, options, revealer=revealer)
    call.tell({"warnings": all_worded(early)})
    result = api.building.build(
        themes,
        words,
        options,
        revealer=revealer,
        clues={row.answer: row.clue for row in brief.rows if row.clue},
        clueing=api.Clueing(store=api.clues.open_store(call.desk.store), drafts=False),
        progress=call.stage_teller(),
        cancel=call.cancel,
    )
    if not result.filled:
        return _without_a_grid(result, call)
    proposals = [_themed_proposal(x, brief.settings) for x in (result, *result.alternatives)]
    return {"proposals": proposals, "warnings": all_worded(result.warnings)}


def _themed_proposal(result: Result, settings: Settings) -> Event:
    assert isinstance(result, PuzzleResult)
    words = counted(len(result.grid.slots), "word")
    blocks = counted(len(result.grid.cells_with(BLOCK)), "block")
    quality = f"{result.weak or 'no'} weak, mean {result.mean_score or 0:.0f}"
    quality = "unscored words" if result.unscored and not result.weak else quality
    return {
        "document": document_of(result.puzzle, settings),
        "figures": f"{words}, {blocks}, {quality}",
    }


def criss_cross(brief: Brief, call: Call) -> Event:
    """Propose layouts of the rows. The page is told of each one as it is found."""
    jobs = api.criss_crossing
    layouts = jobs.versions(
        lambda options, unlike: jobs.criss_cross(
            [(row.answer, row.clue) for row in brief.rows],
            options,
            size=brief.size,
            language=brief.settings.language,
            word_bank=brief.word_bank or None,
            unlike=unlike,
            progress=call.stage_teller(),
            cancel=call.cancel,
        ),
        Options(threads=call.desk.threads, seed=brief.seed),
        _PROPOSALS,
    )
    first = next(layouts)
    if not first.filled:
        call.tell({"warnings": all_worded(first.warnings)})
        return _without_a_grid(first, call)
    proposals, grids, warnings = list[Event](), set[object](), list(first.warnings)
    for result in chain([first], layouts):
        if result.filled and result.grid not in grids:
            grids.add(result.grid)
            proposals.append(_criss_cross_proposal(result, brief))
            warnings = [text for text in warnings if text in result.warnings]  # True of them all.
            call.tell({"proposals": proposals, "warnings": all_worded(warnings)})
    return {"proposals": proposals, "warnings": all_worded(warnings)}


def _criss_cross_proposal(result: api.criss_crossing.CrissCross, brief: Brief) -> Event:
    """Describe one layout. Its document sets aside the clues of the rows that it leaves out."""
    settings = structs.replace(brief.settings, rules="none", symmetry="none")
    document, grid = document_of(result.puzzle, settings), result.grid
    placed = {clue.text for clue in document.clues.values()}
    for number, row in enumerate(brief.rows):
        answer = spell(row.answer, settings.language) or row.answer.upper()
        if row.clue and (answer in (result.left_out or ()) or row.clue not in placed):
            span = f"h0,0,{len(answer)}"
            document.clues[f"left out {number}"] = Clue(span, row.clue, answer, shelved=True)
    figures = [
        counted(len(grid.slots), "word"),
        counted(result.crossings, "crossing"),
        f"{grid.width}x{grid.height}",
    ]
    if result.left_out:
        figures.append(f"without {listed(result.left_out)}")
    return {"document": document, "figures": ", ".join(figures)}


def _without_a_grid(result: Result, call: Call) -> Event:
    """Raise the reason why there is no grid, unless the search was only stopped too early."""
    if call.cancel.is_set() and not result.conflict:
        return {"stopped": True}
    raise InputError(api.summary(result).rstrip("."))
