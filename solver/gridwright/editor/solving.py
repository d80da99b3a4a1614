"""The page's questions to the engine: what fits, whether the grid fills, and fills."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace
from statistics import fmean
from typing import Annotated, Literal

from msgspec import Meta, Struct

from gridwright import api
from gridwright.api import Progress, Region, Remedy
from gridwright.editor.document import Document, Seconds, Span, grid_of, slots_by_span, span_of
from gridwright.editor.lanes import Call, Event
from gridwright.editor.wording import all_worded, worded
from gridwright.model.grid import Grid, Slot, respell, with_cells
from gridwright.model.messages import counted, listed
from gridwright.model.spelling import is_letters

_FIRST_LOOK, _SECOND_LOOK = 0.7, 8.0  # In seconds.
_PAUSE_IN_TYPING = 0.25  # Halfway through a word, an entry is often hopeless for a moment.
_CELL_OF_A_ROW = re.compile(r"\([^)]*\)|\[[^\]]*\]|.")


class Survey(Struct):
    document: Document
    entry: Span | None = None
    query: Annotated[str, Meta(max_length=200)] = ""
    limit: Annotated[int, Meta(ge=1, le=5000)] = 40


class Verdicts(Struct):
    document: Document
    entry: Span
    words: list[str]


class Fill(Struct):
    document: Document
    seconds: Seconds
    patience: Seconds = 60
    part: list[int] | None = None
    keep: Literal["nothing", "if unfinished", "always"] = "nothing"
    count: Annotated[int, Meta(ge=1, le=12)] = 1
    seed: int = 0


class _Bench:
    """A document in the engine's terms."""

    def __init__(self, document: Document, call: Call) -> None:
        self.document, self.words = document, call.desk.words(document)
        self.grid = respell(grid_of(document), self.words.language)
        self.options = call.desk.options(document)
        self.slots = slots_by_span(self.grid)
        self.spans = {slot.name: span for span, slot in self.slots.items()}

    def name(self, span: Span | None) -> str | None:
        return self.slots[span].name if span in self.slots else None

    def region(self, region: Region) -> Event:
        cells = list(map(self.document.place, region.cells))
        return {"message": worded(region.message), "cells": cells}

    def is_banned(self, slot: Slot, word: str) -> bool:
        return word in self.options.ban or word in self.options.entry_ban.get(slot.name, ())

    def floor(self, slot: Slot) -> int:
        return self.options.entry_min_score.get(slot.name, self.options.min_score)

    def described(self, words: Iterable[str]) -> dict[str, Event]:
        """Those that the lists have, or could have."""
        scores = {word: self.words.get(word) for word in words if is_letters(word)}
        found = api.words.described(self.words, [(x, y or 0, None) for x, y in scores.items()])
        return {x["word"]: x | {"score": scores[x["word"]]} for x in found}


def survey(asked: Survey, call: Call) -> Event:
    bench = _Bench(asked.document, call)
    grid, name = bench.grid, bench.name(asked.entry)
    analysis, candidates = api.editing.survey(
        grid, bench.words, bench.options, name, asked.query, asked.limit
    )
    answers = {slot: word for slot in grid.slots if (word := grid.word(slot))}
    described = bench.described(answers.values())
    banned = api.personal.banned_among(described, bench.words)
    answer: Event = {
        "counts": {bench.spans[name]: count for name, count in analysis.counts.items()},
        "letters": [analysis.letters.get(cell) for cell in grid],
        "hopeless": list(map(bench.region, analysis.dead)),
        "answers": {
            span_of(slot): described[word]
            | {"banned": word in banned or bench.is_banned(slot, word)}
            for slot, word in answers.items()
            if word in described
        },
        "candidates": None,
        "warnings": all_worded(bench.words.warnings(bench.options.min_score)),
    }
    if candidates:
        typed = {x.name: y for x, y in answers.items() if grid.pencilled.isdisjoint(x.cells)}
        typed.pop(name or "", None)
        sharing = api.editing.shared_words(typed, bench.words)
        words = bench.described([*candidates.alive, *candidates.dead])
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
    """A quick look at each candidate, and then a long one at those that are left."""
    bench, waiting = _Bench(asked.document, call), set(asked.words)

    def tell(found: api.filling.Suggestion) -> None:
        waiting.discard(found.word)
        call.tell({"word": found.word, "verdict": found.verdict, "kills": found.kills})

    for seconds in (_FIRST_LOOK, _SECOND_LOOK):
        options = replace(bench.options, threads=1, time_limit=seconds)
        if waiting and (name := bench.name(asked.entry)):
            api.editing.judge(bench.grid, bench.words, options, name, {*waiting}, tell, call.cancel)
    return {"stopped": call.cancel.is_set()}


