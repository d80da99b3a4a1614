"""What is to be printed, and on which paper."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from gridwright.model.errors import InputError, check_choice
from gridwright.system.text import StrPath

Paper = Literal["letter", "a4"]
PAPERS: dict[Paper, tuple[float, float]] = {"letter": (612, 792), "a4": (595.28, 841.89)}
"""In points."""

PRINTED = ("png", "svg", "pdf")


@dataclass(frozen=True)
class Printing:
    solution: bool = False
    manuscript: bool = False
    contact: Sequence[str] = ()
    paper: Paper = "letter"
    font: StrPath | None = None

    def check(self, kind: str) -> None:
        check_choice("the paper", self.paper, get_args(Paper))
        if self.manuscript and kind not in PRINTED:
            raise InputError("a manuscript is saved as .pdf, .png or .svg")
        if self.contact and not self.manuscript:
            raise InputError("contact details go in a manuscript; add --manuscript")
        if self.solution and kind == "html":
            raise InputError("the page reveals its own solution; save a key as .pdf, .png or .txt")

    def hides_answers(self, kind: str) -> bool:
        return kind in PRINTED and not (self.solution or self.manuscript)
