"""The options that say which words may be used."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

from typer import Option

from gridwright.cli.live import status_line
from gridwright.cli.overwriting import refuse_to_overwrite
from gridwright.cli.streams import warn
from gridwright.model.errors import InputError, quoted
from gridwright.model.wording import counted
from gridwright.system.text import StrPath

if TYPE_CHECKING:  # Word lists need NumPy, for which commands without one should not wait.
    from gridwright.words.wordlist import WordList

Language = Annotated[
    str, Option(metavar="CODE", help="How to spell accents: de writes Ö as OE, es keeps Ñ.")
]

Store = Annotated[
    str | None,
    Option(metavar="FILE", help="The clue store; by default $GRIDWRIGHT_CLUES, or else your own."),
]

_RANGE = re.compile(r"(.+)=(-?\d{1,9})-(-?\d{1,9})")
_USUAL_RANGE = (0, 100)


@dataclass(frozen=True)
class ListOptions:
    word_list: Annotated[
        list[str] | None,
        Option(
            "-w",
            "--words",
            metavar="LIST",
            help="A word list, or 'default'; repeat it. In a merge, the first one's score wins.",
        ),
    ] = None
    language: Language = "en"
    rescale: Annotated[
        list[str] | None,
        Option(metavar="LIST[=LOW-HIGH]", help="Stretch that list's scores, by default to 0-100."),
    ] = None
    clued_only: Annotated[
        bool, Option("--clued-only", help="Only words that have a clue in the clue store.")
    ] = False
    store: Store = None

    @property
    def paths(self) -> list[str]:
        return self.word_list or ["default"]

    @property
    def ranges(self) -> dict[StrPath, tuple[int, int]]:
        ranges: dict[StrPath, tuple[int, int]] = {}
        for text in self.rescale or ():
            match = _RANGE.fullmatch(text)
            ranges[match[1] if match else text] = (
                (int(match[2]), int(match[3])) if match else _USUAL_RANGE
            )
        return ranges

    def spare(self, output: str | None) -> None:
        merged = [part for name in self.word_list or () for part in (name, *name.split("+"))]
        refuse_to_overwrite("the word list", merged, output)
        refuse_to_overwrite("the clue store", [self.store], output)

    def load(self, min_score: int | None = None) -> "WordList":
        from gridwright.words.wordlist import WordList

        with status_line("Reading the word list"):
            words = WordList.load(*self.paths, language=self.language, rescale=self.ranges)
        warn(words.warnings(min_score))
        if not self.clued_only:
            return words
        from gridwright.clues.store import ClueStore, clued_words

        with status_line("Finding the words that have clues"):
            return clued_words(words, ClueStore(self.store))


def words_named(values: Iterable[str] | None, language: str) -> list[str]:
    """Each value is a file of words, or words with commas between them."""
    from gridwright.words.parse import read_words

    words: list[str] = []
    for value in values or ():
        is_file = os.path.exists(value) and not os.path.isdir(value)  # noqa: PTH110, PTH112
        if is_file or re.search(r"[/\\]|\.(txt|csv|tsv|dict|lst|gz)$", value, re.IGNORECASE):
            parsed = read_words(value, language)
            if parsed.skipped:
                skips = ", ".join(parsed.first_skips)
                warn([f"{value}: skipped {counted(parsed.skipped, 'line')}: {skips}"])
            words += parsed.scores
        else:
            words += filter(None, map(str.strip, value.split(",")))
    return words


def split_assignment(text: str, example: str) -> tuple[str, str]:
    """The two sides of `17A=VALUE`."""
    name, _, value = text.partition("=")
    if not value.strip():
        raise InputError(f"expected an entry and a value, such as {example}, not {quoted(text)}")
    return name, value
