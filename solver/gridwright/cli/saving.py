"""The options that say where and how a puzzle is saved."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from gridwright.api.saving import NOT_PLAIN_TEXT, PRINTED, Format, Printing, encode, format_named
from gridwright.cli.overwriting import back_up_if_clues_go
from gridwright.cli.shared_options import Title
from gridwright.cli.streams import show, tell, warn, write_out
from gridwright.cli.word_options import ListOptions
from gridwright.model.errors import InputError
from gridwright.model.puzzle import HEADLINES, Puzzle
from gridwright.model.spelling import check_language
from gridwright.render.paper import Paper
from gridwright.system.saving import check_writable, write_output

Text = str | None
Solution = Annotated[bool, Option("--solution", help="Save the answer key, not the puzzle.")]
PaperOption = Annotated[Paper, Option(case_sensitive=False, help="The size of the page.")]
Font = Annotated[Text, Option(metavar="FILE", help="A .ttf for characters that ours lack.")]

_BINARY = ("puz", "jpz-zipped", "png", "pdf")
_BLANK_PUZZLE = (
    "That file is the blank puzzle. For a key too, save it as .ipuz, "
    "and convert that with and without --solution."
)
_KEEPING_THE_LANGUAGE = ("xd", "ipuz", "html", *PRINTED)


@dataclass(frozen=True)
class Destination:
    path: Path | None  # None is standard output.
    kind: Format
    printing: Printing
    texts: dict[str, Any]  # Those that the options set.
    language: str = "en"

    @property
    def is_grid_text(self) -> bool:
        return self.kind == "grid" and not self.printing.solution

    def titled(self, puzzle: Puzzle) -> Puzzle:
        has_headings = self.language != "en" and self.kind in _KEEPING_THE_LANGUAGE
        details = {**puzzle.details, "language": self.language} if has_headings else puzzle.details
        return replace(puzzle, details=details, **self.texts)

    def save(self, puzzle: Puzzle) -> None:
        content, warnings = encode(self.titled(puzzle), self.kind, self.printing)
        self.write(content)
        warn(warnings)

    def write(self, content: bytes) -> None:
        if self.path:
            back_up_if_clues_go(self.path, content)
            write_output(self.path, content)
        else:
            write_out(content)


@dataclass(frozen=True)
class FormatOptions:
    format: Annotated[
        Format | None,
        Option(
            metavar="NAME", help="Where the extension does not say: across-lite, jpz-zipped, xd..."
        ),
    ] = None
    solution: Solution = False
    manuscript: Annotated[
        bool, Option("--manuscript", help="Save a submission: filled grid, clues and answers.")
    ] = False
    contact: Annotated[
        list[str] | None,
        Option(metavar="LINE", help="A line of the manuscript's address; repeat it."),
    ] = None
    paper: PaperOption = "letter"
    font: Font = None
    title: Title = None
    author: Annotated[Text, Option(metavar="TEXT", help="Set its author.")] = None
    copyright: Annotated[Text, Option(metavar="TEXT", help="Set its copyright line.")] = None
    notes: Annotated[Text, Option(metavar="TEXT", help="Set its note to the solver.")] = None

    def at(self, name: str, text: Format = "grid") -> Destination:
        """`text` is the format of a `.txt` file."""
        path = None if name == "-" else Path(name)
        if path:
            check_writable(name)
        kind = self.format or format_named(name)
        if kind == "grid" and not (self.format or self.solution):
            kind = text
        if not path and kind in _BINARY and sys.stdout.isatty():
            raise InputError(f"a terminal cannot show {kind}; name a file")
        printing = Printing(
            self.solution, self.manuscript, self.contact or (), self.paper, self.font
        )
        printing.check(kind)
        texts = {x: getattr(self, x) for x in HEADLINES if getattr(self, x) is not None}
        return Destination(path, kind, printing, texts)


@dataclass(frozen=True)
class SaveOptions(FormatOptions):
    output: Annotated[
        Text,
        Option("-o", "--output", metavar="FILE", help="Save it, in the format of the extension."),
    ] = None

    def destination(self, json: bool, language: str, text: Format = "grid") -> Destination | None:
        """None if nothing is to be saved."""
        if self.output in (None, "-") and self == SaveOptions(output=self.output):
            return None
        destination = self.at(self.output or "-", "grid" if self.output in (None, "-") else text)
        if json and not destination.path:
            raise InputError("--json has standard output to itself; name a file with -o")
        return replace(destination, language=check_language(language))

    def result_file(
        self, json: bool, lists: ListOptions, text: Format = "grid"
    ) -> Destination | Path | None:
        """For commands that solve. A plain path is for the object of `--json`."""
        lists.spare(self.output)
        if self.output and Path(self.output).suffix.lower() == ".json" and not self.format:
            check_writable(self.output)
            return Path(self.output)
        return self.destination(json, lists.language, text)


def takes_standard_output(target: Destination | Path | None) -> bool:
    return isinstance(target, Destination) and target.path is None


def save_result(target: Destination | Path | None, puzzle: Puzzle, text: str, json: str) -> bool:
    """`text` is the grid text of every fill. Returns whether there is no need to print it too."""
    try:
        if isinstance(target, Path):
            write_output(target, f"{json}\n")
        elif target and target.is_grid_text:
            target.write(f"{text}\n".encode())
            warn(encode(target.titled(puzzle), target.kind, target.printing)[1])
        elif target:
            target.save(puzzle)
            if target.printing.hides_answers(target.kind) and puzzle.grid.is_filled:
                tell(_BLANK_PUZZLE)
                return not target.path
            if "\n\n" in text:
                warn(["only the best fill is saved; a .txt or .json file holds them all"])
                return not target.path
    except InputError:
        show(text)  # The fill is not lost with the file.
        raise
    return target is not None


def output_file(name: str | None, other_kinds: Iterable[str] = ()) -> Path | None:
    """Where `-o` says to write text or one of the other kinds; None is standard output."""
    if name is None or name == "-":
        return None
    check_writable(name)
    path = Path(name)
    if path.suffix.lower() in NOT_PLAIN_TEXT.difference(other_kinds):
        raise InputError(f"this command cannot write {path.suffix} files; use .txt", name)
    return path
