"""What a fill returns, and how it is put in words."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, replace
from typing import Any, Literal

from gridwright.model.grid import Cell, Grid
from gridwright.model.messages import cells_listed, counted
from gridwright.model.puzzle import NO_CLUE, Puzzle
from gridwright.rules.construction import Violation

Status = Literal["optimal", "filled", "impossible", "timeout"]
Stage = Literal[
    "compiling",
    "designing",
    "searching",
    "improving",
    "explaining",
    "enumerating",
    "waiting",
    "clueing",
]


@dataclass(frozen=True)
class Entry:
    """A word of the grid. `given` ones were typed, and have no score if the list lacks them."""

    name: str
    word: str
    score: int | None
    given: bool
    weak: bool = False


@dataclass(frozen=True)
class Remedy:
    """A change that was tried and gave a fill, which `rows` holds."""

    kind: str
    message: str
    rows: tuple[str, ...] = ()
    min_score: int | None = None
    words: tuple[Entry, ...] = ()  # What a lower floor admits.
    entries: tuple[str, ...] = ()  # The typed entries to give up.
    cells: tuple[Cell, ...] = ()  # The cells to empty, or to make blocks.


@dataclass(frozen=True)
class Conflict:
    """Entries that cannot all be filled, whatever the rest of the grid holds."""

    message: str
    entries: tuple[str, ...]
    cells: tuple[Cell, ...]
    remedies: tuple[Remedy, ...] = ()


@dataclass(frozen=True)
class Region:
    """Entries that are hopeless, or where a search that ran out of time failed most often."""

    message: str
    entries: tuple[str, ...]
    cells: tuple[Cell, ...]


@dataclass(frozen=True)
class Seconds:
    """`first` and `total` count from the end of `load`, which is the list's and kernel's."""

    load: float
    first: float | None
    total: float


@dataclass(frozen=True)
class Progress:
    """A report on work under way. The figures describe the best fill so far, if there is one."""

    stage: Stage
    seconds: float = 0.0
    weak: int | None = None
    mean_score: float | None = None
    # While enumerating: the fills so far, and estimates of the share searched and the time to go.
    count: int | None = None
    searched: float | None = None
    seconds_left: float | None = None
    grid: Grid | None = None  # The best fill so far.


OnProgress = Callable[[Progress], object]


@dataclass(frozen=True, kw_only=True)
class Result:
    """`optimal` and `impossible` are proved; after a `timeout` nothing is known."""

    status: Status
    grid: Grid  # Filled, or else as it was given.
    entries: tuple[Entry, ...]
    seconds: Seconds
    unavoidable_weak: int = 0  # No fill has fewer weak entries.
    conflict: Conflict | None = None
    hardest: Region | None = None
    alternatives: tuple[Result, ...] = ()  # Further fills, which differ from this and each other.
    added_blocks: tuple[Cell, ...] = ()
    cancelled: bool = False
    warnings: tuple[str, ...] = ()
    left_out: tuple[str, ...] | None = None  # Of the words wished for, if blocks were to fit them.
    unscored: bool = False  # The list has no scores, so a poor word does not count as weak.

    @property
    def filled(self) -> bool:
        return self.status in ("optimal", "filled")

    @property
    def rows(self) -> list[str]:
        return self.grid.rows

    @property
    def weak(self) -> int:
        """How many of the entries that the fill chose are below the good score."""
        return sum(entry.weak for entry in self.entries)

    @property
    def mean_score(self) -> float | None:
        """Of the entries that the fill chose."""
        return mean_of(entry.score for entry in self.entries if not entry.given)

    def __str__(self) -> str:
        return f"{self.grid}\n{summary(self)}"

    def _summary_of_fill(self) -> str:
        return _of_fill(self)

    def _repr_png_(self) -> bytes:
        from gridwright.render.notebook import grid_png

        return grid_png(self.grid, summary(self), cells_of_note(self), typed_cells(self))

    def to_json(self) -> dict[str, Any]:
        """The object that `gridwright fill --json` prints."""
        content: dict[str, Any] = {
            "status": self.status,
            "rows": self.rows,
            "entries": [asdict(entry) for entry in self.entries],
            "seconds": asdict(self.seconds),
            "cancelled": self.cancelled,
            "warnings": list(self.warnings),
        }
        if self.filled:
            content["weak"] = self.weak
            content["unavoidable_weak"] = self.unavoidable_weak
            content["mean_score"] = self.mean_score
        if self.left_out is not None:
            content["left_out"] = list(self.left_out)
        if self.grid.bars:
            content["bars"] = sorted(self.grid.bars)
        if self.added_blocks:
            content["added_blocks"] = self.added_blocks
        if self.conflict:
            content["conflict"] = asdict(self.conflict)
        if self.hardest:
            content["hardest"] = asdict(self.hardest)
        if self.alternatives:
            content["alternatives"] = [other.to_json() for other in self.alternatives]
        return content


@dataclass(frozen=True, kw_only=True)
class PuzzleResult(Result):
    """A result, with the puzzle that holds its grid."""

    puzzle: Puzzle

    def to_json(self) -> dict[str, Any]:
        """With the clues, the enumerations and the marked cells that the puzzle has."""
        content, puzzle = super().to_json(), self.puzzle
        if not self.filled:
            return content
        for entry in content["entries"]:
            clue = puzzle.clues.get(entry["name"], NO_CLUE)
            texts = {"clue": clue.text, "enumeration": clue.enumeration}
            entry |= {name: text for name, text in texts.items() if text}
        marks = {"circles": puzzle.circles, "shaded": puzzle.colours}
        return content | {name: sorted(cells) for name, cells in marks.items() if cells}


def unfilled(grid: Grid, conflict: Conflict | None = None) -> Result:
    """With a conflict it is impossible, and without one a timeout."""
    status: Status = "impossible" if conflict else "timeout"
    return Result(
        status=status, grid=grid, entries=(), seconds=Seconds(0, None, 0), conflict=conflict
    )


def refusal(grid: Grid, violation: Violation) -> Result:
    return unfilled(grid, Conflict(violation.message, (), violation.cells))


def gave_up(grid: Grid, advice: str) -> Result:
    """A timeout in which no one region was the trouble."""
    return replace(unfilled(grid), hardest=Region(advice, (), ()))


def as_one_of_many(result: Result) -> Result:
    """What was proved of one pattern does not hold for the others."""
    others = tuple(map(as_one_of_many, result.alternatives))
    return replace(result, status="filled", unavoidable_weak=0, alternatives=others)


def mean_of(figures: Iterable[float | None]) -> float | None:
    """Of those that are known."""
    known = [figure for figure in figures if figure is not None]
    return sum(known) / len(known) if known else None


def summary(result: Result) -> str:
    if result.filled:
        return result._summary_of_fill()
    if result.conflict:
        return _of_conflict(result.conflict)
    ending = "Interrupted" if result.cancelled else "Time ran out"
    where = f"; {result.hardest.message}" if result.hardest else ""
    return f"{ending} after {result.seconds.total:.1f} s with no fill, though one may exist{where}."


def cells_of_note(result: Result) -> list[Cell]:
    """Those of the conflict, of the hardest region, or of the weak entries."""
    if trouble := result.conflict or result.hardest:
        return list(trouble.cells)
    return [cell for x in result.entries if x.weak for cell in result.grid.slot(x.name).cells]


def typed_cells(result: Result) -> list[Cell]:
    return [cell for x in result.entries if x.given for cell in result.grid.slot(x.name).cells]


def _of_fill(result: Result) -> str:
    seconds = result.seconds.total
    took = f"{seconds:.1f} s" if seconds >= 1 else f"{seconds * 1000:.0f} ms"
    if result.mean_score is None:
        return "Nothing to fill: every entry is typed." if result.grid.is_filled else "Filled."
    weak = counted(result.weak, "weak entry")
    if least := result.unavoidable_weak:
        weak += f"; at least {least} {'is' if least == 1 else 'are'} unavoidable"
    verdict = (
        "Optimal fill, proved" if result.status == "optimal" and not result.unscored else "Filled"
    )
    verdict = "Interrupted; best fill found" if result.cancelled else verdict
    added = result.added_blocks
    blocks = f" Added {counted(len(added), 'block')}, at {cells_listed(added)}." if added else ""
    if result.unscored and not result.weak:
        return f"{verdict} in {took}: the words have no scores, so some may be weak.{blocks}"
    return f"{verdict} in {took}: {weak}. Mean score {result.mean_score:.1f}.{blocks}"


def _of_conflict(conflict: Conflict) -> str:
    lines = [f"Impossible: {conflict.message}."]
    if conflict.remedies:
        lines.append("Each of these was tried, and gives a fill:")
        lines += [f"  - {remedy.message}{_option_for(remedy)}" for remedy in conflict.remedies]
    return "\n".join(lines)


def _option_for(remedy: Remedy) -> str:
    if remedy.kind == "block":
        return f" (`add_blocks` {len(remedy.cells)})"
    return f" (`min_score` {remedy.min_score})" if remedy.kind == "min_score" else ""
