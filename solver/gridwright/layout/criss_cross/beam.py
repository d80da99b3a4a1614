"""Beam search for a criss-cross: the best few thousand figures grow by a word at a time."""

import math
import random
import zlib
from collections.abc import Generator, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwright.layout.criss_cross.kernel import ACROSS, DOWN, NONE, SIDE
from gridwright.layout.criss_cross.kernel.growing import FIGURE, Aim, Words, grow
from gridwright.model.cells import BLOCK
from gridwright.model.grid import Grid, line_of_cells
from gridwright.system.arithmetic import noise, whole_power
from gridwright.system.jit import Kernel

Word = tuple[str, ...]
"""Its cells."""

_LEAST_DENSITY = 0.4
"""Crossings come first, for as long as letters fill this share of the rectangle."""

_CELL_COST, _SPARSE_COST, _OBLONG_COST = 0.004, 0.1, 0.002
_LAST_SPARSE_COST = 0.5
_SPARSE_TOLL, _FAR_COST = 2.0, 0.02  # Where that share is out of reach, it is not worth more.
_LETTER_WORTH = 0.03  # Long words go in early, and leave gaps for the short.
_CRAMPED_LETTER_WORTH, _CRAMPED_FROM = -0.3, 0.7  # In letters to a cell. Then the short go first.
_SCARCITY_WORTH = 3.0  # Over the number of letters that the word could cross.
_WHIM, _SHORT = 0.05, 15  # Or else every seed would find the one best figure of a short list.
_TALLEST, _ROWS_OVER_CLUES = 1.2, 18
"""A taller figure would leave no room for its clues, and is laid on its side."""
_LOTS, _FINALISTS, _AS_GOOD = 7, 30, 0.6
_PAIRS_A_STEP = 300_000


def shape_cost(width: Any, height: Any, letter_cells: Any) -> Any:
    """What a finished figure's rectangle costs, in crossings."""
    area = width * height
    cost = _CELL_COST * area + _OBLONG_COST * (width - height) ** 2
    excess = np.maximum(area - letter_cells / _LEAST_DENSITY, 0)
    return cost + np.minimum(_LAST_SPARSE_COST * excess, _SPARSE_TOLL + _FAR_COST * excess)


def is_of_seed(grid: Grid, seed: int) -> bool:
    """Each layout belongs to every few seeds, so that neighbouring seeds choose different ones."""
    return zlib.crc32(str(grid).encode()) % _LOTS == seed % _LOTS


