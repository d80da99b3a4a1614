"""`gridwright convert`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument

from gridwright.cli.grid_options import Dialect, Puzzle
from gridwright.cli.overwriting import refuse_to_overwrite
from gridwright.cli.pix_options import PixPrinting
from gridwright.cli.saving import FormatOptions
from gridwright.cli.streams import DONE
from gridwright.formats.pix_file import is_pix, parse_pix
from gridwright.formats.puzzle_file import MAX_BYTES
from gridwright.model.errors import InputError
from gridwright.system.text import read_bytes, source_name


def convert(
    puzzle: Puzzle,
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
    data, source = read_bytes(puzzle, MAX_BYTES), source_name(puzzle)
    if is_pix(data):
        printing = PixPrinting(formats.solution, formats.paper, formats.font, formats.title)
        if (
            replace(formats, solution=False, paper="letter", font=None, title=None)
            != FormatOptions()
        ):
            raise InputError("a Link-a-Pix takes only --solution, --paper, --font and --title")
        printing.save(parse_pix(data, source), output)
        return DONE
    if formats.solution:
        refuse_to_overwrite("the puzzle with its key", [puzzle], output)
    opened = dialect.parse(data, source)
    in_place = opened.kind == "across-lite" and Path(puzzle).resolve() == Path(output).resolve()
    formats.at(output, "across-lite" if in_place and output != "-" else "grid").save(opened.puzzle)
    return DONE
