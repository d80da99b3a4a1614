"""Exhaustive search of open squares under a first row: beside peers, on threads and on Dask."""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median

from common import print_table, run_process
from contenders import Task, installed

from gridwright import Grid, Options, Tally, WordList, enumerate_fills, solve

_ROUNDS = 5
_LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-w", "--words", default="default", help="the word list")
    parser.add_argument("--min-score", type=int, default=50)
    parser.add_argument("--rows", nargs="*", default=["CRAFT", "STRANGE"])
    parser.add_argument("--long-row", default="STR....", help="should take a minute or more")
    parser.add_argument("--peer-seconds", type=float, default=60)
    arguments = parser.parse_args()
    words, floor = WordList.load(arguments.words), arguments.min_score

    def count(row: str, threads: int = 1, scheduler: str | None = None) -> Tally:
        options = Options(min_score=floor, threads=threads)
        return enumerate_fills(square(row), words, options, scheduler=scheduler)

    table: list[list[object]] = [["Row", "Fills", "Decisions", "1 thread, s", "2 threads, ratio"]]
    for row in arguments.rows:
        pairs = [(count(row), count(row, 2)) for _ in range(_ROUNDS)]
        seconds = median(one.seconds.total for one, _ in pairs)
        gain = median(one.seconds.total / two.seconds.total for one, two in pairs)
        table.append([row, pairs[0][0].count, pairs[0][0].decisions, seconds, gain])
    print_table(table)
    print_table(peers(square(arguments.rows[-1]), words, arguments, seconds))

    runs = {"1 thread": count(arguments.long_row), "2 threads": count(arguments.long_row, 2)}
    with two_workers() as address:
        count(arguments.rows[0], scheduler=address)  # The workers load the kernel.
        runs["2 Dask workers"] = count(arguments.long_row, scheduler=address)
    base = runs["2 threads"].seconds.total
    rows = [
        [k, x.count, x.decisions, x.seconds.total, x.seconds.total / base] for k, x in runs.items()
    ]
    print_table([[arguments.long_row, "Fills", "Decisions", "Seconds", "Ratio"], *rows])
    print_table([["Streaming, s", "Fills", "MB"], streaming(2), streaming(20)])


def square(row: str) -> Grid:
    return Grid((tuple(row), *[(".",) * len(row)] * (len(row) - 1)))


def peers(
    grid: Grid, words: WordList, arguments: argparse.Namespace, ours: float
) -> list[list[object]]:
    """For a grid with no fill, where looking for one fill is an exhaustive search too."""
    floor, limit = arguments.min_score, arguments.peer_seconds
    options = Options(min_score=floor, threads=1, first=True, explain=False, time_limit=limit)
    times = {"gridwright fill": solve(grid, words, options).seconds.total}
    if qxw := installed(sys.executable).get("qxw"):
        scores = {word: x for word, x in words.items() if x >= floor and len(word) == grid.width}
        with tempfile.TemporaryDirectory() as folder:
            task = Task(grid, "", {grid.rows[0]: 50} | scores, floor, limit, Path(folder))
            times["qxw"] = qxw(task).process.seconds
    rows: list[list[object]] = [
        [name, seconds, seconds / ours, seconds < limit] for name, seconds in times.items()
    ]
    return [["Peer", "Seconds", "Ratio", "Finished"], *rows]


def streaming(seconds: float) -> list[object]:
    with tempfile.TemporaryDirectory() as folder:
        grid, fills = Path(folder, "grid.txt"), Path(folder, "fills.jsonl")
        grid.write_text(str(square("CRAFT")))
        command = ["-m", "gridwright", "enumerate", "--json", "--time-limit", str(seconds)]
        process = run_process([sys.executable, *command, grid, "-o", fills], seconds + 60)
    return [seconds, json.loads(process.output)["count"], round(process.megabytes)]


@contextmanager
def two_workers() -> Iterator[str]:
    from distributed import Client

    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        file = str(Path(folder, "scheduler.json"))
        worker = ["worker", "--nthreads", "1", "--no-nanny"]
        for role in (["scheduler", "--port", "0"], worker, worker):
            command = [sys.executable, "-m", "dask", *role, *_LOOPBACK, "--scheduler-file", file]
            process = stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL))
            stack.callback(process.kill)
            time.sleep(1)
        with Client(scheduler_file=file, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=60)
            address = client.scheduler.address
        yield address


if __name__ == "__main__":
    main()
