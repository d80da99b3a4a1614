"""The CP-SAT model of what deduction leaves: a Boolean for each listed route, and a chain of
steps for each pair of clues whose routes are too many to list."""

from collections import defaultdict
from collections.abc import Callable
from typing import Literal

import numpy as np
from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import IntVar

from gridwright.model.pix import Path
from gridwright.pix.kernel.routes import FREE
from gridwright.pix.solver.deduction import Deduction
from gridwright.system.cpsat import new_solver, solve_until

_MOST_VARIABLES = 600_000  # CP-SAT then needs about 2 GB.


class Remainder:
    def __init__(self, deduction: Deduction, is_over: Callable[[], bool]) -> None:
        self._deduction, self._is_over, self._model = deduction, is_over, cp_model.CpModel()
        self._users = defaultdict[int, list[IntVar]](list)  # By cell.
        self._routes: dict[tuple[int, ...], IntVar] = {}
        self._chains: list[list[dict[int, IntVar]]] = []  # For each pair, at each step, by cell.
        self._size = 0
        self.is_built = self._build()

    @property
    def is_too_large(self) -> bool:
        return self._size > _MOST_VARIABLES

    def next_solution(self, threads: int) -> list[Path] | Literal["none", "unknown"]:
        """One that differs from those before. `none` is proved."""
        solver = new_solver(0, threads)
        status = solve_until(solver, self._model, self._is_over)
        if status in (cp_model.INFEASIBLE, cp_model.UNKNOWN):
            return "none" if status == cp_model.INFEASIBLE else "unknown"
        routes = [route for route, flag in self._routes.items() if solver.value(flag)]
        flags = [self._routes[route] for route in routes]
        for chain in self._chains:
            taken = {x: flag for step in chain for x, flag in step.items() if solver.value(flag)}
            if taken:
                routes.append(tuple(taken))
                flags += taken.values()
        self._model.add_bool_or([~flag for flag in flags])
        return list(map(self._deduction.path_of, routes))

    def _build(self) -> bool:
        """Returns False if time or room ran out."""
        deduction = self._deduction
        unlisted = defaultdict[int, list[int]](list)  # By kind: the cells of such clues so far.
        clues = np.flatnonzero(deduction.is_open).tolist()
        for clue in clues:
            if self._is_over() or self.is_too_large:
                return False
            if (routes := deduction.routes(clue)) is not None:
                self._add_routes(routes.tolist())
                continue
            start, length = int(deduction.cells[clue]), int(deduction.lengths[clue])
            namesakes = unlisted[deduction.field.kinds[start]]
            if not all(self._add_chain(start, end, length) for end in namesakes):
                return False
            namesakes.append(start)
        for users in self._users.values():
            self._model.add_at_most_one(users)
        for clue in clues:
            self._model.add_bool_or(self._users[int(deduction.cells[clue])])
        return True

    def _new_flag(self, *cells: int) -> IntVar:
        flag, self._size = self._model.new_bool_var(""), self._size + 1
        for cell in cells:
            self._users[cell].append(flag)
        return flag

    def _add_routes(self, routes: list[list[int]]) -> None:
        for route in map(tuple, routes):
            if (key := min(route, route[::-1])) not in self._routes:  # Both of its clues list it.
                self._routes[key] = self._new_flag(*route)

    def _add_chain(self, start: int, end: int, length: int) -> bool:
        """Returns False if time or room ran out."""
        outward, inward = self._distances(start, end, length), self._distances(end, start, length)
        if outward.get(end, length) >= length or (length - 1 - outward[end]) % 2:
            return not self._is_over()  # No route of this length joins the two.
        chain: list[dict[int, IntVar]] = [{} for _ in range(length)]
        is_used = chain[0][start] = self._new_flag(start)
        chain[-1][end] = self._new_flag(end)
        for cell in outward.keys() & inward.keys() - {start, end}:
            for step in range(outward[cell], length - inward[cell], 2):
                chain[step][cell] = self._new_flag(cell)
            if self._is_over() or self.is_too_large:
                return False
        for step, flags in enumerate(chain[1:], 1):
            self._model.add_exactly_one([~is_used, *flags.values()])
            for cell, flag in flags.items():
                before = [chain[step - 1][x] for x in self._beside(cell) if x in chain[step - 1]]
                self._model.add_bool_or([~flag, *before])
            if self._is_over():
                return False
        self._chains.append(chain)
        return True

    def _beside(self, cell: int) -> tuple[int, ...]:
        row = self._deduction.field.row
        return cell - 1, cell + 1, cell - row, cell + row

    def _distances(self, start: int, end: int, length: int) -> dict[int, int]:
        holders, distances, queue = self._deduction.field.holders, {start: 0}, [start]
        for cell in queue:
            if cell == end or distances[cell] >= length - 1:
                continue
            for other in self._beside(cell):
                if other not in distances and holders[other] in (FREE, start, end):
                    distances[other] = distances[cell] + 1
                    queue.append(other)
        return distances
