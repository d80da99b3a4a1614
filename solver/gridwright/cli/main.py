"""The `gridwright` command."""

import gc
import os
import sys
import threading
from collections.abc import Iterator, Mapping, Sequence
from pkgutil import resolve_name
from typing import Any

import click

import gridwright
from gridwright import api
from gridwright.cli import streams
from gridwright.cli.live import repeat_lost_interrupts
from gridwright.cli.parameters import FunctionCommand
from gridwright.cli.streams import BAD_INPUT, INTERRUPTED, refuse
from gridwright.cli.wildcards import expand_paths
from gridwright.model.messages import InputError

_SHELL_EXPANDS_PATHS = sys.platform != "win32"


class _Commands(Mapping[str, click.Command]):
    """Functions are named here and not imported, so that a command loads no other."""

    def __init__(self, commands: Mapping[str, str | click.Group]) -> None:
        self._commands: dict[str, str | click.Command] = dict(commands)

    def __getitem__(self, name: str) -> click.Command:
        if isinstance(command := self._commands[name], str):
            function = resolve_name(f"gridwright.cli.{command}")
            command = self._commands[name] = FunctionCommand(name, function)
        return command

    def __iter__(self) -> Iterator[str]:
        return iter(self._commands)

    def __len__(self) -> int:
        return len(self._commands)


class _Group(click.Group):
    def __init__(self, commands: Mapping[str, str | click.Group], example: str, **own: Any) -> None:
        super().__init__(epilog=f"Example: gridwright {example}", **own)
        self.commands = _Commands(commands)  # type: ignore[assignment]

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


def _group(name: str, purpose: str, commands: str, example: str) -> click.Group:
    """Its commands are functions of the module that has its name, unless they name another."""
    functions = {x.split(":")[-1]: x if ":" in x else f"{name}:{x}" for x in commands.split()}
    return _Group(functions, f"{name} {example}", name=name, help=purpose)


def _print_version(context: click.Context, _: object, wanted: bool) -> None:
    if wanted:
        streams.show(f"gridwright {gridwright.__version__}")
        context.exit()


app = _Group(
    {
        "edit": "edit:edit",
        "fill": "fill:fill",
        "build": "design:build",
        "pattern": "design:pattern",
        "suggest": "fill:suggest",
        "check": "check:check",
        "review": "review:review",
        "criss-cross": "criss_cross:criss_cross",
        "place": "check:place",
        "arrowword": "arrowword:arrowword",
        "convert": "saving:convert",
        "bench": "bench:bench",
        "enumerate": "enumerate:enumerate_fills",
        "clue": _group(
            "clue",
            "Collect clues, look them up, and draft a puzzle's.",
            "add show clue_fill:fill sources remove",
            "show aloe",
        ),
        "pix": _group(
            "pix",
            "Make, solve and share Link-a-Pix puzzles.",
            "make solve site",
            "make sailboat.png -o sailboat.html",
        ),
        "words": _group(
            "words",
            "Search word lists, keep your own, and merge them.",
            "search add ban remove use stats merge topic:topic",
            "search 'C.T*'",
        ),
    },
    'build --theme "block party" -o grid.txt',
    help="""Fill crossword grids: the cleanest fill, or the reason there is none.

    Exit codes: 0 done, 1 a rule is broken or no fill exists, 2 bad input, 3 time ran out,
    130 interrupted, 141 the output pipe was closed.
    """,
    params=[
        click.Option(
            ["--version"], is_flag=True, callback=_print_version, help="Print the version."
        )
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)


def _spread_avoided(arguments: Sequence[str]) -> Sequence[str]:
    """`--avoid A B`, as a shell expands a pattern, becomes `--avoid A --avoid B`.

    The command's own arguments are left to it, if they come nowhere else.
    """
    if "--avoid" not in arguments or arguments[0] not in app.commands:
        return arguments
    parameters = app.commands[arguments[0]].params
    options = [x for x in parameters if isinstance(x, click.Option)]
    valued = {flag for option in options if not option.is_flag for flag in option.opts}
    needed, further, flag, is_value = len(parameters) - len(options), [], "", False
    for at, text in enumerate(arguments[1:], 1):
        if is_value:
            is_value = False
        elif text.startswith("-") and text != "-":
            flag, is_value = text, text in valued
        elif flag == "--avoid":
            further.append(at)
        else:
            needed -= 1
    further = further[: max(len(further) - max(needed, 0), 0)]
    return [f"--avoid={text}" if at in further else text for at, text in enumerate(arguments)]


def run(arguments: Sequence[str]) -> int:
    """Carry out a command line, and return its exit code."""
    try:
        if not _SHELL_EXPANDS_PATHS:
            arguments = list(expand_paths(app, arguments))
        with app.make_context("gridwright", list(_spread_avoided(arguments))) as context:
            code = int(app.invoke(context))
        streams.tell_held_notices()
        return code
    except click.exceptions.Exit as early:
        return early.exit_code
    except InputError as error:
        refuse(f"error: {error}")
    except click.ClickException as error:
        message = error.format_message()
        refuse(message if message.startswith("Usage:") else f"error: {' '.join(message.split())}")
    except MemoryError:
        refuse("error: out of memory; try a shorter word list or fewer threads")
    except OSError as error:  # Such as a name that is too long for the file system.
        refuse(f"error: {InputError(error.strerror or str(error), str(error.filename or ''))}")
    except streams.PipeClosed:
        return streams.PIPE_CLOSED
    except KeyboardInterrupt:
        return INTERRUPTED
    return BAD_INPUT


def main() -> None:
    # Nothing here multiplies matrices, and starting a pool of threads for that takes time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("DASK_LOGGING__DISTRIBUTED", "critical")  # Our one line says it all.
    streams.set_up()
    repeat_lost_interrupts()
    code = run(sys.argv[1:])
    streams.warn(api.cache_warnings())
    if threading.active_count() > 1:  # A solver that was cut off may take a while.
        sys.stderr.flush()
        os._exit(code)
    gc.freeze()  # Or else Python would look through every object on its way out.
    sys.exit(code)
