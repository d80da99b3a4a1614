"""Results go to standard output, everything else to standard error."""

import codecs
import errno
import io
import json
import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TextIO

from gridwright.model.messages import InputError, Notice, one_line

DONE, NO_SOLUTION, BAD_INPUT, TIMED_OUT, INTERRUPTED = 0, 1, 2, 3, 130
PIPE_CLOSED = 141  # What a shell reports for any program that a closed pipe ends.

_FLAGS = """add_blocks alternatives best block checking contact drop_transposed empty font format
    good_score ban include language longest manuscript max_black_len max_blocks max_cheaters
    max_threes max_weak max_word_len max_words min_blocks min_length min_score min_words
    near_duplicates pangram prefer refill rescale scheduler size store straight symmetry
    threads"""
SPELLINGS = {name: f"--{name.replace('_', '-')}" for name in _FLAGS.split()} | {
    "entry_min_score": "--floor",
    "output": "-o FILE",
    "words": "-w",
    "llm": "--llm URL",
    "llm_model": "--llm-model",
    "add_clues": "gridwright clue add",
    "by_frequency": "gridwright words merge --by-frequency",
    "draft_clues": "gridwright clue fill",
    "make_pattern": "gridwright pattern",
    "make_pix": "gridwright pix make",
    "sources": "gridwright clue sources",
    "use_lists": "gridwright words use",
}
_MESSAGES = ("message", "reason", "warnings", "errors", "failures", "detail")

_STAND_IN = "gridwright.stand-in"
_PLAIN_DRAWING = str.maketrans("→↳↱↓↴↙┃━▀", ">>>vvv|- ")
_held_notices: list[str] = []


class PipeClosed(Exception):
    """The reader of standard output has gone, as `head` does."""


def set_up() -> None:
    """What is piped must read back in any locale, and a stream that is missing takes anything."""
    codecs.register_error(_STAND_IN, _stand_in)
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, Path(os.devnull).open(mode, encoding="utf-8"))  # noqa: SIM115
        elif mode == "w" and isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors=_STAND_IN)


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    """For a terminal that lacks a character."""
    assert isinstance(error, UnicodeEncodeError)
    drawn = error.object[error.start : error.end].translate(_PLAIN_DRAWING)
    return drawn.encode("ascii", "backslashreplace").decode(), error.end


def exit_code(status: str, cancelled: bool) -> int:
    if cancelled:
        return INTERRUPTED
    return {"impossible": NO_SOLUTION, "timeout": TIMED_OUT}.get(status, DONE)


def show(text: str) -> None:
    tell_held_notices()
    with _standard_output():
        print(text, flush=True)


def write_out(content: bytes) -> None:
    tell_held_notices()
    with _standard_output():
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()


@contextmanager
def _standard_output() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        _discard(sys.stdout)
        if error.errno in (errno.EPIPE, errno.EINVAL):  # The second is Windows's word for it.
            raise PipeClosed from None
        raise InputError(f"cannot write it: {error.strerror}", "standard output") from None


def _discard(stream: TextIO) -> None:
    """Or else Python would try again to write what is left as it exits, and complain."""
    with suppress(OSError), Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())


def as_json(content: Any) -> str:
    return json.dumps(_with_flags_within(content), ensure_ascii=False)


def _with_flags_within(content: Any, is_message: bool = False) -> Any:
    if isinstance(content, dict):
        return {key: _with_flags_within(x, key in _MESSAGES) for key, x in content.items()}
    if isinstance(content, list | tuple):
        return [_with_flags_within(item, is_message) for item in content]
    return with_flags(content) if is_message and isinstance(content, str) else content


def with_flags(message: str) -> str:
    """The library names a setting as `min_score`, which here is spelled --min-score."""
    return re.sub(r"`(\w+)`", lambda name: SPELLINGS.get(name[1], name[0]), message)


def tell(text: str) -> None:
    tell_held_notices()
    try:
        print(with_flags(text), file=sys.stderr, flush=True)
    except OSError:  # The work matters more than the remarks on it.
        _discard(sys.stderr)


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        if isinstance(warning, Notice):
            _held_notices.append(one_line(warning))
        else:
            tell(f"warning: {warning}")


def tell_held_notices() -> None:
    """Print how the lists were read. That waits for other output, so an error can stand alone."""
    if notices := _held_notices.copy():
        _held_notices.clear()
        tell("\n".join(notices))


def refuse(message: str) -> None:
    """Print the one line that bad input gets."""
    _held_notices.clear()
    tell(message)


def table(rows: Sequence[Sequence[str]], text_columns: int = 1) -> str:
    """Plain aligned columns: so many of text, and then numbers."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join(
            cell.ljust(width) if at < text_columns else cell.rjust(width)
            for at, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in rows
    )
