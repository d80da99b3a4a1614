"""How much one cell may hold."""

from gridwright.model.errors import InputError, quoted

MAX_REBUS = 100
"""A file can name a rebus once for all its cells, and the table in a `.puz` holds 64 kB."""


def check_rebus(text: str, source: str | None = None, line: int | None = None) -> None:
    if len(text) > MAX_REBUS:
        cause = f"the rebus {quoted(text)} has more than the limit of {MAX_REBUS} characters"
        raise InputError(cause, source, line)
