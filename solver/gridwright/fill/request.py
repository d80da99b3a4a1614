"""A grid, a word list and options together, and the verified answers to them."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from gridwright.fill.options import Options
from gridwright.fill.posing import make_problem
from gridwright.fill.problem import Fill, Problem
from gridwright.fill.result import Entry
from gridwright.fill.verify import faults, insist
from gridwright.model.grid import Grid
from gridwright.words.wordlist import WordList


@dataclass(frozen=True, eq=False)
class Request:
    grid: Grid
    words: WordList
    options: Options

    @cached_property
    def problem(self) -> Problem:
        return make_problem(self.grid, self.words, self.options)

    def with_options(self, **changes: Any) -> "Request":
        return replace(self, options=replace(self.options, **changes))

    def verified(self, fill: Fill) -> Grid:
        filled = self.problem.filled_grid(fill)
        insist(faults(self.grid, filled, self.words, self.options))
        return filled

    def entries(self, fill: Fill | None) -> tuple[Entry, ...]:
        """The typed entries and the fill's, with the scores that the list gives them."""
        problem = self.problem
        chosen = {}
        if fill is not None:
            weak = set(problem.weak_slots(fill))
            found = zip(problem.slots, problem.words(fill), problem.scores(fill), strict=True)
            for number, (slot, word, score) in enumerate(found):
                if slot.is_partial:
                    continue
                # Wished-for words are scored up inside the problem.
                listed = self.words.get(word) if self.has_wishes else score
                chosen[slot.slot] = Entry(slot.slot.name, word, listed, False, number in weak)
        return tuple(
            Entry(slot.name, typed, self.words.get(typed), True) if typed else chosen[slot]
            for slot in self.grid.slots
            if (typed := self.grid.word(slot)) or slot in chosen
        )

    @property
    def has_wishes(self) -> bool:
        return bool(self.options.include or self.options.prefer)
