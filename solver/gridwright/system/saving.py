"""Writing a file so that it is either whole or untouched."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from gridwright.model.errors import InputError
from gridwright.system.text import StrPath


def replace_file(path: Path, pieces: Iterable[bytes | memoryview]) -> None:
    """Write beside the file, then rename. Raises OSError."""
    path = path.resolve()  # A symbolic link stays a link.
    temporary = path.with_name(f".gridwright-{os.urandom(6).hex()}.tmp")
    try:
        with temporary.open("xb") as file:
            file.writelines(pieces)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, temporary)
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def check_writable(path: StrPath) -> None:
    """Refuse an output path before the work is done, not after."""
    target = Path(path)
    if os.path.isdir(target):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        raise InputError("cannot write it: it is a folder", str(path))
    if not os.path.isdir(target.parent):  # noqa: PTH112
        raise InputError("cannot write it: its folder does not exist", str(path))
    if not os.access(target if os.path.lexists(target) else target.parent, os.W_OK):
        raise InputError("cannot write it: permission denied", str(path))


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make the folder: {error.strerror}", str(path)) from None


def write_output(path: StrPath, content: str | bytes) -> None:
    """Save a result for the user."""
    # Text may quote a file name whose bytes are not text.
    data = content.encode(errors="backslashreplace") if isinstance(content, str) else content
    target = Path(path)
    with writing_to(path):
        if target.exists() and not target.is_file():  # A pipe or a device must not be replaced.
            target.write_bytes(data)
        else:
            replace_file(target, [data])


@contextmanager
def writing_to(path: StrPath) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot write it: {error.strerror or error}", str(path)) from None
