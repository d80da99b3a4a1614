"""A grid, a word list and options together, and their restatement as a `Problem`."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from gridwright.fill.objective import Objective, Ranking, objective_for, ranking_of, spelled_names
from gridwright.fill.options import Options
from gridwright.fill.problem import Fill, OpenSlot, Problem
from gridwright.fill.result import Entry
from gridwright.model.cells import OPEN, WILD, is_typed, letter_set
from gridwright.model.grid import Cell, Grid, Slot
from gridwright.model.messages import InputError
from gridwright.model.spelling import joined, letters_of, pangram_letters, spell_bans
from gridwright.rules.presets import Rules, is_british
from gridwright.words.wordlist import (
    WordList,
    check_can_fill,
    knowledge_behind,
    load_lists,
    without_mature_subjects,
)


def or_defaults(
    words: WordList | None,
    options: Options | None,
    *,
    chooses: bool = True,
    rules: Rules | str | None = None,
    is_resumed: bool = False,
) -> tuple[WordList, Options]:
    """Return the list and the options that the caller gave, or else the usual ones.

    The usual list depends on `rules`, or else on those of the options. A job that never `chooses`
    between fills is spared the cost of a style. One that `is_resumed` keeps whatever list it had.
    """
    options = options or Options()
    if words is None:
        words = load_lists((), "en", {}, british=is_british(rules or options.rules))
    if not is_resumed:
        check_can_fill(words)
    if options.style == "easy":
        words = without_mature_subjects(words)
    if not chooses or (options.first and options.style == Options.style):
        options = replace(options, style="plain")
    if options.style != "plain":
        _ = knowledge_behind(words).has_english  # It may be slow, and the clock has not started.
    return words, options


class Limits(NamedTuple):
    """What one entry may hold."""

    min_score: int
    banned: frozenset[str]


@dataclass(frozen=True, eq=False)
class Request:
    """The grid is spelled as the list is. Near-duplicates are allowed unless the options say."""

    grid: Grid
    words: WordList
    options: Options
    terms: Objective = field(default=Objective())  # A job's own, beside those of the options.
    ignored: frozenset[Slot] = frozenset()  # Slots to leave out, which relaxes the problem.
    marked: frozenset[Cell] = frozenset()  # Circled and shaded cells, which never become blocks.
    numbered: Grid | None = None
    """The grid whose entries the options name. Copies with other blocks keep it."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "numbered", self.numbered or self.grid)

    def with_options(self, **changes: Any) -> Request:
        return replace(self, options=replace(self.options, **changes))

    def variants(self) -> list[Request]:
        """With the rule on near-duplicates settled. If the user gave none, they are avoided while
        improving, and a second variant allows them where the first is proved to have no fill."""
        options = self.options
        if options.near_duplicates:
            return [self]
        lenient = self.with_options(near_duplicates="allow")
        return [lenient] if options.first else [self.with_options(near_duplicates="avoid"), lenient]

    def ignoring(self, slots: Collection[Slot]) -> Request:
        """Required words and letters might have gone there, so they are dropped too."""
        if not slots:
            return self
        preferred = [*self.options.prefer, *self.options.include]
        relaxed = self.with_options(include=(), prefer=preferred, pangram=False)
        return replace(relaxed, ignored=self.ignored.union(slots))

    @cached_property
    def objective(self) -> Objective:
        return objective_for(self.words, self.options, self.terms)

    @cached_property
    def ranking(self) -> Ranking:
        return ranking_of(self.words, self.objective)

    def limits(self, slot: Slot) -> Limits:
        """An entry's own go with its cells, whatever its number has become."""
        return self._limits.get(slot.cells) or self._limits[None]

    @cached_property
    def _limits(self) -> dict[tuple[Cell, ...] | None, Limits]:
        options, language, grid = self.options, self.words.language, self.numbered or self.grid
        usual = Limits(options.min_score, spell_bans(options.ban, language))
        limits: dict[tuple[Cell, ...] | None, Limits] = {None: usual}
        for name, floor in options.entry_min_score.items():
            limits[grid.slot(name).cells] = usual._replace(min_score=floor)
        for name, banned in options.entry_ban.items():
            own = limits.get(cells := grid.slot(name).cells, usual)
            limits[cells] = own._replace(banned=own.banned | spell_bans(banned, language))
        return limits

    @cached_property
    def typed(self) -> dict[Slot, str]:
        return {slot: word for slot in self.grid.slots if (word := self.grid.word(slot))}

    @cached_property
    def problem(self) -> Problem:
        grid, options, words = self.grid, self.options, self.words
        is_open = [x for x in grid.slots if x not in self.typed and x not in self.ignored]
        slots = [self.open_slot(x) for x in is_open if any(grid[at] != WILD for at in x.cells)]
        required = spelled_names(options.include, words).difference(self.typed.values())
        if both := self._limits[None].banned & required:
            raise InputError(f"{min(both)} is both banned and required")
        missing = set()
        if options.pangram:
            present = (letters_of(cell) for row in grid.cells for cell in row if is_typed(cell))
            missing = pangram_letters(words.alphabet, words.language).difference(*present)
        return Problem(
            grid=grid,
            alphabet=self.ranking.alphabet,
            slots=tuple(slots),
            typed=self.typed,
            typed_marks=self.objective.marks(self.objective.batch(list(self.typed.values()))),
            objective=self.objective,
            avoid_near_duplicates=options.near_duplicates == "avoid",
            required=tuple(sorted(required)),
            required_letters=joined(sorted(missing)),
            max_weak=options.max_weak,
        )

    def open_slot(self, slot: Slot) -> OpenSlot:
        cells: list[Cell] = []
        pattern: list[str | None] = []
        contents = [self.grid.cells[y][x] for x, y in slot.cells]
        for cell, content in zip(slot.cells, contents, strict=True):
            is_given = content != OPEN and is_typed(content)
            allowed = letters_of(content) if is_given else [letter_set(content)]
            cells += [cell] * len(allowed)
            pattern += allowed
        table = self.ranking.table(len(cells))
        return OpenSlot(
            slot, tuple(cells), tuple(pattern), table, *self.limits(slot), WILD in contents
        )

    def entries(self, fill: Fill | None) -> tuple[Entry, ...]:
        """The typed entries and the fill's, with the scores that the list gives them."""
        entries = {
            slot: Entry(slot.name, word, self.words.get(word), given=True)
            for slot, word in self.typed.items()
        }
        if fill is not None:
            problem = self.problem
            words, weak = problem.words(fill), set(problem.weak_slots(fill))
            for at in problem.whole:
                slot, score = problem.slots[at].slot, problem.score(at, fill[at])
                entries[slot] = Entry(slot.name, words[at], score, given=False, weak=at in weak)
        return tuple(entries[slot] for slot in self.grid.slots if slot in entries)
