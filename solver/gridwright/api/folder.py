"""An editor's folder: its puzzles, and saving one only over the revision that it began from."""

import hashlib
import os
import re
import threading
from collections.abc import Container, Iterator
from contextlib import suppress
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from gridwright.api.opening import Placements, parse_to_fill
from gridwright.formats import ipuz
from gridwright.formats.json_text import Json, load_json
from gridwright.formats.puzzle_file import MAX_BYTES, PUZZLE_SUFFIXES
from gridwright.model.messages import InputError, quoted
from gridwright.model.puzzle import Puzzle
from gridwright.system.machine import cache_folder
from gridwright.system.saving import back_up, remove_leftovers, save_in_cache, save_own, writing_to
from gridwright.system.text import StrPath, decode, read_bytes, too_large

MAX_PUZZLE_BYTES = MAX_BYTES
WORKING_SUFFIX = ".ipuz"
STATE_VERSIONS = ipuz.EDITOR_VERSIONS
ABSENT = ""
"""The revision of a file that does not exist."""

_LIST_SUFFIXES = (".dict", ".lst", ".txt", ".csv", ".tsv", ".gz", ".dic", ".xlsx", ".xls", ".ods")
_LONGEST_STEM = 60
_MOST_LAST_SAVES = 200
_SAVING = threading.RLock()


class Changed(Exception):
    """The file is no longer at the revision that a save was to replace."""


class Stored(NamedTuple):
    puzzle: Puzzle
    is_ipuz: bool
    state: object  # The editor's own, as the file has it.
    digest: str  # Of the file's content.
    notes: list[str]
    revision: str = ABSENT  # An uploaded file has none.


def revision_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:24]


def parse_stored(data: bytes, name: str, language: str) -> Stored:
    opened, digest = parse_to_fill(data, name, None, None, language), revision_of(data)
    if isinstance(opened, Placements):
        placed = opened.placed(language)
        notes = [f"{name}: {placed.violation}"] * bool(placed.violation)
        return Stored(Puzzle(placed.grid), False, None, digest, notes)
    is_ipuz = opened.kind == "ipuz"
    state = load_json(decode(data, name, MAX_BYTES)).get(ipuz.EDITOR) if is_ipuz else None
    return Stored(opened.puzzle, is_ipuz, state, digest, opened.notes)


def as_read_back(puzzle: Puzzle) -> Puzzle:
    """Return the puzzle as it would be after saving it in a working file and opening that."""
    return parse_stored(ipuz.write(puzzle, {"version": 1}), WORKING_SUFFIX, "en").puzzle


class Folder:
    """Files are named without a path, and none outside the folder is read or written.

    A copy of each file's last save goes in the cache, so that the work outlives another program's
    writing over the file, whichever browser opens it next.
    """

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
        with _SAVING:
            return self._revision(name, self._content(name))

    def _revision(self, name: str, data: bytes | None) -> str:
        """Return the content's hash, with that of the last save if the file has changed since.

        So a file that is put back to an earlier state does not get its earlier revision back, and
        no tab that had that one can save before it has taken in the last save.
        """
        if data is None:
            return ABSENT
        last = self._last_content(name)
        if last is None or last == data:
            return revision_of(data)
        return f"{revision_of(data)}+{revision_of(last)}"

    def read(self, name: str, language: str) -> Stored:
        with _SAVING:
            if (data := self._content(name)) is None:
                raise InputError("cannot read it: there is no such file", name)
            revision = self._revision(name, data)
        return parse_stored(data, name, language)._replace(revision=revision)

    def _last_save_file(self, name: str) -> Path:
        return cache_folder() / "last-saves" / revision_of(os.fsencode(self.file(name)))

    def _last_content(self, name: str) -> bytes | None:
        with suppress(OSError):
            return self._last_save_file(name).read_bytes()
        return None

    def last_saved(self, name: str, known: Container[str] = ()) -> tuple[Stored, float] | None:
        """Return the last save of a file and its time, unless its revision is a known one."""
        with suppress(OSError, InputError):
            data = self._last_content(name)
            if data and revision_of(data) not in known:
                stored = parse_stored(data, name, "en")._replace(revision=revision_of(data))
                return stored, self._last_save_file(name).stat().st_mtime
        return None

    def _remember(self, name: str, data: bytes) -> None:
        copy = self._last_save_file(name)
        with suppress(OSError):
            if not copy.exists():
                copy.parent.mkdir(0o700, parents=True, exist_ok=True)
                oldest_first = sorted(copy.parent.iterdir(), key=os.path.getmtime)
                for other in oldest_first[:-_MOST_LAST_SAVES]:
                    other.unlink()
        if not save_in_cache(copy, lambda file: file.write(data)):
            with suppress(OSError):
                copy.unlink()

    def working_names(self, wish: str) -> tuple[list[str], str]:
        """Return those of `wish.ipuz`, `wish-2.ipuz` and so on that exist, and the first free one.

        The one that was changed last comes first.
        """
        stem = re.sub(r'[\s<>:"/\\|?*]', " ", "".join(filter(str.isprintable, wish)))
        stem = stem[:_LONGEST_STEM].strip(" .") or "untitled"
        pattern = re.compile(rf"{re.escape(stem)}(-\d+)?{re.escape(WORKING_SUFFIX)}", re.IGNORECASE)
        taken = [name for name, _ in self.puzzles() if pattern.fullmatch(name)]
        stems = chain([stem], (f"{stem}-{number}" for number in count(2)))
        names = (own + WORKING_SUFFIX for own in stems)
        return taken, next(name for name in names if not os.path.lexists(self.path / name))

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
            self._remember(name, data)
            revision = self._revision(name, data)
        return revision, [x.replace(f"{self.path}{os.sep}", "") for x in warnings]
