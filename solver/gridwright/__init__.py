"""Gridwright fills crossword grids. The names in `__init__.pyi` are the whole public interface.

>>> import gridwright
>>> grid = gridwright.parse_grid("CAT\\n.#.\\n...")
>>> words = gridwright.WordList(["COW", "TEN", "WIN"])
>>> gridwright.solve(grid, words).rows
['CAT', 'O#E', 'WIN']
"""

import lazy_loader

from gridwright import model

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
__version__ = "0.2.0"


def _png_of(thing: object) -> bytes:
    from gridwright.render.notebook import png_of

    return png_of(thing)


model.png_of = _png_of
