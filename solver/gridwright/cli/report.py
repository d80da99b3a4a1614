"""Showing and saving the result of a fill."""

import io
import sys
import time
from collections.abc import Collection, Iterable
from dataclasses import asdict, replace

from gridwright.api import Placed, PuzzleResult, Result, cells_of_note, summary, typed_cells
from gridwright.cli import streams
from gridwright.cli.saving import Target, save_result, takes_standard_output
from gridwright.cli.streams import as_json, show, tell, warn
from gridwright.model.cells import OPEN, UNDECIDED
from gridwright.model.grid import Cell, Grid
from gridwright.model.messages import listed
from gridwright.model.puzzle import Puzzle

_CLASH = "!"


def report(
    result: Result,
    began: float,
    target: Target,
    json: bool,
    only_best: bool = False,
    warnings: Iterable[str] | None = None,
) -> int:
    """`began` is when the command did. The answer is the exit code.

    With `only_best`, the alternatives are shown but are not part of the grid text. `warnings` are
    those of the result that have not been shown yet.
    """
    load = time.perf_counter() - began - result.seconds.total
    result = replace(result, seconds=replace(result.seconds, load=load))
    warn(result.warnings if warnings is None else warnings)
    for number, other in enumerate(() if only_best else result.alternatives, 2):
        warn(f"number {number}: {warning}" for warning in other.warnings)
    fills = [result, *result.alternatives]
    grids = [fill.grid for fill in fills[: 1 if only_best else None]]
    content = result.to_json()
    puzzle = result.puzzle if isinstance(result, PuzzleResult) else Puzzle(result.grid)
    is_kept = result.filled and save_result(target, puzzle, grids, as_json(content))
    if json:
        show(as_json(content))
    elif not result.filled:
        _mark(result.grid, cells_of_note(result))
        tell(summary(result))
    elif sys.stdout.isatty() and not takes_standard_output(target):
        for number, fill in reversed(list(enumerate(fills, 1))):  # The best stays on the screen.
            if len(fills) > 1:
                show(f"\nNumber {number} of {len(fills)}\n")
            _draw(fill, fill.puzzle if isinstance(fill, PuzzleResult) else puzzle)
    else:
        if not is_kept:
            show("\n\n".join(map(str, grids)))
            show_unseen(puzzle)
        tell(summary(result))
        for number, other in enumerate(result.alternatives, 2):
            tell(
                f"Number {number}:\n{other.grid}\n{summary(other)}" if only_best else summary(other)
            )
    return streams.exit_code(result.status, result.cancelled)


def show_unseen(puzzle: Puzzle) -> None:
    """After grid text: what that cannot show."""
    grid = puzzle.grid
    if grid.bars:
        from gridwright.cli.terminal import print_grid

        print_grid(grid, drawing := io.StringIO())
        tell(drawing.getvalue().rstrip())
    unseen = {"the bars": grid.bars, "the circles": puzzle.circles, "the shading": puzzle.colours}
    if names := [name for name, cells in unseen.items() if cells]:
        warn([f"grid text does not show {listed(names)}; save it as .ipuz"])


def _draw(result: Result, puzzle: Puzzle) -> None:
    from gridwright.cli.terminal import arrows_of, print_entries, print_grid

    marked, typed = cells_of_note(result), typed_cells(result)
    lists_entries = not (
        result.grid.voids and all(entry.given for entry in result.entries)
    )  # A criss-cross.
    marks = {*puzzle.circles, *puzzle.colours}
    print_grid(result.grid, sys.stdout, marked, typed * lists_entries, arrows_of(puzzle), marks)
    print_entries(result.entries if lists_entries else (), sys.stdout, puzzle)
    show(summary(result))


def _mark(grid: Grid, cells: Collection[Cell]) -> None:
    if not cells:
        return
    if sys.stderr.isatty():
        from gridwright.cli.terminal import print_grid

        print_grid(grid, sys.stderr, marked=cells)
        return
    marked = {cell for cell in cells if cell in grid and grid[cell] in (OPEN, UNDECIDED)}
    for y, row in enumerate(grid.cells):
        tell("".join(_CLASH if (x, y) in marked else cell for x, cell in enumerate(row)))


def show_placed(placed: Placed, json: bool, **more: object) -> int:
    violations = [placed.violation] if placed.violation else []
    if json:
        show(as_json({**more, "rows": placed.rows, "violations": list(map(asdict, violations))}))
    else:
        show("\n".join([*placed.rows, *map(str, violations)]))
    return streams.NO_SOLUTION if violations else streams.DONE
