"""Running CP-SAT so that it can be told to stop."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait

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
    """The solver gets a thread of its own: Python hears no Ctrl-C while its main one is in C++."""
    with ThreadPoolExecutor(1) as executor:
        solving = executor.submit(solver.solve, model, on_solution)
        try:
            while not wait([solving], _POLL).done and not is_over():
                pass
        finally:
            while not solving.done():  # A solver that has not yet begun ignores the request.
                solver.stop_search()
                wait([solving], _POLL)
    status = solving.result()
    if status == cp_model.MODEL_INVALID:
        raise RuntimeError(f"CP-SAT refused the model: {model.validate()}")
    return status
