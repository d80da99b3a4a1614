"""What the benchmark scripts share."""

import argparse
import os
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from gridwright import Grid, read_grid
from gridwright.api.bench import grid_files
from gridwright.cli.streams import table

OWN_GRIDS = Path(__file__).parent / "grids"


class Finished(NamedTuple):
    output: str
    seconds: float
    megabytes: float


def parser_for(description: str | None, own_set: str = "themed-*") -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    own = sorted(map(str, OWN_GRIDS.glob(own_set)))
    parser.add_argument("grids", nargs="*", default=own, help="files or folders")
    parser.add_argument("-w", "--words", default="default", help="the word list")
    parser.add_argument("--min-score", type=int, default=40)
    return parser


def read_grids(places: Sequence[str]) -> list[Grid]:
    return list(map(read_grid, grid_files(places)))


def print_table(rows: Iterable[Sequence[object]]) -> None:
    print(table([[f"{x:.3g}" if isinstance(x, float) else str(x) for x in row] for row in rows]))


def run_process(command: Sequence[str | Path], seconds: float) -> Finished:
    """Run it to its end, or kill it after so long. Needs GNU time, which measures its memory."""
    with tempfile.NamedTemporaryFile("r") as usage:
        began = time.perf_counter()
        process = subprocess.Popen(
            ["/usr/bin/time", "-f", "%M", "-o", usage.name, *command],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
            start_new_session=True,
        )
        alarm = threading.Timer(seconds, os.killpg, (process.pid, 9))
        alarm.start()
        output = process.communicate()[0]
        alarm.cancel()
        taken = time.perf_counter() - began
        kilobytes = usage.read().split()[-1:] or ["nan"]
    return Finished(output, taken, float(kilobytes[0]) / 1024)
