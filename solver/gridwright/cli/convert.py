"""`gridwright convert`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument

from gridwright import api
from gridwright.cli.grid_options import Dialect, PuzzleFile
from gridwright.cli.saving import FormatOptions, PixPrinting, deliver
from gridwright.cli.streams import DONE, warn
from gridwright.model.errors import InputError
from gridwright.model.pix import PixPuzzle


def convert(
    puzzle: PuzzleFile,
    output: Annotated[str, Argument(metavar="OUT", help="A file, or - for standard output.")],
    formats: FormatOptions,
    dialect: Dialect,
) -> int:
    """Save a puzzle in another format, print it, or make a page to play it on.

    The extension chooses: .puz, .ipuz, .jpz, .xd, .txt (the grid alone), .csv (the clues), .png,
    .svg, .pdf or .html. What the format cannot hold is reported. A Link-a-Pix file can be
    printed or played too.

    \b
    Example: gridwright convert mini.xd mini.pdf --paper a4
    """
    opened = api.opening.open_to_convert(puzzle, dialect.block, dialect.empty)
    if isinstance(opened, PixPuzzle):
        others = replace(formats, solution=False, paper="letter", font=None, title=None)
        if others != FormatOptions():
            raise InputError("a Link-a-Pix takes only --solution, --paper, --font and --title")
        PixPrinting(formats.solution, formats.paper, formats.font, formats.title).save(
            opened, output
        )
        return DONE
    warn(opened.notes)
    in_place = output != "-" and Path(puzzle).resolve() == Path(output).resolve()
    text = "across-lite" if in_place and opened.kind == "across-lite" else "grid"
    inputs = [("the puzzle with its key", puzzle)] if formats.solution else []
    deliver(opened.puzzle, formats.at(output, inputs, text))
    return DONE
