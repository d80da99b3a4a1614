"""`gridwright bench`."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, cast

from typer import Argument, Option

from gridwright.cli import streams
from gridwright.cli.grid_options import Dialect
from gridwright.cli.groups import Without
from gridwright.cli.live import NO_WORKERS_YET, lasting_status
from gridwright.cli.saving import output_file
from gridwright.cli.shared_options import First, Json, Scheduler
from gridwright.cli.solve_options import ENGINE_HELP, SolveOptions
from gridwright.cli.word_options import ListOptions
from gridwright.fill.options import Engine, Options
from gridwright.formats.entry_list import to_csv
from gridwright.model.errors import InputError
from gridwright.model.grid import Grid
from gridwright.model.spelling import check_language
from gridwright.system.saving import write_output

if TYPE_CHECKING:
    from gridwright.api.bench import Contender, Run, Totals

_KINDS = (".csv", ".json", ".png")
_COLUMNS = {
    "Filled": "filled",
    "Impossible": "impossible",
    "Timed out": "timed_out",
    "Median first fill": "first_seconds",
    "Total time": "total_seconds",
    "Score": "mean_score",
    "Weak": "weak",
    "Memory": "memory_mb",
}


def bench(
    grids: Annotated[
        list[str] | None,
        Argument(metavar="GRIDS", help="Folders or files; by default, the built-in set."),
    ] = None,
    *,
    lists: Annotated[ListOptions, Without("clued_only", "store")],
    engine: Annotated[
        list[str] | None,
        Option(metavar="NAME", help=ENGINE_HELP),
    ] = None,
    first: First = False,
    solving: SolveOptions,
    scheduler: Scheduler = None,
    output: Annotated[
        list[str] | None,
        Option("-o", "--output", metavar="FILE", help="Save as .csv, .json or .png; repeatable."),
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
    from gridwright.api.bench import grid_files, totals_of

    paths = [_result_file(name) for name in output or ()]
    for name in output or ():
        lists.spare(name)
    language = check_language(lists.language)
    options = replace(solving.options(language), first=first)
    contenders = _contenders(lists, cast(list[Engine], engine or ["auto"]))
    for contender in contenders:  # Bad input is refused before minutes are spent.
        replace(options, engine=contender.engine)
        if contender.engine == contenders[0].engine:
            streams.warn(contender.load().warnings(options.min_score))
    named = _read_grids(grid_files(grids or ()), dialect, language)
    runs: list[Run] = []
    code = streams.DONE
    try:
        with lasting_status("Starting") as update:
            for run in _measure(contenders, named, options, scheduler):
                runs.append(run)
                update(f"{len(runs)} of {len(named) * len(contenders)}: {run.grid} {run.status}")
    except KeyboardInterrupt:
        code = streams.INTERRUPTED
    except InputError as error:  # What was measured is kept.
        streams.tell(f"error: {error}")
        code = streams.BAD_INPUT
    if runs:
        _report(runs, totals_of(runs), paths, json)
    return code


def _measure(
    contenders: list["Contender"], grids: dict[str, Grid], options: Options, scheduler: str | None
) -> Iterator["Run"]:
    from gridwright.api.bench import measure, measure_on

    if scheduler is None:
        for contender in contenders:
            yield from measure(contender, grids, options)
        return
    from gridwright.system.cluster import connected

    with connected(scheduler) as workers:
        streams.warn([NO_WORKERS_YET] * (not workers.count()))
        yield from measure_on(workers, contenders, grids, options)


def _result_file(name: str) -> Path:
    if Path(name).suffix.lower() not in _KINDS:
        raise InputError("results are saved as .csv, .json or .png", name)
    return output_file(name, _KINDS) or Path(name)


def _contenders(lists: ListOptions, engines: list[Engine]) -> list["Contender"]:
    from gridwright.api.bench import Contender

    merges = [(name,) if Path(name).exists() else tuple(name.split("+")) for name in lists.paths]
    if strangers := set(map(str, lists.ranges)) - {path for paths in merges for path in paths}:
        raise InputError("cannot rescale it: it is not one of the word lists", min(strangers))
    return [
        Contender(paths, engine, lists.language, lists.ranges)
        for paths in dict.fromkeys(merges)
        for engine in dict.fromkeys(engines)
    ]


def _read_grids(files: list[Path], dialect: Dialect, language: str) -> dict[str, Grid]:
    uses = Counter(file.name for file in files)
    return {
        file.name if uses[file.name] == 1 else str(file): dialect.read(str(file), language)
        for file in files
    }


def _report(runs: list["Run"], totals: list["Totals"], paths: list[Path], json: bool) -> None:
    from gridwright.cli.terminal import table

    records = list(map(asdict, runs))
    sums = list(map(asdict, totals))
    content = streams.as_json({"version": 1, "totals": sums, "runs": records})
    rows = [[x["list"], x["engine"], *(_cell(x, key) for key in _COLUMNS.values())] for x in sums]
    try:
        streams.show(content if json else table([["List", "Engine", *_COLUMNS], *rows], 2))
    finally:  # A closed pipe must not cost the files.
        _save(records, sums, content, paths)
    outcomes = {(run.grid, run.first_seconds is None) for run in runs}
    if len(outcomes) > len({run.grid for run in runs}):
        streams.tell("They filled different grids; first fill, score and weak cover only those.")


def _save(
    records: list[dict[str, Any]], sums: list[dict[str, Any]], content: str, paths: list[Path]
) -> None:
    from gridwright.render.bar_chart import Panel, bar_chart

    for path in paths:
        if path.suffix.lower() == ".png":
            panels = [
                Panel(title, [x[key] for x in sums], [_cell(x, key) for x in sums])
                for title, key in _COLUMNS.items()
            ]
            write_output(path, bar_chart([f"{x['list']}, {x['engine']}" for x in sums], panels))
        else:
            write_output(path, to_csv(records) if path.suffix.lower() == ".csv" else content + "\n")


def _cell(totals: dict[str, Any], key: str) -> str:
    value = totals[key]
    if value is None:
        return "-"
    if key == "filled":
        return f"{value} of {totals['grids']}"
    if isinstance(value, int):
        return str(value)
    if key.endswith("seconds"):
        return f"{value:.2f} s" if value >= 1 else f"{value * 1000:.1f} ms"
    return f"{value:.0f} MB" if key == "memory_mb" else f"{value:.2f}"
