"""Fetching a file over HTTP."""

import hashlib
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import IO

from gridwright.model.messages import InputError
from gridwright.system.text import MEGABYTE, too_large

PATIENCE = 30.0
"""Seconds of silence after which a server is given up."""


def is_url(text: str) -> bool:
    return text.lower().startswith(("http://", "https://"))


@contextmanager
def downloaded(
    url: str, limit: int, progress: Callable[[str], None], sha256: str | None = None
) -> Iterator[IO[bytes]]:
    """The whole content, in a temporary file that has no name and so cannot be left behind."""
    with tempfile.TemporaryFile() as file:
        if cause := _fetch(url, file, limit, progress):
            raise InputError(f"cannot download it: {cause}", url)
        file.seek(0)
        if sha256 and hashlib.file_digest(file, "sha256").hexdigest() != sha256:
            raise InputError("the download is not the expected file: its SHA-256 differs", url)
        file.seek(0)
        yield file


def _fetch(url: str, file: IO[bytes], limit: int, progress: Callable[[str], None]) -> str | None:
    """Returns why it failed, if it did."""
    import httpx

    progress("Connecting")
    headers = {"User-Agent": "gridwright", "Accept-Encoding": "identity"}
    try:
        # httpx brings certificates of its own, since Python from python.org has none on macOS.
        trust = httpx.create_ssl_context()
        trust.load_default_certs()  # A firm may have added to the system's.
        with httpx.stream(
            "GET", url, headers=headers, timeout=PATIENCE, verify=trust, follow_redirects=True
        ) as response:
            if not response.is_success:  # The server's own words could hold anything.
                code = response.status_code
                return f"the server answers {code} {httpx.codes.get_reason_phrase(code)}".strip()
            promised = int(response.headers.get("Content-Length", 0))
            of_all = f" of {promised / MEGABYTE:.1f}" if promised else ""
            for piece in response.iter_raw():
                if max(file.tell() + len(piece), promised) > limit:
                    raise too_large(limit, url)
                file.write(piece)
                progress(f"Downloading: {file.tell() / MEGABYTE:.1f}{of_all} MB")
        file.flush()
    except httpx.TimeoutException:
        return f"no answer for {PATIENCE:g} seconds"
    except httpx.RemoteProtocolError:
        return "the answer broke off, or is not HTTP"
    except (httpx.InvalidURL, httpx.UnsupportedProtocol, UnicodeError, OverflowError):
        return "this is not a valid address"
    except (httpx.HTTPError, OSError, ImportError) as error:  # A SOCKS proxy needs an extra.
        return str(error) or type(error).__name__
    return None
