"""The runs of cells that may become entries, and how hard each would be to fill."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from gridwright.model.cells import BLOCK, OPEN, UNDECIDED, is_typed, letter_set
from gridwright.model.grid import Cell, Direction, Grid, Slot, line_of_cells
from gridwright.model.typed import lies_in_typed_crossings
from gridwright.system.arithmetic import log

_WEAK_WORD = 0.05  # What it counts for beside a good one.
_CROSSING_ODDS = 1.4
"""Half of -log(the chance that two words agree in a cell): what each open cell costs a slot."""

_SHORTFALL_COST = 0.12
_SCARCITY_COST = 3.0

Word = Sequence[str]
"""An entry's cells. Without a rebus, a string will do."""

Trust = bool | frozenset[str]
"""Which typed runs may be entries, listed or not: any that was not just spelled by its crossings
(True), those that lie between blocks already (False), or just these words."""


class Span(NamedTuple):
    start: Cell
    direction: Direction
    length: int

    @property
    def cells(self) -> tuple[Cell, ...]:
        return line_of_cells(self.start, self.direction, self.length)

    @property
    def ends(self) -> tuple[Cell, Cell]:
        """The cells just before and just after it, which may be outside the grid."""
        (x, y), length = self.start, self.length
        if self.direction == "h":
            return (x - 1, y), (x + length, y)
        return (x, y - 1), (x, y + length)


def span_of(slot: Slot) -> Span:
    return Span(slot.cells[0], slot.direction, len(slot.cells))


def lines_of(grid: Grid) -> list[Span]:
    rows = [Span((0, y), "h", grid.width) for y in range(grid.height)]
    return rows + [Span((x, 0), "v", grid.height) for x in range(grid.width)]


def spans_in(template: Grid, line: Span) -> Iterator[Span]:
    """Each run of one or more cells that holds no block and can have one at both ends."""
    cells = line.cells
    contents = [BLOCK, *map(template.__getitem__, cells), BLOCK]
    for first in range(1, len(cells) + 1):
        last = first
        while contents[first - 1] in (BLOCK, UNDECIDED) and contents[last] != BLOCK:
            if contents[last + 1] in (BLOCK, UNDECIDED):
                yield Span(cells[first - 1], line.direction, last - first + 1)
            last += 1


def all_spans_in(line: Span) -> Iterator[Span]:
    """Bars can end an entry anywhere."""
    for at, cell in enumerate(line.cells):
        yield from (Span(cell, line.direction, n) for n in range(1, line.length - at + 1))


def with_word(template: Grid, span: Span, word: Word) -> Grid | None:
    """The template with the word and a block at each end, if they fit. `.` is any letter."""
    changes = {end: BLOCK for end in span.ends if end in template}
    if any(template[end] not in (BLOCK, UNDECIDED) for end in changes):
        return None
    return with_letters(template, span, word, changes)


def with_letters(template: Grid, span: Span, word: Word, others: dict[Cell, str]) -> Grid | None:
    changes = dict(others)
    for cell, letter in zip(span.cells, word, strict=True):
        if template[cell] in (UNDECIDED, OPEN):
            changes[cell] = letter
        elif template[cell] == BLOCK or letter not in (template[cell], OPEN):
            return None
    return template.replace(changes)


class SpanCosts:
    """A cost is infinite exactly when no word fits, so proofs may rest on that."""

    def __init__(
        self, count_words: Callable[[list[str | None]], tuple[int, int]], trust_typed: Trust = False
    ) -> None:
        """`count_words` tells how many words fit a pattern, and how many of those are good."""
        self._count_words, self._trust_typed = count_words, trust_typed
        self._cost_of = lru_cache(200_000)(self._pattern_cost)

    def of_blank(self, length: int) -> float:
        return self.of_contents((OPEN,) * length)

    def of_contents(self, contents: tuple[str, ...]) -> float:
        return self._cost_of(contents)

    def of_lettered(self, template: Grid, is_barred: bool = False) -> Iterator[tuple[Span, float]]:
        """Each span that holds a letter, and its cost."""
        blank = {OPEN, UNDECIDED, BLOCK}
        for line in lines_of(template):
            contents = [template[cell].replace(UNDECIDED, OPEN) for cell in line.cells]
            if blank.issuperset(contents):
                continue
            for span in all_spans_in(line) if is_barred else spans_in(template, line):
                first = span.start[0 if span.direction == "h" else 1]
                own = tuple(contents[first : first + span.length])
                if span.length < 2 or blank.issuperset(own):
                    continue
                is_given = all(map(is_typed, own)) and self._is_trusted(template, span)
                yield span, 0.0 if is_given else self._cost_of(own)

    def _is_trusted(self, template: Grid, span: Span) -> bool:
        if not isinstance(self._trust_typed, bool):
            return "".join(map(template.__getitem__, span.cells)) in self._trust_typed
        if all(end not in template or template[end] == BLOCK for end in span.ends):
            return True
        if not self._trust_typed:
            return False
        is_entry = any(slot.cells == span.cells for slot in template.slots)  # Bars may end it.
        return is_entry or not lies_in_typed_crossings(template, span.cells, span.direction)

    def _pattern_cost(self, contents: tuple[str, ...]) -> float:
        pattern: list[str | None] = []
        for content in contents:
            pattern += content if is_typed(content) else [letter_set(content)]
        usable, good = self._count_words(pattern)
        if not usable:
            return math.inf
        words = good + _WEAK_WORD * (usable - good)
        shortfall = max(_CROSSING_ODDS * contents.count(OPEN) - log(words), 0)
        return _SHORTFALL_COST * shortfall + _SCARCITY_COST / math.sqrt(words)