class Beam:
    def __init__(
        self,
        words: Sequence[Word],
        size: tuple[int, int],
        chance: random.Random,
        urgency: Mapping[Word, float],
        whimsy: float = 1.0,
    ) -> None:
        """Each word fits in `size` one way or the other. `urgency` adds to the worth of some."""
        dice, count = np.random.default_rng(chance.getrandbits(64)), len(words)
        codes = np.unique([cell for word in words for cell in word], return_inverse=True)[1]
        self._texts, self._size, self._lengths = words, size, np.array(list(map(len, words)))
        self._first_direction = chance.choice((ACROSS, DOWN))
        self._board = np.full((SIDE * SIDE, 2), NONE, np.int16)
        self._words = Words(
            starts=np.cumsum([0, *self._lengths]),
            codes=codes.astype(np.int64),
            owners=np.repeat(np.arange(count), self._lengths),
            keys=dice.integers(0, 2**64, len(codes), np.uint64) | np.uint64(1),
            by_code=codes.argsort(kind="stable"),
            code_starts=np.cumsum([0, *np.bincount(codes)]),
        )
        partners = np.add.reduceat(np.bincount(codes)[codes] - 1, self._words.starts[:-1])
        is_cramped = len(codes) > _CRAMPED_FROM * math.prod(size)
        worths = self._lengths * (_CRAMPED_LETTER_WORTH if is_cramped else _LETTER_WORTH)
        worths += _SCARCITY_WORTH / np.maximum(partners, 1) * (not is_cramped)
        self._shortness = shortness = whole_power(max(_SHORT / count, 1), 2)
        likely_crossings = count * min(1.2 + count / 110, 1.65)
        self._aim = Aim(
            *size,
            cell_cost=_CELL_COST,
            sparse_from=(len(codes) - likely_crossings) / _LEAST_DENSITY,
            sparse_cost=_SPARSE_COST / shortness,
            oblong_cost=_OBLONG_COST * (size[0] == size[1]),
            word_worths=worths + [urgency.get(word, 0) for word in words],
            whims=noise(dice, _WHIM * whimsy * shortness, codes.shape),
        )

    def search(self, width: int, seed: int = 0) -> Generator[None, None, Grid]:
        """The best figure with the most words. It pauses every few milliseconds."""
        figures, places = self._first_words()
        while len(children := (yield from self._best_children(figures, places, width))):
            figures, places = children, places[children["parent"]]
            places[np.arange(len(figures)), figures["word"]] = figures["place"]
        letter_cells = (places[:, :, 2] != NONE) @ self._lengths - figures["crossings"]
        merits = figures["worth"] - shape_cost(figures["width"], figures["height"], letter_cells)
        best = (-merits).argsort(kind="stable")[:_FINALISTS]
        best = best[merits[best] > merits[best[0]] - _AS_GOOD * self._shortness]
        grids = (grid for at in best for grid in self._grids(places[at]))
        first = next(grids)
        return next((x for x in chain([first], grids) if is_of_seed(x, seed)), first)

    def _first_words(self) -> tuple[NDArray[Any], NDArray[np.int16]]:
        """In a square, a figure and its transpose are as good, so one direction will do."""
        ways = [self._first_direction] if len(set(self._size)) == 1 else [ACROSS, DOWN]
        firsts = [
            (word, way)
            for word, length in enumerate(self._lengths)
            for way in ways
            if length <= self._size[way]
        ]
        figures = np.zeros(len(firsts), FIGURE)
        places = np.full((len(firsts), len(self._texts), 3), NONE, np.int16)
        for at, (word, way) in enumerate(firsts):
            places[at, word] = 0, 0, way
            figures["worth"][at], figures["key"][at] = self._aim.word_worths[word], way
        return figures, places

    def _best_children(
        self, figures: NDArray[Any], places: NDArray[np.int16], width: int
    ) -> Generator[None, None, NDArray[Any]]:
        placed = np.repeat(places[0, :, 2] != NONE, self._lengths)
        alphabet = len(self._words.code_starts) - 1
        hosts, guests = (
            np.bincount(self._words.codes[x], None, alphabet) for x in (placed, ~placed)
        )
        pairs = int(hosts @ guests) + 1  # About the most children that a figure can have.
        batch = _PAIRS_A_STEP // (pairs + len(placed)) + 1
        room = np.empty(2 * pairs * min(batch, len(figures)), FIGURE)
        found, least = [room[:0].copy()], -math.inf
        for first in range(0, len(figures), batch):
            parents = figures[first : first + batch], places[first : first + batch]
            count = grow(self._words, self._board, self._aim, *parents, least, room)
            room["parent"][:count] += first
            found.append(room[:count].copy())
            if sum(map(len, found)) > 2 * width:
                found = [_best_distinct(found, width)]
                least = float(found[0]["merit"][-1]) if len(found[0]) == width else least
            yield
        return _best_distinct(found, width)

    def _grids(self, places: NDArray[np.int16]) -> Iterator[Grid]:
        """The figure and its transpose, if they suit. Empty cells lie outside a grid."""
        cells: dict[tuple[int, int], str] = {}
        for word, (x, y, way) in zip(self._texts, places.tolist(), strict=True):
            if way != NONE:
                line = line_of_cells((x, y), "v" if way == DOWN else "h", len(word))
                cells.update(zip(line, word, strict=True))
        columns, rows = (range(min(x), max(x) + 1) for x in zip(*cells, strict=True))
        content = tuple(tuple(cells.get((x, y), BLOCK) for x in columns) for y in rows)
        grids = [
            Grid(x, voids=frozenset(Grid(x).cells_with(BLOCK)))
            for x in (content, tuple(zip(*content, strict=True)))
            if len(x[0]) <= self._size[0] and len(x) <= self._size[1]
        ]
        low = [x for x in grids if x.height <= max(_TALLEST * x.width, _ROWS_OVER_CLUES)]
        yield from low or grids


def _best_distinct(found: list[NDArray[Any]], width: int) -> NDArray[Any]:
    figures = np.concatenate(found)
    distinct = np.unique(figures["key"], return_index=True)[1]
    return figures[distinct[(-figures["merit"][distinct]).argsort(kind="stable")[:width]]]


def _cross_two_words() -> None:
    list(Beam([("A", "B"), ("A", "C")], (2, 2), random.Random(0), {}).search(1))


CRISS_CROSS_KERNEL = Kernel(grow, _cross_two_words)
