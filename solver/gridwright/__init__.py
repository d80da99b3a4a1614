"""Gridwright fills crossword grids. These names are the whole public interface.

>>> import gridwright
>>> grid = gridwright.parse_grid("CAT\\n.#.\\n...")
>>> words = gridwright.WordList(["COW", "TEN", "WIN"])
>>> gridwright.solve(grid, words).rows
['CAT', 'O#E', 'WIN']
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gridwright.clues.clued_words import clued_words
    from gridwright.clues.drafting import Draft, draft_clues
    from gridwright.clues.store import ClueStore
    from gridwright.fill.options import Options
    from gridwright.fill.result import Conflict, Entry, Progress, Region, Remedy, Result
    from gridwright.fill.suggest import Suggestion, suggest
    from gridwright.fill.tally import Found, Tally
    from gridwright.formats.grid_text import parse_grid
    from gridwright.formats.pix_file import read_pix
    from gridwright.formats.puzzle_file import read_grid, read_puzzle
    from gridwright.layout.plan import Shape
    from gridwright.model.errors import InputError
    from gridwright.model.grid import Grid
    from gridwright.model.pix import Picture, PixPuzzle
    from gridwright.model.puzzle import Clue, Puzzle
    from gridwright.pix.making import make_pix
    from gridwright.pix.picture.preparing import read_picture
    from gridwright.pix.solver.solving import PixResult, solve_pix
    from gridwright.rules.construction import check
    from gridwright.rules.placing import Placed
    from gridwright.rules.presets import Rules
    from gridwright.rules.violation import Violation
    from gridwright.words.wordlist import WordList
    from gridwright.workflows.arrowword.complete import arrowword
    from gridwright.workflows.arrowword.result import Arrowword
    from gridwright.workflows.build import build
    from gridwright.workflows.clue_import import add_clues
    from gridwright.workflows.enumeration.fills import enumerate_fills
    from gridwright.workflows.export import write_puzzle
    from gridwright.workflows.image_gen import xword_image_gen
    from gridwright.workflows.pattern import Pattern, make_pattern
    from gridwright.workflows.pix.export import write_pix
    from gridwright.workflows.place import place
    from gridwright.workflows.solve import solve

    __version__: str

__all__ = [
    "Arrowword",
    "Clue",
    "ClueStore",
    "Conflict",
    "Draft",
    "Entry",
    "Found",
    "Grid",
    "InputError",
    "Options",
    "Pattern",
    "Picture",
    "PixPuzzle",
    "PixResult",
    "Placed",
    "Progress",
    "Puzzle",
    "Region",
    "Remedy",
    "Result",
    "Rules",
    "Shape",
    "Suggestion",
    "Tally",
    "Violation",
    "WordList",
    "add_clues",
    "arrowword",
    "build",
    "check",
    "clued_words",
    "draft_clues",
    "enumerate_fills",
    "make_pattern",
    "make_pix",
    "parse_grid",
    "place",
    "read_grid",
    "read_picture",
    "read_pix",
    "read_puzzle",
    "solve",
    "solve_pix",
    "suggest",
    "write_pix",
    "write_puzzle",
    "xword_image_gen",
]

# Each name is imported on first use, so that commands which fill nothing never load Numba.
_HOMES = {
    "clues.clued_words": "clued_words",
    "clues.drafting": "Draft draft_clues",
    "clues.store": "ClueStore",
    "fill.options": "Options",
    "fill.result": "Conflict Entry Progress Region Remedy Result",
    "fill.suggest": "Suggestion suggest",
    "fill.tally": "Found Tally",
    "formats.grid_text": "parse_grid",
    "formats.pix_file": "read_pix",
    "formats.puzzle_file": "read_grid read_puzzle",
    "layout.plan": "Shape",
    "model.errors": "InputError",
    "model.grid": "Grid",
    "model.pix": "Picture PixPuzzle",
    "model.puzzle": "Clue Puzzle",
    "pix.making": "make_pix",
    "pix.picture.preparing": "read_picture",
    "pix.solver.solving": "PixResult solve_pix",
    "rules.construction": "check",
    "rules.placing": "Placed",
    "rules.presets": "Rules",
    "rules.violation": "Violation",
    "words.wordlist": "WordList",
    "workflows.arrowword.complete": "arrowword",
    "workflows.arrowword.result": "Arrowword",
    "workflows.build": "build",
    "workflows.clue_import": "add_clues",
    "workflows.enumeration.fills": "enumerate_fills",
    "workflows.export": "write_puzzle",
    "workflows.image_gen": "xword_image_gen",
    "workflows.pattern": "Pattern make_pattern",
    "workflows.pix.export": "write_pix",
    "workflows.place": "place",
    "workflows.solve": "solve",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name == "__version__":
            return _import_module("importlib.metadata").version("gridwright")
        for module, names in _HOMES.items():
            if name in names.split():
                return getattr(_import_module(f"gridwright.{module}"), name)
        raise AttributeError(f"module 'gridwright' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
