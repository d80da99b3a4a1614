"""Changing the store.

Clues are gathered and sorted in a scratch database, then written in one transaction. So the store
is locked only at the end, grows in the order of its key, and is never left half changed.
"""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import date
from pathlib import Path

from gridwright.clues.database import attach, create_tables, session, single, typed
from gridwright.clues.flaws import flaw
from gridwright.clues.rows import Progress, Row, skeleton

_STEP = 50_000  # Rows between two reports of progress.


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
        added = single(
            database,
            """SELECT count(*) FROM sorted WHERE NOT EXISTS (
                SELECT 1 FROM clues WHERE answer = sorted.answer AND text = sorted.text)""",
        )
        if added:
            self._copy(name, progress)
            database.execute("CREATE TABLE touched AS SELECT DISTINCT answer FROM sorted")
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


def _heed_interrupts(database: sqlite3.Connection) -> None:
    """Python notices Ctrl-C only while it runs, so long statements call it now and then."""
    database.set_progress_handler(lambda: None, 100_000)


def _index_touched(database: sqlite3.Connection, progress: Progress) -> None:
    """Bring `usable` and `accented` up to date for the answers in `touched`."""
    database.execute("DELETE FROM usable WHERE answer IN touched")
    total = single(database, "SELECT count(*) FROM touched")
    query = "SELECT text, kind FROM clues WHERE answer = ? ORDER BY length(text)"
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
