"""A grid, a word list and options together, and the verified answers to them."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from gridwright.fill.options import Options
from gridwright.fill.problem import Fill, Problem, make_problem
from gridwright.fill.result import Entry
from gridwright.fill.verify import faults, insist
from gridwright.model.errors import InputError, check_type
from gridwright.model.grid import Grid, Slot
from gridwright.words.wordlist import WordList


def or_defaults(words: WordList | None, options: Options | None) -> tuple[WordList, Options]:
    """What a caller of the library gave, checked, or else the usual list and options."""
    if isinstance(words, Options):
        raise InputError("the word list comes before the options; write options=...")
    words = WordList.load() if words is None else words
    check_type("the word list", words, WordList, advice="WordList and WordList.load make one")
    if not isinstance(options, Options | None):
        raise InputError(f"the options must be an Options, not {type(options).__name__}")
    return words, options or Options()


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
        chosen = {} if fill is None else self._chosen_entries(fill)
        entries = []
        for slot in self.grid.slots:
            if typed := self.grid.word(slot):
                entries.append(Entry(slot.name, typed, self.words.get(typed), given=True))
            elif slot in chosen:
                entries.append(chosen[slot])
        return tuple(entries)

    def _chosen_entries(self, fill: Fill) -> dict[Slot, Entry]:
        problem, entries = self.problem, {}
        words, scores, weak = problem.words(fill), problem.scores(fill), problem.weak_slots(fill)
        for number in problem.whole:
            slot, word = problem.slots[number].slot, words[number]
            score = self.words.get(word) if self.rescores_words else scores[number]
            entries[slot] = Entry(slot.name, word, score, given=False, weak=number in weak)
        return entries

    @property
    def rescores_words(self) -> bool:
        """Words that were asked for by name score more in the problem than in the list."""
        return bool(self.options.include or self.options.prefer)
