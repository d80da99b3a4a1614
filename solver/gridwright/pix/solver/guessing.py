"""A quick way to two solutions of a loose puzzle, whose routes would swamp CP-SAT."""

from collections.abc import Callable
from dataclasses import replace

from gridwright.model.pix import Path, Picture, PixPuzzle
from gridwright.pix.solver.deduction import Deduction


def two_solutions(
    puzzle: PixPuzzle, is_over: Callable[[], bool]
) -> tuple[list[Path], list[Path]] | None:
    """It takes any route where it is stuck, and never goes back. None proves nothing."""
    deduction, guesses = Deduction(puzzle), []
    while not deduction.run("easy", is_over):
        clue = int(deduction.is_open.argmax())
        if deduction.stuck is not None or is_over() or not (routes := deduction.first_routes(clue)):
            return None
        deduction.join(routes[0])
        guesses.append(deduction.paths[-1])
    paths = deduction.paths
    picture = replace(puzzle, paths=tuple(paths)).picture
    for guess in reversed(guesses):
        if other := _other_route(puzzle, picture, guess):
            return paths, [other if path == guess else path for path in paths]
        if is_over():
            break
    return None


def _other_route(puzzle: PixPuzzle, picture: Picture, path: Path) -> Path | None:
    """Between the path's ends, over its own cells and the paper."""
    ends = tuple(clue for clue in puzzle.clues if (clue.x, clue.y) in (path[0], path[-1]))
    alone = Deduction(replace(puzzle, clues=ends))
    alone.wall_off(picture, spared=path)
    others = set(map(alone.path_of, alone.first_routes(0))) - {path}
    return others.pop() if others else None
