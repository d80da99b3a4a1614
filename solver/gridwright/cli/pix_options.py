"""The options that the Link-a-Pix commands share."""

from dataclasses import dataclass, replace
from typing import Annotated

from typer import Option

from gridwright.cli.saving import Font, PaperOption, Solution, Title
from gridwright.cli.streams import warn, write_out
from gridwright.fill.options import MAX_THREADS
from gridwright.formats.pix_file import pix_bytes
from gridwright.model.pix import PixPuzzle
from gridwright.workflows.pix.export import kind_named, write_pix

Threads = Annotated[
    int | None, Option(metavar="N", min=1, max=MAX_THREADS, help="By default, one for each core.")
]


@dataclass(frozen=True)
class PixPrinting:
    solution: Solution = False
    paper: PaperOption = "letter"
    font: Font = None
    title: Title = None

    def check(self, output: str) -> None:
        if output != "-":
            kind_named(output, self.solution)

    def save(self, puzzle: PixPuzzle, output: str) -> None:
        puzzle = puzzle if self.title is None else replace(puzzle, title=self.title)
        if output == "-":
            write_out(pix_bytes(puzzle))
        else:
            warn(
                write_pix(puzzle, output, solution=self.solution, paper=self.paper, font=self.font)
            )
