"""Expanding `*`, `?` and `~` in file names, which the shells of Windows leave to each program.

Click would do it for every argument, and so turn the pattern in `words search C*` into files."""

import glob
import os
from collections.abc import Iterator, Sequence

import click

# The metavars of the parameters that name files or folders.
_PATHS = {
    *("DIR", "FILE", "[FILE]", "FOLDER", "GRIDS", "IMAGE", "LIST", "OUT", "PARTIAL", "PUZZLE"),
    *("SIZE|PLACEMENTS", "SOURCE", "WORDS"),
}


def expand_paths(command: click.Command, arguments: Sequence[str]) -> Iterator[str]:
    """Yield the arguments, with each pattern for files replaced by the names that match it."""
    if isinstance(command, click.Group):
        if arguments and arguments[0] in command.commands:
            yield arguments[0]
            yield from expand_paths(command.commands[arguments[0]], arguments[1:])
        else:
            yield from arguments
        return
    options = [x for x in command.params if isinstance(x, click.Option)]
    with_values = {flag: x for x in options if not x.is_flag for flag in x.opts}
    takes_paths = any(x.metavar in _PATHS for x in command.params if x not in options)
    rest = iter(arguments)
    for text in rest:
        flag, equals, attached = text.partition("=") if text.startswith("--") else (text, "", "")
        if flag in with_values:
            value = attached if equals else next(rest, None)
            if value is None:
                yield flag
                return
            for each in _values_of(with_values[flag], value):
                yield from (flag, each)
        elif takes_paths and not text.startswith("-"):
            yield from _matches(text)
        else:
            yield text


def _values_of(option: click.Option, value: str) -> list[str]:
    """Only an option that can be repeated takes a pattern, so none chooses a file to write over."""
    if option.metavar not in _PATHS:
        return [value]
    return _matches(value) if option.multiple else [_with_home(value)]


def _matches(pattern: str) -> list[str]:
    """Brackets stand for themselves, since Windows allows them in a file's name."""
    pattern = _with_home(pattern)
    if "*" not in pattern and "?" not in pattern:
        return [pattern]
    found = glob.glob(pattern.replace("[", "[[]"), recursive=True)  # noqa: PTH207
    return sorted(found) or [pattern]


def _with_home(path: str) -> str:
    """A name such as `~draft.txt` is a file's, and not a user's."""
    is_in_home = path == "~" or path.startswith(("~/", "~\\"))
    return os.path.expanduser(path) if is_in_home else path  # noqa: PTH111
