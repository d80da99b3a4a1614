"""The options of every command that solves."""

from dataclasses import dataclass, replace
from typing import Annotated

from typer import Option

from gridwright.cli.groups import Without
from gridwright.cli.shared_options import At, Ban, MinScore, Seed, Threads, TimeLimit
from gridwright.cli.word_options import split_assignment, words_named
from gridwright.fill.options import Engine, NearDuplicates, Options
from gridwright.formats.placement_file import parse_placement
from gridwright.model.errors import InputError, quoted
from gridwright.model.grid import Grid
from gridwright.model.spelling import spell_or_refuse
from gridwright.rules.placing import Placed, type_words

ENGINE_HELP = "auto (the kernel and CP-SAT), search, cpsat or reference."
EngineOption = Annotated[Engine, Option(metavar="NAME", help=ENGINE_HELP)]


@dataclass(frozen=True)
class SolveOptions:
    min_score: MinScore = Options.min_score
    good_score: Annotated[
        int, Option(metavar="N", help="Entries that score less are weak, and avoided.")
    ] = Options.good_score
    ban: Ban = None
    near_duplicates: Annotated[
        NearDuplicates | None,
        Option(help="Entries like EAT and EATING. By default avoided when improving a fill."),
    ] = None
    time_limit: TimeLimit = None
    threads: Threads = None
    seed: Seed = None

    def options(self, language: str) -> Options:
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
            time_limit=self.time_limit,
            threads=self.threads,
            seed=self.seed or 0,
        )


@dataclass(frozen=True)
class WishOptions:
    include: Annotated[
        list[str] | None,
        Option(metavar="WORDS", help="Must appear somewhere, listed or not: A,B or a file."),
    ] = None
    prefer: Annotated[
        list[str] | None,
        Option(metavar="WORDS", help="Use these where they fit well: A,B or a file."),
    ] = None
    floor: Annotated[list[str] | None, Option(metavar="17A=N", help="The floor for one entry.")] = (
        None
    )
    max_weak: Annotated[
        int | None, Option(metavar="N", help="Accept no more weak entries than this.")
    ] = None
    pangram: Annotated[bool, Option("--pangram", help="Use every letter.")] = False

    def added_to(self, options: Options, language: str) -> Options:
        return replace(
            options,
            include=words_named(self.include, language),
            prefer=words_named(self.prefer, language),
            entry_min_score=dict(map(_entry_floor, self.floor or ())),
            max_weak=self.max_weak,
            pangram=self.pangram,
        )


UnnumberedWishes = Annotated[WishOptions, Without("floor")]
"""For a command that lays out the entries, so that none has a number yet."""


@dataclass(frozen=True)
class Typing:
    entries: Annotated[
        list[str] | None, Option("--set", metavar="17A=WORD", help="Type a whole entry.")
    ] = None
    at: At = None

    def into(self, grid: Grid, language: str) -> Placed:
        named = [split_assignment(text, "17A=WORD") for text in self.entries or ()]
        return type_words(
            grid,
            [(name, spell_or_refuse(word, language)) for name, word in named],
            [parse_placement(text, language) for text in self.at or ()],
        )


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
