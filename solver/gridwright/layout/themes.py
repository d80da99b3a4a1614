"""Laying theme entries out in symmetric places, with the spacing that constructors use."""

import math
import random
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from gridwright.layout import aims
from gridwright.layout.aims import is_themeless
from gridwright.layout.forced import settle
from gridwright.layout.plan import Plan
from gridwright.layout.spans import Span, Word, lines_of
from gridwright.model.cells import BLOCK, OPEN, UNDECIDED
from gridwright.model.geometry import Symmetry, images
from gridwright.model.grid import Cell, Direction, Grid, reading_order
from gridwright.system.arithmetic import log

HABITUAL = 1.5
"""Up to this freedom, entries keep the order in which they were given."""

_ATTEMPTS = 4
_SPOTS_TRIED = 12
_SMALLEST_THEMED = 11
_LONGEST_THEME = 21
_SHORTEST_IN_A_ROW = 8  # A shorter revealer with no mate goes in the last corner.
_SURE_CENTRE = 1.6  # Up to this freedom, an entry with no mate is always tried in the centre.

# What counts against a place.
_OFF_ROW = 2.0  # For each row between it and the usual one.
_DOWN = 7.0
_INDENTED = 1.5  # It touches neither side.
_SAME_SIDE, _NEAR_ROWS = 1.0, 5  # It starts in the same column as a near one.
_EDGE_ROW = 6.0  # It is in one of the two outer rows.
_CROWDING = {0: 99.0, 1: 0.7, 2: 0.1}
"""The cost of each letter that has another theme letter so many rows away."""
_FORCED_BLOCK = 0.4
_OUT_OF_ORDER = 4.0  # The revealer would not seem to be last.

_OTHER_WAY: dict[Direction, Direction] = {"h": "v", "v": "h"}
_TRANSPOSED: dict[Symmetry, Symmetry] = {"left-right": "top-bottom", "top-bottom": "left-right"}


