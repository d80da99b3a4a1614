"""Gridwright fills crossword grids. These names are the whole public interface.

>>> import gridwright
>>> grid = gridwright.parse_grid("CAT\\n.#.\\n...")
>>> words = gridwright.WordList(["COW", "TEN", "WIN"])
>>> gridwright.solve(grid, words).rows
['CAT', 'O#E', 'WIN']
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from gridwright.clues.clued_words import clued_words
    from gridwright.clues.drafting import Draft, draft_clues
    from gridwright.clues.store import ClueStore
    from gridwright.fill.options import Options
    from gridwright.fill.result import (
        Conflict,
        Entry,
        Found,
        Progress,
        Region,
        Remedy,
        Result,
        Tally,
    )
    from gridwright.fill.suggest import Suggestion, suggest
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
    "workflows.clue_import": "add_clues",
    "fill.options": "Options",
    "fill.result": "Conflict Entry Found Progress Region Remedy Result Tally",
    "layout.plan": "Shape",
    "workflows.arrowword.complete": "arrowword",
    "workflows.arrowword.result": "Arrowword",
    "workflows.build": "build",
    "workflows.enumeration.fills": "enumerate_fills",
    "workflows.export": "write_puzzle",
    "workflows.image_gen": "xword_image_gen",
    "workflows.pattern": "Pattern make_pattern",
    "workflows.solve": "solve",
    "fill.suggest": "Suggestion suggest",
    "formats.grid_text": "parse_grid",
    "formats.puzzle_file": "read_grid read_puzzle",
    "model.puzzle": "Clue Puzzle",
    "formats.pix_file": "read_pix",
    "model.pix": "Picture PixPuzzle",
    "pix.making": "make_pix",
    "pix.picture.preparing": "read_picture",
    "pix.solver.solving": "PixResult solve_pix",
    "workflows.pix.export": "write_pix",
    "model.errors": "InputError",
    "model.grid": "Grid",
    "rules.construction": "check",
    "rules.placing": "Placed",
    "rules.presets": "Rules",
    "rules.violation": "Violation",
    "words.wordlist": "WordList",
    "workflows.place": "place",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        for module, names in _HOMES.items():
            if name in names.split():
                return getattr(importlib.import_module(f"gridwright.{module}"), name)
        raise AttributeError(f"module 'gridwright' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
