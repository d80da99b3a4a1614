"""An arrowword's question cells: their clues, fitted inside, and their arrows.

Lengths are parts of a cell's side, so what fits does not depend on the paper.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from gridwright.model.grid import STEPS, Cell, Slot
from gridwright.model.puzzle import Clue, Puzzle
from gridwright.render.drawing import Box, Polygon, Shape
from gridwright.render.typefaces import Typefaces
from gridwright.render.typesetting import Line, glyphs_of, labels, width_of, wrapped

_SIZES = (0.19, 0.18, 0.17, 0.16, 0.15, 0.14)
_SMALLEST_FOR_A_LONG_WORD = 0.125
_ROOM, _PADDING, _LEADING = 0.91, 0.05, 1.04
_HEAD, _SHAFT, _REACH, _TURN = 0.13, 0.028, 0.12, 0.16
_DIVIDER = 0.014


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
                heights = [setting.height if setting else 2.0 for setting in found]
                if sum(heights) <= 1:
                    return [x if clue else None for clue, x in zip(clues, found, strict=True)]
            clues[heights.index(max(heights))] = None

    def _set(self, clue: Clue, size: float) -> Setting | None:
        """Smaller where that keeps a long word whole, since there is no telling where it breaks."""
        glyphs = glyphs_of(clue, self.faces)
        words = "".join(glyph.character for glyph in glyphs).replace("-", " ").split(" ")
        start, widest = 0, 0.1
        for word in words:
            end = start + len(word)
            has_hyphen = end < len(glyphs) and glyphs[end].character == "-"
            widest, start = max(widest, width_of(glyphs[start : end + has_hyphen])), end + 1
        size = min(size, 0.999 * _ROOM / widest)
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
                    line, x + side / 2, y + side * baseline, side * setting.size, anchor=0.5
                )
            outline = self._arrow(slot, top + (setting.height + spare) / 2)
            yield Polygon(tuple((x + side * across, y + side * down) for across, down in outline))
            top += setting.height + spare

    def _arrow(self, slot: Slot, middle: float) -> list[tuple[float, float]]:
        """Its outline, from the cell's corner. `middle` is the height of the clue's centre."""
        out = slot.cells[0][0] - self.cell[0], slot.cells[0][1] - self.cell[1]
        way = STEPS[slot.direction]
        side = out if out != way else way[::-1]
        shares_exit = sum(other.cells[0] == slot.cells[0] for other in self.slots) > 1
        along = middle if out[0] else 0.5 + shares_exit * (0.25 if out == way else -0.2)
        if out == way:
            outline = [(0, -0.7 * _HEAD), (_HEAD, 0), (0, 0.7 * _HEAD)]
        else:  # Out of the cell, and then along its side.
            along = min(max(along - _TURN, 0.1), 1 - _TURN - _HEAD - 0.05)
            half, inner, outer = _SHAFT / 2, _REACH - _SHAFT / 2, _REACH + _SHAFT / 2
            outline = [(-half, 0), (-half, outer), (_TURN, outer), (_TURN, _REACH + 0.6 * _HEAD)]
            outline += [(_TURN + _HEAD, _REACH), (_TURN, _REACH - 0.6 * _HEAD), (_TURN, inner)]
            outline += [(half, inner), (half, 0)]
        origin = (max(out[0], 0), along) if out[0] else (along, max(out[1], 0))
        return [
            (origin[0] + on * way[0] + off * side[0], origin[1] + on * way[1] + off * side[1])
            for on, off in outline
        ]
