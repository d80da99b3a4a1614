"""The verdict on a puzzle: deduction first, and CP-SAT for what that leaves."""

import math
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from itertools import compress
from typing import Any, Literal

from gridwright.model.arguments import checks_arguments
from gridwright.model.grid import Cell, reading_order
from gridwright.model.messages import InputError, cells_listed, counted
from gridwright.model.pix import Path, PixClue, PixPuzzle, is_solution
from gridwright.pix.solver.deduction import Deduction, two_solutions
from gridwright.system.machine import usable_cores

USUAL_SECONDS = 60.0


@dataclass(frozen=True)
class PixResult:
    """All but `timeout` are proved."""

    status: Literal["unique", "ambiguous", "impossible", "timeout"]
    paths: tuple[Path, ...] = ()  # A solution, in the order of finding; after a timeout, none.
    other_paths: tuple[Path, ...] = ()  # What a second solution has in place of some of them.
    cells: tuple[Cell, ...] = ()  # Where the two differ, or where it fails.
    reason: str = ""
    difficulty: str | None = None  # Of a unique one; `extreme` if it needs more than look-ahead.

    def __repr__(self) -> str:
        """Without the paths, which would fill a notebook's screen."""
        return f"<PixResult {self.status}: {self.reason or counted(len(self.paths), 'path')}>"

    def to_json(self) -> dict[str, Any]:
        """The object that `gridwright pix solve --json` prints."""
        return asdict(self)


@checks_arguments
def solve_pix(
    puzzle: PixPuzzle,
    *,
    time_limit: float | None = USUAL_SECONDS,
    threads: int | None = None,
    cancel: threading.Event | None = None,
) -> PixResult:
    """Whether the clues have exactly one set of paths. The puzzle's own `paths` are ignored."""
    if time_limit is not None and not time_limit > 0:
        raise InputError("the time limit must be a positive number of seconds")
    if refusal := _miscount(puzzle):
        return refusal
    # The kernel is compiled, or read from the cache, before the clock starts.
    Deduction(PixPuzzle(2, 1, ("#000000",), (PixClue(0, 0, 2, 0),))).routes(0)
    began, limit = time.perf_counter(), time_limit or math.inf

    def after(seconds: float) -> Callable[[], bool]:
        return lambda: time.perf_counter() - began > seconds or bool(cancel and cancel.is_set())

    deduction = Deduction(puzzle)
    if deduction.run("medium", after(limit)) or deduction.run("hard", after(limit / 3)):
        result = PixResult("unique", tuple(deduction.paths), difficulty=deduction.difficulty)
    elif deduction.stuck is not None:
        result = _stuck(puzzle.clues[deduction.stuck], deduction.paths)
    elif pair := two_solutions(puzzle, after(limit / 2)):
        result = _ambiguous(*pair)
    else:
        result = _search(puzzle, deduction, threads or usable_cores(), after(limit))
    if result.paths and not is_solution(puzzle, result.paths):
        raise RuntimeError("a bug in Gridwright produced paths that do not solve the puzzle")
    return result


def _miscount(puzzle: PixPuzzle) -> PixResult | None:
    kinds = defaultdict[tuple[int, int], list[Cell]](list)
    for x, y, length, colour in puzzle.clues:
        kinds[length, colour].append((x, y))
    for (length, colour), cells in kinds.items():
        if length > 1 and len(cells) % 2:
            clues = f"{counted(len(cells), 'clue')} of {length} in {puzzle.palette[colour]}"
            reason = f"{clues}, so one is unpaired: {cells_listed(cells, 4)}"
            return PixResult("impossible", cells=tuple(cells), reason=reason)
    # Two clues share a path, but for a 1.
    needed = sum(2 if clue.length == 1 else clue.length for clue in puzzle.clues) // 2
    if needed > puzzle.width * puzzle.height:
        return PixResult(
            "impossible", reason=f"the paths need {needed:,} cells, more than there are"
        )
    return None


def _stuck(clue: PixClue, forced: Sequence[Path]) -> PixResult:
    reason = f"the {clue.length} at ({clue.x},{clue.y}) has no route to a partner"
    if any(len(path) > 1 for path in forced):
        reason += " once the forced paths are drawn"
    return PixResult("impossible", cells=((clue.x, clue.y),), reason=reason)


def _search(
    puzzle: PixPuzzle, deduction: Deduction, threads: int, is_over: Callable[[], bool]
) -> PixResult:
    from gridwright.pix.solver.remainder import Remainder

    remainder = Remainder(deduction, is_over)
    unjoined = tuple((clue.x, clue.y) for clue in compress(puzzle.clues, deduction.is_open))
    left = counted(len(unjoined), "clue")
    first = remainder.next_solution(threads) if remainder.is_built else "unknown"
    if first == "none":
        reason = f"the {left} left after the forced paths cannot all be joined"
        return PixResult("impossible", cells=unjoined, reason=reason)
    if first == "unknown":
        state = "have too many routes to search" if remainder.is_too_large else "are undecided"
        return PixResult("timeout", cells=unjoined, reason=f"{left} {state}")
    paths, second = (*deduction.paths, *first), remainder.next_solution(threads)
    if second == "unknown":
        return PixResult("timeout", cells=unjoined, reason="it has a solution, and may have more")
    if second == "none":
        return PixResult("unique", paths, difficulty="extreme")
    return _ambiguous(paths, (*deduction.paths, *second))


def _ambiguous(first: Sequence[Path], second: Sequence[Path]) -> PixResult:
    others = sorted(set(second) - set(first))
    cells = sorted({x for path in set(first) ^ set(second) for x in path}, key=reading_order)
    ends = sorted({path[0] for path in others}, key=reading_order)
    noun = "paths" if len(ends) > 1 else "path"
    reason = f"a second solution draws the {noun} from {cells_listed(ends, 4)} differently"
    return PixResult("ambiguous", tuple(first), tuple(others), tuple(cells), reason)
