"""The letter-consistency model over propagated tables: a Boolean for each word and each letter."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from ortools.sat.python import cp_model

from gridwright.fill.problem import Fill, OpenSlot, Problem, is_chosen
from gridwright.fill.search.budget import Task
from gridwright.model.grid import Cell, Slot
from gridwright.model.spelling import length_of, letters_of
from gridwright.words.index import Ranks
from gridwright.words.stems import near_duplicate_marks

Variables = NDArray[np.intp]

_MARKS_PER_STEP = 10_000


class Encoding:
    """Constraints are written by variable number, which is far quicker than by object."""

    def __init__(self, problem: Problem, tables: list[Ranks]) -> None:
        self.model = cp_model.CpModel()
        self._problem, self._tables = problem, tables
        self._words: list[Variables] = []  # For each slot: the flag of each word of its table.
        # For each cell: the flag of each letter.
        self._letters: defaultdict[Cell, dict[int, int]] = defaultdict(dict)
        self._values: list[dict[int, int]] = []  # For each whole slot: the flag of each value,
        self._weak: list[int] = []  # and of its being weak.

    def build(self) -> Task[None]:
        for slot, table in enumerate(self._tables):
            self._words.append(np.array([self._new_flag() for _ in range(len(table))], np.intp))
            self._link_letters(slot)
            if self._problem.slots[slot].is_partial:
                self._exactly_one(self._words[slot].tolist())
            else:
                self._link_values(slot)
            yield
        for flags in self._letters.values():
            self._exactly_one(flags.values())
        yield from self._forbid_repeats()
        self._add_requirements()

    def minimise_weak(self) -> None:
        self.model.minimize(self._weak_entries())

    def maximise_points(self, max_weak: int) -> None:
        self.model.add(self._weak_entries() <= max_weak)
        flags, losses = [], []
        for values in self._values:
            # A flag for each step down in value. An integer would be bounded a tick at a time.
            lower: list[int] = []
            for low, high in pairwise(sorted(values)):
                lower = [self._any_of([*lower, values[low]])]
                flags += lower
                losses.append(high - low)
        lost = cp_model.LinearExpr.weighted_sum(self._variables(flags), losses)
        self.model.minimize(lost + self._penalties())

    def start_from(self, fill: Fill) -> None:
        hint = self.model.proto.solution_hint
        for table, words, rank in zip(self._tables, self._words, fill, strict=True):
            hint.vars.extend(words.tolist())
            hint.values.extend((table == rank).astype(int).tolist())

    def fill(self, values: Iterable[int]) -> Fill:
        solution = np.fromiter(values, np.int64)
        pairs = zip(self._tables, self._words, strict=True)
        return tuple(int(table[solution[words].argmax()]) for table, words in pairs)

    def _new_flag(self) -> int:
        variables = self.model.proto.variables
        variables.add().domain.extend((0, 1))
        return len(variables) - 1

    def _exactly_one(self, literals: Iterable[int]) -> None:
        self.model.proto.constraints.add().exactly_one.literals.extend(list(literals))

    def _define(self, flag: int, words: list[int]) -> None:
        """The flag is true exactly when one of the words is chosen."""
        self._exactly_one([~flag, *words])  # CP-SAT numbers a negated variable so.

    def _link_letters(self, slot: int) -> None:
        problem = self._problem
        cells = problem.slots[slot].cells
        letters = problem.slots[slot].table.letters[self._tables[slot]]
        for position, cell in enumerate(cells):
            if is_chosen(problem.grid[cell]):
                flags = self._letters[cell]
                groups = dict(_grouped(letters[:, position], self._words[slot]))
                for letter in sorted(groups.keys() | flags.keys()):
                    if letter not in flags:
                        flags[letter] = self._new_flag()
                    self._define(flags[letter], groups.get(letter, []))

    def _link_values(self, slot: int) -> None:
        table, ranks, words = self._problem.slots[slot].table, self._tables[slot], self._words[slot]
        flags = {value: self._any_of(own) for value, own in _grouped(table.values[ranks], words)}
        self._exactly_one(flags.values())
        self._values.append(flags)
        if weak := words[ranks >= table.good].tolist():
            self._weak.append(self._any_of(weak))

    def _any_of(self, words: list[int]) -> int:
        self._define(flag := self._new_flag(), words)
        return flag

    def _penalties(self) -> cp_model.LinearExpr:
        """A flag for each two entries that may bear one mark, which is set if they do."""
        problem, flags, points = self._problem, [], []
        if not (penalties := problem.objective.penalties):
            return cp_model.LinearExpr.sum([])
        # By mark: each entry that may bear it, and a literal that is true if it does not.
        bearers = defaultdict[int, list[tuple[Slot, list[int]]]](list)
        for typed, row in problem.marks_of_typed.items():
            for mark in row:
                bearers[mark].append((typed, []))
        for slot, ranks, words in self._whole_slots():
            marks = slot.table.marks[ranks]
            rows, columns = (marks >= 0).nonzero()
            for mark, own in _grouped(marks[rows, columns], words[rows]):
                penalty, lacks = penalties[mark % len(penalties)], [~self._any_of(own)]
                for other, other_lacks in bearers[mark]:
                    if penalty.applies_to(slot.slot, other):
                        flags.append(self._new_flag())
                        points.append(penalty.points)
                        self._at_least_one([flags[-1], *lacks, *other_lacks])
                bearers[mark].append((slot.slot, lacks))
        return cp_model.LinearExpr.weighted_sum(self._variables(flags), points)

    def _forbid_repeats(self) -> Task[None]:
        problem = self._problem
        holders = defaultdict(list)
        for slot, table, flags in self._whole_slots():
            words = slot.table.words(table)
            for word, flag in zip(words, flags.tolist(), strict=True):
                for mark in near_duplicate_marks(word) if problem.avoid_near_duplicates else [word]:
                    holders[mark].append(flag)
            yield
        for count, shared in enumerate(holders.values()):
            if len(shared) > 1:
                self.model.proto.constraints.add().at_most_one.literals.extend(shared)
            if count % _MARKS_PER_STEP == 0:
                yield

    def _add_requirements(self) -> None:
        problem = self._problem
        for word in problem.required:
            self._at_least_one(
                flag
                for slot, table, flags in self._whole_slots()
                if slot.length == length_of(word)
                for flag in flags[table == slot.table.rank(word)].tolist()
            )
        for letter in letters_of(problem.required_letters):
            code = problem.alphabet.index(letter) if letter in problem.alphabet else None
            self._at_least_one(flags[code] for flags in self._letters.values() if code in flags)
        if problem.max_weak is not None:
            self.model.add(self._weak_entries() <= problem.max_weak)

    def _whole_slots(self) -> list[tuple[OpenSlot, Ranks, Variables]]:
        problem = self._problem
        return [(problem.slots[at], self._tables[at], self._words[at]) for at in problem.whole]

    def _weak_entries(self) -> cp_model.LinearExpr:
        return cp_model.LinearExpr.sum(self._variables(self._weak))

    def _variables(self, flags: list[int]) -> list[cp_model.IntVar]:
        return list(map(self.model.get_bool_var_from_proto_index, flags))

    def _at_least_one(self, literals: Iterable[int]) -> None:
        self.model.proto.constraints.add().bool_or.literals.extend(list(literals))


def _grouped(keys: NDArray[np.integer], flags: Variables) -> Iterator[tuple[int, list[int]]]:
    for key in np.unique(keys).tolist():
        yield key, flags[keys == key].tolist()
