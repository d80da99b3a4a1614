"""`gridwright convert`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from gridwright.cli.grid_options import Dialect, Puzzle
from gridwright.cli.saving import FormatOptions
from gridwright.cli.streams import DONE


def convert(
    puzzle: Puzzle,
    output: Annotated[str, Argument(metavar="OUT", help="A file, or - for standard output.")],
    formats: FormatOptions,
    dialect: Dialect,
) -> int:
    """Save a puzzle in another format, print it, or make a page to play it on.

    The extension chooses: .puz, .ipuz, .jpz, .xd, .txt (the grid alone), .csv (the clues), .png,
    .svg, .pdf or .html. What the format cannot hold is reported.

    Example: gridwright convert examples/mini.xd mini.pdf --paper a4
    """
    opened = dialect.open(puzzle)
    in_place = opened.kind == "across-lite" and Path(puzzle).resolve() == Path(output).resolve()
    formats.at(output, "across-lite" if in_place and output != "-" else "grid").save(opened.puzzle)
    return DONE
