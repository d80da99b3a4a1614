"""The page's questions to the engine: what fits, whether the grid fills, and fills."""

from __future__ import annotations

import re
from dataclasses import replace
from statistics import fmean
from typing import Annotated, Literal

from msgspec import Meta, Struct

from gridwright import api
from gridwright.api import Progress, Region, Remedy
from gridwright.editor.document import Document, Seconds, Span, span_of
from gridwright.editor.inputs import FillInputs
from gridwright.editor.lanes import Call, Event
from gridwright.editor.wording import all_worded, worded
from gridwright.model.grid import Grid, Slot, with_cells
from gridwright.model.messages import counted, listed

_FIRST_LOOK, _SECOND_LOOK = 0.7, 8.0  # In seconds.
_PAUSE_IN_TYPING = 0.25  # Halfway through a word, an entry is often hopeless for a moment.
_CELL_OF_A_ROW = re.compile(r"\([^)]*\)|\[[^\]]*\]|.")


class Survey(Struct):
    document: Document
    entry: Span | None = None
    replaceable: list[int] | None = None  # The entry's cells that no crossing typed word needs.
    query: Annotated[str, Meta(max_length=200)] = ""
    limit: Annotated[int, Meta(ge=1, le=5000)] = 40


class Verdicts(Struct):
    document: Document
    entry: Span
    words: list[str]
    replaceable: list[int] | None = None


class Fill(Struct):
    document: Document
    seconds: Seconds
    patience: Seconds = 60
    part: list[int] | None = None
    keep: Literal["nothing", "if unfinished", "always"] = "nothing"
    count: Annotated[int, Meta(ge=1, le=12)] = 1
    seed: int = 0
    tolerated: list[str] | None = None  # Weak entries that need no mending. By default none does.


def survey(asked: Survey, call: Call) -> Event:
    inputs = FillInputs(asked.document, call)
    grid, name = inputs.grid, inputs.name(asked.entry)
    analysis, candidates = api.editing.survey(
        grid,
        inputs.words,
        inputs.options,
        name,
        asked.query,
        asked.limit,
        inputs.cells(asked.replaceable),
    )
    answers = {slot: word for slot in grid.slots if (word := grid.word(slot))}
    described = inputs.described(answers.values())
    banned = api.personal.banned_among(described, inputs.words)
    unscored = api.words.unscored_warnings(inputs.words)
    answer: Event = {
        "counts": {inputs.spans[name]: count for name, count in analysis.counts.items()},
        "letters": [analysis.letters.get(cell) for cell in grid],
        "hopeless": list(map(inputs.region, analysis.dead)),
        "misspelled": [
            {"span": span_of(slot), "message": x, "cells": [*map(asked.document.place, slot.cells)]}
            for slot, x in inputs.misspelled(grid).items()
        ],
        "answers": {
            span_of(slot): described[word]
            | {"banned": word in banned or inputs.is_banned(slot, word)}
            for slot, word in answers.items()
            if word in described
        },
        "candidates": None,
        "warnings": all_worded([*inputs.words.warnings(inputs.options.min_score), *unscored]),
        "unscored": bool(unscored),
    }
    if candidates:
        typed = {x.name: y for x, y in answers.items() if grid.pencilled.isdisjoint(x.cells)}
        typed.pop(name or "", None)
        sharing = api.editing.shared_words(typed, inputs.words)
        words = inputs.described([*candidates.alive, *candidates.dead])
        answer["candidates"] = {
            "words": [
                own | {"alive": at < len(candidates.alive), "shares": sharing(word)}
                for at, (word, own) in enumerate(words.items())
            ],
            "more": candidates.more,
            "places": [(asked.document.place(x), at) for x, at in candidates.places.items()],
        }
    return answer


