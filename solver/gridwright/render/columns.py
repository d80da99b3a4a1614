"""Numbered lists that flow down columns, round a grid and on to further pages."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from gridwright.render.drawing import Shape
from gridwright.render.typesetting import (
    ASCENT,
    FLUSH_RIGHT,
    LEADING,
    Line,
    labels,
    paragraph,
    width_of,
    wrapped,
)

GUTTER = 12.0
_ITEM_GAP, _HEADING_GAP, _HEADING_SCALE = 0.28, 0.7, 1.1
_LEAST_SQUEEZE = 0.6
_LONGEST_WHOLE = 12  # An item of more lines may be split between columns.
_SPARE_LINES = 0.3  # For the gap between a heading and its first item.


class Item(NamedTuple):
    number: Line | None  # A heading has none.
    text: Line


class Column(NamedTuple):
    page: int
    x: float
    top: float
    bottom: float


class Spot(NamedTuple):
    """Where some lines of an item go."""

    item: Item
    lines: Sequence[Line]
    column: Column
    top: float
    bottom: float


@dataclass
class Flow:
    items: Sequence[Item]
    width: float  # Of a column.
    size: float

    def __post_init__(self) -> None:
        numbers = [width_of(item.number) for item in self.items if item.number]
        self._indent = (max(numbers, default=0) + 0.5) * self.size
        room = (self.width - self._indent) / self.size
        self._lines = [wrapped(_squeezed(item.text, room), room) for item in self.items]

    def through(self, columns: Sequence[Column]) -> list[Spot] | None:
        """None if they do not fit. No heading ends a column."""
        step, spots, remaining = self.size * LEADING, [], iter(columns)
        column = next(remaining)
        y = column.top
        for at, (item, lines) in enumerate(zip(self.items, self._lines, strict=True)):
            if item.number is None and y > column.top:
                y += _HEADING_GAP * self.size
            for start in range(0, len(lines), _LONGEST_WHOLE):
                part = lines[start : start + _LONGEST_WHOLE]
                following = self._lines[at + 1][:_LONGEST_WHOLE] if item.number is None else []
                needed = len(part) + len(following) + (_SPARE_LINES if following else 0)
                while y + needed * step > column.bottom:
                    if (onward := next(remaining, None)) is None:
                        return None
                    column, y = onward, onward.top
                shown = item if start == 0 else item._replace(number=())
                spots.append(Spot(shown, part, column, y, y + len(part) * step))
                y += len(part) * step
            y += _ITEM_GAP * self.size
        return spots

    def levelled(self, columns: Sequence[Column], least_bottom: float = 0.0) -> list[Spot] | None:
        """Like `through`, with the columns of the last page ending as evenly as they can."""
        best = self.through(columns)
        if not best:
            return best
        page = best[-1].column.page
        low, high = least_bottom, max(x.bottom for x in best if x.column.page == page)
        while high - low > 1:
            middle = (low + high) / 2
            cut = [
                x._replace(bottom=middle) if x.page == page else x
                for x in columns
                if x.page <= page
            ]
            if spots := self.through(cut):
                best, high = spots, middle
            else:
                low = middle
        return best

    def shapes(self, spot: Spot) -> Iterator[Shape]:
        x, size = spot.column.x, self.size
        if spot.item.number is None:
            yield from paragraph(spot.lines, x, spot.top - 0.1 * size, size * _HEADING_SCALE)
            return
        right = x + self._indent - 0.5 * size
        yield from labels(
            spot.item.number, right, spot.top + ASCENT * size, size, anchor=FLUSH_RIGHT
        )
        yield from paragraph(spot.lines, x + self._indent, spot.top, size)


def _squeezed(text: Line, room: float) -> Line:
    """A single long word, such as an answer, is set smaller rather than cut."""
    scale = 0.999 * room / max(width_of(text), 1)
    if not _LEAST_SQUEEZE < scale < 1 or any(glyph.character == " " for glyph in text):
        return text
    return [x._replace(width=x.width * scale, scale=x.scale * scale) for x in text]
