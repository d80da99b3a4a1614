"""The last touches that workflows give a `Result`."""

from dataclasses import replace

from gridwright.fill.effort import Effort
from gridwright.fill.result import Conflict, Region, Result, Seconds, unfilled
from gridwright.model.grid import Grid
from gridwright.rules.violation import Violation


def refusal(grid: Grid, violation: Violation) -> Result:
    return unfilled(grid, Conflict(violation.message, (), violation.cells))


def gave_up(grid: Grid, advice: str) -> Result:
    """A timeout in which no one region was the trouble."""
    return replace(unfilled(grid), hardest=Region(advice, (), ()))


def as_one_of_many(result: Result) -> Result:
    """What was proved of one pattern does not hold for the others."""
    others = tuple(map(as_one_of_many, result.alternatives))
    return replace(result, status="filled", unavoidable_weak=0, alternatives=others)


def timed(result: Result, called: float, effort: Effort) -> Result:
    """`called` is when the library was called, by `time.perf_counter`."""
    seconds = Seconds(effort.began - called, result.seconds.first, effort.seconds)
    others = tuple(replace(other, seconds=seconds) for other in result.alternatives)
    return replace(result, seconds=seconds, alternatives=others, cancelled=effort.cancel.is_set())


def with_warning(result: Result, warning: str) -> Result:
    return replace(result, warnings=(*result.warnings, warning))
