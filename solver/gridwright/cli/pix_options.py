"""The options that the Link-a-Pix commands share."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from gridwright.cli.saving import Font, PaperOption, Solution
from gridwright.cli.shared_options import Title
from gridwright.cli.streams import warn, write_out
from gridwright.formats.pix_file import pix_bytes
from gridwright.model.pix import PixPuzzle
from gridwright.pix.export import kind_named, save_pix

if TYPE_CHECKING:
    from gridwright.pix.solver.solving import PixResult


@dataclass(frozen=True)
class PixPrinting:
    solution: Solution = False
    paper: PaperOption = "letter"
    font: Font = None
    title: Title = None

    def check(self, output: str) -> None:
        if output != "-":
            kind_named(output, self.solution)

    def save(self, puzzle: PixPuzzle, output: str, verdict: "PixResult | None" = None) -> None:
        puzzle = puzzle if self.title is None else replace(puzzle, title=self.title)
        if output == "-":
            write_out(pix_bytes(puzzle))
        else:
            warn(
                save_pix(
                    puzzle,
                    output,
                    verdict=verdict,
                    solution=self.solution,
                    paper=self.paper,
                    font=self.font,
                )
            )
