"""An arrowword's question cells: their clues, fitted inside, and their arrows.

Lengths are parts of a cell's side, so what fits does not depend on the paper.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from gridwright.model.grid import STEPS, Cell, Slot
from gridwright.model.puzzle import Clue, Puzzle
from gridwright.render.drawing import Box, Polygon, Shape
from gridwright.render.typefaces import Typefaces
from gridwright.render.typesetting import CENTRED, Line, glyphs_of, labels, width_of, wrapped

_SIZES = (0.19, 0.18, 0.17, 0.16, 0.15, 0.14)
_SMALLEST_FOR_A_LONG_WORD = 0.125
_ROOM, _PADDING, _LEADING = 0.91, 0.05, 1.04
_HEAD, _SHAFT = 0.13, 0.028  # An arrow's head is so long, and its shaft so thick.
_REACH, _TURN = 0.12, 0.16  # A bent one goes so far out of the cell, and then so far along it.
_DIVIDER = 0.014
_TOO_TALL = 2.0

Outline = list[tuple[float, float]]


class Setting(NamedTuple):
    lines: list[Line]
    size: float

    @property
    def height(self) -> float:
        return len(self.lines) * self.size * _LEADING + _PADDING


def questions_by_cell(puzzle: Puzzle) -> dict[Cell, list[Slot]]:
    """In a shared cell, the clue whose arrow leaves higher is on top; or else the across one."""
    cells = defaultdict[Cell, list[Slot]](list)
    for slot in sorted(puzzle.grid.slots, key=lambda slot: (slot.cells[0][1], slot.direction)):
        if slot.name in puzzle.questions:
            cells[puzzle.questions[slot.name]].append(slot)
    return cells


def overlong(puzzle: Puzzle, faces: Typefaces) -> list[Slot]:
    """The entries whose clues do not fit, and so go in notes."""
    cells = [QuestionCell(puzzle, faces, *item) for item in questions_by_cell(puzzle).items()]
    pairs = (pair for cell in cells for pair in zip(cell.slots, cell.settings(), strict=True))
    return [slot for slot, setting in pairs if setting is None]


@dataclass(frozen=True)
class QuestionCell:
    puzzle: Puzzle
    faces: Typefaces
    cell: Cell
    slots: Sequence[Slot]

    def settings(self) -> list[Setting | None]:
        """The largest type in which the clues fit together. The longer one gives way to a note."""
        clues: list[Clue | None] = [self.puzzle.shown(slot) for slot in self.slots]
        while True:
            for size in _SIZES:
                found = [self._set(clue or Clue("*"), size) for clue in clues]
                heights = [setting.height if setting else _TOO_TALL for setting in found]
                if sum(heights) <= 1:
                    return [x if clue else None for clue, x in zip(clues, found, strict=True)]
            clues[heights.index(max(heights))] = None

    def _set(self, clue: Clue, size: float) -> Setting | None:
        """Smaller where that keeps a long word whole, since there is no telling where it breaks."""
        glyphs = glyphs_of(clue, self.faces)
        size = min(size, 0.999 * _ROOM / _widest_word(glyphs))
        if size < _SMALLEST_FOR_A_LONG_WORD:
            return None
        return Setting(wrapped(glyphs, _ROOM / size), size)

    def shapes(self, x: float, y: float, side: float, notes: Sequence[Slot]) -> Iterator[Shape]:
        settings = [
            setting
            or Setting([glyphs_of(f"*{notes.index(slot) + 1}", self.faces, "Bold")], _SIZES[0])
            for slot, setting in zip(self.slots, self.settings(), strict=True)
        ]
        spare, top = (1 - sum(setting.height for setting in settings)) / len(settings), 0.0
        for slot, setting in zip(self.slots, settings, strict=True):
            if top:
                yield Box(x, y + side * (top - _DIVIDER / 2), side, side * _DIVIDER)
            for number, line in enumerate(setting.lines):
                baseline = top + (spare + _PADDING) / 2 + setting.size * (0.8 + number * _LEADING)
                yield from labels(
                    line, x + side / 2, y + side * baseline, side * setting.size, anchor=CENTRED
                )
            outline = self._arrow(slot, top + (setting.height + spare) / 2)
            yield Polygon(tuple((x + side * across, y + side * down) for across, down in outline))
            top += setting.height + spare

    def _arrow(self, slot: Slot, middle: float) -> Outline:
        """Its outline, from the cell's corner. `middle` is the height of the clue's centre."""
        (x, y), (start_x, start_y) = self.cell, slot.cells[0]
        out, way = (start_x - x, start_y - y), STEPS[slot.direction]
        side = out if out != way else way[::-1]
        shares_exit = sum(other.cells[0] == slot.cells[0] for other in self.slots) > 1
        # Where on the cell's edge it leaves.
        along = middle if out[0] else 0.5 + shares_exit * (0.25 if out == way else -0.2)
        if out != way:
            along = min(max(along - _TURN, 0.1), 1 - _TURN - _HEAD - 0.05)
        outline = _straight_arrow() if out == way else _bent_arrow()
        origin = (max(out[0], 0), along) if out[0] else (along, max(out[1], 0))
        return [
            (origin[0] + on * way[0] + off * side[0], origin[1] + on * way[1] + off * side[1])
            for on, off in outline
        ]


def _widest_word(glyphs: Line) -> float:
    """A hyphen ends a word, and counts as a part of it."""
    words = re.finditer("[^ -]*-?", "".join(glyph.character for glyph in glyphs))
    return max(0.1, *(width_of(glyphs[word.start() : word.end()]) for word in words))


def _straight_arrow() -> Outline:
    """Each point is so far on in the word's direction, and so far off to its side."""
    return [(0, -0.7 * _HEAD), (_HEAD, 0), (0, 0.7 * _HEAD)]


def _bent_arrow() -> Outline:
    """Out of the cell, and then along its side."""
    half, inner, outer = _SHAFT / 2, _REACH - _SHAFT / 2, _REACH + _SHAFT / 2
    head = [(_TURN, _REACH + 0.6 * _HEAD), (_TURN + _HEAD, _REACH), (_TURN, _REACH - 0.6 * _HEAD)]
    to_head = [(-half, 0), (-half, outer), (_TURN, outer)]
    return [*to_head, *head, (_TURN, inner), (half, inner), (half, 0)]
