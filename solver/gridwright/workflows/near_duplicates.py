"""Near-duplicates when the user has not said: avoided if the grid can be filled without them."""

from dataclasses import replace

from gridwright.fill.options import NearDuplicates, Options
from gridwright.fill.result import Result
from gridwright.workflows.results import with_warning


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
