"""The last touches that workflows give a `Result`."""

from dataclasses import replace

from gridwright.fill.options import NearDuplicates, Options
from gridwright.fill.result import Conflict, Region, Result, Seconds, unfilled
from gridwright.fill.search.budget import Budget
from gridwright.model.grid import Grid
from gridwright.rules.construction import Violation


def refusal(grid: Grid, violation: Violation) -> Result:
    return unfilled(grid, Conflict(violation.message, (), violation.cells))


def gave_up(grid: Grid, advice: str) -> Result:
    """A timeout in which no one region was the trouble."""
    return replace(unfilled(grid), hardest=Region(advice, (), ()))


def as_one_of_many(result: Result) -> Result:
    """What was proved of one pattern does not hold for the others."""
    others = tuple(map(as_one_of_many, result.alternatives))
    return replace(result, status="filled", unavoidable_weak=0, alternatives=others)


def timed(result: Result, called: float, budget: Budget) -> Result:
    """`called` is when the library was called, by `time.perf_counter`."""
    seconds = Seconds(budget.began - called, result.seconds.first, budget.seconds)
    others = tuple(replace(other, seconds=seconds) for other in result.alternatives)
    return replace(result, seconds=seconds, alternatives=others, cancelled=budget.cancel.is_set())


def with_warning(result: Result, warning: str) -> Result:
    return replace(result, warnings=(*result.warnings, warning))


def avoids_them_unasked(options: Options) -> bool:
    """If so, a proof that there is no fill calls for a second try that allows them."""
    return options.near_duplicates is None and not options.first


def with_usual_near_duplicates(options: Options) -> Options:
    usual: NearDuplicates = "avoid" if avoids_them_unasked(options) else "allow"
    return replace(options, near_duplicates=options.near_duplicates or usual)


def as_second_try(result: Result) -> Result:
    if not result.filled:
        return result
    return with_warning(result, "no fill avoids near-duplicates, so they were allowed")
