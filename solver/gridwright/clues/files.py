"""Opening and naming the files that clues come in, loose or packed."""

import gzip
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath
from typing import IO

from gridwright.model.messages import InputError, tidied

_HEAD = 1024  # Bytes that tell what a file is.


@contextmanager
def reading(name: str) -> Iterator[None]:
    """Turns the ways in which reading a file fails into one line."""
    try:
        yield
    except (
        zipfile.BadZipFile,
        tarfile.TarError,
        gzip.BadGzipFile,
        zlib.error,
        EOFError,
        UnicodeDecodeError,  # In the name of a member.
    ):
        raise InputError("the archive is damaged or cut short", name) from None
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror or error}", name) from None
    except NotImplementedError:
        raise InputError("it is packed in an unusual way; unpack it first", name) from None


def open_file(path: Path) -> IO[bytes]:
    if path.exists() and not path.is_file():  # Opening a pipe would wait for ever.
        raise OSError("it is not a regular file")
    return path.open("rb")


def open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    if member.flag_bits & 1:
        raise OSError("it has a password; unpack it first")
    # Only deflate stops at the size that is asked for; a few kB of bzip2 unpack to gigabytes.
    if member.compress_type > zipfile.ZIP_DEFLATED:
        raise NotImplementedError
    return archive.open(member)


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
