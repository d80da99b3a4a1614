"""The construction rules of each kind of puzzle."""

from dataclasses import dataclass
from typing import Literal, get_args

from gridwright.model.arguments import check_fields
from gridwright.model.geometry import SYMMETRIES, Symmetry, name_of
from gridwright.model.grid import Grid
from gridwright.model.messages import InputError, check_choice, check_range

Checking = Literal["all", "half", "any", "barred"]
Preset = Literal["themed", "themeless", "sunday", "mini", "british", "none", "barred"]

LARGEST_MINI = 9


@dataclass(frozen=True, kw_only=True)
class Rules:
    """What a grid must keep to. None means that there is no limit."""

    size: tuple[int, int] | None = None
    symmetry: Symmetry = "180"
    min_length: int = 3
    checking: Checking = "all"
    connected: bool = True
    max_words: int | None = None
    max_blocks: int | None = None
    allow_repeats: bool = False

    def __post_init__(self) -> None:
        check_fields(self)
        check_choice("the symmetry", self.symmetry, SYMMETRIES)
        check_choice("checking", self.checking, get_args(Checking))
        limits = self.min_length, self.max_words or 0, self.max_blocks or 0
        if min(limits) < 0:
            raise InputError("a limit of the rules cannot be negative")
        check_range("a limit of the rules", max(limits), 0, 10**9)

    @staticmethod
    def preset(name: str) -> "Rules":
        """`themed`, `themeless`, `sunday`, `mini`, `british`, `barred` or `none`."""
        check_choice("the rules", name, get_args(Preset))
        return _PRESETS[name]


# Editors state no limit on blocks. These are a quarter of the grid, which very few puzzles pass.
_PRESETS = {
    "themed": Rules(size=(15, 15), max_words=78, max_blocks=56),
    "themeless": Rules(size=(15, 15), max_words=72, max_blocks=56),
    "sunday": Rules(size=(21, 21), max_words=140, max_blocks=110),
    "mini": Rules(symmetry="none"),
    "british": Rules(checking="half"),
    "barred": Rules(checking="barred", max_blocks=0),
    "none": Rules(
        symmetry="none", min_length=1, checking="any", connected=False, allow_repeats=True
    ),
}


def most_unchecked(length: int) -> int:
    """In an entry of a barred grid, by the limits that Ximenes set."""
    return length // 3 if length > 8 else (0, 0, 0, 0, 1, 1, 2, 2, 3)[length]


def has_enumerations(rules: Rules) -> bool:
    """Whether the clues of such a puzzle give the lengths of their answers' words."""
    return rules.checking in ("half", "barred")


def is_british(rules: Rules | str | None) -> bool:
    """Whether the rules are those of a lattice or a barred grid, which take British spellings."""
    rules = Rules.preset(rules) if isinstance(rules, str) else rules
    return rules is not None and has_enumerations(rules)


def describe(rules: Rules) -> str:
    """The limits that most often stand in the way of a block."""
    limits = [
        rules.symmetry != "none" and name_of(rules.symmetry),
        rules.max_words is not None and f"`max_words` {rules.max_words}",
        rules.min_length > 2 and f"`min_length` {rules.min_length}",
        rules.checking != "any" and f"`checking` {rules.checking}",
    ]
    return ", ".join(limit for limit in limits if limit) or "any shape"


def usual_rules(grid: Grid) -> Rules:
    if grid.bars:
        return _PRESETS["british"]
    if grid.voids:  # A shape is a picture, which keeps no convention.
        return Rules(symmetry="none", checking="any", connected=False)
    return rules_for_size((grid.width, grid.height))


def rules_for_size(size: tuple[int, int]) -> Rules:
    """The rules that a grid of this size is likeliest to be meant for."""
    for rules in (_PRESETS["themed"], _PRESETS["sunday"]):
        if rules.size == size:
            return rules
    return _PRESETS["mini"] if max(size) <= LARGEST_MINI else Rules()
