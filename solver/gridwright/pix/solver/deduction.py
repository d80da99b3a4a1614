"""Solving as a person does, always by the simplest technique that makes progress."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import replace
from typing import get_args

import numpy as np

from gridwright.model.grid import Cell
from gridwright.model.pix import PAPER, Difficulty, Path, Picture, PixPuzzle
from gridwright.pix.kernel.routes import (
    FREE,
    NO_CLUE,
    TAKEN,
    TOO_MANY,
    Ints,
    empty_field,
    list_routes,
    new_scratch,
)

LEVELS: tuple[Difficulty, ...] = get_args(Difficulty)
_MOST_ROUTES, _MOST_ROUTE_CELLS, _MOST_STEPS = 2000, 200_000, 300_000
_MOST_TO_LOOK_AT = 200


class Deduction:
    """Clues are numbered in the puzzle's order. The clues' lengths must fit on the grid."""

    def __init__(self, puzzle: PixPuzzle) -> None:
        self._xs, self._ys, self.lengths, colours = (
            np.array(puzzle.clues, np.int32).reshape(-1, 4).T
        )
        self.field = field = empty_field(puzzle.width, puzzle.height)
        self.cells = (self._ys + 1) * field.row + self._xs + 1  # For each clue, in the field.
        self.is_open = self.lengths > 1  # For each clue: whether it is still to be joined.
        kinds = self.lengths * len(puzzle.palette) + colours
        field.holders[self.cells] = np.where(self.is_open, self.cells, TAKEN)
        field.kinds[self.cells] = np.where(self.is_open, kinds, NO_CLUE)
        self._clue_at = {cell: clue for clue, cell in enumerate(self.cells.tolist())}
        self._scratch = new_scratch(len(field.holders))
        self._listed: dict[int, Ints] = {}  # By clue: its routes, when they were last asked for.
        self._changed = np.zeros(len(field.holders), bool)  # For each cell.
        # [level, clue]: whether that technique may find something new there.
        self._is_stale = np.ones((len(LEVELS), len(self.cells)), bool)
        # The box in each clue's reach: left and top, which lie just outside, right and bottom.
        self._reaches = (
            (self._xs + 1 - self.lengths).clip(0),
            (self._ys + 1 - self.lengths).clip(0),
            (self._xs + self.lengths).clip(0, puzzle.width),
            (self._ys + self.lengths).clip(0, puzzle.height),
        )
        self.paths = [self.path_of([cell]) for cell in self.cells[~self.is_open].tolist()]
        self.difficulty: Difficulty = LEVELS[0]  # The hardest technique that was needed.
        self.stuck: int | None = None  # A clue that has no route left, which ends the puzzle.

    def wall_off(self, picture: Picture, spared: Collection[Cell]) -> None:
        """Take the painted cells, but for these."""
        walls = np.array(picture.rows) != PAPER
        walls[[y for _, y in spared], [x for x, _ in spared]] = False
        self.field.holders.reshape(-1, self.field.row)[1:-1, 1:-1][walls] = TAKEN

    def path_of(self, cells: Iterable[int]) -> Path:
        path = tuple((cell % self.field.row - 1, cell // self.field.row - 1) for cell in cells)
        return min(path, path[::-1])

    def run(self, most: Difficulty = "hard", is_over: Callable[[], bool] = lambda: False) -> bool:
        """Returns whether that solved it. Every step is forced, so the solution is then unique."""
        techniques = self._join_only_route, self._claim_common_cells, self._look_ahead
        level = 0
        self._note_changes()
        while level <= LEVELS.index(most) and self.stuck is None and not is_over():
            for clue in np.flatnonzero(self._is_stale[level] & self.is_open).tolist():
                if self.stuck is not None or is_over():
                    break
                self._is_stale[level, clue] = False
                if self.is_open[clue]:
                    techniques[level](clue)
            if self._changed.any():
                self.difficulty = max(self.difficulty, LEVELS[level], key=LEVELS.index)
                self._note_changes()
                level = 0
            else:
                level += 1
        return not self.is_open.any()

    def routes(self, clue: int, most: int = _MOST_ROUTES) -> Ints | None:
        """All that are left to the clue, or None if there are more or they take too long."""
        start, length = int(self.cells[clue]), int(self.lengths[clue])
        if (routes := self._listed.get(clue)) is not None:
            routes = self._still_usable(start, routes)
        else:
            routes = np.empty((min(most, 1 + _MOST_ROUTE_CELLS // length), length), np.int32)
            count = list_routes(self.field, self._scratch, start, routes, _MOST_STEPS)
            if count == TOO_MANY:
                return None
            routes = routes[:count].copy()
        self._listed[clue] = routes
        if not len(routes):
            self.stuck = clue
        return routes

    def _still_usable(self, start: int, routes: Ints) -> Ints:
        holders, mates, ends = self.field.holders[routes], self.field.mates, routes[:, -1]
        usable = ((holders == FREE) | (holders == start) | (holders == ends[:, None])).all(1)
        usable &= (mates[ends] == FREE) | (mates[ends] == start)
        if mates[start] != FREE:
            usable &= ends == mates[start]
        kept: Ints = routes[usable]
        return kept

    def first_routes(self, clue: int) -> list[list[int]]:
        """Up to two, of however many there are."""
        routes = np.zeros((2, self.lengths[clue]), np.int32)
        list_routes(self.field, self._scratch, int(self.cells[clue]), routes, _MOST_STEPS)
        return [route for route in routes.tolist() if route[0]]  # No route starts at cell 0.

    def _join_only_route(self, clue: int) -> None:
        routes = self.routes(clue, most=1)
        if routes is not None and len(routes) == 1:
            self.join(routes[0].tolist())

    def join(self, route: list[int]) -> None:
        self.field.holders[route] = TAKEN
        for end in (route[0], route[-1]):
            self.field.kinds[end], self.is_open[self._clue_at[end]] = NO_CLUE, False
        self.paths.append(self.path_of(route))
        self._changed[route] = True

    def _claim_common_cells(self, clue: int) -> None:
        """A cell that all of a clue's routes use is no other path's, and so is such a partner."""
        field, start, routes = self.field, self.cells[clue], self.routes(clue)
        if routes is None or not len(routes):
            return
        first, *others = routes.tolist()
        common = set(first).intersection(*others)
        claimed = [cell for cell in common if field.holders[cell] == FREE]
        field.holders[claimed] = start
        end = first[-1]
        if field.mates[start] == FREE and (routes[:, -1] == end).all():
            field.mates[start], field.mates[end] = end, start
            claimed += [int(start), end]
        self._changed[claimed] = True

    def _look_ahead(self, clue: int) -> None:
        """Drop each route that would leave some other clue with none."""
        routes = self.routes(clue)
        if routes is None or not 0 < len(routes) <= _MOST_TO_LOOK_AT:
            return
        own = routes.tolist()
        kept = {at: frozenset(route) for at, route in enumerate(own)}
        reached = frozenset[int]().union(*kept.values())
        for theirs in self._routes_of_neighbours(clue):
            if not any(map(reached.isdisjoint, theirs)):
                # A route suits the neighbour if it leaves it one, or joins the two clues.
                kept = {
                    at: cells
                    for at, cells in kept.items()
                    if any(map(cells.isdisjoint, theirs)) or own[at][::-1] in theirs
                }
        if len(kept) < len(own):
            self._listed[clue] = routes[list(kept)]
            self._changed[self.cells[clue]] = True

    def _routes_of_neighbours(self, clue: int) -> Iterator[list[list[int]]]:
        """Of each open clue whose path could meet this one's, if they are listed and few."""
        away = abs(self._xs - self._xs[clue]) + abs(self._ys - self._ys[clue])
        near = self.is_open & (away < self.lengths + self.lengths[clue] - 1)
        for other in np.flatnonzero(near).tolist():
            listed = self._listed.get(other)
            if other != clue and listed is not None and len(listed) <= _MOST_TO_LOOK_AT:
                yield listed.tolist()

    def _note_changes(self) -> None:
        """A clue is looked at again if a cell in its reach changed, counted by summed areas."""
        sums = self._changed.reshape(-1, self.field.row).cumsum(0).cumsum(1)
        left, top, right, bottom = self._reaches
        changes = sums[bottom, right] - sums[top, right] - sums[bottom, left] + sums[top, left]
        self._is_stale |= changes > 0
        self._is_stale[-1] = True  # Looking ahead depends on the neighbours' routes too.
        self._changed[:] = False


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
