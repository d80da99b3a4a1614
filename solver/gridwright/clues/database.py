"""The store's SQLite file: its format, and opening it. Every later release must read version 1."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from gridwright.model.errors import InputError
from gridwright.model.wording import one_line

APPLICATION_ID = int.from_bytes(b"GWcl")
VERSION = 1
PATIENCE = 5.0
"""Seconds to wait for another program to let go of the store."""

_TABLES = (
    """sources (
        id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE,
        clues INTEGER NOT NULL, added TEXT NOT NULL)""",
    # A clue is kept once for each source that has it, so removing one source spares the others.
    """clues (
        answer TEXT NOT NULL, text TEXT NOT NULL, source INTEGER NOT NULL, kind INTEGER NOT NULL,
        credit TEXT NOT NULL, year INTEGER NOT NULL, rank INTEGER NOT NULL, uses INTEGER NOT NULL,
        PRIMARY KEY (answer, text, source)) WITHOUT ROWID""",
    # The length of each answer's shortest usable clue, so that no word filter reads the clues.
    "usable (answer TEXT PRIMARY KEY, shortest INTEGER NOT NULL) WITHOUT ROWID",
    # Answers beyond ASCII, which a grid may spell in another way.
    """accented (
        skeleton TEXT NOT NULL, answer TEXT NOT NULL,
        PRIMARY KEY (skeleton, answer)) WITHOUT ROWID""",
)
_FOREIGN = "this is not a clue store; name another file with `store`"
DAMAGED = "the clue store is damaged; delete it and add the clues again"
_NO_CODE = 0  # Not SQLite but Python finds fault with a value, such as text that is not UTF-8.
_CAUSES = {
    sqlite3.SQLITE_BUSY: "another program is using the clue store; try again when it has finished",
    sqlite3.SQLITE_NOTADB: _FOREIGN,
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    _NO_CODE: DAMAGED,
    sqlite3.SQLITE_FULL: "the disk or the temporary folder is full; the clue store is unchanged",
    sqlite3.SQLITE_IOERR: "cannot read or write the clue store; is the disk full?",
    sqlite3.SQLITE_READONLY: "cannot write the clue store: permission denied",
    sqlite3.SQLITE_CANTOPEN: "cannot open the clue store: it is a folder, or permission is denied",
}


@contextmanager
def session(path: Path) -> Iterator[sqlite3.Connection]:
    """A scratch database, to which the store can be attached. What is not committed is undone."""
    try:
        with closing(
            sqlite3.connect("", timeout=PATIENCE, isolation_level=None, uri=True)
        ) as database:
            yield database
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", _NO_CODE) & 0xFF
        if code == sqlite3.SQLITE_INTERRUPT:
            raise KeyboardInterrupt from None
        cause = _CAUSES.get(code, f"cannot use the clue store: {one_line(str(error))}")
        raise InputError(cause, str(path)) from None


def attach(database: sqlite3.Connection, path: Path, *, writing: bool = False) -> bool:
    """Begin a transaction on the store, and say whether it has its tables yet."""
    try:
        if writing:
            path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            if not writing:
                return False
        elif path.stat().st_size == 1:  # SQLite takes such a file for empty, and writes over it.
            raise InputError(_FOREIGN, str(path))
    except OSError as error:
        raise InputError(f"cannot open the clue store: {error.strerror}", str(path)) from None
    # Even a reader opens it for writing, since it may have to roll back a killed import.
    address = f"{path.absolute().as_uri()}?mode={'rwc' if writing else 'rw'}"
    try:
        database.execute("ATTACH ? AS store", [address])
    except UnicodeDecodeError:  # SQLite's complaint quotes the damaged schema.
        raise InputError(DAMAGED, str(path)) from None
    database.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
    mark = single(database, "PRAGMA store.application_id")
    if mark == 0 and not single(database, "SELECT count(*) FROM store.sqlite_master"):
        return False
    if mark != APPLICATION_ID:
        raise InputError(_FOREIGN, str(path))
    version = single(database, "PRAGMA store.user_version")
    if version > VERSION:
        cause = f"the clue store has version {version}, from a newer Gridwright; upgrade to use it"
        raise InputError(cause, str(path))
    return True


def create_tables(database: sqlite3.Connection) -> None:
    for table in _TABLES:
        database.execute(f"CREATE TABLE store.{table}")
    database.execute(f"PRAGMA store.application_id = {APPLICATION_ID}")
    database.execute(f"PRAGMA store.user_version = {VERSION}")


def typed(rows: Iterable[Any], types: tuple[type, ...]) -> Iterator[Any]:
    """SQLite has no checksums and lets a column hold anything, so damage can look like a value."""
    for row in rows:
        if tuple(map(type, row)) != types:
            raise sqlite3.DatabaseError(DAMAGED)
        yield row


def single(database: sqlite3.Connection, query: str, *values: object) -> int:
    """The one number that a query gives."""
    rows = list(typed(database.execute(query, values), (int,)))
    if not rows:  # An index that disagrees with its table.
        raise sqlite3.DatabaseError(DAMAGED)
    return int(rows[0][0])
