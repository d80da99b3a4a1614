"""Opening files that may be packed, with one line for each way in which that fails."""

import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from gzip import BadGzipFile
from pathlib import Path
from typing import IO

from gridwright.model.messages import InputError


@contextmanager
def reading(name: str | None) -> Iterator[None]:
    """Turns the ways in which reading a file fails into one line."""
    try:
        yield
    except (
        zipfile.BadZipFile,
        tarfile.TarError,
        BadGzipFile,
        zlib.error,
        EOFError,
        UnicodeDecodeError,  # In the name of a member.
    ):
        raise InputError("the archive is damaged or cut short", name) from None
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror or error}", name) from None
    except NotImplementedError:
        raise InputError("it is packed in an unusual way; unpack it first", name) from None


def open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    if member.flag_bits & 1:
        raise OSError("it has a password; unpack it first")
    # Only deflate stops at the size that is asked for; a few kB of bzip2 unpack to gigabytes.
    if member.compress_type > zipfile.ZIP_DEFLATED:
        raise NotImplementedError
    if member.header_offset < 0:
        raise zipfile.BadZipFile
    return archive.open(member)


def open_file(path: Path) -> IO[bytes]:
    if path.exists() and not path.is_file():  # Opening a pipe would wait for ever.
        raise OSError("it is not a regular file")
    return path.open("rb")
