"""Options that several commands take. Each is defined once, so it means one thing everywhere."""

import random
import re
from dataclasses import dataclass, fields
from typing import Annotated, Any

from gridwright import api
from gridwright.api import MAX_THREADS, Checking, Preset, RuleChoice, Rules
from gridwright.cli.parameters import Argument, Option
from gridwright.cli.streams import warn
from gridwright.model.geometry import Symmetry
from gridwright.model.grid import check_size
from gridwright.model.messages import InputError, quoted
from gridwright.model.puzzle import Puzzle

Many = list[str] | None

Json = Annotated[bool, Option("--json", help="Print the result as JSON.")]
Seed = Annotated[int | None, Option(metavar="N", help="Another seed gives another result.")]
Threads = Annotated[
    int | None, Option(metavar="N", min=1, max=MAX_THREADS, help="By default, one for each core.")
]
TimeLimit = Annotated[
    float | None, Option(metavar="SECONDS", help="Counted once everything is loaded.")
]
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Run on this Dask cluster, such as tcp://host:8786.")
]
First = Annotated[bool, Option("--first", help="Stop at the first fill; do not improve it.")]
Alternatives = Annotated[
    int | None, Option(metavar="N", help="Print and save so many fills, which differ widely.")
]
Limit = Annotated[int, Option(metavar="N", min=0, help="List only the best so many; 0 is all.")]
MinScore = Annotated[
    int | None, Option(metavar="N", help="The floor: leave out words that score less.")
]
Ban = Annotated[
    Many, Option(metavar="WORDS", help="Leave these out: A,B or a file; in a grid, also 17A=A,B.")
]
At = Annotated[
    Many, Option(metavar="X,Y,D,WORD", help="Type from cell X,Y (0,0 is top left); D is h or v.")
]
Theme = Annotated[
    Many, Option(metavar="ENTRY", help="A theme entry, listed or not; repeat it for each.")
]
ThemeFile = Annotated[
    str | None, Option(metavar="FILE", help="Theme entries, one a line, perhaps with clues.")
]
MaxWords = Annotated[int | None, Option(metavar="N", help="The most entries.")]
Size = Annotated[str | None, Option(metavar="WxH", help="In cells: 15, 15x16, S (15) or L (21).")]
Title = Annotated[str | None, Option(metavar="TEXT", help="Set the title.")]

PuzzleFile = Annotated[
    str,
    Argument(
        metavar="PUZZLE",
        help="Grid text, .puz, .ipuz, .jpz, .xd, .cfp or Exolve; - is standard input.",
    ),
]


def output_option(writes: str, metavar: str = "FILE") -> Any:
    return Option("-o", "--output", metavar=metavar, help=writes)


def seed_or_random(seed: int | None) -> int:
    return random.randrange(1_000_000) if seed is None else seed


@dataclass(frozen=True)
class Dialect:
    block: Annotated[str | None, Option(metavar="CHAR", help="The file's mark for a block.")] = None
    empty: Annotated[str | None, Option(metavar="CHAR", help="Its mark for an open cell.")] = None

    def open(self, path: str, language: str) -> Puzzle:
        puzzle, _, notes = api.opening.open_puzzle(path, self.block, self.empty, language)
        warn(notes)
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
