"""The sections of an xd file that draw on its grid: circles, colours and bars."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from string import ascii_uppercase

from gridwright.formats.assembly import Assembly
from gridwright.model.cells import BLOCK
from gridwright.model.grid import MAX_SIDE, Cell, Grid, positions_by_row
from gridwright.model.messages import InputError, quoted
from gridwright.model.puzzle import Puzzle
from gridwright.model.spelling import letters_of

_MOST_PROPERTIES = 50
_FIRST_IDEOGRAPH = 0x4E00  # Where there are more marks than any grid needs.
_BARS = {"|": "L", "-": "T", "+": "LT"}


def marks_in(lines: Iterable[str]) -> dict[Cell, str]:
    rows = islice(filter(None, map(str.strip, lines)), MAX_SIDE)
    return {
        (x, y): mark
        for y, row in enumerate(rows)
        for x, mark in enumerate(letters_of(row)[:MAX_SIDE])
    }


def drawn(grid: Grid, marks: Mapping[Cell, str]) -> str:
    return "\n".join(
        "".join(marks.get(cell, "#" if grid[cell] == BLOCK else ".") for cell in row)
        for row in positions_by_row(grid)
    )


def spare_marks(preferred: str, used: Iterable[str]) -> Iterator[str]:
    taken = set(used)
    return (
        x for x in chain(preferred, map(chr, range(_FIRST_IDEOGRAPH, 0xA000))) if x not in taken
    )


def read_design(lines: list[str], found: Assembly) -> None:
    """A style sheet, which Puzzmo wraps in a tag, and then a grid of its marks."""
    text = re.sub(r"</?style>|'[^'\n]*'|\"[^\"\n]*\"", "", "\n".join(lines))
    *rules, rows = text.split("}")
    styles = defaultdict[str, dict[str, str]](dict)
    for rule in rules:
        marks, _, body = rule.partition("{")
        properties = dict(re.findall(r"([\w-]{1,40})\s{0,9}:\s*([^;\s]{1,100})[^;\s]*", body))
        for mark in marks.split(","):
            style = styles[mark.strip()]
            style |= properties
            if len(style) > _MOST_PROPERTIES:
                raise InputError(f"a style has more than {_MOST_PROPERTIES} properties")
    for cell, mark in marks_in(rows.split("\n")).items():
        for name, value in styles[mark].items():
            if value == "circle":
                found.circles.add(cell)
            elif name in ("background", "background-light", "background-color"):
                found.colour(cell, value)
            elif name in ("bar-top", "bar-left") and value == "true":
                found.bar(cell, name[4].upper())
            elif name != "background-dark" and value != "false":
                found.left_out.add(f"the style {quoted(name)}")


def read_bars(lines: list[str], found: Assembly) -> None:
    """Later drafts of version 4 give them a grid of their own."""
    for cell, mark in marks_in(lines).items():
        for side in _BARS.get(mark, ""):
            found.bar(cell, side)


def write_design(puzzle: Puzzle) -> str:
    def style(cell: Cell) -> str:
        colour, is_circled = puzzle.colours.get(cell), cell in puzzle.circles
        rules = {
            "background: circle": is_circled,
            "background: shaded": colour and not is_circled,  # Version 4 has no colours.
            f"background-light: {colour}": colour,
            "bar-top: true": (cell, "v") in puzzle.grid.bars,
            "bar-left: true": (cell, "h") in puzzle.grid.bars,
        }
        return "; ".join(rule for rule, holds in rules.items() if holds)

    styles = {cell: rules for cell in puzzle.grid if (rules := style(cell))}
    spare = spare_marks("O" * bool(puzzle.circles) + ascii_uppercase.replace("O", ""), "")
    kinds = sorted(dict.fromkeys(styles.values()), key=lambda rules: rules != "background: circle")
    marks = dict(zip(kinds, spare, strict=False))
    sheet = "".join(f"{mark} {{ {rules} }}\n" for rules, mark in marks.items())
    rows = drawn(puzzle.grid, {cell: marks[rules] for cell, rules in styles.items()})
    return f"<style>\n{sheet}</style>\n\n{rows}" if styles else ""
