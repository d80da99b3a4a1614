"""What a block pattern must satisfy, and the check that every pattern passes."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import asdict, dataclass, field, replace

from gridwright.layout.spans import Span, Word, with_letters, with_word
from gridwright.model.arguments import check_fields
from gridwright.model.cells import BLOCK, OPEN, UNDECIDED, WILD
from gridwright.model.geometry import bar_partners, partners
from gridwright.model.grid import Bar, Cell, Grid, sides_of
from gridwright.model.messages import InputError
from gridwright.rules.construction import check, statistics_of
from gridwright.rules.presets import Rules

MAX_UNDECIDED = 2500


@dataclass(frozen=True, kw_only=True)
class Shape:
    """Limits on a new pattern, beyond its `Rules`. docs/library.md describes each field."""

    min_words: int | None = None
    min_blocks: int | None = None
    max_threes: int | None = None
    max_cheaters: int | None = None
    longest: Sequence[int] = ()
    max_word_len: int | None = None
    max_black_len: int | None = None

    def __post_init__(self) -> None:
        check_fields(self)
        for name, value in asdict(self).items():
            for limit in value if name == "longest" else [value]:
                if limit is not None and not 0 <= limit <= 1_000_000:
                    raise InputError(
                        f"{name} must be a whole number up to a million, not {limit!r}"
                    )


@dataclass(frozen=True)
class Plan:
    """A pattern keeps the template's cells, and makes each `?` a block or an open cell.

    Under the rules of a barred grid, each becomes an open cell, and bars are added.
    """

    template: Grid
    rules: Rules
    shape: Shape = field(default_factory=Shape)

    def __post_init__(self) -> None:
        if not self.is_barred:
            check_takes_blocks(self.template)
        elif self.template.cells_with(BLOCK) or self.template.cells_with(WILD):
            raise InputError("bars cannot be chosen in a grid that has blocks or * cells")
        if len(self.template.cells_with(UNDECIDED)) > MAX_UNDECIDED:
            raise InputError(f"blocks can be chosen for at most {MAX_UNDECIDED:,} cells (50x50)")

    @property
    def is_barred(self) -> bool:
        return self.rules.checking == "barred"

    @property
    def side(self) -> int:
        return max(self.template.width, self.template.height)

    @property
    def area(self) -> int:
        return self.template.width * self.template.height

    @property
    def plenty(self) -> int:
        """A count that no pattern exceeds, to stand for no limit."""
        return self.side**2

    @property
    def shortest_entry(self) -> int:
        return max(self.rules.min_length, 2)

    @property
    def is_blank(self) -> bool:
        return all(self.template[cell] == UNDECIDED for cell in self.template)

    def partners(self, cell: Cell) -> set[Cell]:
        return partners(self.rules.symmetry, cell, self.template.width, self.template.height)

    def with_blocks(self, blocks: Iterable[Cell]) -> Grid:
        undecided = dict.fromkeys(self.template.cells_with(UNDECIDED), OPEN)
        return self.template.replace(undecided | dict.fromkeys(blocks, BLOCK))

    def bar_partners(self, bar: Bar) -> set[Bar]:
        return bar_partners(self.rules.symmetry, bar, self.template.width, self.template.height)

    def written(self, template: Grid, span: Span, word: Word) -> Grid | None:
        """The template with the word as a whole entry, if it fits there."""
        if not self.is_barred:
            return with_word(template, span, word)
        if not (lettered := with_letters(template, span, word, {})):
            return None
        ends = (span.start, span.direction), (span.ends[1], span.direction)
        inner = (bar for bar in ends if all(side in template for side in sides_of(bar)))
        barred = replace(lettered, bars=template.bars.union(*map(self.bar_partners, inner)))
        entries = {span.cells, *(slot.cells for slot in template.slots if template.word(slot))}
        return barred if entries <= {slot.cells for slot in barred.slots} else None

    def length_limits(self) -> dict[int, tuple[int, int]]:
        """The fewest and the most entries of each length that is limited.

        `longest` fixes the counts from its shortest length up; only that one may have more.
        """
        wanted, plenty = Counter(self.shape.longest), self.plenty
        shortest = min(wanted, default=self.side + 1)
        lengths = {*wanted, *range(shortest, self.side + 1)}
        limits = {n: (wanted[n], plenty if n == shortest else wanted[n]) for n in lengths}
        if self.shape.max_threes is not None:
            least, most = limits.get(3, (0, plenty))
            limits[3] = least, min(most, self.shape.max_threes)
        return limits

    def allows(self, grid: Grid) -> bool:
        """This shares only geometry with the annealer and the CP-SAT model."""
        shape, figures = self.shape, statistics_of(grid, {})
        first_row = [len(slot.cells) for slot in grid.slots if slot.cells[-1][1] == 0]
        longest = sorted((len(slot.cells) for slot in grid.slots), reverse=True)
        limited = [
            (figures.lengths.get(3, 0), shape.max_threes),
            (figures.cheaters, shape.max_cheaters),
            (max(first_row, default=0), shape.max_word_len),
            (grid.cells[0].count(BLOCK), shape.max_black_len),
        ]
        return (
            all(self.template[cell] in (UNDECIDED, grid[cell]) for cell in grid)
            and figures.words >= (shape.min_words or 1)
            and figures.blocks >= (shape.min_blocks or 0)
            and all(limit is None or figure <= limit for figure, limit in limited)
            and longest[: len(shape.longest)] == sorted(shape.longest, reverse=True)
            and not check(grid, self.rules)
        )


def check_takes_blocks(grid: Grid) -> None:
    if grid.bars:
        raise InputError("blocks cannot be chosen or added in a barred grid")
    if grid.cells_with(WILD):
        raise InputError("blocks cannot be chosen or added while cells are left unfilled (*)")


def undecide(start: Grid, marked: Collection[Cell] = ()) -> Grid:
    """Return the grid with `?` wherever a block may go.

    Those are the cells that hold `?` already or, if there are none, all of the open cells. The
    `marked` cells, such as circled ones, are meant for letters and stay open.
    """
    free = start.cells_with(UNDECIDED) or start.cells_with(OPEN)
    return start.replace({cell: OPEN if cell in marked else UNDECIDED for cell in free})
