"""Results go to standard output, everything else to standard error."""

import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from gridwright.model.errors import InputError
from gridwright.system.atomic import check_writable

DONE, NO_SOLUTION, BAD_INPUT, TIMED_OUT, INTERRUPTED = 0, 1, 2, 3, 130

_NOT_TEXT = {".cfp", ".gz", ".html", ".ipuz", ".jpz", ".pdf", ".png", ".puz", ".svg", ".xd"}
_NOT_TEXT |= {".bmp", ".docx", ".gif", ".jpeg", ".jpg", ".tif", ".tiff", ".webp", ".xlsx"}


def exit_code(status: str, cancelled: bool) -> int:
    if cancelled:
        return INTERRUPTED
    return {"impossible": NO_SOLUTION, "timeout": TIMED_OUT}.get(status, DONE)


def show(text: str) -> None:
    with _standard_output():
        print(text, flush=True)


def write_out(content: bytes) -> None:
    with _standard_output():
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()


@contextmanager
def _standard_output() -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"cannot write it: {error.strerror}", "standard output") from None


def as_json(content: Any) -> str:
    return json.dumps(content, ensure_ascii=False)


def tell(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        tell(f"warning: {warning}")


def output_file(name: str | None, other_kinds: Iterable[str] = ()) -> Path | None:
    """Where `-o` says to write text or one of the other kinds; None is standard output."""
    if name is None or name == "-":
        return None
    check_writable(name)
    path = Path(name)
    if path.suffix.lower() in _NOT_TEXT.difference(other_kinds):
        raise InputError(f"this command cannot write {path.suffix} files; use .txt", name)
    return path