def verdicts(asked: Verdicts, call: Call) -> Event:
    """Take a quick look at each candidate, and then a long one at those that are left.

    After each look, those that complete the grid are tried for how clean a fill they leave.
    """
    inputs = FillInputs(asked.document, call)
    if not (name := inputs.name(asked.entry)):
        return {}
    judge = api.editing.Judge(
        inputs.grid,
        inputs.words,
        inputs.options,
        name,
        call.cancel,
        inputs.cells(asked.replaceable),
        inputs.typing,
    )
    waiting, completing = set(asked.words), set[str]()

    def tell_verdict(found: api.filling.Suggestion) -> None:
        waiting.discard(found.word)
        if found.verdict == "completes":
            completing.add(found.word)
        call.tell({"word": found.word, "verdict": found.verdict, "kills": found.kills})

    def tell_weak(word: str, weak: int) -> None:
        completing.discard(word)
        call.tell({"word": word, "verdict": "completes", "kills": None, "weak": weak})

    for seconds in (_FIRST_LOOK, _SECOND_LOOK):
        judge.verdicts({*waiting}, seconds, tell_verdict)
        judge.count_weak([word for word in asked.words if word in completing], seconds, tell_weak)
    return {"stopped": call.cancel.is_set()}


def outlook(document: Document, call: Call) -> Event:
    """Whether the grid fills and, if it does not, the remedies for each hopeless area."""
    inputs = FillInputs(document, call)
    options = replace(inputs.options, threads=1, first=True, time_limit=_SECOND_LOOK)
    filling = api.editing.fill_in(
        inputs.grid,
        inputs.words,
        options,
        keep="always",
        typing=inputs.typing,
        patience=_SECOND_LOOK,
        cancel=call.cancel,
    )
    if not (hopeless := _hopeless(filling)):
        return {"light": "fills" if filling.grids else "unknown", "stopped": call.cancel.is_set()}
    areas = {region: inputs.region(region) for region in hopeless}
    call.tell({"light": "no fill", "hopeless": list(areas.values())})
    if not call.cancel.wait(_PAUSE_IN_TYPING):
        explained = api.editing.explained(inputs.grid, inputs.words, options, hopeless, call.cancel)
        for region, conflict in explained:
            areas[region]["remedies"] = [_remedy(inputs, x) for x in conflict.remedies]
            call.tell({"light": "no fill", "hopeless": list(areas.values())})
    ended = [area | {"remedies": area.get("remedies", [])} for area in areas.values()]
    return {"light": "no fill", "hopeless": ended, "stopped": call.cancel.is_set()}


def _hopeless(filling: api.editing.Filling) -> list[Region]:
    conflict = filling.result.conflict
    whole = [Region(conflict.message, conflict.entries, conflict.cells)] if conflict else []
    return list(filling.hopeless) or whole


def _remedy(inputs: FillInputs, remedy: Remedy) -> Event:
    """What the page is to change. Of the bans and floors, only those in the fill's way go."""
    cells = list(map(inputs.document.place, remedy.cells))
    message, unban, floors = remedy.message, list[str](), list[Slot]()
    if remedy.kind == "option":
        rows = ([x.strip("()") for x in _CELL_OF_A_ROW.findall(row)] for row in remedy.rows)
        filled, typed = (
            with_cells(inputs.grid, rows, frozenset()),
            api.editing.erased(inputs.grid),
        )
        chosen = {x: filled.word(x) or "" for x in filled.slots if not typed.word(x)}
        unban = [word for slot, word in chosen.items() if inputs.is_banned(slot, word)]
        floors = [
            x for x, y in chosen.items() if inputs.words.get(y, inputs.floor(x)) < inputs.floor(x)
        ]
        changes = [f"allow {listed(unban)} again"] * bool(unban)
        changes += [f"drop the floor of {listed([x.name for x in floors])}"] * bool(floors)
        message = listed(changes) or message
    return {
        "message": worded(message),
        "blocks" if remedy.kind == "block" else "emptied": cells,
        "min_score": remedy.min_score,
        "unban": unban,
        "floors": list(map(span_of, floors)),
    }


