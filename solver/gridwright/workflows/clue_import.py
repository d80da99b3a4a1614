"""Adding clues to the store."""

import os
import sys
import tempfile
from pathlib import Path
from typing import IO

from gridwright.clues.files import reading
from gridwright.clues.lines import MAX_TABLE
from gridwright.clues.records import Imported, Progress
from gridwright.clues.store import ClueStore
from gridwright.clues.text import tidied
from gridwright.clues.wordnet import files as wordnet
from gridwright.clues.writing import new_batch
from gridwright.model.errors import InputError
from gridwright.system.download import downloaded, is_url
from gridwright.system.text import MEGABYTE, StrPath, source_name, too_large
from gridwright.workflows.clue_files import WORDNET, Gatherer


def add_clues(source: StrPath, store: ClueStore, *, progress: Progress | None = None) -> Imported:
    """Import a file, a folder, an http(s) address or `"wordnet"`: all of it, or else nothing."""
    progress = progress or (lambda _: None)
    account = Imported(source_name(source))
    with new_batch(store.path) as batch:
        gatherer = Gatherer(batch, account, progress)
        name = _gather(source, gatherer, progress)
        if not account.read:
            raise _nothing_in(account)
        account.added = batch.save(WORDNET if gatherer.is_wordnet else tidied(name), progress)
    return account


def _gather(source: StrPath, gatherer: Gatherer, progress: Progress) -> str:
    """Returns the name under which the source is listed."""
    name = source_name(source)
    if isinstance(source, str) and source.lower() == WORDNET:
        _gather_wordnet(gatherer, progress)
    elif is_url(name):
        with downloaded(name, MAX_TABLE, progress) as file, reading(name):
            gatherer.file(file, name)
    elif "://" in name:
        raise InputError("only http and https addresses can be downloaded", name)
    elif not name:
        raise InputError("the name of a source is empty")
    elif source == "-":
        _gather_stream(sys.stdin.buffer, name, gatherer)
    else:
        with reading(name):
            if not Path(name).is_fifo():
                gatherer.path(Path(name), name)
                return os.path.realpath(name)
            with Path(name).open("rb") as pipe:
                _gather_stream(pipe, name, gatherer)
    return name


def _gather_wordnet(gatherer: Gatherer, progress: Progress) -> None:
    if place := wordnet.installed():
        gatherer.path(place, str(place))
        return
    try:
        _gather(wordnet.URL, gatherer, progress)
    except InputError as error:
        advice = "install wordnet-base, or set WNHOME to a copy"
        raise InputError(f"found no WordNet here ({advice}), and {error}") from None


def _gather_stream(stream: IO[bytes], name: str, gatherer: Gatherer) -> None:
    """Telling what a file is takes going back to its start, which a pipe cannot."""
    with reading(name), tempfile.TemporaryFile() as file:
        while piece := stream.read(MEGABYTE):
            file.write(piece)
            if file.tell() > MAX_TABLE:
                raise too_large(MAX_TABLE, name)
        file.seek(0)
        gatherer.file(file, name)


def _nothing_in(account: Imported) -> InputError:
    if account.failures:
        more = len(account.failures) - 1
        return InputError(account.failures[0] + (f"; {more:,} more failed too" if more else ""))
    if account.skipped:
        cause = f"all of its clues were skipped: {account.first_skips[0]}"
        return InputError(cause, account.source)
    cause = "it holds no clues" if account.files else "found no puzzles or clue tables in it"
    return InputError(cause, account.source)
