"""From a picture to a puzzle that the solver has passed."""

import random
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import islice

from gridwright.model.errors import InputError, check_choice, check_type
from gridwright.model.pix import PAPER, Difficulty, Path, Picture, PixClue, PixPuzzle
from gridwright.pix.cutter import Cutter, Tangle
from gridwright.pix.solver.deduction import LEVELS, Deduction
from gridwright.pix.solver.solving import solve_pix

_LONGEST = {"easy": 10, "medium": 12, "hard": 14}
_CELLS_PER_TANGLE = 400
_TRIES_PER_TANGLE = {"easy": 0, "medium": 6, "hard": 40}
_ATTEMPTS = 4  # At reaching the difficulty, which a small or speckled picture may not allow.
_MOST_CHECKS = 4  # Of the whole puzzle, while tangles are added.


def make_pix(picture: Picture, *, difficulty: Difficulty = "medium", seed: int = 0) -> PixPuzzle:
    """A puzzle with exactly one set of paths. Its `difficulty` is measured, and may be lower."""
    check_type("the picture", picture, Picture, advice="read_picture reads one")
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
