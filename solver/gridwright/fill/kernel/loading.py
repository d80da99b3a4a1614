"""Compiling the kernel, or loading it from the cache, before any clock starts."""

from gridwright.fill.kernel import windows
from gridwright.fill.kernel.jit import compiled_folder
from gridwright.fill.kernel.network import build_model
from gridwright.fill.kernel.searcher import Searcher
from gridwright.fill.options import Options
from gridwright.fill.problem import make_problem
from gridwright.model.grid import OPEN, Grid
from gridwright.words.wordlist import WordList


def is_loaded() -> bool:
    return bool(getattr(windows.improve, "signatures", True))


def is_cached() -> bool:
    return any(compiled_folder().glob("*/windows.improve-*.nbc"))


def load() -> None:
    """Numba compiles a function when it is first called, so this solves a grid of two cells."""
    problem = make_problem(Grid(((OPEN, OPEN),)), WordList(["AT"]), Options())
    searcher = Searcher(build_model(problem), seed=0)
    searcher.settle()
    searcher.improve(temperature=0, work=0)
