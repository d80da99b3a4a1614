"""The store's SQLite file: its format, opening it, and changing it. Version 1 must always open."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import date
from pathlib import Path
from typing import Any

from gridwright.clues.flaws import flaw
from gridwright.clues.rows import WORDNET, Kind, Progress, Row, skeleton
from gridwright.model.messages import InputError, one_line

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
_STEP = 50_000  # Rows between two reports of progress.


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


class Batch:
    """Clues on their way into the store."""

    def __init__(self, database: sqlite3.Connection, path: Path) -> None:
        self._database = database
        self._path = path
        database.execute("CREATE TABLE gathered (answer, text, kind, credit, year, rank)")

    def gather(self, rows: Iterable[Row]) -> int:
        """Take all of the rows or, if reading them fails, none. Returns how many."""
        with self._database as database:
            database.execute("BEGIN")
            return database.executemany("INSERT INTO gathered VALUES (?,?,?,?,?,?)", rows).rowcount

    def save(self, name: str, progress: Progress) -> int:
        """Returns how many clues are new. If none is, the store stays untouched."""
        database = self._database
        _heed_interrupts(database)
        progress("Sorting")
        # Beside a lone max(), SQLite takes the bare columns from the same row. So the credit is
        # that of the latest use, and among definitions, which have no year, the best rank wins.
        database.execute(
            """CREATE TABLE sorted AS
            SELECT answer, text, kind, credit, year, rank, count(*) AS uses, max(year - rank)
            FROM gathered GROUP BY answer, text ORDER BY answer, text"""
        )
        if not attach(database, self._path, writing=True):
            create_tables(database)
        database.execute("CREATE TABLE touched (answer PRIMARY KEY) WITHOUT ROWID")
        dropped = _drop_other_definitions(database) if name == WORDNET else 0
        added = single(
            database,
            """SELECT count(*) FROM sorted WHERE NOT EXISTS (
                SELECT 1 FROM clues WHERE answer = sorted.answer AND text = sorted.text)""",
        )
        if added or dropped:
            self._copy(name, progress)
            database.execute("INSERT OR IGNORE INTO touched SELECT DISTINCT answer FROM sorted")
            _index_touched(database, progress)
            database.execute("COMMIT")
        return added

    def _copy(self, name: str, progress: Progress) -> None:
        database = self._database
        database.execute(
            """INSERT INTO sources (name, clues, added) SELECT :name, 0, ''
            WHERE NOT EXISTS (SELECT 1 FROM sources WHERE name = :name)""",
            {"name": name},
        )
        source = single(database, "SELECT id FROM sources WHERE name = ?", name)
        total, copied = single(database, "SELECT max(rowid) FROM sorted"), 0
        for start in range(0, total, _STEP):
            progress(f"Saving: {start / total:.0%}")
            copied += database.execute(
                """INSERT OR IGNORE INTO clues
                SELECT answer, text, ?, kind, credit, year, rank, uses
                FROM sorted WHERE rowid > ? AND rowid <= ?""",
                (source, start, start + _STEP),
            ).rowcount
        database.execute(
            "UPDATE sources SET clues = clues + ?, added = ? WHERE id = ?",
            (copied, date.today().isoformat(), source),
        )


@contextmanager
def new_batch(path: Path) -> Iterator[Batch]:
    with session(path) as database:
        attach(database, path)  # A store that cannot be used is refused before the work.
    with session(path) as database:
        yield Batch(database, path)


def remove_source(path: Path, number: int, progress: Progress) -> None:
    with session(path) as database:
        attach(database, path, writing=True)
        _heed_interrupts(database)
        progress("Removing")
        database.execute(
            "CREATE TABLE touched AS SELECT DISTINCT answer FROM clues WHERE source = ?", [number]
        )
        database.execute("DELETE FROM clues WHERE source = ?", [number])
        database.execute("DELETE FROM sources WHERE id = ?", [number])
        database.execute("DELETE FROM accented WHERE answer IN touched")
        _index_touched(database, progress)
        database.execute("COMMIT")
        free = single(database, "PRAGMA store.freelist_count")
        if free * 4 > single(database, "PRAGMA store.page_count"):
            progress("Shrinking the store")
            with suppress(sqlite3.OperationalError):  # The clues are gone; this only saves room.
                database.execute("VACUUM store")


def _drop_other_definitions(database: sqlite3.Connection) -> int:
    """Delete those that an earlier import of WordNet worded in another way. Return how many."""
    old = f"""clues WHERE source IN (SELECT id FROM sources WHERE name = '{WORDNET}')
        AND kind = {Kind.DEFINITION:d} AND NOT EXISTS (
            SELECT 1 FROM sorted WHERE answer = clues.answer AND text = clues.text)"""
    database.execute("CREATE INDEX sorted_by_answer ON sorted (answer, text)")
    database.execute(f"INSERT INTO touched SELECT DISTINCT answer FROM {old}")
    dropped = database.execute(f"DELETE FROM {old}").rowcount
    database.execute("UPDATE sources SET clues = clues - ? WHERE name = ?", (dropped, WORDNET))
    return dropped


def _heed_interrupts(database: sqlite3.Connection) -> None:
    """Python notices Ctrl-C only while it runs, so long statements call it now and then."""
    database.set_progress_handler(lambda: None, 100_000)


def _index_touched(database: sqlite3.Connection, progress: Progress) -> None:
    """Bring `usable` and `accented` up to date for the answers in `touched`."""
    database.execute("DELETE FROM usable WHERE answer IN touched")
    total = single(database, "SELECT count(*) FROM touched")
    query = f"""SELECT text, kind FROM clues WHERE answer = ? AND kind != {Kind.DEFINITION:d}
        ORDER BY length(text)"""
    with closing(database.cursor()) as clues:
        for done, (answer,) in enumerate(
            typed(database.execute("SELECT answer FROM touched"), (str,))
        ):
            if done % 5000 == 0:
                progress(f"Indexing: {done / total:.0%}")
            text = None
            for text, kind in typed(clues.execute(query, [answer]), (str, int)):
                if not flaw(answer, text, kind):
                    database.execute("INSERT INTO usable VALUES (?, ?)", (answer, len(text)))
                    break
            if text and not answer.isascii():
                database.execute(
                    "INSERT OR IGNORE INTO accented VALUES (?, ?)", (skeleton(answer), answer)
                )
