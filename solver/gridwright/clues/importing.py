"""Adding clues from whatever was named: a table, a puzzle, a WordNet, or a folder or zip."""

import gzip
import os
import sys
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path, PurePath
from typing import IO, cast

from gridwright.clues import wordnet
from gridwright.clues.database import Batch, new_batch
from gridwright.clues.rows import WORDNET, Imported, Progress, Row, puzzle_rows
from gridwright.clues.store import ClueStore
from gridwright.clues.tables import MAX_TABLE, table_rows
from gridwright.formats import puzzle_file
from gridwright.formats.unknown import refuse_by_opening
from gridwright.model.arguments import checks_arguments
from gridwright.model.messages import InputError, tidied
from gridwright.model.spelling import check_language
from gridwright.system.archives import open_file, open_member, reading
from gridwright.system.download import downloaded, is_url
from gridwright.system.text import (
    GZIP_MAGIC,
    MEGABYTE,
    ZIP_MAGIC,
    StrPath,
    as_text,
    read_within,
    source_name,
    too_large,
)

_TABLE_SUFFIXES = (".csv", ".tsv", ".tab")
_WORKBOOK_SUFFIXES = (".xlsx", ".ods")
_PUZZLE_SUFFIXES = (*puzzle_file.PUZZLE_SUFFIXES, ".json")
_PAGE_SUFFIXES = (".html", ".htm")
_WARNINGS_KEPT = 10

_Opener = Callable[[], AbstractContextManager[IO[bytes]]]


class Importer:
    """Reads files into a batch, and keeps the account."""

    def __init__(self, batch: Batch, account: Imported, language: str, progress: Progress) -> None:
        self._language = language
        self._batch = batch
        self._account = account
        self._progress = progress

    def path(self, path: Path, name: str) -> None:
        with reading(name):
            if not path.is_dir():
                with path.open("rb") as file:
                    self.file(file, name)
            elif files := wordnet.from_folder(path):
                self._wordnet(files, name)
            else:
                for found in self._files_under(Path(name)):
                    self._member(partial(open_file, found), str(found))

    def file(self, file: IO[bytes], name: str, *, among_others: bool = False) -> None:
        """One file, which must be seekable. Among others, what is not plainly of use is passed."""
        head = peek(file)
        if head.startswith(GZIP_MAGIC):
            file = cast(IO[bytes], gzip.GzipFile(fileobj=file, mode="rb"))
            head = peek(file)
        opening = as_text(head).lstrip("\ufeff \t\r\n")
        suffix, kind = suffix_of(name), puzzle_file.kind_by_opening(opening)
        is_page = suffix in _PAGE_SUFFIXES or opening.lower().startswith(
            ("<!doctype html", "<html")
        )
        if among_others and suffix == ".txt" and kind not in ("across-lite", "exolve"):
            self._account.other_files += 1
        elif is_page or puzzle_file.holds_exolve(opening):
            self._page(file.read(puzzle_file.MAX_BYTES), name, among_others)
        elif (
            suffix in _PUZZLE_SUFFIXES
            or puzzle_file.PUZ_MAGIC in head
            or ((kind or puzzle_file.looks_like_xd(opening)) and suffix not in _TABLE_SUFFIXES)
        ):
            self._puzzle(read_within(file, puzzle_file.MAX_BYTES, name), name, among_others)
        elif (head.startswith(ZIP_MAGIC) and suffix not in _WORKBOOK_SUFFIXES) or suffix == ".zip":
            self._zip(file, name)
        elif head[257:262] == b"ustar":
            self._wordnet(wordnet.from_tar(file, name), name)
        else:
            refuse_by_opening(opening, name)
            # A table that merely lies among puzzles may be their index, or anything else.
            self._take(
                table_rows(
                    file,
                    name,
                    file_name(name),
                    self._account,
                    self._language,
                    may_guess=not among_others,
                )
            )

    def _page(self, data: bytes, name: str, among_others: bool) -> None:
        """A web page is of use only if it has an Exolve puzzle in it."""
        if puzzle_file.holds_exolve(as_text(data)):
            self._puzzle(data, name, among_others)
        elif among_others and suffix_of(name) in _PAGE_SUFFIXES:
            self._account.other_files += 1
        else:
            raise InputError("this is a web page, not a file of clues", name)

    def _puzzle(self, data: bytes, name: str, among_others: bool) -> None:
        if among_others and puzzle_file.is_other_json(data, name):
            self._account.other_files += 1
            return
        puzzle, _, notes = puzzle_file.parse_puzzle(data, name)
        self._account.warnings += notes[: _WARNINGS_KEPT - len(self._account.warnings)]
        self._take(puzzle_rows(puzzle, file_name(name), self._account))

    def _files_under(self, folder: Path) -> Iterator[Path]:
        def complain(error: OSError) -> None:
            self._account.failures.append(tidied(f"{error.filename}: {error.strerror}"))

        for parent, folders, names in os.walk(folder, onerror=complain):
            folders[:] = sorted(filter(is_visible, folders))
            yield from (Path(parent, name) for name in sorted(filter(is_visible, names)))

    def _zip(self, file: IO[bytes], name: str) -> None:
        with zipfile.ZipFile(file) as archive:
            if {"[Content_Types].xml", "mimetype"}.intersection(archive.namelist()):
                raise InputError("this is a spreadsheet or a document; save it as CSV", name)
            if files := wordnet.from_zip(archive, name):
                self._wordnet(files, name)
                return
            for member in archive.infolist():
                parts = PurePath(member.filename).parts
                if not parts or member.is_dir() or not all(map(is_visible, parts)):
                    continue
                if suffix_of(member.filename) == ".zip":  # Zips within zips could go on for ever.
                    self._account.other_files += 1
                else:
                    opener = partial(open_member, archive, member)
                    self._member(opener, f"{without_query(name)}/{member.filename}")

    def _member(self, opener: _Opener, name: str) -> None:
        """A file among others: if it is bad, that is noted and the work goes on."""
        if suffix_of(name) not in (
            *_PUZZLE_SUFFIXES,
            *_TABLE_SUFFIXES,
            *_PAGE_SUFFIXES,
            ".txt",
            ".zip",
        ):
            self._account.other_files += 1
            return
        name = tidied(name)
        try:
            with reading(name), opener() as file:
                self.file(file, name, among_others=True)
        except InputError as error:
            self._account.failures.append(tidied(str(error)))

    def _wordnet(self, files: wordnet.Files, name: str) -> None:
        self._progress("Reading WordNet")
        self._account.are_definitions = not self._account.files
        self._take(wordnet.definitions(files, name))

    def _take(self, rows: Iterator[Row]) -> None:
        self._account.read += self._batch.gather(self._reporting(rows))
        self._account.files += 1

    def _reporting(self, rows: Iterator[Row]) -> Iterator[Row]:
        for count, row in enumerate(rows):
            if count % 20_000 == 0:
                self._progress(f"Reading: {self._account.read + count:,} clues")
            yield row


