"""Grids, entries and pictures for a terminal."""

from collections.abc import Collection, Iterable, Mapping
from typing import TextIO

from rich.cells import cell_len
from rich.columns import Columns
from rich.console import Console
from rich.text import Text

from gridwright.api import Entry
from gridwright.model.cells import BLOCK, OPEN, is_typed
from gridwright.model.grid import Cell, Grid
from gridwright.model.pix import PAPER, Picture
from gridwright.model.puzzle import NO_CLUE, Puzzle

_WHITE, _TYPED, _MARKED = "black on grey93", "bold black on light_sky_blue1", "black on gold1"
_BLACK, _QUESTION = "grey11 on grey11", "grey93 on grey30"
_ARROWS = {(1, 0): ("→", "↴"), (0, 1): ("↳", "↓"), (-1, 0): ("→", "↙"), (0, -1): ("↱", "↓")}
"""By the step from a question to its word: for an across word, and for a down one."""
_NARROWEST = 3
_MARKED_PIXEL = "#ff2fb4"


def arrows_of(puzzle: Puzzle) -> dict[Cell, str]:
    arrows: dict[Cell, str] = {}
    for name, (x, y) in puzzle.questions.items():
        slot = puzzle.grid.slot(name)
        pair = _ARROWS[slot.cells[0][0] - x, slot.cells[0][1] - y]
        arrows[x, y] = arrows.get((x, y), "") + pair[slot.direction == "v"]
    return arrows


def print_grid(
    grid: Grid,
    stream: TextIO,
    marked: Collection[Cell] = (),
    typed: Collection[Cell] = (),
    arrows: Mapping[Cell, str] | None = None,
    underlined: Collection[Cell] = (),
) -> None:
    """Empty cells show their numbers. Without colour, a `!` follows each marked cell."""
    console = Console(file=stream)
    plain = console.no_color or console.color_system is None
    numbers = {cell: str(number) for cell, number in grid.numbers.items()}
    width = max(_NARROWEST, *(cell_len(cell) + 1 for row in grid.cells for cell in row))
    if width * grid.width > console.width:
        width, numbers = 1, {}
    styles = dict.fromkeys(typed, _TYPED) | dict.fromkeys(marked, _MARKED)
    for y, row in enumerate(grid.cells):
        line = Text()
        for x, content in enumerate(row):
            style = _BLACK if content == BLOCK and (x, y) not in styles else styles.get((x, y))
            text = numbers.get((x, y), OPEN) if content == OPEN else content
            text = text.center(width + len(text) - cell_len(text))
            if plain and style == _MARKED and (text.endswith(" ") or content == OPEN):
                text = text[:-1] + "!"
            faint = "" if is_typed(content) or content == BLOCK else " grey42"
            if (x, y) in grid.voids:
                line.append(" " * width)
            elif arrows and (x, y) in arrows and width > 1:
                line.append(arrows[x, y].center(width), _QUESTION)
            else:
                line.append(text, (style or _WHITE) + faint + " underline" * ((x, y) in underlined))
            if grid.bars and x + 1 < grid.width:
                line.append("┃" if ((x + 1, y), "h") in grid.bars else " ", _WHITE)
        console.print(line, soft_wrap=True)
        if grid.bars and y + 1 < grid.height:
            below = ("━" if ((x, y + 1), "v") in grid.bars else " " for x in range(grid.width))
            console.print(Text(" ".join(mark * width for mark in below), _WHITE), soft_wrap=True)
    console.print()


def print_entries(entries: Iterable[Entry], stream: TextIO, puzzle: Puzzle) -> None:
    """Entries with their scores, in columns. A `!` follows the weak ones."""
    items = []
    for entry in entries:
        score = "typed" if entry.given else f"{entry.score if entry.score is not None else 'new'}"
        style = "bold yellow" if entry.weak else "bold cyan" if entry.given else ""
        note = (f" {score}{'!' * entry.weak}", style or "dim")
        lengths = puzzle.clues.get(entry.name, NO_CLUE).enumeration
        word = entry.word + f" ({lengths})" * bool(lengths.strip("0123456789"))
        items.append(Text.assemble((f"{entry.name:>4} ", "dim"), (word, style), note))
    console = Console(file=stream)
    console.print(Columns(items, column_first=True, padding=(0, 1)))
    console.print()


def print_picture(picture: Picture, stream: TextIO, marked: Collection[Cell] = ()) -> None:
    """Without colour, or with too little room, nothing is printed."""
    console, marks = Console(file=stream), set(marked)
    if console.no_color or console.color_system is None or picture.width > console.width:
        return

    def colour(x: int, y: int) -> str:
        place = picture.rows[y][x] if y < picture.height else PAPER
        own = "#ffffff" if place == PAPER else picture.palette[place]
        return _MARKED_PIXEL if (x, y) in marks else own

    for y in range(0, picture.height, 2):
        cells = (("▀", f"{colour(x, y)} on {colour(x, y + 1)}") for x in range(picture.width))
        console.print(Text.assemble(*cells))
