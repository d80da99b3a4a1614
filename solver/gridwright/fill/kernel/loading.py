"""Compiling the kernel, or loading it from the cache, before any clock starts."""

from gridwright.fill.kernel import windows
from gridwright.fill.kernel.network import build_model
from gridwright.fill.kernel.searcher import Searcher
from gridwright.fill.options import Options
from gridwright.fill.posing import make_problem
from gridwright.model.grid import OPEN, Grid
from gridwright.system.jit import Kernel
from gridwright.words.wordlist import WordList


def _fill_two_cells() -> None:
    problem = make_problem(Grid(((OPEN, OPEN),)), WordList(["AT"]), Options())
    searcher = Searcher(build_model(problem), seed=0)
    searcher.settle()
    searcher.improve(temperature=0, work=0)


SEARCH_KERNEL = Kernel(windows.improve, _fill_two_cells)
