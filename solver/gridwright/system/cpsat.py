"""Running CP-SAT so that it can be told to stop."""

import threading
from collections.abc import Callable

from ortools.sat.python import cp_model

_POLL = 0.02


def new_solver(seed: int, workers: int) -> cp_model.CpSolver:
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = workers
    solver.parameters.random_seed = seed % (1 << 31)
    solver.parameters.permute_variable_randomly = True
    solver.parameters.catch_sigint_signal = False
    return solver


def solve_until(
    solver: cp_model.CpSolver,
    model: cp_model.CpModel,
    is_over: Callable[[], bool],
    on_solution: cp_model.CpSolverSolutionCallback | None = None,
) -> cp_model.CpSolverStatus:
    solved = threading.Event()

    def watch() -> None:
        while not solved.wait(_POLL):
            if is_over():
                solver.stop_search()

    threading.Thread(target=watch, daemon=True).start()
    try:
        status = solver.solve(model, on_solution)
    finally:
        solved.set()
    if status == cp_model.MODEL_INVALID:
        raise RuntimeError(f"CP-SAT refused the model: {model.validate()}")
    return status
