"""Finding a WordNet, and getting at its files in a folder, a zip or a tar archive."""

import os
import sys
import tarfile
import zipfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import IO

from gridwright.clues.files import open_member
from gridwright.model.messages import InputError
from gridwright.system.text import MEGABYTE, read_bytes

URL = "https://wordnetcode.princeton.edu/wn3.1.dict.tar.gz"
SHA256 = "3f7d8be8ef6ecc7167d39b10d66954ec734280b5bdcd57f7d9eafe429d11c22a"
PARTS_OF_SPEECH = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
SYSTEM_FOLDERS = (
    "/usr/share/wordnet",
    "/usr/share/wordnet-3.0/dict",
    "/usr/local/WordNet-3.0/dict",
)

_NEEDED = {f"{kind}.{part}" for kind in ("data", "index") for part in PARTS_OF_SPEECH.values()}
_WANTED = _NEEDED | {"cntlist.rev", *(f"{part}.exc" for part in PARTS_OF_SPEECH.values())}
_MAX_FILE = 64 * MEGABYTE

Files = dict[str, bytes]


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
            present = [name for name in _WANTED if (place / name).exists()]
            return _whole(
                {name: read_bytes(place / name, _MAX_FILE) for name in present}, str(place)
            )
    return None


def from_zip(archive: zipfile.ZipFile, source: str) -> Files | None:
    members = {PurePosixPath(member.filename).name: member for member in archive.infolist()}
    if "data.noun" not in members:
        return None
    files = {}
    for name in _WANTED & members.keys():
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
            if name in _WANTED and member.isfile() and (content := archive.extractfile(member)):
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
