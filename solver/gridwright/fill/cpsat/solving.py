"""Running CP-SAT on a set of tables, so that it can be stopped like any other task."""

from collections.abc import Callable
from typing import Literal

from ortools.sat.python import cp_model

from gridwright.fill.board import Board
from gridwright.fill.cpsat.encoding import Encoding
from gridwright.fill.tasks import Task
from gridwright.system.cpsat import new_solver, solve_until
from gridwright.words.index import Ranks

Goal = Literal["any fill", "fewest weak", "highest score"]


class _Offering(cp_model.CpSolverSolutionCallback):
    def __init__(self, encoding: Encoding, board: Board) -> None:
        super().__init__()
        self._encoding, self._board = encoding, board

    def on_solution_callback(self) -> None:
        self._board.offer(self._encoding.fill(self.response_proto.solution))


def solve_tables(
    tables: list[Ranks],
    board: Board,
    goal: Goal,
    seed: int,
    workers: int,
    is_over: Callable[[], bool],
) -> Task[bool]:
    """Offer the board what these words allow. True if the goal is settled for them."""
    encoding = Encoding(board.problem, tables)
    yield from encoding.build()
    if board.best is not None:
        encoding.start_from(board.best)
    if goal == "fewest weak":
        encoding.minimise_weak()
    elif goal == "highest score":
        encoding.maximise_score(board.weak)
    status = solve_until(
        _solver(seed, workers), encoding.model, is_over, _Offering(encoding, board)
    )
    return status in (cp_model.INFEASIBLE, cp_model.OPTIMAL)


def _solver(seed: int, workers: int) -> cp_model.CpSolver:
    solver = new_solver(seed, workers)
    parameters = solver.parameters
    # On tables of this size, each of these costs more than it finds.
    parameters.cp_model_presolve = False
    parameters.cp_model_probing_level = 0
    parameters.symmetry_level = 0
    parameters.linearization_level = 0
    # Without presolve, different seeds would otherwise give the same fill.
    parameters.preferred_variable_order = parameters.IN_RANDOM_ORDER
    if workers == 1:
        parameters.optimize_with_core = True
    else:
        # CP-SAT drops core workers if the objective has under two terms; `no_lp` then proves.
        parameters.subsolvers.extend(["core", "no_lp"])
    return solver
