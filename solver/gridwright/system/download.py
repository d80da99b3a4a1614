"""Fetching a file over HTTP."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import IO

from gridwright.model.errors import InputError
from gridwright.system.text import MEGABYTE, too_large

PATIENCE = 30.0
"""Seconds of silence after which a server is given up."""


def is_url(text: str) -> bool:
    return text.lower().startswith(("http://", "https://"))


@contextmanager
def downloaded(url: str, limit: int, progress: Callable[[str], None]) -> Iterator[IO[bytes]]:
    """The whole content, in a temporary file that has no name and so cannot be left behind."""
    from http.client import HTTPException

    with tempfile.TemporaryFile() as file:
        try:
            _fetch(url, file, limit, progress)
            file.seek(0)
        except InputError:
            raise
        except (OSError, HTTPException, ValueError) as error:
            raise InputError(f"cannot download it: {_cause(error)}", url) from None
        yield file


def _fetch(url: str, file: IO[bytes], limit: int, progress: Callable[[str], None]) -> None:
    from http.client import IncompleteRead
    from string import punctuation
    from urllib.parse import quote
    from urllib.request import Request, urlopen

    progress("Connecting")
    request = Request(quote(url, safe=punctuation), headers={"User-Agent": "gridwright"})
    with urlopen(request, timeout=PATIENCE) as response:
        promised = getattr(response, "length", None) or 0
        of_all = f" of {promised / MEGABYTE:.1f}" if promised else ""
        size = 0
        while max(size, promised) <= limit and (piece := response.read1(MEGABYTE)):
            size += file.write(piece)
            progress(f"Downloading: {size / MEGABYTE:.1f}{of_all} MB")
    if max(size, promised) > limit:
        raise too_large(limit, url)
    if size < promised:
        raise IncompleteRead(b"")


def _cause(error: Exception) -> str:
    from http.client import IncompleteRead, InvalidURL, responses
    from urllib.error import HTTPError, URLError

    if isinstance(error, HTTPError):  # The server's own words could hold anything.
        return f"the server answers {error.code} {responses.get(error.code, '')}".strip()
    if isinstance(error, URLError):
        return _cause(error.reason) if isinstance(error.reason, Exception) else str(error.reason)
    if isinstance(error, TimeoutError):
        return f"no answer for {PATIENCE:g} seconds"
    if isinstance(error, IncompleteRead):
        return "the connection broke off before the end"
    if isinstance(error, OSError):
        return error.strerror or str(error)
    if isinstance(error, ValueError | InvalidURL):
        return "this is not a valid address"
    return "the answer is not HTTP"
