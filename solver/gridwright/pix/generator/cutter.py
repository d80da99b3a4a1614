"""Driving the kernel that cuts a picture into paths."""

import random
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from gridwright.model.pix import PAPER, Path, Picture
from gridwright.pix.generator.moves import Change, anneal, find_tangle
from gridwright.pix.generator.proofs import NOBODY, WALL, Cutting, Ints, Walk
from gridwright.pix.generator.relevelling import MOST_RAISES, Journal

_ROUNDS, _MOVES_PER_CELL, _STEPS_PER_CELL = 6, 50, 380
"""A round ends with its moves or, in wide areas of one colour, with the steps of its proofs."""
_FIRST_HEAT, _LAST_HEAT = 0.4, 0.15


class Tangle(NamedTuple):
    """A change after which some paths can be found only by reasoning about several at once."""

    old: tuple[Path, ...]
    new: tuple[Path, ...]
    others: tuple[Path, ...]


def _ints(*shape: int) -> Ints:
    return np.zeros(shape, np.int64)


class Cutter:
    """It starts with every painted cell as a 1."""

    def __init__(self, picture: Picture, longest: int, chance: random.Random) -> None:
        self._chance = chance
        inside = np.array(picture.rows, np.int64)
        colours = np.pad(inside, longest, constant_values=PAPER)
        row, painted = colours.shape[1], np.flatnonzero(colours != PAPER)
        # A 1 joins nothing, so any clue will do for it.
        clues = np.pad((inside != PAPER).astype(np.int64), longest, constant_values=WALL).ravel()
        owners, paths = _ints(colours.size) + NOBODY, _ints(len(painted), longest)
        owners[painted], paths[:, 0] = np.arange(len(painted)), painted
        ys, xs = np.divmod(np.arange(colours.size, dtype=np.int64), row)
        lengths, levels = _ints(len(painted)) + 1, _ints(len(painted))
        self._cutting = Cutting(
            row, longest, xs, ys, colours.ravel(), clues, owners, paths, lengths, levels
        )
        self._walk = Walk(
            _ints(longest), _ints(longest), _ints(longest), np.zeros(colours.size, bool), _ints(1)
        )
        self._journal = Journal(
            _ints(1), _ints(MOST_RAISES), _ints(MOST_RAISES), _ints(MOST_RAISES)
        )
        self._change = Change(_ints(2), _ints(2, 2 * longest), _ints(2), _ints(2))
        self._state = self._cutting, self._walk, self._journal, self._change

    def cut(self) -> list[Path]:
        cells = len(self._cutting.lengths)
        for heat in np.linspace(_FIRST_HEAT, _LAST_HEAT, _ROUNDS).tolist():
            self._walk.budget[0] = _STEPS_PER_CELL * cells
            anneal(*self._state, _MOVES_PER_CELL * cells, heat, self._chance.getrandbits(31))
        return list(map(self._path, np.flatnonzero(self._cutting.lengths).tolist()))

    def tangles(self) -> Iterator[Tangle]:
        """Changes to the paths that `cut` gave. It may repeat itself, and need not end."""
        change, journal, moves = self._change, self._journal, 50 * len(self._cutting.lengths)
        while find_tangle(*self._state, moves, self._chance.getrandbits(31)):
            old = change.paths.tolist()
            others = dict.fromkeys(
                x for x in journal.paths[: journal.size[0]].tolist() if x not in old
            )
            new = [self._cells(change.cells[at, :n]) for at, n in enumerate(change.lengths) if n]
            yield Tangle(tuple(map(self._path, old)), tuple(new), tuple(map(self._path, others)))

    def _path(self, path: int) -> Path:
        return self._cells(self._cutting.paths[path, : self._cutting.lengths[path]])

    def _cells(self, cells: Ints) -> Path:
        row, margin = self._cutting.row, self._cutting.longest
        path = tuple((cell % row - margin, cell // row - margin) for cell in cells.tolist())
        return min(path, path[::-1])
