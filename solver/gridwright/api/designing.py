"""The function of the older generator script, so that its users change only their import."""

import random
from os import fspath

from gridwright.api.saving import write_puzzle
from gridwright.design.pattern import make_pattern
from gridwright.fill.options import Options
from gridwright.layout.plan import Shape
from gridwright.model.errors import InputError, check_choice, quoted
from gridwright.model.puzzle import Puzzle
from gridwright.system.saving import check_writable
from gridwright.system.text import StrPath

_PRESETS = {"S": "themed", "L": "sunday"}


def xword_image_gen(
    size: str | None = "S",
    max_word_len: int | None = 5,
    max_black_len: int | None = 4,
    save_name: StrPath | None = "xword_out.png",
) -> None:
    """Save a random numbered pattern, 15x15 (S) or 21x21 (L). None means the default.

    The limits are on the first row: its longest word and its number of blocks.
    """
    size = "S" if size is None else size
    name = fspath("xword_out.png" if save_name is None else save_name)
    check_choice("the size", size, tuple(_PRESETS))
    if not name.lower().endswith(".png"):
        raise InputError(f"the name must end in .png, and {quoted(name)} does not")
    check_writable(name)
    shape = Shape(
        max_word_len=5 if max_word_len is None else max_word_len,
        max_black_len=4 if max_black_len is None else max_black_len,
    )
    pattern = make_pattern(_PRESETS[size], shape, options=Options(seed=random.getrandbits(31)))
    if pattern.grid is None:
        raise InputError(pattern.reason or "no pattern within these limits was found in time")
    write_puzzle(Puzzle(pattern.grid), name)
