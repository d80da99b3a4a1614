"""`gridwright place`."""

from dataclasses import asdict
from typing import Annotated

from typer import Argument

from gridwright.cli.shared_options import Json
from gridwright.cli.streams import DONE, NO_SOLUTION, as_json, show
from gridwright.cli.word_options import Language
from gridwright.formats.placement_file import read_placements
from gridwright.rules.placing import Placed, replay


def place(
    file: Annotated[str, Argument(metavar="FILE", help="A placement file, or - to pipe one in.")],
    language: Language = "en",
    json: Json = False,
) -> int:
    """Replay a placement file, up to the first word that cannot go in.

    The file has a width line, a height line, and lines X,Y,D,WORD: the word's question cell, from
    0,0 at the top left, and h or v.

    \b
    Example: gridwright place placements.txt
    """
    return show_placed(replay(read_placements(file, language)), json)


def show_placed(placed: Placed, json: bool, **more: object) -> int:
    violations = [placed.violation] if placed.violation else []
    if json:
        show(as_json({**more, "rows": placed.rows, "violations": list(map(asdict, violations))}))
    else:
        show("\n".join([*placed.rows, *map(str, violations)]))
    return NO_SOLUTION if violations else DONE
