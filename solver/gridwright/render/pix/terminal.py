"""A picture in a terminal, two cells to a character."""

from collections.abc import Collection
from typing import TextIO

from rich.console import Console
from rich.text import Text

from gridwright.model.grid import Cell
from gridwright.model.pix import PAPER, Picture

_MARKED = "#ff2fb4"


def print_picture(picture: Picture, stream: TextIO, marked: Collection[Cell] = ()) -> None:
    """Without colour, or with too little room, nothing is printed."""
    console, marks = Console(file=stream), set(marked)
    if console.no_color or console.color_system is None or picture.width > console.width:
        return

    def colour(x: int, y: int) -> str:
        place = picture.rows[y][x] if y < picture.height else PAPER
        return (
            _MARKED if (x, y) in marks else "#ffffff" if place == PAPER else picture.palette[place]
        )

    for y in range(0, picture.height, 2):
        cells = (("▀", f"{colour(x, y)} on {colour(x, y + 1)}") for x in range(picture.width))
        console.print(Text.assemble(*cells))
