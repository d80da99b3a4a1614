"""From a picture to a puzzle: the kernel cuts it into paths, and the solver passes them."""

import random
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from gridwright.model.arguments import checks_arguments
from gridwright.model.messages import InputError, check_choice
from gridwright.model.pix import PAPER, Difficulty, Path, Picture, PixClue, PixPuzzle
from gridwright.pix.kernel import proofs
from gridwright.pix.kernel.annealing import anneal, find_tangle
from gridwright.pix.solver.deduction import LEVELS, Deduction
from gridwright.pix.solver.solving import solve_pix

_ROUNDS, _MOVES_PER_CELL, _STEPS_PER_CELL = 6, 50, 380
"""A round ends with its moves or, in wide areas of one colour, with the steps of its proofs."""
_FIRST_HEAT, _LAST_HEAT = 0.4, 0.15
_LONGEST = {"easy": 10, "medium": 12, "hard": 14}
_CELLS_PER_TANGLE = 400
_TRIES_PER_TANGLE = {"easy": 0, "medium": 6, "hard": 40}
_ATTEMPTS = 4  # At reaching the difficulty, which a small or speckled picture may not allow.
_MOST_CHECKS = 4  # Of the whole puzzle, while tangles are added.


class Tangle(NamedTuple):
    """A change after which some paths can be found only by reasoning about several at once."""

    old: tuple[Path, ...]
    new: tuple[Path, ...]
    others: tuple[Path, ...]  # The unchanged paths that are caught up in it.


def _ints(*shape: int) -> proofs.Ints:
    return np.zeros(shape, np.int64)


def _all_ones(picture: Picture, longest: int) -> proofs.Cutting:
    inside = np.array(picture.rows, np.int64)
    colours = np.pad(inside, longest, constant_values=PAPER)
    row, painted = colours.shape[1], np.flatnonzero(colours != PAPER)
    # A 1 joins nothing, so any number but NO_CLUE will do for it.
    clues = np.pad(
        np.where(inside == PAPER, proofs.NO_CLUE, 1), longest, constant_values=proofs.WALL
    )
    owners, paths = _ints(colours.size) + proofs.NOBODY, _ints(len(painted), longest)
    owners[painted], paths[:, 0] = np.arange(len(painted)), painted
    ys, xs = np.divmod(np.arange(colours.size, dtype=np.int64), row)
    return proofs.Cutting(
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
        self._walk = proofs.Walk(
            cells=_ints(longest),
            tried=_ints(longest),
            lowest=_ints(longest),
            seen=np.zeros(len(self._cutting.colours), bool),
            budget=_ints(1),
        )
        self._journal = proofs.Journal(
            size=_ints(1),
            paths=_ints(proofs.MOST_RAISES),
            old_levels=_ints(proofs.MOST_RAISES),
            turned=_ints(proofs.MOST_RAISES),
        )
        self._change = proofs.Change(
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

    def _cells(self, cells: proofs.Ints) -> Path:
        row, margin = self._cutting.row, self._cutting.longest
        path = tuple((cell % row - margin, cell // row - margin) for cell in cells.tolist())
        return min(path, path[::-1])


@checks_arguments
def make_pix(picture: Picture, *, difficulty: Difficulty = "medium", seed: int = 0) -> PixPuzzle:
    """A puzzle with exactly one set of paths. Its `difficulty` is measured, and may be lower."""
    check_choice("the difficulty", difficulty, LEVELS)
    if all(cell == PAPER for row in picture.rows for cell in row):
        raise InputError("the picture is blank")
    chance, made = random.Random(seed), []
    for _ in range(_ATTEMPTS):
        cutter = Cutter(picture, _LONGEST[difficulty], chance)
        paths = cutter.cut()
        tangles = _choose_tangles(picture, paths, cutter.tangles(), difficulty)
        made.append(_verified(picture, _with_tangles(picture, paths, tangles, difficulty)))
        if made[-1].difficulty == difficulty:
            break
    return max(made, key=lambda puzzle: LEVELS.index(puzzle.difficulty))


def _puzzle_of(picture: Picture, paths: Iterable[Path]) -> PixPuzzle:
    ends = {(y, x): len(path) for path in paths for x, y in (path[0], path[-1])}
    clues = [PixClue(x, y, length, picture.rows[y][x]) for (y, x), length in sorted(ends.items())]
    return PixPuzzle(picture.width, picture.height, picture.palette, tuple(clues))


def _verified(picture: Picture, paths: Collection[Path]) -> PixPuzzle:
    """The solver sees only the clues."""
    puzzle = _puzzle_of(picture, paths)
    answer = solve_pix(puzzle, time_limit=None)
    solved = replace(puzzle, paths=answer.paths, difficulty=answer.difficulty or "")
    if answer.status != "unique" or solved.picture != picture:
        raise RuntimeError(f"a bug in Gridwright produced a puzzle that is {answer.status}")
    return solved


def _choose_tangles(
    picture: Picture, paths: Sequence[Path], found: Iterable[Tangle], difficulty: Difficulty
) -> list[Tangle]:
    """Some that share no path, and that need just this difficulty once all round them is solved."""
    wanted = 2 + sum(map(len, paths)) // _CELLS_PER_TANGLE
    chosen: list[Tangle] = []
    used: set[Path] = set()
    tried: set[tuple[Path, ...]] = set()
    for tangle in islice(found, wanted * _TRIES_PER_TANGLE[difficulty]):
        group = {*tangle.old, *tangle.others}
        if tangle.new not in tried and used.isdisjoint(group):
            tried.add(tangle.new)
            if _difficulty_alone(picture, [*tangle.new, *tangle.others], difficulty) == difficulty:
                chosen.append(tangle)
                used |= group
        if len(chosen) == wanted:
            break
    return chosen


def _difficulty_alone(picture: Picture, paths: list[Path], most: Difficulty) -> str | None:
    cells = {cell for path in paths for cell in path}
    deduction = Deduction(_puzzle_of(picture, paths))
    deduction.wall_off(picture, cells)
    return deduction.difficulty if deduction.run(most) else None


def _with_tangles(
    picture: Picture, paths: list[Path], tangles: list[Tangle], difficulty: Difficulty
) -> list[Path]:
    """The paths, changed by those tangles that leave the whole puzzle within the difficulty."""
    for _ in range(_MOST_CHECKS if tangles else 0):
        gone = {path for tangle in tangles for path in tangle.old}
        changed = [path for path in paths if path not in gone]
        changed += [path for tangle in tangles for path in tangle.new]
        deduction = Deduction(_puzzle_of(picture, changed))
        if deduction.run(difficulty):
            return changed
        found = set(deduction.paths)
        solved = [tangle for tangle in tangles if found.issuperset(tangle.new)]
        tangles = solved if 0 < len(solved) < len(tangles) else tangles[: len(tangles) // 2]
    return paths


def load_kernels() -> None:
    """Compile them, or read them from the cache, before any clock starts."""
    make_pix(Picture(("#000000",), ((0, 0),)))
