"""Opening any puzzle file as a document, and saving that as an `.ipuz` with our own state.

The puzzle is stored once, in the standard fields, so what another program changes there counts.
"""

import time
from collections.abc import Container
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import UNSET, Struct, UnsetType

from gridwright import api
from gridwright.api.folder import (
    ABSENT,
    STATE_VERSIONS,
    WORKING_SUFFIX,
    Folder,
    Stored,
    as_read_back,
    parse_stored,
)
from gridwright.editor.document import (
    Along,
    Clue,
    Document,
    EntryRules,
    Settings,
    Span,
    Word,
    document_of,
    puzzle_of,
)
from gridwright.model.messages import InputError, listed
from gridwright.model.puzzle import HEADLINES
from gridwright.model.spelling import LANGUAGES

_MOST_COPIES_SEARCHED = 50


class Version(Struct):
    name: str
    saved: float  # In seconds since 1970.
    document: Document


class State(Struct):
    """What `gridwright:editor` holds, beside the `open_cells` that the format's reader takes."""

    version: Literal[1, 2]
    settings: Settings
    origin: str = ""  # The revision of the file in another format that this was opened from.
    details: dict[str, str] = {}  # A file of another format may have any headers.
    words: dict[str, Word] = {}
    entries: dict[Span, EntryRules] = {}
    answers: dict[Span, str] = {}  # That each clue was written for.
    renumbered: list[Span] = []
    shelf: list[Clue] = []
    versions: list[Version] = []
    deleted: list[float] = []  # The `saved` of each version that the user deleted.
    typed: list[tuple[int, int, str, Along]] = []  # A letter's x, y, text and directions.
    downloaded: Document | UnsetType = UNSET  # Set if a tab wrote the file without the server.


class Work(Struct):
    """A puzzle and its file, as the page gets them and sends them back."""

    name: str
    revision: str  # Of that file, when the page last read or saved it.
    document: Document
    versions: list[Version] = []
    origin: str = ""
    backup: str | None = None  # Why the file must be kept as a backup, at the next save.
    notes: list[str] = []
    deleted: list[float] = []


def open_work(folder: Folder, name: str, language: str) -> Work:
    """A file that cannot be saved in place is continued in its `.ipuz`, or gets a new one."""
    stored = folder.read(name, language)
    if not (stored.is_ipuz and name.lower().endswith(WORKING_SUFFIX)):
        return _copy(folder, name, stored, language)
    if isinstance(stored.state, dict) and stored.state.get("version") not in (
        None,
        *STATE_VERSIONS,
    ):
        work = _copy(folder, name, stored, language)
        work.notes.insert(0, f"{name} is from a later release of Gridwright")
        return work
    return _work_of(name, stored, language)


def open_upload(folder: Folder, name: str, data: bytes, language: str) -> Work:
    return _copy(folder, name, parse_stored(data, name, language), language)


def last_saved(folder: Folder, name: str, known: Container[str]) -> tuple[Work, float] | None:
    """Return the work that was last saved in a file and its time, unless its revision is known."""
    if not (found := folder.last_saved(name, known)):
        return None
    stored, saved = found
    return _work_of(name, stored, "en"), saved


def _copy(folder: Folder, name: str, stored: Stored, language: str) -> Work:
    taken, free = folder.working_names(Path(name.removesuffix(".gz")).stem)
    earlier = []
    for other in taken[:_MOST_COPIES_SEARCHED]:
        try:
            work = _work_of(other, folder.read(other, language), language)
        except InputError:
            earlier.append(other)
            continue
        if work.origin == stored.digest:
            work.notes.insert(0, f"this is {other}, where your changes to {name} are")
            return work
        if work.revision != stored.revision:  # Or else it is the original itself.
            earlier.append(other)
    work = _work_of(free, stored, language)
    work.revision, work.origin, work.backup = ABSENT, stored.digest, None
    note = f"{name} stays as it is; your changes are saved in {free}"
    if earlier:
        note += f". Earlier work under that name is in {listed(earlier, 3)}"
    work.notes.insert(0, note)
    return work


def _work_of(name: str, stored: Stored, language: str) -> Work:
    notes, backup = list(stored.notes), None
    try:
        state = msgspec.convert(stored.state, State)
    except msgspec.ValidationError as error:
        if isinstance(stored.state, dict) and stored.state.get("version") in STATE_VERSIONS:
            notes.append(f"{name}: the editor's settings and versions are damaged ({error})")
        own = stored.puzzle.details.get("language", "")
        preset, symmetry = api.checking.likely_preset(stored.puzzle)
        state = State(2, Settings(preset, symmetry, language=own if own in LANGUAGES else language))
        backup = "was not saved by this editor"
    document = document_of(stored.puzzle, state.settings)
    document.texts = state.details | document.texts
    document.words, document.entries = state.words, state.entries
    _restore_directions(document, state)
    for span, clue in document.clues.items():
        clue.answer, clue.renumbered = (
            state.answers.get(span, clue.answer),
            span in state.renumbered,
        )
    document.clues |= {f"shelf {at}": clue for at, clue in enumerate(state.shelf)}
    if stored.notes and not backup:
        backup = "holds something that the editor does not keep"
    if isinstance(state.downloaded, Document):
        if _is_unchanged(state.downloaded, stored):
            document = state.downloaded
        else:
            state.versions.append(Version("As it was downloaded", time.time(), state.downloaded))
    return Work(
        name, stored.revision, document, state.versions, state.origin, backup, notes, state.deleted
    )


def _restore_directions(document: Document, state: State) -> None:
    """Mark the directions in which letters were typed, unless another program has changed them."""
    directions = {((x, y), text): along for x, y, text, along in state.typed}
    document.squares = [
        msgspec.structs.replace(
            square,
            along="" if square.pencilled else directions.get((document.cell(at), square.text), ""),
        )
        for at, square in enumerate(document.squares)
    ]


def _is_unchanged(downloaded: Document, stored: Stored) -> bool:
    """Whether the file's standard fields still say what the document that made them says."""
    try:
        return as_read_back(puzzle_of(downloaded)) == stored.puzzle
    except InputError:
        return False


def save_work(folder: Folder, work: Work) -> tuple[str, list[str]]:
    """The new revision, and warnings."""
    document = work.document
    seated = [clue for clue in document.clues.values() if not clue.shelved]
    state = State(
        2,
        document.settings,
        work.origin,
        {name: text for name, text in document.texts.items() if name not in HEADLINES},
        document.words,
        document.entries,
        {clue.span: clue.answer for clue in seated},
        [clue.span for clue in seated if clue.renumbered],
        [clue for clue in document.clues.values() if clue.shelved],
        work.versions,
        work.deleted,
        [
            (*document.cell(place), square.text, square.along)
            for place, square in enumerate(document.squares)
            if square.along
        ],
    )
    puzzle = puzzle_of(document)
    return folder.save(work.name, puzzle, msgspec.to_builtins(state), work.revision, work.backup)
