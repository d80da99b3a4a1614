"""The options that say which words may be used, and how to fill with them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Any

from gridwright import api
from gridwright.api import Audience, Engine, NearDuplicates, Options, Style
from gridwright.cli.flags import (
    At,
    Ban,
    Many,
    MinScore,
    Seed,
    Theme,
    ThemeFile,
    Threads,
    TimeLimit,
)
from gridwright.cli.live import status_line
from gridwright.cli.parameters import Option, Without
from gridwright.cli.streams import tell, warn
from gridwright.model.grid import Grid
from gridwright.model.messages import InputError, counted, listed, quoted
from gridwright.model.puzzle import Puzzle
from gridwright.model.spelling import check_language

Language = Annotated[
    str, Option(metavar="CODE", help="The words' language: de writes Ö as OE, de-accents keeps it.")
]

Store = Annotated[
    str | None,
    Option(metavar="FILE", help="The clue store; by default $GRIDWRIGHT_CLUES, or else your own."),
]

AudienceOption = Annotated[
    Audience,
    Option(help="Whom the shipped words and clues must suit. general is a family newspaper."),
]

_RANGE = re.compile(r"(.+)=(-?\d{1,9})-(-?\d{1,9})")
_USUAL_RANGE = (0, 100)

ENGINE_HELP = "auto (the kernel and CP-SAT), search, cpsat or reference."
EngineOption = Annotated[Engine, Option(metavar="NAME", help=ENGINE_HELP)]
GoodScore = Annotated[int, Option(metavar="N", help="Entries that score less are weak.")]
WordLists = Annotated[
    Many,
    Option(
        "-w",
        "--words",
        metavar="LIST",
        help="A file, default, british, classic or personal; repeat it. The first score wins.",
    ),
]


@dataclass(frozen=True)
class ListOptions:
    word_list: WordLists = None
    language: Language = "en"
    rescale: Annotated[
        Many,
        Option(metavar="LIST[=LOW-HIGH]", help="Stretch that list's scores, by default to 0-100."),
    ] = None
    clued_only: Annotated[
        bool, Option("--clued-only", help="Only words that have a clue, of yours or of ours.")
    ] = False
    store: Store = None
    audience: AudienceOption = "general"

    @cached_property
    def _remembered(self) -> "api.personal.Remembered | None":
        """The personal list, if it has anything and no list is named."""
        if self.word_list:
            return None
        remembered = api.personal.remembered(self.language)
        return remembered if remembered.is_in_use else None

    @property
    def is_default(self) -> bool:
        return not (self.word_list or self._remembered) and self.audience == "general"

    @property
    def named(self) -> "api.words.Lists":
        ranges = {}
        for text in self.rescale or ():
            if match := _RANGE.fullmatch(text):
                ranges[match[1]] = int(match[2]), int(match[3])
            else:
                ranges[text] = _USUAL_RANGE
        paths = (api.words.ALWAYS_PERSONAL,) if self._remembered else tuple(self.word_list or ())
        return api.words.Lists(
            paths, self.language, ranges, self.clued_only, self.store, audience=self.audience
        )

    def check_suit(self, puzzle: Puzzle) -> None:
        """Refuse to fill a puzzle in English by default if its file names another language."""
        if not self.word_list and check_language(self.language) == "en":
            api.words.check_is_english(puzzle)

    def load(
        self, min_score: int | None = None, british: bool = False, *, by_frequency: bool = False
    ) -> "api.words.WordList":
        with status_line("Reading the word list"):
            words = replace(self.named, is_british=british, by_frequency=by_frequency).load()
        if self._remembered:
            tell(f"Using {self._remembered.described(british)}.")
        warn(api.words.messages_on(words, min_score))
        return words


def warn_of_banned(grid: Grid, words: "api.words.WordList") -> None:
    if banned := api.personal.banned_among(filter(None, map(grid.word, grid.slots)), words):
        warn([f"the grid has {listed(banned)}, which your personal list bans"])


def words_named(values: Iterable[str] | None, language: str) -> list[str]:
    words, warnings = api.words.words_named(values or (), language)
    warn(warnings)
    return words


def word_files(values: Many) -> list[tuple[str, str]]:
    return [("a file of words", x) for text in values or () for x in (text, text.partition("=")[2])]


def split_assignment(text: str, example: str) -> tuple[str, str]:
    """The two sides of `17A=VALUE`."""
    name, _, value = text.partition("=")
    if not value.strip():
        raise InputError(f"expected an entry and a value, such as {example}, not {quoted(text)}")
    return name, value


@dataclass(frozen=True)
class SolveOptions(ListOptions):
    min_score: MinScore = Options.min_score
    good_score: GoodScore = Options.good_score
    ban: Ban = None
    near_duplicates: Annotated[
        NearDuplicates | None,
        Option(help="Entries like EAT and EATING. By default avoided when improving a fill."),
    ] = None
    style: Annotated[
        Style, Option(help="lively favours phrases, easy familiar words, and plain scores alone.")
    ] = Options.style
    time_limit: TimeLimit = None
    threads: Threads = None
    seed: Seed = None

    @property
    def inputs(self) -> list[tuple[str, Any]]:
        """What an output must not be."""
        return [*self.named.files, *word_files(self.ban)]

    def prepared(
        self, british: bool = False, **settings: Any
    ) -> tuple["api.words.WordList", Options]:
        return self.load(self.min_score, british), replace(self.options(), **settings)

    def options(self) -> Options:
        language = check_language(self.language)
        everywhere, entry_ban = [], dict[str, list[str]]()
        for text in self.ban or ():
            if text[:1].isdigit() and "=" in text:
                name, banned = split_assignment(text, "17A=WORD")
                entry_ban.setdefault(name, []).extend(words_named([banned], language))
            else:
                everywhere.append(text)
        return Options(
            min_score=Options.min_score if self.min_score is None else self.min_score,
            good_score=self.good_score,
            ban=words_named(everywhere, language),
            entry_ban=entry_ban,
            near_duplicates=self.near_duplicates,
            style=self.style,
            time_limit=self.time_limit,
            threads=self.threads,
            seed=self.seed or 0,
        )


@dataclass(frozen=True)
class FillOptions(SolveOptions):
    include: Annotated[
        Many, Option(metavar="WORDS", help="Must appear somewhere, listed or not: A,B or a file.")
    ] = None
    prefer: Annotated[
        Many, Option(metavar="WORDS", help="Use these where they fit well: A,B or a file.")
    ] = None
    floor: Annotated[Many, Option(metavar="17A=N", help="The floor for one entry.")] = None
    max_weak: Annotated[
        int | None, Option(metavar="N", help="Accept no more weak entries than this.")
    ] = None
    pangram: Annotated[bool, Option("--pangram", help="Use every letter.")] = False
    avoid: Annotated[
        Many, Option(metavar="PUZZLE", help="Use no entry of these puzzles: files or folders.")
    ] = None

    @cached_property
    def preferred(self) -> dict[str, str]:
        """With the clue of each, or else nothing."""
        if not self.prefer:
            return {}
        clues, warnings = api.words.words_with_clues(self.prefer, check_language(self.language))
        warn(warnings)
        return clues

    def prepared(
        self, british: bool = False, **settings: Any
    ) -> tuple["api.words.WordList", Options]:
        words, options = super().prepared(british, **settings)
        if banned := api.personal.banned_among(options.prefer, words):
            warn([f"not preferred, as your personal list bans it: {listed(banned)}"])
            options = replace(options, prefer=[x for x in options.prefer if x not in banned])
        if not self.avoid:
            return words, options
        with status_line("Reading earlier puzzles"):
            puzzles, warnings = api.opening.open_all(
                self.avoid, language=words.language, with_notes=False
            )
        warn(warnings)
        entries = api.series.entries_in((puzzle.grid for puzzle in puzzles), words.language)
        tell(f"Avoiding {counted(len(entries), 'entry')} of {counted(len(puzzles), 'puzzle')}.")
        return api.series.avoiding(entries, words, options)

    @property
    def inputs(self) -> list[tuple[str, Any]]:
        return [*super().inputs, *word_files(self.include), *word_files(self.prefer)]

    def options(self) -> Options:
        language = check_language(self.language)
        return replace(
            super().options(),
            include=words_named(self.include, language),
            prefer=list(self.preferred),
            entry_min_score=dict(map(_entry_floor, self.floor or ())),
            max_weak=self.max_weak,
            pangram=self.pangram,
        )


DesignOptions = Annotated[FillOptions, Without("floor")]
"""For a command that lays out the entries, so that none has a number yet."""


@dataclass(frozen=True)
class Typing:
    entries: Annotated[Many, Option("--set", metavar="17A=WORD", help="Type a whole entry.")] = None
    at: At = None

    @property
    def spellings(self) -> list[str]:
        named = [text.partition("=")[2] for text in self.entries or ()]
        return [*named, *(text.split(",", 3)[-1] for text in self.at or ())]

    def into(self, grid: Grid, language: str) -> "api.Placed":
        named = [split_assignment(text, "17A=WORD") for text in self.entries or ()]
        return api.checking.type_into(grid, named, self.at or (), language)


@dataclass(frozen=True)
class ThemeOptions:
    theme: Theme = None
    theme_file: ThemeFile = None
    clue: Annotated[Many, Option(metavar="WORD=TEXT", help="Your own clue; repeat it.")] = None

    def read(self, solving: FillOptions) -> tuple[list[str], dict[str, str]]:
        """The entries, and clues by answer. Those of preferred words come too."""
        language = check_language(solving.language)
        themes, clues, notes = api.opening.theme_entries(
            self.theme or (), self.theme_file, language
        )
        warn(notes)
        clues |= (split_assignment(text, "CAT=Mouser") for text in self.clue or ())
        return themes, {word: clue for word, clue in solving.preferred.items() if clue} | clues


def clues_in_play(clues: dict[str, str], solving: FillOptions, options: Options) -> dict[str, str]:
    """Without those of preferred words that an earlier puzzle has used up."""
    used_up = solving.preferred.keys() - set(options.prefer)
    return {word: clue for word, clue in clues.items() if word not in used_up}


def _entry_floor(text: str) -> tuple[str, int]:
    if text.strip().isdecimal():
        raise InputError("--floor is for one entry, as in 17A=60; --min-score is for all")
    name, floor = split_assignment(text, "17A=60")
    try:
        return name, int(floor)
    except ValueError:
        raise InputError(
            f"a floor must be a whole number, as in 17A=60, not {quoted(text)}"
        ) from None
