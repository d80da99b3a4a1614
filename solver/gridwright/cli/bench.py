"""`gridwright bench`."""

from collections import Counter
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated, cast

from gridwright import api
from gridwright.api import Engine
from gridwright.cli import streams
from gridwright.cli.flags import Dialect, First, Json, Scheduler, output_option
from gridwright.cli.live import NO_WORKERS_YET, lasting_status
from gridwright.cli.parameters import Argument, Option, Without
from gridwright.cli.solve_options import ENGINE_HELP, SolveOptions
from gridwright.cli.streams import table, warn
from gridwright.model.messages import InputError

_KINDS = (".csv", ".json", ".png")


def bench(
    grids: Annotated[
        list[str] | None,
        Argument(metavar="GRIDS", help="Folders or files; by default, the built-in set."),
    ] = None,
    *,
    solving: Annotated[SolveOptions, Without("clued_only", "store")],
    engine: Annotated[list[str] | None, Option(metavar="NAME", help=ENGINE_HELP)] = None,
    first: First = False,
    scheduler: Scheduler = None,
    output: Annotated[
        list[str] | None, output_option("Save as .csv, .json or .png; repeatable.")
    ] = None,
    dialect: Dialect,
    json: Json = False,
) -> int:
    """Compare word lists and engines over a set of grids.

    Each -w and each --engine is measured on its own; join lists with + to measure them merged.
    Mean score and weak entries are by each list's own scores.

    \b
    Example: gridwright bench -w default -w mine.txt+default --time-limit 1 -o plot.png
    """
    solving = replace(solving, word_list=solving.word_list or ["default"])
    contenders = api.bench.contenders_for(solving.named, cast(list[Engine], engine or ["auto"]))
    files = api.bench.grid_files(grids or ())
    inputs = [*solving.inputs, *(file for x in contenders for file in x.lists.files)]
    if strangers := [name for name in output or () if Path(name).suffix.lower() not in _KINDS]:
        raise InputError("results are saved as .csv, .json or .png", strangers[0])
    inputs += [("a grid", file) for file in files]
    paths = [api.saving.text_file(name, inputs, _KINDS) for name in output or ()]
    options = replace(solving.options(), first=first)
    for contender in contenders:  # Bad input is refused before minutes are spent.
        if contender.engine == contenders[0].engine:
            warn(api.words.messages_on(contender.lists.load(), options.min_score))
    uses = Counter(file.name for file in files)
    named = {
        x.name if uses[x.name] == 1 else str(x): dialect.open(str(x), solving.language).grid
        for x in files
    }
    runs, code = [], streams.DONE
    try:
        with lasting_status("Starting") as update:
            waiting = partial(warn, [NO_WORKERS_YET])
            for run in api.bench.bench(contenders, named, options, scheduler, waiting):
                runs.append(run)
                update(f"{len(runs)} of {len(named) * len(contenders)}: {run.grid} {run.status}")
    except KeyboardInterrupt:
        code = streams.INTERRUPTED
    except InputError as error:  # What was measured is kept.
        streams.tell(f"error: {error}")
        code = streams.BAD_INPUT
    if not runs:
        return code
    comparison = api.bench.Comparison(runs)
    try:
        streams.show(streams.as_json(comparison.to_json()) if json else table(comparison.rows(), 2))
    finally:  # A closed pipe must not cost the files.
        for path in paths:
            warn(comparison.save(path))
    if not comparison.filled_the_same:
        streams.tell("They filled different grids; first fill, score and weak cover only those.")
    return code
