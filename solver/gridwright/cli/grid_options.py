"""The options that say which grid to read, and which rules it must keep."""

import re
from dataclasses import dataclass, fields
from typing import Annotated

from typer import Argument, Option

from gridwright import api
from gridwright.api import Checking, Preset, RuleChoice, Rules
from gridwright.cli.options import MaxWords, Size
from gridwright.cli.streams import warn
from gridwright.model.errors import InputError, quoted
from gridwright.model.geometry import Symmetry
from gridwright.model.grid import check_size
from gridwright.model.puzzle import Puzzle

PuzzleFile = Annotated[
    str,
    Argument(
        metavar="PUZZLE", help="Grid text, .puz, .ipuz, .jpz, .xd or .cfp; - is standard input."
    ),
]


@dataclass(frozen=True)
class Dialect:
    block: Annotated[str | None, Option(metavar="CHAR", help="The file's mark for a block.")] = None
    empty: Annotated[str | None, Option(metavar="CHAR", help="Its mark for an open cell.")] = None

    def open(self, path: str) -> Puzzle:
        puzzle = api.opening.read_puzzle(path, block=self.block, empty=self.empty)
        warn(puzzle.warnings)
        return puzzle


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

    @property
    def choice(self) -> RuleChoice:
        named = {field.name: getattr(self, field.name) for field in fields(Rules)}
        named["size"] = parse_size(self.size) if self.size is not None else None
        return RuleChoice(self.rules, {name: x for name, x in named.items() if x is not None})


def parse_size(text: str) -> tuple[int, int]:
    sides = {"S": "15", "L": "21"}.get(text.strip().upper(), text)
    match = re.fullmatch(r"\s*(\d{1,9})\s*(?:[xX×]\s*(\d{1,9})\s*)?", sides)
    if not match:
        raise InputError(f"{quoted(text)} is not a size, such as 15, 15x16, S or L")
    size = int(match[1]), int(match[2] or match[1])
    check_size(*size)
    return size
