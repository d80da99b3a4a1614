"""The `gridwright` command."""

import os
import sys
import threading
from collections.abc import Callable, Sequence
from typing import Annotated

import typer

import gridwright
from gridwright import api
from gridwright.cli import (
    arrowword,
    bench,
    check,
    clue,
    criss_cross,
    design,
    edit,
    enumerate,
    fill,
    pix,
    review,
    saving,
    streams,
    words,
)
from gridwright.cli.flags import spread_avoided, with_groups
from gridwright.cli.help_page import SectionedCommand
from gridwright.cli.live import repeat_lost_interrupts
from gridwright.cli.streams import BAD_INPUT, INTERRUPTED, tell
from gridwright.model.messages import InputError

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)


def _add(group: typer.Typer, *commands: Callable[..., int], name: str = "") -> None:
    for command in commands:
        own = name or command.__name__.partition("_")[0]
        group.command(own, cls=SectionedCommand)(with_groups(command))


def _group(name: str, purpose: str, example: str) -> typer.Typer:
    epilog = f"Example: gridwright {name} {example}"
    group = typer.Typer(help=purpose, epilog=epilog, no_args_is_help=True, rich_markup_mode=None)
    app.add_typer(group, name=name)
    return group


_add(app, edit.edit)
_add(app, fill.fill, design.build, design.pattern, fill.suggest, check.check, review.review)
_add(app, criss_cross.criss_cross, name="criss-cross")
_add(app, check.place, arrowword.arrowword, saving.convert, bench.bench, enumerate.enumerate_fills)
_clue = _group("clue", "Collect clues, look them up, and draft a puzzle's.", "add wordnet")
_add(_clue, clue.add, clue.show, clue.fill, clue.sources, clue.remove)
_pix = _group(
    "pix", "Make, solve and share Link-a-Pix puzzles.", "make sailboat.png -o sailboat.html"
)
_add(_pix, pix.make, pix.solve, pix.site)
_words = _group("words", "Search word lists, keep your own, and merge them.", "search 'C.T*'")
_add(_words, words.search, words.add, words.ban, words.remove, words.use, words.stats, words.merge)


def _print_version(wanted: bool) -> None:
    if wanted:
        streams.show(f"gridwright {gridwright.__version__}")
        raise typer.Exit


@app.callback(epilog='Example: gridwright build --theme "block party" -o grid.txt')
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Fill crossword grids: the cleanest fill, or the reason there is none.

    Exit codes: 0 done, 1 a rule is broken or no fill exists, 2 bad input, 3 time ran out,
    130 interrupted, 141 the output pipe was closed.
    """


def run(arguments: Sequence[str]) -> int:
    """Carry out a command line, and return its exit code."""
    try:
        command = typer.main.get_command(app)
        arguments = spread_avoided(arguments, getattr(command, "commands", {}))
        return int(command.main(arguments, prog_name="gridwright", standalone_mode=False) or 0)
    except InputError as error:
        tell(f"error: {error}")
    except typer.TyperException as error:
        message = error.format_message().replace("Value error, ", "")
        tell(message if message.startswith("Usage:") else f"error: {' '.join(message.split())}")
    except MemoryError:
        tell("error: out of memory; try a shorter word list or fewer threads")
    except OSError as error:  # Such as a name that is too long for the file system.
        tell(f"error: {InputError(error.strerror or str(error), str(error.filename or ''))}")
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
    streams.warn(api.saving.cache_warnings())
    if threading.active_count() > 1:  # A solver that was cut off may take a while.
        sys.stderr.flush()
        os._exit(code)
    sys.exit(code)
