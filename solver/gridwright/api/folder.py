"""An editor's folder: its puzzles, and saving one only over the revision that it began from."""

import hashlib
import os
import re
import threading
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from gridwright.api.opening import Placements, parse_to_fill
from gridwright.formats import ipuz
from gridwright.formats.json_text import Json, load_json
from gridwright.formats.puzzle_file import MAX_BYTES, PUZZLE_SUFFIXES
from gridwright.model.messages import InputError, quoted
from gridwright.model.puzzle import Puzzle
from gridwright.system.saving import back_up, remove_leftovers, save_own, writing_to
from gridwright.system.text import StrPath, decode, read_bytes, too_large

MAX_PUZZLE_BYTES = MAX_BYTES
WORKING_SUFFIX = ".ipuz"
ABSENT = ""
"""The revision of a file that does not exist."""

_LIST_SUFFIXES = (".dict", ".lst", ".txt", ".csv", ".tsv", ".gz")
_LONGEST_STEM = 60
_SAVING = threading.Lock()


class Changed(Exception):
    """The file is no longer at the revision that a save was to replace."""


class Stored(NamedTuple):
    puzzle: Puzzle
    is_ipuz: bool
    state: object  # The editor's own, as the file has it.
    revision: str
    notes: list[str]


def revision_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:24]


def parse_stored(data: bytes, name: str, language: str) -> Stored:
    opened, revision = parse_to_fill(data, name, None, None, language), revision_of(data)
    if isinstance(opened, Placements):
        placed = opened.placed(language)
        notes = [f"{name}: {placed.violation}"] * bool(placed.violation)
        return Stored(Puzzle(placed.grid), False, None, revision, notes)
    is_ipuz = opened.kind == "ipuz"
    state = load_json(decode(data, name, MAX_BYTES)).get(ipuz.EDITOR) if is_ipuz else None
    return Stored(opened.puzzle, is_ipuz, state, revision, opened.notes)


class Folder:
    """Files are named without a path, and none outside the folder is read or written."""

    def __init__(self, path: StrPath) -> None:
        self.path = Path(path).resolve()

    def file(self, name: str) -> Path:
        with suppress(OSError, ValueError, RuntimeError):  # Such as a loop of links.
            path = (self.path / name).resolve()
            if name == Path(name).name and path.parent == self.path:
                return path
        raise InputError(f"{quoted(name)} is not a file in the puzzle's folder")

    def puzzles(self) -> list[tuple[str, float]]:
        """With the time of the last change, the latest first."""
        return sorted(self._files(PUZZLE_SUFFIXES), key=lambda found: -found[1])

    def lists(self) -> list[str]:
        """The files that may be word lists."""
        return sorted(name for name, _ in self._files(_LIST_SUFFIXES))

    def _files(self, suffixes: tuple[str, ...]) -> Iterator[tuple[str, float]]:
        with suppress(OSError):
            for path in self.path.iterdir():
                if path.suffix.lower() in suffixes and path.name.isprintable():
                    with suppress(OSError, InputError):
                        if not path.name.startswith(".") and self.file(path.name).is_file():
                            yield path.name, path.stat().st_mtime

    def _content(self, name: str) -> bytes | None:
        path = self.file(name)
        if not os.path.lexists(path):
            return None
        if not path.is_file():  # Reading a pipe would never end.
            raise InputError("cannot read it: it is not a file", name)
        return read_bytes(path, MAX_BYTES)

    def revision(self, name: str) -> str:
        data = self._content(name)
        return ABSENT if data is None else revision_of(data)

    def read(self, name: str, language: str) -> Stored:
        if (data := self._content(name)) is None:
            raise InputError("cannot read it: there is no such file", name)
        return parse_stored(data, name, language)

    def working_names(self, wish: str) -> Iterator[str]:
        """`wish.ipuz`, `wish-2.ipuz` and so on, up to the first that no file has."""
        stem = re.sub(r'[\s<>:"/\\|?*]', " ", "".join(filter(str.isprintable, wish)))
        stem = stem[:_LONGEST_STEM].strip(" .") or "untitled"
        for number in count(1):
            yield (name := f"{stem}{f'-{number}' * (number > 1)}{WORKING_SUFFIX}")
            if not os.path.lexists(self.path / name):
                return

    def save(
        self, name: str, puzzle: Puzzle, state: Json, revision: str, backup: str | None
    ) -> tuple[str, list[str]]:
        """Returns the new revision, and warnings. `backup` says why the old file is to be kept."""
        path, data = self.file(name), ipuz.write(puzzle, state)
        if not name.lower().endswith(WORKING_SUFFIX):
            raise InputError(f"work is saved only as {WORKING_SUFFIX}", name)
        if len(data) > MAX_BYTES:
            raise too_large(MAX_BYTES, name)
        with _SAVING, writing_to(name):
            if (present := self.revision(name)) == revision_of(data):
                return present, []  # It arrived before, by another tab or without an answer.
            if present != revision:
                raise Changed
            if revision != ABSENT and not os.access(path, os.W_OK):
                raise InputError("cannot write it: it is read-only", name)
            warnings = [back_up(path, backup)] if backup and revision != ABSENT else []
            remove_leftovers(self.path)
            save_own(path, data)
        return revision_of(data), [x.replace(f"{self.path}{os.sep}", "") for x in warnings]
