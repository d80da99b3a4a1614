"""The options that say which grid to read, and which rules it must keep."""

import re
from dataclasses import dataclass, fields, replace
from typing import Annotated

from typer import Argument, Option

from gridwright.cli.shared_options import MaxWords, Size
from gridwright.cli.streams import warn
from gridwright.formats.puzzle_file import MAX_BYTES, Opened, parse_puzzle
from gridwright.model.errors import InputError, quoted
from gridwright.model.geometry import Symmetry
from gridwright.model.grid import Grid, check_size, respell
from gridwright.rules.presets import Checking, Preset, Rules, usual_rules
from gridwright.system.text import read_bytes, source_name

Puzzle = Annotated[
    str,
    Argument(
        metavar="PUZZLE", help="Grid text, .puz, .ipuz, .jpz, .xd or .cfp; - is standard input."
    ),
]


@dataclass(frozen=True)
class Dialect:
    block: Annotated[str | None, Option(metavar="CHAR", help="The file's mark for a block.")] = None
    empty: Annotated[str | None, Option(metavar="CHAR", help="Its mark for an open cell.")] = None

    def open(self, path: str) -> Opened:
        return self.parse(read_bytes(path, MAX_BYTES), source_name(path))

    def parse(self, data: bytes, source: str) -> Opened:
        opened = parse_puzzle(data, source, self.block, self.empty)
        warn(opened.notes)
        return opened

    def read(self, path: str, language: str) -> Grid:
        return respell(self.open(path).puzzle.grid, language)


@dataclass(frozen=True)
class RuleOptions:
    """Apart from `rules` and `size`, the fields are those of `Rules`."""

    rules: Annotated[Preset | None, Option(help="The construction rules to keep.")] = None
    size: Size = None
    symmetry: Annotated[Symmetry | None, Option(help="The symmetry of the blocks.")] = None
    min_length: Annotated[int | None, Option(metavar="N", help="The shortest entry.")] = None
    checking: Annotated[
        Checking | None, Option(help="How many of an entry's cells must be crossed.")
    ] = None
    connected: Annotated[
        bool | None, Option("--connected/--disconnected", help="Must the grid be in one piece?")
    ] = None
    max_words: MaxWords = None
    max_blocks: Annotated[int | None, Option(metavar="N", help="The most blocks.")] = None
    allow_repeats: Annotated[
        bool | None, Option("--allow-repeats/--no-repeats", help="May typed entries repeat?")
    ] = None

    def resolve(self, usual: Rules) -> Rules:
        """The preset, or else the usual rules, with each limit that was overridden."""
        named = {field.name: getattr(self, field.name) for field in fields(Rules)}
        named["size"] = parse_size(self.size) if self.size is not None else None
        changes = {name: value for name, value in named.items() if value is not None}
        return replace(Rules.preset(self.rules) if self.rules else usual, **changes)

    def for_checking(self, grid: Grid, *, is_arrowword: bool) -> Rules:
        arrowword_rules = replace(Rules.preset("none"), allow_repeats=False)
        return self.resolve(arrowword_rules if is_arrowword else usual_rules(grid))


def parse_size(text: str) -> tuple[int, int]:
    sides = {"S": "15", "L": "21"}.get(text.strip().upper(), text)
    match = re.fullmatch(r"\s*(\d{1,9})\s*(?:[xX×]\s*(\d{1,9})\s*)?", sides)
    if not match:
        raise InputError(f"{quoted(text)} is not a size, such as 15, 15x16, S or L")
    size = int(match[1]), int(match[2] or match[1])
    check_size(*size)
    return size
