"""What a caller may ask of a fill."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Literal, get_args

from gridwright.model.arguments import check_fields
from gridwright.model.messages import InputError, check_choice, check_range
from gridwright.rules.presets import Rules
from gridwright.words.parse import MAX_SCORE

Engine = Literal["auto", "search", "cpsat", "reference"]
NearDuplicates = Literal["allow", "avoid"]
Style = Literal["lively", "easy", "plain"]

USUAL_SECONDS = 5.0
SECONDS_WITHOUT_A_FILL = 60.0
MAX_THREADS = 256
MAX_ALTERNATIVES = 100


@dataclass(frozen=True, kw_only=True)
class Options:
    """The rules of a fill and the time to spend on it. docs/library.md describes each field."""

    min_score: int = 30
    good_score: int = 50
    first: bool = False
    time_limit: float | None = None
    engine: Engine = "auto"
    near_duplicates: NearDuplicates | None = None
    threads: int | None = None
    seed: int = 0
    ban: Collection[str] = ()
    include: Collection[str] = ()
    prefer: Collection[str] = ()
    entry_min_score: Mapping[str, int] = field(default_factory=dict)
    entry_ban: Mapping[str, Collection[str]] = field(default_factory=dict)
    max_weak: int | None = None
    pangram: bool = False
    refill: Collection[str] = ()
    alternatives: int = 1
    explain: bool = True
    rules: Rules | str | None = None
    add_blocks: int = 0
    style: Style = "lively"

    def __post_init__(self) -> None:
        check_fields(self)
        check_choice("the engine", self.engine, get_args(Engine))
        check_choice("the style", self.style, get_args(Style))
        if self.near_duplicates is not None:
            check_choice("near-duplicates", self.near_duplicates, get_args(NearDuplicates))
        if self.time_limit is not None and not 0 < self.time_limit < math.inf:
            raise InputError("the time limit must be a positive number of seconds")
        for score in (self.min_score, self.good_score, *self.entry_min_score.values()):
            check_range("a score", score, -MAX_SCORE, MAX_SCORE)
        check_range("the seed", self.seed, -(2**64), 2**64)
        check_range("the number of threads", self.threads, 1, MAX_THREADS)
        check_range("the number of alternatives", self.alternatives, 1, MAX_ALTERNATIVES)
        check_range("the number of weak entries", self.max_weak, 0, 10_000)
        check_range("the number of blocks to add", self.add_blocks, 0, 10_000)
        if isinstance(self.rules, str):
            Rules.preset(self.rules)
