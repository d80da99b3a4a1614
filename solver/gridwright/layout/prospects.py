"""How hard each span would be to fill, judged by the words that fit it alone."""

import math
from collections.abc import Iterator
from functools import lru_cache

from gridwright.layout.spans import Span, lines_of, spans_in
from gridwright.model.grid import BLOCK, OPEN, UNDECIDED, Grid, is_typed, letter_set
from gridwright.words.index import WordIndex

_WEAK_WORD = 0.05  # What it counts for beside a good one.
_CROSSING_ODDS = 1.4
"""Half of -log(the chance that two words agree in a cell): what each open cell costs a slot."""
_SHORTFALL_COST = 0.12
_SCARCITY_COST = 3.0

Trust = bool | frozenset[str]
"""Which typed runs may be entries, listed or not: any (True), those that lie between blocks already
(False), or just these words."""


class Prospects:
    """A cost is infinite exactly when no word fits, so proofs may rest on that."""

    def __init__(
        self, index: WordIndex, min_score: int, good_score: int, trust_typed: Trust = False
    ) -> None:
        self._index, self._trust_typed = index, trust_typed
        self._floors = min_score, max(min_score, good_score)
        self._count_from = lru_cache(None)(index.count_from)
        self._cost_of = lru_cache(200_000)(self._pattern_cost)

    def of_blank(self, length: int) -> float:
        return self.of_contents((OPEN,) * length)

    def of_contents(self, contents: tuple[str, ...]) -> float:
        return self._cost_of(contents)

    def of_lettered(self, template: Grid) -> Iterator[tuple[Span, float]]:
        """Each span that holds a letter, and its cost."""
        blank = {OPEN, UNDECIDED, BLOCK}
        for line in lines_of(template):
            contents = [template[cell].replace(UNDECIDED, OPEN) for cell in line.cells]
            if blank.issuperset(contents):
                continue
            for span in spans_in(template, line):
                first = span.start[0 if span.direction == "h" else 1]
                own = tuple(contents[first : first + span.length])
                if span.length < 2 or blank.issuperset(own):
                    continue
                is_given = all(map(is_typed, own)) and self._is_trusted(template, span)
                yield span, 0.0 if is_given else self._cost_of(own)

    def _is_trusted(self, template: Grid, span: Span) -> bool:
        if not isinstance(self._trust_typed, bool):
            return "".join(map(template.__getitem__, span.cells)) in self._trust_typed
        closed = (end not in template or template[end] == BLOCK for end in span.ends)
        return self._trust_typed or all(closed)

    def _pattern_cost(self, contents: tuple[str, ...]) -> float:
        pattern: list[str | None] = []
        for content in contents:
            pattern += content if is_typed(content) else [letter_set(content)]
        usable, good = (self._count_from(len(pattern), floor) for floor in self._floors)
        if any(pattern):
            usable, good = self._index.matching(pattern).searchsorted([usable, good]).tolist()
        if not usable:
            return math.inf
        words = good + _WEAK_WORD * (usable - good)
        shortfall = max(_CROSSING_ODDS * contents.count(OPEN) - math.log(words), 0)
        return _SHORTFALL_COST * shortfall + _SCARCITY_COST / math.sqrt(words)
