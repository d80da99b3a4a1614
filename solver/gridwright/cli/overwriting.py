"""What a slip on the command line must not cost: an input, or clues that were written by hand."""

import itertools
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from gridwright.cli.streams import warn
from gridwright.formats.puzzle_file import MAX_BYTES, parse_puzzle
from gridwright.model.errors import InputError
from gridwright.model.wording import counted
from gridwright.system.saving import write_output
from gridwright.system.text import read_bytes


def refuse_to_overwrite(what: str, inputs: Iterable[str | None], output: str | None) -> None:
    for name in filter(None, inputs if output else ()):
        with suppress(OSError):  # One of them does not exist.
            if os.path.samefile(name, output or ""):  # noqa: PTH121
                raise InputError(f"that would write over {what}; choose another name", output)


def back_up_if_clues_go(path: Path, content: bytes) -> None:
    try:
        old = read_bytes(path, MAX_BYTES) if path.is_file() else b""
    except InputError:
        return
    if (before := _clues_in(old)) and (lost := before - _clues_in(content)):
        spare = (path.with_name(f"{path.name}.{number}.bak") for number in itertools.count(1))
        backup = next(name for name in spare if not name.exists())
        write_output(backup, old)
        warn([f"{path} loses {counted(len(lost), 'clue')}, so the old file is kept as {backup}"])


def _clues_in(data: bytes) -> set[str]:
    try:
        clues = parse_puzzle(data, "", None, None).puzzle.clues
    except InputError:
        return set()
    return {clue.printed for clue in clues.values() if clue.text}