@checks_arguments
def add_clues(
    source: StrPath, store: ClueStore, *, language: str = "en", progress: Progress | None = None
) -> Imported:
    """Import a file, a folder, an http(s) address or `"wordnet"`: all of it, or else nothing.

    `language` says how a table's small letters become capitals, which matters in Turkish.
    """
    progress, language = progress or (lambda _: None), check_language(language)
    account = Imported(source_name(source))
    with new_batch(store.path) as batch:
        importer = Importer(batch, account, language, progress)
        name = _gather(source, importer, progress)
        if not account.read:
            raise _nothing_in(account)
        account.added = batch.save(WORDNET if account.are_definitions else tidied(name), progress)
    return account


def _gather(source: StrPath, importer: Importer, progress: Progress) -> str:
    """Returns the name under which the source is listed."""
    name = source_name(source)
    if isinstance(source, str) and source.lower() == WORDNET:
        _gather_wordnet(importer, progress)
    elif is_url(name):
        sha256 = wordnet.SHA256 if name == wordnet.URL else None
        with downloaded(name, MAX_TABLE, progress, sha256) as file, reading(name):
            importer.file(file, name)
    elif "://" in name:
        raise InputError("only http and https addresses can be downloaded", name)
    elif not name:
        raise InputError("the name of a source is empty")
    elif source == "-":
        _gather_stream(sys.stdin.buffer, name, importer)
    else:
        with reading(name):
            if not Path(name).is_fifo():
                importer.path(Path(name), name)
                return os.path.realpath(name)
            with Path(name).open("rb") as pipe:
                _gather_stream(pipe, name, importer)
    return name


def _gather_wordnet(importer: Importer, progress: Progress) -> None:
    if place := wordnet.installed():
        importer.path(place, str(place))
        return
    try:
        _gather(wordnet.URL, importer, progress)
    except InputError as error:
        advice = "install wordnet-base, or set WNHOME to a copy"
        raise InputError(f"found no WordNet here ({advice}), and {error}") from None


def _gather_stream(stream: IO[bytes], name: str, importer: Importer) -> None:
    """Telling what a file is takes going back to its start, which a pipe cannot."""
    with reading(name), tempfile.TemporaryFile() as file:
        while piece := stream.read(MEGABYTE):
            file.write(piece)
            if file.tell() > MAX_TABLE:
                raise too_large(MAX_TABLE, name)
        file.seek(0)
        importer.file(file, name)


def _nothing_in(account: Imported) -> InputError:
    if account.failures:
        more = len(account.failures) - 1
        return InputError(account.failures[0] + (f"; {more:,} more failed too" if more else ""))
    cause = "it holds no clues" if account.files else "found no puzzles or clue tables in it"
    if account.skipped:
        cause = f"all of its clues were skipped: {account.first_skips[0]}"
    return InputError("; ".join([cause, *account.warnings[:1]]), account.source)


_HEAD = 1024  # Bytes that tell what a file is.


def peek(file: IO[bytes]) -> bytes:
    head = file.read(_HEAD)
    file.seek(0)
    return head


def is_visible(name: str) -> bool:
    return not name.startswith((".", "__MACOSX"))


def without_query(name: str) -> str:
    return name.partition("?")[0] if "://" in name else name


def file_name(name: str) -> str:
    return tidied(PurePath(without_query(name)).name)


def suffix_of(name: str) -> str:
    return PurePath(file_name(name).lower().removesuffix(".gz")).suffix
