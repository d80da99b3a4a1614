"""Comparing word lists and engines over a set of grids."""

import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path
from statistics import fmean, median

from gridwright.fill.options import Engine, Options
from gridwright.formats.puzzle_file import PUZZLE_SUFFIXES
from gridwright.model.errors import InputError
from gridwright.model.grid import Grid
from gridwright.system.machine import peak_megabytes, shipped
from gridwright.system.parallel import CHILDREN, Workers
from gridwright.system.text import StrPath
from gridwright.words.wordlist import WordList

_SUFFIXES = ("", ".txt", ".csv", ".tsv", ".grid", *PUZZLE_SUFFIXES)
_NOT_GRIDS = ("readme", "license", "licence", ".")


@dataclass(frozen=True)
class Contender:
    """A word list, which may be several files merged, and an engine."""

    paths: tuple[str, ...]
    engine: Engine
    language: str
    ranges: Mapping[StrPath, tuple[int, int]]

    @property
    def list_name(self) -> str:
        return "+".join(self.paths)

    def load(self) -> WordList:
        own = {path: self.ranges[path] for path in self.ranges.keys() & set[StrPath](self.paths)}
        return WordList.load(*self.paths, language=self.language, rescale=own)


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


@dataclass(frozen=True)
class Totals:
    """One contender on all grids. The median and the means are over the grids that it filled."""

    list: str
    engine: str
    grids: int
    filled: int
    impossible: int
    timed_out: int
    first_seconds: float | None
    total_seconds: float  # Summed, so that a timeout shows.
    mean_score: float | None
    weak: float | None
    memory_mb: float | None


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


def measure(contender: Contender, grids: Mapping[str, Grid], options: Options) -> Iterator[Run]:
    """Each contender gets a new process, so that the memory measured is its own."""
    receiver, sender = CHILDREN.Pipe(duplex=False)
    worker = CHILDREN.Process(target=_work, args=(sender, contender, grids, options), daemon=True)
    worker.start()
    sender.close()
    try:
        for name in grids:
            try:
                answer = receiver.recv()
            except EOFError:
                cause = f"the {contender.engine} engine ended early, perhaps for lack of memory"
                raise InputError(cause, name) from None
            if isinstance(answer, str):
                raise InputError(answer)
            yield answer
    finally:
        worker.kill()
        worker.join()


def _work(
    sender: Connection, contender: Contender, grids: Mapping[str, Grid], options: Options
) -> None:
    try:
        words = contender.load()
        for named in grids.items():
            run = _run(contender, lambda: words, options, named)
            sender.send(replace(run, memory_mb=peak_megabytes()))
    except InputError as error:
        sender.send(str(error))


def measure_on(
    workers: Workers, contenders: Sequence[Contender], grids: Mapping[str, Grid], options: Options
) -> Iterator[Run]:
    """Each grid takes one thread of a cluster. Workers are shared, so memory is not measured."""
    options = replace(options, threads=options.threads or 1)
    lists: dict[str, Callable[[], WordList]] = {}
    for contender in contenders:
        if contender.list_name not in lists:
            lists[contender.list_name] = workers.share(contender.load())
    jobs = (
        partial(_run, contender, lists[contender.list_name], options, named)
        for contender in contenders
        for named in grids.items()
    )
    return workers.in_order(operator.call, jobs)


def _run(
    contender: Contender, words: Callable[[], WordList], options: Options, named: tuple[str, Grid]
) -> Run:
    from gridwright.api.filling import solve

    name, grid = named
    try:
        result = solve(grid, words(), replace(options, engine=contender.engine, explain=False))
    except InputError as error:
        raise InputError(str(error), name) from None
    return Run(
        list=contender.list_name,
        engine=contender.engine,
        grid=name,
        status=result.status,
        first_seconds=result.seconds.first,
        total_seconds=result.seconds.total,
        mean_score=result.mean_score,
        weak=result.weak if result.filled else None,
        memory_mb=None,
    )


def totals_of(runs: Sequence[Run]) -> list[Totals]:
    groups: dict[tuple[str, str], list[Run]] = {}
    for run in runs:
        groups.setdefault((run.list, run.engine), []).append(run)
    return list(map(_totals, groups.values()))


def _totals(runs: list[Run]) -> Totals:
    firsts = [run.first_seconds for run in runs if run.first_seconds is not None]
    scores = [run.mean_score for run in runs if run.mean_score is not None]
    weak = [run.weak for run in runs if run.weak is not None]
    return Totals(
        list=runs[0].list,
        engine=runs[0].engine,
        grids=len(runs),
        filled=len(weak),
        impossible=sum(run.status == "impossible" for run in runs),
        timed_out=sum(run.status == "timeout" for run in runs),
        first_seconds=median(firsts) if firsts else None,
        total_seconds=sum(run.total_seconds for run in runs),
        mean_score=fmean(scores) if scores else None,
        weak=fmean(weak) if weak else None,
        memory_mb=runs[-1].memory_mb,
    )
