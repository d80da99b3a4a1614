"""Comparing word lists and engines over a set of grids."""

import itertools
import json
import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from statistics import median
from typing import Any

from gridwright.api.words import Lists
from gridwright.fill.options import Engine, Options
from gridwright.fill.result import mean_of
from gridwright.formats.entry_list import to_csv
from gridwright.formats.puzzle_file import PUZZLE_SUFFIXES
from gridwright.model.grid import Grid
from gridwright.model.messages import InputError, blaming
from gridwright.system.machine import peak_megabytes, shipped
from gridwright.system.parallel import Ended, Pool, Worker
from gridwright.system.saving import save
from gridwright.words.wordlist import WordList

Shared = Callable[[], WordList]

_SUFFIXES = ("", ".txt", ".csv", ".tsv", ".grid", *PUZZLE_SUFFIXES)
_NOT_GRIDS = ("readme", "license", "licence", ".")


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


@dataclass(frozen=True)
class Contender:
    lists: Lists
    engine: Engine

    @cached_property
    def words(self) -> WordList:
        return self.lists.load()

    @property
    def list_name(self) -> str:
        return "+".join(self.lists.paths)


@dataclass(frozen=True)
class Run:
    """One contender on one grid. The figures of a fill are None where there was none."""

    list: str
    engine: str
    grid: str
    status: str
    first_seconds: float | None
    total_seconds: float
    mean_score: float | None
    weak: int | None
    memory_mb: float | None  # The most that the contender's process has held so far.


def grid_files(places: Sequence[str]) -> list[Path]:
    """The files named and those in the folders named; by default, the set that ships."""
    files: list[Path] = []
    for place in map(Path, places) if places else [shipped("benchmarks/grids")]:
        if not place.is_dir():
            files.append(place)
            continue
        found = [
            path
            for path in sorted(place.rglob("*"))
            if path.is_file()
            and path.suffix.lower() in _SUFFIXES
            and not path.name.lower().startswith(_NOT_GRIDS)
        ]
        if not found:
            raise InputError("there are no grid files in this folder", str(place))
        files += found
    return files


def contenders_for(lists: Lists, engines: Sequence[Engine]) -> list[Contender]:
    """Each list with each engine. Names that are joined by `+` are merged."""
    merges = [(name,) if Path(name).exists() else tuple(name.split("+")) for name in lists.paths]
    if strangers := set(map(str, lists.ranges)) - {path for paths in merges for path in paths}:
        raise InputError("cannot rescale it: it is not one of the word lists", min(strangers))
    for engine in engines:
        Options(engine=engine)
    return [
        Contender(Lists(paths, lists.language, ranges, audience=lists.audience), engine)
        for paths in dict.fromkeys(merges)
        for ranges in [{path: x for path, x in lists.ranges.items() if path in paths}]
        for engine in dict.fromkeys(engines)
    ]


def bench(
    contenders: Sequence[Contender],
    grids: Mapping[str, Grid],
    options: Options,
    scheduler: str | None,
    no_workers_yet: Callable[[], object],
) -> Iterator[Run]:
    """Each contender gets a new process, so that the memory measured is its own."""
    if scheduler is not None:
        from gridwright.system.cluster import connected

        with connected(scheduler) as workers:
            if not workers.count():
                no_workers_yet()
            yield from _bench_on(workers, contenders, grids, options)
        return
    for contender in contenders:
        with Worker() as worker:
            for named in grids.items():
                try:
                    yield worker.call(_run, contender, None, options, named)
                except Ended:
                    cause = f"the {contender.engine} engine ended early, perhaps for lack of memory"
                    raise InputError(cause, named[0]) from None


def _bench_on(
    workers: Pool, contenders: Sequence[Contender], grids: Mapping[str, Grid], options: Options
) -> Iterator[Run]:
    """Each grid takes one thread of a cluster. Workers are shared, so memory is not measured."""
    options = replace(options, threads=options.threads or 1)
    lists: dict[str, Shared] = {}
    for contender in contenders:
        if contender.list_name not in lists:
            lists[contender.list_name] = workers.share(contender.lists.load())
    jobs = (
        partial(_run, contender, lists[contender.list_name], options, named)
        for contender in contenders
        for named in grids.items()
    )
    return workers.in_order(operator.call, jobs)


def _run(
    contender: Contender, shared: Shared | None, options: Options, named: tuple[str, Grid]
) -> Run:
    from gridwright.api.filling import solve

    (name, grid), words = named, shared() if shared else contender.words
    with blaming(name):
        result = solve(grid, words, replace(options, engine=contender.engine, explain=False))
    return Run(
        list=contender.list_name,
        engine=contender.engine,
        grid=name,
        status=result.status,
        first_seconds=result.seconds.first,
        total_seconds=result.seconds.total,
        mean_score=result.mean_score,
        weak=result.weak if result.filled else None,
        memory_mb=None if shared else peak_megabytes(),
    )


class Comparison:
    """The runs, as a table and as files."""

    def __init__(self, runs: Sequence[Run]) -> None:
        groups = itertools.groupby(runs, lambda run: (run.list, run.engine))
        self._runs, self._totals = [*map(asdict, runs)], [_totals([*own]) for _, own in groups]
        outcomes = {(run.grid, run.first_seconds is None) for run in runs}
        self.filled_the_same = len(outcomes) == len({run.grid for run in runs})

    def to_json(self) -> dict[str, Any]:
        return {"version": 1, "totals": self._totals, "runs": self._runs}

    def rows(self) -> list[list[str]]:
        keys = _COLUMNS.values()
        body = [[x["list"], x["engine"], *(_cell(x, key) for key in keys)] for x in self._totals]
        return [["List", "Engine", *_COLUMNS], *body]

    def save(self, path: Path) -> list[str]:
        """As `.csv`, `.json` or `.png`. Returns warnings."""
        suffix, totals = path.suffix.lower(), self._totals
        if suffix == ".csv":
            return save(path, to_csv(self._runs))
        if suffix == ".json":
            return save(path, json.dumps(self.to_json(), ensure_ascii=False) + "\n")
        from gridwright.render.bar_chart import Panel, bar_chart

        panels = [
            Panel(title, [x[key] for x in totals], [_cell(x, key) for x in totals])
            for title, key in _COLUMNS.items()
        ]
        return save(path, bar_chart([f"{x['list']}, {x['engine']}" for x in totals], panels))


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


def _totals(runs: list[Run]) -> dict[str, Any]:
    """Of one contender. The median and the means are over the grids that it filled."""
    firsts = [run.first_seconds for run in runs if run.first_seconds is not None]
    return {
        "list": runs[0].list,
        "engine": runs[0].engine,
        "grids": len(runs),
        "filled": sum(run.weak is not None for run in runs),
        "impossible": sum(run.status == "impossible" for run in runs),
        "timed_out": sum(run.status == "timeout" for run in runs),
        "first_seconds": median(firsts) if firsts else None,
        "total_seconds": sum(run.total_seconds for run in runs),  # So that a timeout shows.
        "mean_score": mean_of(run.mean_score for run in runs),
        "weak": mean_of(run.weak for run in runs),
        "memory_mb": runs[-1].memory_mb,
    }
