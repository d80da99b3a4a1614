"""Driving the kernel that cuts a picture into paths."""

import random
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from gridwright.model.pix import PAPER, Path, Picture
from gridwright.pix.kernel.annealing import anneal, find_tangle
from gridwright.pix.kernel.proofs import MOST_RAISES
from gridwright.pix.kernel.records import (
    NO_CLUE,
    NOBODY,
    WALL,
    Change,
    Cutting,
    Ints,
    Journal,
    Walk,
)

_ROUNDS, _MOVES_PER_CELL, _STEPS_PER_CELL = 6, 50, 380
"""A round ends with its moves or, in wide areas of one colour, with the steps of its proofs."""
_FIRST_HEAT, _LAST_HEAT = 0.4, 0.15


class Tangle(NamedTuple):
    """A change after which some paths can be found only by reasoning about several at once."""

    old: tuple[Path, ...]
    new: tuple[Path, ...]
    others: tuple[Path, ...]  # The unchanged paths that are caught up in it.


def _ints(*shape: int) -> Ints:
    return np.zeros(shape, np.int64)


def _all_ones(picture: Picture, longest: int) -> Cutting:
    inside = np.array(picture.rows, np.int64)
    colours = np.pad(inside, longest, constant_values=PAPER)
    row, painted = colours.shape[1], np.flatnonzero(colours != PAPER)
    # A 1 joins nothing, so any number but NO_CLUE will do for it.
    clues = np.pad(np.where(inside == PAPER, NO_CLUE, 1), longest, constant_values=WALL)
    owners, paths = _ints(colours.size) + NOBODY, _ints(len(painted), longest)
    owners[painted], paths[:, 0] = np.arange(len(painted)), painted
    ys, xs = np.divmod(np.arange(colours.size, dtype=np.int64), row)
    return Cutting(
        row=row,
        longest=longest,
        xs=xs,
        ys=ys,
        colours=colours.ravel(),
        clues=clues.astype(np.int64).ravel(),
        owners=owners,
        paths=paths,
        lengths=_ints(len(painted)) + 1,
        levels=_ints(len(painted)),
    )


class Cutter:
    """It starts with every painted cell as a 1."""

    def __init__(self, picture: Picture, longest: int, chance: random.Random) -> None:
        self._chance = chance
        self._cutting = _all_ones(picture, longest)
        self._walk = Walk(
            cells=_ints(longest),
            tried=_ints(longest),
            lowest=_ints(longest),
            seen=np.zeros(len(self._cutting.colours), bool),
            budget=_ints(1),
        )
        self._journal = Journal(
            size=_ints(1),
            paths=_ints(MOST_RAISES),
            old_levels=_ints(MOST_RAISES),
            turned=_ints(MOST_RAISES),
        )
        self._change = Change(
            paths=_ints(2), cells=_ints(2, 2 * longest), lengths=_ints(2), levels=_ints(2)
        )
        self._state = self._cutting, self._walk, self._journal, self._change

    def cut(self) -> list[Path]:
        cells = len(self._cutting.lengths)
        for heat in np.linspace(_FIRST_HEAT, _LAST_HEAT, _ROUNDS).tolist():
            self._walk.budget[0] = _STEPS_PER_CELL * cells
            anneal(*self._state, _MOVES_PER_CELL * cells, heat, self._chance.getrandbits(31))
        return list(map(self._path, np.flatnonzero(self._cutting.lengths).tolist()))

    def tangles(self) -> Iterator[Tangle]:
        """Changes to the paths that `cut` gave. It may repeat itself, and need not end."""
        change, journal = self._change, self._journal
        moves = _MOVES_PER_CELL * len(self._cutting.lengths)
        while find_tangle(*self._state, moves, self._chance.getrandbits(31)):
            old, raised = change.paths.tolist(), journal.paths[: journal.size[0]].tolist()
            new = zip(change.cells, change.lengths, strict=True)
            yield Tangle(
                old=tuple(map(self._path, old)),
                new=tuple(self._cells(cells[:length]) for cells, length in new if length),
                others=tuple(self._path(path) for path in dict.fromkeys(raised) if path not in old),
            )

    def _path(self, path: int) -> Path:
        return self._cells(self._cutting.paths[path, : self._cutting.lengths[path]])

    def _cells(self, cells: Ints) -> Path:
        row, margin = self._cutting.row, self._cutting.longest
        path = tuple((cell % row - margin, cell // row - margin) for cell in cells.tolist())
        return min(path, path[::-1])
