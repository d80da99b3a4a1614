"""A puzzle with most of what a file can hold."""

from dataclasses import replace

from support import grid_of

from gridwright import Clue, Puzzle

RICH = Puzzle(
    replace(grid_of("C(AT)?/[AE]#*/WIN"), bars={((1, 2), "h")}, pencilled=frozenset({(2, 2)})),
    {"1A": Clue("😀 <i> & more", "A book", "1,3", ("2D",), ((0, 1, "i"),))},
    title="Two\nlines",
    details={"editor": "Zoë", "shoe size": "9"},
    circles=frozenset({(0, 0)}),
    colours={(0, 2): "#FF0000"},
    revealed=frozenset({(0, 2)}),
    diagramless=True,
)
