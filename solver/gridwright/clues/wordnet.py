"""Finding a WordNet in a folder or an archive, and reading its definitions as wndb(5) describes."""

import os
import re
import sys
import tarfile
import zipfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import IO

from gridwright.clues.rows import MAX_CLUE_LENGTH, Kind, Row
from gridwright.model.messages import InputError, tidied
from gridwright.model.spelling import spell
from gridwright.system.archives import open_member
from gridwright.system.text import MEGABYTE, read_bytes
from gridwright.words.parse import MAX_WORD_LENGTH

URL = "https://wordnetcode.princeton.edu/wn3.1.dict.tar.gz"
SHA256 = "3f7d8be8ef6ecc7167d39b10d66954ec734280b5bdcd57f7d9eafe429d11c22a"
PARTS_OF_SPEECH = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
SYSTEM_FOLDERS = (
    "/usr/share/wordnet",
    "/usr/share/wordnet-3.0/dict",
    "/usr/local/WordNet-3.0/dict",
)

_NEEDED = {f"{kind}.{part}" for kind in ("data", "index") for part in PARTS_OF_SPEECH.values()}
_MAX_FILE = 64 * MEGABYTE

Files = dict[str, bytes]

_MOST_SENSES = 6  # For each part of speech.
_LABELS = {"n": "n.", "v": "v.", "a": "adj.", "r": "adv."}
_OFFENSIVE = re.compile(
    r"offensive|derogatory|disparaging|ethnic slur|obscene|vulgar (?:slang|term)|insulting term"
    r"|pejorative|term of abuse|street names? for"
)


def installed() -> Path | None:
    """The first WordNet on this computer: a folder, or NLTK's zip."""
    for place in _places():
        if os.path.isfile(place if place.suffix == ".zip" else place / "data.noun"):  # noqa: PTH113
            return place
    return None


def _places() -> Iterator[Path]:
    if folder := os.environ.get("WNSEARCHDIR"):
        yield Path(folder)
    if home := os.environ.get("WNHOME"):
        yield from (Path(home, "dict"), Path(home))
    yield from map(Path, SYSTEM_FOLDERS)
    for folder in nltk_folders():
        for name in ("wordnet", "wordnet.zip", "wordnet31", "wordnet31.zip"):
            yield Path(folder, "corpora", name)


def nltk_folders() -> list[str]:
    bases = [os.path.expanduser("~"), os.environ.get("APPDATA"), sys.prefix]  # noqa: PTH111
    for prefix in (sys.prefix, "/usr", "/usr/local"):
        bases += [f"{prefix}/share", f"{prefix}/lib"]
    chosen = filter(None, os.environ.get("NLTK_DATA", "").split(os.pathsep))
    return [*chosen, *(f"{base}/nltk_data" for base in bases if base)]


def from_folder(folder: Path) -> Files | None:
    for place in (folder, folder / "dict"):
        if (place / "data.noun").is_file():
            present = [name for name in _NEEDED if (place / name).exists()]
            return _whole(
                {name: read_bytes(place / name, _MAX_FILE) for name in present}, str(place)
            )
    return None


def from_zip(archive: zipfile.ZipFile, source: str) -> Files | None:
    members = {PurePosixPath(member.filename).name: member for member in archive.infolist()}
    if "data.noun" not in members:
        return None
    files = {}
    for name in _NEEDED & members.keys():
        _check_size(members[name].file_size, source)
        with open_member(archive, members[name]) as file:
            files[name] = file.read(_MAX_FILE)
    return _whole(files, source)


def from_tar(file: IO[bytes], source: str) -> Files:
    files = {}
    with tarfile.open(fileobj=file, mode="r:") as archive:
        for member in archive:
            name = PurePosixPath(member.name).name
            _check_size(member.size, source)
            if name in _NEEDED and member.isfile() and (content := archive.extractfile(member)):
                files[name] = content.read()
    file.read(MEGABYTE)  # A gzip stream is checked at its very end.
    if "data.noun" not in files:
        raise InputError("a tar archive is read only if it is WordNet; unpack it first", source)
    return _whole(files, source)


def _check_size(size: int, source: str) -> None:
    if size > _MAX_FILE:
        raise InputError(
            f"holds a file of over {_MAX_FILE // MEGABYTE} MB; unpack it first", source
        )


def _whole(files: Files, source: str) -> Files:
    if missing := _NEEDED - files.keys():
        raise InputError(f"this WordNet lacks its file {min(missing)}", source)
    return files


def definitions(files: Files, source: str) -> Iterator[Row]:
    """Yield each headword's commonest senses, as WordNet words them, but for offensive ones."""
    version = re.search(rb"WordNet (\d+\.\d+) Copyright", files["data.noun"][:4096])
    credit = f"WordNet {version[1].decode()}" if version else "WordNet"
    try:
        for part, name in PARTS_OF_SPEECH.items():
            glosses = dict(_glosses(files[f"data.{name}"]))
            for line in _lines(files[f"index.{name}"]):
                headword, _, count, *rest = line.split()
                senses = [glosses[offset] for offset in rest[-int(count) :]]
                answer = spell(headword.replace("_", " "))
                if answer and len(answer) <= MAX_WORD_LENGTH:
                    for rank, gloss in enumerate(filter(None, senses[:_MOST_SENSES])):
                        text = f"({_LABELS[part]}) {gloss}"[:MAX_CLUE_LENGTH]
                        yield answer, text, Kind.DEFINITION, credit, 0, rank
    except (ValueError, LookupError):
        raise InputError("this WordNet is damaged or cut short", source) from None


def _glosses(data: bytes) -> Iterator[tuple[str, str]]:
    """Yield each sense's offset and its definition without the examples, or else nothing."""
    for line in _lines(data):
        head, gloss = line.split("|", 1)
        definition = tidied(gloss.partition('"')[0]).rstrip(";: ")
        yield head.split()[0], "" if _OFFENSIVE.search(definition) else definition


def _lines(data: bytes) -> Iterator[str]:
    """Leave out the licence, whose lines are indented."""
    return (line for line in data.decode("utf-8", "replace").splitlines() if line[:1].strip())
