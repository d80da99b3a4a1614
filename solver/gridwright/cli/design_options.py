"""The options of the commands that design a pattern."""

import random
import re
from dataclasses import asdict, dataclass, replace
from typing import Annotated

from typer import Option

from gridwright.cli.grid_options import RuleOptions, parse_size
from gridwright.layout.plan import Shape
from gridwright.model.errors import InputError, quoted
from gridwright.model.grid import Grid
from gridwright.rules.inferring import rules_for_design
from gridwright.rules.presets import Rules

Count = int | None


@dataclass(frozen=True)
class ShapeOptions:
    """The fields are those of `Shape`."""

    min_words: Annotated[Count, Option(metavar="N", help="The fewest entries.")] = None
    min_blocks: Annotated[Count, Option(metavar="N", help="The fewest blocks.")] = None
    max_threes: Annotated[Count, Option(metavar="N", help="The most three-letter words.")] = None
    max_cheaters: Annotated[Count, Option(metavar="N", help="The most cheater squares.")] = None
    longest: Annotated[
        str | None,
        Option(metavar="N,N...", help="The lengths of the longest entries: 15,15,11,11."),
    ] = None
    max_word_len: Annotated[
        Count, Option(metavar="N", help="The longest word in the first row.")
    ] = None
    max_black_len: Annotated[
        Count, Option(metavar="N", help="The most blocks in the first row.")
    ] = None

    def shape(self) -> Shape:
        lengths = (self.longest or "").replace(",", " ").split()
        if not all(re.fullmatch("[0-9]{1,4}", length) for length in lengths):
            raise InputError(
                f"expected lengths such as 15,15,11,11, not {quoted(self.longest or '')}"
            )
        limits = asdict(self)
        limits["longest"] = tuple(map(int, lengths))
        return Shape(**limits)


def design_rules(chosen: RuleOptions, start: Grid | None = None) -> Rules:
    size = parse_size(chosen.size) if chosen.size is not None else None
    return replace(chosen, rules=None).resolve(rules_for_design(chosen.rules, size, start))


def seed_or_random(seed: int | None) -> int:
    return random.randrange(1_000_000) if seed is None else seed
