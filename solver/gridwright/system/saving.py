"""The one way in which files are written: whole or not at all, and never over unkept work."""

import filecmp
import itertools
import os
import shutil
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO

from gridwright.model.messages import InputError
from gridwright.system.machine import cache_folder
from gridwright.system.text import MEGABYTE, StrPath

Writer = Callable[[BinaryIO], object]

cache_failures: list[str] = []
"""Why something could not be cached. The library goes on in silence, and the command tells."""

SOMETHING_ELSE = "held something else"

_TEMPORARY = ".gridwright-{}.tmp"
_ABANDONED = 24 * 3600  # Seconds after which a temporary file is dead, whatever locks may say.
_LARGEST_COMPARED = 64 * MEGABYTE
_IN_USE = (5, 32, 33)  # Windows's errors for a file that is open: denied, shared and locked.
_RETRY_PAUSES = (0.001, 0.002, 0.005, 0.01, 0.02, *[0.05] * 40)


def save(
    path: StrPath, content: str | bytes, loss: Callable[[bytes], str | None] | None = None
) -> list[str]:
    """Write a user's file, and return warnings. A file that is in the way gets a backup, unless
    the content begins with it, or `loss`, which puts in words what would be lost, finds nothing.
    """
    # Text may quote a file name whose bytes are not text.
    data = content.encode(errors="backslashreplace") if isinstance(content, str) else content
    target, lost = Path(path), None
    with writing_to(path):
        if target.exists() and not target.is_file():  # A pipe or a device must not be replaced.
            target.write_bytes(data)
            return []
        if target.exists():
            lost = SOMETHING_ELSE
            if target.stat().st_size <= max(_LARGEST_COMPARED, len(data)):
                old = target.read_bytes()
                lost = None if data.startswith(old) else loss(old) if loss else lost
        warnings = [back_up(target, lost)] if lost else []
        remove_leftovers(target.resolve().parent)
        _replace(target, lambda file: file.write(data))
    return warnings


def save_own(path: StrPath, content: str | bytes) -> None:
    """For a file that the caller has proved it made and can make again, such as a checkpoint."""
    data = content.encode() if isinstance(content, str) else content
    with writing_to(path):
        _replace(Path(path), lambda file: file.write(data))


def save_in_cache(path: Path, write: Writer) -> bool:
    """A read-only folder or a full disk costs only time."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        remove_leftovers(path.parent)
        _replace(path, write, pauses=())
    except OSError as error:
        if not (_is_in_use(error) and os.path.lexists(path)):  # Or another process has cached it.
            cache_failures[:] = [error.strerror or str(error)]
        return False
    return True


def back_up(path: Path, loss: str) -> str:
    """Copy the file to `NAME.1.bak` or the like, and say so. Raises OSError."""
    for number in itertools.count(1):
        backup = path.with_name(f"{path.name}.{number}.bak")
        if not os.path.lexists(backup):
            with path.open("rb") as old:
                _replace(backup, partial(shutil.copyfileobj, old), like=path)
            break
        if backup.is_file() and filecmp.cmp(path, backup, shallow=False):
            break
    return f"{path} {loss}, so the old file is kept as {backup}"


def _replace(
    path: Path, write: Writer, like: Path | None = None, pauses: Iterable[float] = _RETRY_PAUSES
) -> None:
    """Write beside the file, then rename."""
    path = path.resolve()  # A symbolic link stays a link.
    temporary = path.with_name(_TEMPORARY.format(os.urandom(6).hex()))
    with _folder_lock(path.parent, alone=False):
        try:
            with temporary.open("xb") as file:
                if (like or path).exists():
                    shutil.copymode(like or path, temporary)
                write(file)
                file.flush()
                os.fsync(file.fileno())
            _rename(temporary, path, pauses)
        except BaseException:
            with suppress(OSError):
                temporary.chmod(0o600)  # Windows deletes no read-only file.
            with suppress(OSError):
                temporary.unlink()
            raise


def _rename(source: Path, target: Path, pauses: Iterable[float]) -> None:
    """Rename the file, and try again after each pause while Windows refuses.

    It does while any program has either file open, as a virus scanner or the editor's own poll
    may for a moment.
    """
    for pause in pauses:
        try:
            source.replace(target)
        except OSError as error:
            if not _is_in_use(error):
                raise
            time.sleep(pause)
        else:
            return
    source.replace(target)


def _is_in_use(error: OSError) -> bool:
    return getattr(error, "winerror", None) in _IN_USE


def remove_leftovers(folder: Path) -> None:
    """Those of saves that were killed. A save under way holds a share of the folder's lock."""
    with _folder_lock(folder, alone=True) as is_alone, suppress(OSError):
        for temporary in folder.glob(_TEMPORARY.format("*")):
            if is_alone or time.time() - temporary.stat().st_mtime > _ABANDONED:
                temporary.unlink()


@contextmanager
def _folder_lock(folder: Path, alone: bool) -> Iterator[bool]:
    """Whether it was had. Windows and some network drives cannot lock a folder."""
    with ExitStack() as stack:
        is_locked = False
        if sys.platform != "win32":
            import fcntl

            with suppress(OSError):
                stack.callback(os.close, handle := os.open(folder, os.O_RDONLY))
                fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB if alone else fcntl.LOCK_SH)
                is_locked = True
        yield is_locked


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make the folder: {error.strerror}", str(path)) from None
    remove_leftovers(path)


def refuse_to_overwrite(inputs: Iterable[tuple[str, StrPath | None]], output: StrPath) -> None:
    """`inputs` are the files that a job reads, each after what it is."""
    for what, name in inputs:
        with suppress(OSError):  # One of them does not exist.
            if name and Path(name).samefile(output):
                raise InputError(f"that would write over {what}; choose another name", str(output))


def check_writable(path: StrPath) -> None:
    """Refuse an output path before the work is done, not after."""
    target = Path(path)
    if os.path.isdir(target):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        raise InputError("cannot write it: it is a folder", str(path))
    if not os.path.isdir(target.parent):  # noqa: PTH112
        raise InputError("cannot write it: its folder does not exist", str(path))
    if not os.access(target if os.path.lexists(target) else target.parent, os.W_OK):
        raise InputError("cannot write it: permission denied", str(path))


@contextmanager
def writing_to(path: StrPath) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        advice = "; another program may have it open" if _is_in_use(error) else ""
        cause = (error.strerror or str(error)).removesuffix(".") + advice
        raise InputError(f"cannot write it: {cause}", str(path)) from None


def cache_warnings() -> list[str]:
    return [
        f"{cache_folder()}: cannot write the cache ({cause}), so every run starts slowly; "
        "GRIDWRIGHT_CACHE names another folder"
        for cause in cache_failures
    ]