def fill(asked: Fill, call: Call) -> Event:
    inputs, told = FillInputs(asked.document, call), list[object]()

    def tell(progress: Progress) -> None:
        news = progress.grid or progress.stage
        if [news] != told:
            told[:] = [news]
            best = progress.grid and _described_fill(inputs, progress.grid)
            call.tell({"stage": progress.stage, "best": best})

    filling = api.editing.fill_in(
        inputs.grid,
        inputs.words,
        replace(
            inputs.options, time_limit=asked.seconds, seed=asked.seed, alternatives=asked.count
        ),
        part=inputs.cells(asked.part),
        keep=asked.keep,
        to_improve=[] if asked.tolerated is None else _newly_weak(inputs, asked.tolerated),
        typing=inputs.typing,
        patience=asked.patience,
        progress=tell,
        cancel=call.cancel,
    )
    result = filling.result
    grids = [grid for grid in filling.grids if grid.pencilled or not filling.hopeless]
    fills = [_described_fill(inputs, grid) for grid in grids]
    if fills and (filling.hopeless or not fills[0]["flaws"]):
        fills[0]["proof"] = _proof(filling, fills[0]["weak"], inputs.options.style)
    hardest = result.hardest.message if result.hardest else ""
    return {
        "fills": fills,
        "hopeless": list(map(inputs.region, _hopeless(filling))),
        "hardest": worded(hardest),
        "warnings": all_worded(result.warnings),
        "stopped": result.cancelled,
    }


def _with_score(word: str, score: int | None) -> str:
    """Name a weak entry, so that it counts as another one once its score has changed."""
    return f"{word} {score}"


def _newly_weak(inputs: FillInputs, tolerated: list[str]) -> list[Slot]:
    """Return the filled entries that are weak, other than those that the last fill had too."""
    grid, good = inputs.grid, inputs.options.good_score
    return [
        slot
        for slot in grid.slots
        if (word := grid.word(slot))
        and not grid.pencilled.isdisjoint(slot.cells)
        and (score := inputs.words.get(word, good)) < good
        and _with_score(word, score) not in tolerated
    ]


def _described_fill(inputs: FillInputs, grid: Grid) -> Event:
    chosen = [x for x in grid.slots if not grid.pencilled.isdisjoint(x.cells)]
    found = inputs.described(filter(None, map(grid.word, chosen))).values()
    scored = [word for word in found if word["score"] is not None]
    weak = [x for x in found if x["score"] is None or x["score"] < inputs.options.good_score]
    longest = sorted(scored, key=lambda word: -len(word["word"]))[:6]
    misspelled = inputs.misspelled(grid).values()
    return {
        "cells": [grid[cell] for cell in grid],
        "flaws": listed(list(misspelled), 2) if misspelled else "",
        "weak": [word["spelling"] for word in weak],
        "unscored": bool(api.words.unscored_warnings(inputs.words)),
        "tolerated": [_with_score(word["word"], word["score"]) for word in weak],
        "mean": fmean(word["score"] for word in scored) if scored else None,
        "longest": [word["spelling"] for word in longest],
        "proof": "",
    }


def _proof(filling: api.editing.Filling, weak: list[str], style: str) -> str:
    result = filling.result
    scope = " that keeps the other filled letters" * filling.kept_letters
    if filling.hopeless:
        return f"{counted(len(filling.hopeless), 'hopeless area')} left empty."
    if filling.rest_fills:
        return "Proved: the rest of the grid can be filled round it."
    if filling.open_rest:
        return "Some word fits each entry that leads out; whether the rest fills is not known."
    if result.unscored:
        return ""
    if result.status == "optimal":
        return f"Proved the best fill{scope}, as the {style} style ranks them."
    if not weak:
        return "A better fill may exist."
    if result.unavoidable_weak == result.weak:
        return f"Proved: no fill{scope} has fewer weak entries."
    if result.unavoidable_weak:
        least = counted(result.unavoidable_weak, "weak entry")
        return f"Proved: every fill{scope} has at least {least}."
    return "A fill with fewer weak entries may exist."
