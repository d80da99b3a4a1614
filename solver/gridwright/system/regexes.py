"""Running a user's regular expression, which may never end, over many lines."""

import faulthandler
import os
import re
import warnings
from itertools import compress, count
from pathlib import Path

from gridwright.model.messages import InputError, quoted
from gridwright.system.parallel import Ended, Worker

_SECONDS, _CHARACTERS_A_SECOND = 1.0, 4_000_000


def compiled(expression: str) -> re.Pattern[str]:
    try:
        with warnings.catch_warnings(action="ignore"):  # Of what later Pythons may make of it.
            return re.compile(expression, re.IGNORECASE)
    except (re.error, OverflowError, RecursionError) as error:
        cause = error if isinstance(error, re.error) else "it is too large"
        raise InputError(f"{quoted(expression)} is not a regular expression: {cause}") from None


def lines_matching(expression: str, text: str) -> list[int]:
    """Their places, from 0. Matching cannot be interrupted, so it gets a process of its own."""
    seconds = _SECONDS + len(text) / _CHARACTERS_A_SECOND
    try:
        with Worker() as worker:
            return worker.call(_match, expression, text, seconds)
    except Ended:
        advice = "avoid a repeat inside a repeat, such as (.*)*, or narrow the search"
        cause = f"the regular expression {quoted(expression)} was stopped after {seconds:.0f} s"
        raise InputError(f"{cause}; {advice}") from None


def _match(expression: str, text: str, seconds: float) -> list[int]:
    # This watchdog needs neither Python's lock, which matching holds, nor a parent that lives.
    with Path(os.devnull).open("wb") as nowhere:
        faulthandler.dump_traceback_later(seconds, exit=True, file=nowhere)
        places = list(compress(count(), map(compiled(expression).search, text.split("\n"))))
        faulthandler.cancel_dump_traceback_later()
    return places