def blank_theme(plan: Plan, chance: random.Random) -> list[str]:
    """Room for a usual theme, as entries of open cells. Small and themeless grids have none."""
    width, height = plan.template.width, plan.template.height
    if min(width, height) < _SMALLEST_THEMED or is_themeless(plan) or plan.is_barred:
        return []
    lengths = [n for n in range(int(0.6 * width), width + 1) if n <= _LONGEST_THEME]
    # Lengths just under the width need bars of blocks, so they are rarer.
    weights = [0.3 if 0 < width - n < 4 else 1 for n in lengths]
    count = chance.randint(max(height // 5, 3), height // 3)
    pairs = chance.choices(lengths, weights, k=count // 2) if lengths else []
    has_centre = count % 2 and height % 2
    centres = [n for n in lengths if (width - n) % 2 == 0] if has_centre else []
    return [OPEN * n for n in [*pairs, *pairs, *chance.sample(centres, min(len(centres), 1))]]


class Theme(NamedTuple):
    entries: Sequence[Word] = ()
    has_revealer: bool = False  # The last entry is one.
    runs_down: bool = False


def arrange(
    plan: Plan, pinned: Sequence[Span], theme: Theme, chance: random.Random, freedom: float
) -> Grid | None:
    """The settled template with all the entries in it, if room is found.

    The higher `freedom` is, from 1 on, the further it strays from habit.
    """
    if theme.runs_down:
        pinned = [Span(x.start[::-1], _OTHER_WAY[x.direction], x.length) for x in pinned]
        plan = _transposed_plan(plan)
    attempts = (
        _Arrangement(plan, pinned, theme, chance, freedom).whole() for _ in range(_ATTEMPTS)
    )
    found = []
    for template in filter(None, attempts):
        found.append(template)
        if not aims.edge_bars(template) or freedom > HABITUAL:
            break
    best = min(found, key=aims.edge_bars, default=None)
    return _transposed(best) if best and theme.runs_down else best


def _transposed_plan(plan: Plan) -> Plan:
    symmetry = _TRANSPOSED.get(plan.rules.symmetry, plan.rules.symmetry)
    return Plan(_transposed(plan.template), replace(plan.rules, symmetry=symmetry, size=None))


def _transposed(grid: Grid) -> Grid:
    bars = frozenset((cell[::-1], _OTHER_WAY[direction]) for cell, direction in grid.bars)
    return Grid(tuple(zip(*grid.cells, strict=True)), bars)


class _Arrangement:
    def __init__(
        self,
        plan: Plan,
        pinned: Sequence[Span],
        theme: Theme,
        chance: random.Random,
        freedom: float,
    ) -> None:
        self._plan, self._theme, self._chance, self._freedom = plan, theme, chance, freedom
        self._taken = list(pinned)
        self._revealer: Span | None = None

    def whole(self) -> Grid | None:
        waiting = list(self._theme.entries)
        revealer = waiting.pop() if self._theme.has_revealer else None
        if self._freedom > HABITUAL:
            self._chance.shuffle(waiting)
        for span in list(self._taken):
            self._fill_opposite(span, waiting)
        has_mate = sum(len(word) == len(revealer or "") for word in waiting) % 2
        is_in_corner = revealer and not has_mate and len(revealer) < _SHORTEST_IN_A_ROW
        outer = 2 * bool(revealer and not is_in_corner)
        mate = [x for x in waiting if len(x) == len(revealer or "")][:has_mate]
        waiting = [word for word in waiting if word not in mate]
        self._fill_centre(waiting)
        rows = self._usual_rows(waiting, len(self._theme.entries), outer)
        if revealer:
            last = self._plan.template.height - 1
            row = last if is_in_corner else last - next(iter(rows), 0)
            if not self._put_somewhere(revealer, row, mate, is_revealer=True):
                return None
            is_mirrored = self._plan.rules.symmetry == "left-right"
            rows, waiting = rows[bool(outer) and not is_mirrored :], mate + waiting
        while waiting:
            if not self._put_somewhere(waiting.pop(0), rows.pop(0) if rows else None, waiting):
                return None
        return self._plan.template

    def _put_somewhere(
        self, word: Word, row: float | None, mates: list[Word], is_revealer: bool = False
    ) -> bool:
        def cost(spot: Span) -> float:  # A solver comes to the right-hand end last.
            ends_early = is_revealer and spot.ends[1] in self._plan.template
            revealer = None if is_revealer or not self._theme.runs_down else self._revealer
            # Down entries are numbered by the row in which they start.
            is_numbered_later = revealer is not None and any(
                other.start[0] > revealer.start[0] for other in (spot, *self._opposites(spot))
            )
            return self._cost(spot, row) + _OUT_OF_ORDER * (ends_early or is_numbered_later)

        spots = self._spots(len(word))
        if is_revealer:
            earlier = [other.start for other in self._taken if other.direction == "h"]
            latest = max(map(reading_order, earlier), default=(-1, -1))
            spots = [spot for spot in spots if reading_order(spot.start) > latest]
        for spot in sorted(spots, key=cost)[:_SPOTS_TRIED]:
            self._revealer = spot if is_revealer else self._revealer
            if self._put_pair(spot, word, mates):
                return True
        return False

    def _put(self, span: Span, word: Word) -> bool:
        if self._revealer and reading_order(span.start) > reading_order(self._revealer.start):
            return False
        written = self._plan.written(self._plan.template, span, word)
        settled = written and settle(replace(self._plan, template=written))
        if isinstance(settled, Grid):
            self._plan = replace(self._plan, template=settled)
            self._taken.append(span)
        return isinstance(settled, Grid)

    def _put_pair(self, span: Span, word: Word, waiting: list[Word]) -> bool:
        before = self._plan, list(self._taken)
        if self._put(span, word) and self._fill_opposite(span, waiting):
            return True
        self._plan, self._taken = before
        return False

    def _fill_opposite(self, span: Span, waiting: list[Word]) -> bool:
        """With the last word of the same length, if any is left, so a quotation keeps its order."""
        for opposite in self._opposites(span):
            mates = [word for word in waiting if len(word) == span.length]
            if mates and opposite not in self._taken:
                if not self._put(opposite, mates[-1]):
                    return False
                waiting.remove(mates[-1])
        return True

    def _fill_centre(self, waiting: list[Word]) -> None:
        template, lengths = self._plan.template, list(map(len, waiting))
        odd_ones = sorted(length for length in set(lengths) if lengths.count(length) % 2)
        self._chance.shuffle(odd_ones)
        if is_themeless(self._plan) or self._chance.random() * self._freedom > _SURE_CENTRE:
            return
        for length in odd_ones:
            span = Span(((template.width - length) // 2, template.height // 2), "h", length)
            same = [word for word in waiting if len(word) == length]
            is_its_own_mate = span.start[0] >= 0 and not self._opposites(span)
            if is_its_own_mate and self._put(span, same[len(same) // 2]):
                waiting.remove(same[len(same) // 2])
                return

    def _opposites(self, span: Span) -> list[Span]:
        template, symmetry = self._plan.template, self._plan.rules.symmetry
        if symmetry == "none":  # Themes are still paired.
            symmetry = "180"
        ends = span.cells[0], span.cells[-1]
        firsts, lasts = (images(symmetry, end, template.width, template.height) for end in ends)
        found = [
            Span(min(first, last), "h" if first[1] == last[1] else "v", span.length)
            for first, last in zip(firsts, lasts, strict=True)
        ]
        return [other for other in dict.fromkeys(found) if other != span]

    def _usual_rows(self, waiting: list[Word], total: int, outer: int) -> list[float]:
        """Evenly spread from the third row to the third from last. `outer` more are taken."""
        height, lengths = self._plan.template.height, list(map(len, waiting))
        if is_themeless(self._plan) or height < _SMALLEST_THEMED:
            return [self._chance.choice([0, 2, 2, min(4, height // 2)])]
        count = total
        if self._plan.rules.symmetry != "left-right":
            count = outer + 2 * sum(math.ceil(lengths.count(length) / 2) for length in set(lengths))
            count += any(span.start[1] == height // 2 for span in self._taken)
        first = 2 if count > 3 else 2.7
        return [first + at * (height - 1 - 2 * first) / max(count - 1, 1) for at in range(count)]

    def _spots(self, length: int) -> list[Span]:
        """`spans_in` finds these too, but listing every length makes arranging slower."""
        template, spots = self._plan.template, []
        for line in lines_of(template):
            if self._plan.rules.checking == "half" and sum(line.start) % 2:
                continue  # The lattice's blocks are in the odd lines.
            if line.direction == "v" and (self._theme.has_revealer or self._theme.runs_down):
                continue
            cells = line.cells
            contents = [BLOCK, *map(template.__getitem__, cells), BLOCK]
            for at in range(line.length - length + 1):
                before, *inside, after = contents[at : at + length + 2]
                if BLOCK not in inside and {before, after} <= {BLOCK, UNDECIDED}:
                    spots.append(Span(cells[at], line.direction, length))
        return [spot for spot in spots if spot not in self._taken]

    def _cost(self, span: Span, row: float | None) -> float:
        """`row` is the usual one for the entry, if it has one."""
        template, is_down = self._plan.template, span.direction == "v"
        if is_down:
            (line, along), room, lines = span.start, template.height, template.width
            cost = _DOWN
        else:
            (along, line), room, lines = span.start, template.width, template.height
            cost = 0.0 if row is None else _OFF_ROW * abs(line - row)
        margins, depth = (along, room - along - span.length), min(line, lines - 1 - line)
        cost += _INDENTED * all(margins) + _EDGE_ROW * (depth < 2 and row not in (0, lines - 1))
        # A margin too short for a word fills with blocks, and so do the cells above it.
        blocks = sum(margin if margin < 4 else 1 for margin in margins)
        blocks *= not self._plan.is_barred
        cost += _FORCED_BLOCK * blocks * (1 + 2 * depth if depth < 3 and blocks > 1 else 1)
        cost += _SAME_SIDE * any(
            other.start[0] == span.start[0] and abs(other.start[1] - line) < _NEAR_ROWS
            for other in self._taken
        )
        cost += self._crowding(span)
        # With Gumbel noise, a place is cheapest with odds of exp(-cost / freedom).
        return cost + self._freedom * log(-log(self._chance.uniform(1e-9, 1 - 1e-9)))

    def _crowding(self, span: Span) -> float:
        def place(cell: Cell) -> Cell:
            return cell[::-1] if span.direction == "v" else cell

        (along, line), cost = place(span.start), 0.0
        for other in (*self._taken, *self._opposites(span)):
            if other.direction == span.direction:
                other_along, other_line = place(other.start)
                shared = min(along + span.length, other_along + other.length)
                shared -= max(along, other_along)
                weight = _CROWDING.get(abs(line - other_line), 0.0)
                cost += weight * max(shared, 0)
        return cost
