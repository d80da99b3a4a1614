"""A document in the engine's terms, and the engine's findings in the page's."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from gridwright import api
from gridwright.editor.document import Document, Span, grid_of, slots_by_span
from gridwright.editor.lanes import Call, Event
from gridwright.editor.wording import worded
from gridwright.model.grid import Cell, Grid, Slot, respell
from gridwright.model.spelling import is_letters
from gridwright.model.typed import is_typed_in_full, spelled_by_crossings


class FillInputs:
    """The document's grid, with the words and the options that it asks for."""

    def __init__(self, document: Document, call: Call) -> None:
        self.document, self.words = document, call.desk.words(document)
        self.grid = respell(grid_of(document), self.words.language)
        self.options, self.typing = call.desk.options(document), document.typing
        self.slots = slots_by_span(self.grid)
        self.spans = {slot.name: span for span, slot in self.slots.items()}

    def name(self, span: Span | None) -> str | None:
        return self.slots[span].name if span in self.slots else None

    def cells(self, places: list[int] | None) -> set[Cell] | None:
        return None if places is None else set(map(self.document.cell, places))

    def region(self, region: api.Region) -> Event:
        cells = list(map(self.document.place, region.cells))
        return {"message": worded(region.message), "cells": cells}

    def is_banned(self, slot: Slot, word: str) -> bool:
        return word in self.options.ban or word in self.options.entry_ban.get(slot.name, ())

    def floor(self, slot: Slot) -> int:
        return self.options.entry_min_score.get(slot.name, self.options.min_score)

    def described(self, words: Iterable[str]) -> dict[str, Event]:
        """Return the spelling, score and kind of each word that the lists have, or could have."""
        scores = {word: self.words.get(word) for word in words if is_letters(word)}
        found = api.words.described(self.words, [(x, y or 0, None) for x, y in scores.items()])
        return {x["word"]: x | {"score": scores[x["word"]]} for x in found}

    def misspelled(self, grid: Grid) -> dict[Slot, str]:
        """Return why no fill would choose each such entry that only its crossings spelled."""
        uses = Counter(grid.word(slot) for slot in grid.slots if is_typed_in_full(grid, slot))
        found = {}
        for slot in spelled_by_crossings(grid, self.typing.directions):
            word = grid.word(slot) or ""
            if self.is_banned(slot, word) or api.personal.banned_among([word], self.words):
                fault = "is banned"
            elif (score := self.words.get(word)) is None:
                fault = "is not in the word lists"
            elif score < self.floor(slot):
                fault = f"scores {score}, which is under the floor"
            elif uses[word] > 1:
                fault = "repeats another entry"
            else:
                continue
            found[slot] = f"{slot.name} {grid.spelled(slot)} {fault}"
        return found