def outlook(document: Document, call: Call) -> Event:
    """Whether the grid fills and, if it does not, the remedies for each hopeless area."""
    bench = _Bench(document, call)
    options = replace(bench.options, threads=1, first=True, time_limit=_SECOND_LOOK)
    filling = api.editing.fill_in(
        bench.grid, bench.words, options, keep="always", patience=_SECOND_LOOK, cancel=call.cancel
    )
    if not (hopeless := _hopeless(filling)):
        return {"light": "fills" if filling.grids else "unknown", "stopped": call.cancel.is_set()}
    areas = {region: bench.region(region) for region in hopeless}
    call.tell({"light": "no fill", "hopeless": list(areas.values())})
    if not call.cancel.wait(_PAUSE_IN_TYPING):
        explained = api.editing.explained(bench.grid, bench.words, options, hopeless, call.cancel)
        for region, conflict in explained:
            areas[region]["remedies"] = [_remedy(bench, x) for x in conflict.remedies]
            call.tell({"light": "no fill", "hopeless": list(areas.values())})
    ended = [area | {"remedies": area.get("remedies", [])} for area in areas.values()]
    return {"light": "no fill", "hopeless": ended, "stopped": call.cancel.is_set()}


def _hopeless(filling: api.editing.Filling) -> list[Region]:
    conflict = filling.result.conflict
    whole = [Region(conflict.message, conflict.entries, conflict.cells)] if conflict else []
    return list(filling.hopeless) or whole


def _remedy(bench: _Bench, remedy: Remedy) -> Event:
    """What the page is to change. Of the bans and floors, only those in the fill's way go."""
    cells = list(map(bench.document.place, remedy.cells))
    message, unban, floors = remedy.message, list[str](), list[Slot]()
    if remedy.kind == "option":
        rows = ([x.strip("()") for x in _CELL_OF_A_ROW.findall(row)] for row in remedy.rows)
        filled, typed = with_cells(bench.grid, rows, frozenset()), api.editing.erased(bench.grid)
        chosen = {x: filled.word(x) or "" for x in filled.slots if not typed.word(x)}
        unban = [word for slot, word in chosen.items() if bench.is_banned(slot, word)]
        floors = [
            x for x, y in chosen.items() if bench.words.get(y, bench.floor(x)) < bench.floor(x)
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
    bench, told = _Bench(asked.document, call), list[object]()

    def tell(progress: Progress) -> None:
        news = progress.grid or progress.stage
        if [news] != told:
            told[:] = [news]
            best = progress.grid and _described_fill(bench, progress.grid)
            call.tell({"stage": progress.stage, "best": best})

    filling = api.editing.fill_in(
        bench.grid,
        bench.words,
        replace(bench.options, time_limit=asked.seconds, seed=asked.seed, alternatives=asked.count),
        part=None if asked.part is None else set(map(asked.document.cell, asked.part)),
        keep=asked.keep,
        patience=asked.patience,
        progress=tell,
        cancel=call.cancel,
    )
    result, fills = filling.result, [_described_fill(bench, grid) for grid in filling.grids]
    if fills:
        fills[0]["proof"] = _proof(filling, fills[0]["weak"], bench.options.style)
    hardest = result.hardest.message if result.hardest else ""
    return {
        "fills": fills,
        "hopeless": list(map(bench.region, _hopeless(filling))),
        "hardest": worded(hardest),
        "warnings": all_worded(result.warnings),
        "stopped": result.cancelled,
    }


def _described_fill(bench: _Bench, grid: Grid) -> Event:
    chosen = [x for x in grid.slots if not grid.pencilled.isdisjoint(x.cells)]
    found = bench.described(filter(None, map(grid.word, chosen))).values()
    scored = [word for word in found if word["score"] is not None]
    weak = [x for x in found if x["score"] is None or x["score"] < bench.options.good_score]
    longest = sorted(scored, key=lambda word: -len(word["word"]))[:6]
    return {
        "cells": [grid[cell] for cell in grid],
        "weak": [word["spelling"] for word in weak],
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
