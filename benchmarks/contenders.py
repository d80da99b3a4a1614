"""Gridwright and its peers, each as a whole process that fills one grid."""

import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from common import Finished, run_process
from peer_runner import with_letters

from gridwright import Grid

_STARTUP_ALLOWANCE = 5.0
_QXW_STARTUP = 2.0


@dataclass(frozen=True)
class Task:
    """Peers get the list already cut at the floor, with the typed entries added."""

    grid: Grid
    list_name: str
    scores: dict[str, int]
    min_score: int
    seconds: float
    folder: Path

    def file(self, name: str, text: str) -> Path:
        (self.folder / name).write_text(text + "\n")
        return self.folder / name


class Attempt(NamedTuple):
    rows: list[str] | None
    first: float | None  # The seconds from a loaded list to a fill, where the program tells.
    process: Finished


Contender = Callable[[Task], Attempt]


def installed(peer_python: str) -> dict[str, Contender]:
    found: dict[str, Contender] = {
        "gridwright-first": partial(_gridwright, True),
        "gridwright": partial(_gridwright, False),
    }
    if qxw := shutil.which("qxw", path=f"{os.environ['PATH']}{os.pathsep}/usr/games"):
        found["qxw"] = partial(_qxw, qxw)
    for name, module in (("blacksquare", "blacksquare"), ("ingrid", "ingrid_py")):
        probe = subprocess.run([peer_python, "-c", f"import {module}"], capture_output=True)
        if probe.returncode == 0:
            found[name] = partial(_python_peer, peer_python, name)
    for name in ("plain_cpsat", "plain_constraint"):
        found[name] = partial(_python_peer, sys.executable, name)
    return found


def _from_json(process: Finished) -> Attempt:
    answer = json.loads(process.output or "{}")
    if not answer.get("rows") or answer["seconds"]["first"] is None:
        return Attempt(None, None, process)
    return Attempt(answer["rows"], answer["seconds"]["first"], process)


def _gridwright(first: bool, task: Task) -> Attempt:
    command = [sys.executable, "-m", "gridwright", "fill", str(task.file("grid", str(task.grid)))]
    command += ["-w", task.list_name, "--min-score", str(task.min_score), "--json"]
    # Without --first, it improves its fill for the usual time.
    command += ["--first", "--time-limit", str(task.seconds)] if first else []
    command += ["--near-duplicates", "allow"]
    return _from_json(run_process(command, task.seconds + 60))


def _python_peer(python: str, name: str, task: Task) -> Attempt:
    words = task.file("list", "\n".join(f"{word};{score}" for word, score in task.scores.items()))
    runner, grid = Path(__file__).with_name("peer_runner.py"), task.file("grid", str(task.grid))
    limit = task.seconds + _STARTUP_ALLOWANCE
    process = run_process([python, runner, name, grid, words, str(task.seconds)], limit)
    if not process.output and process.seconds < limit:
        raise RuntimeError(f"{name} crashed, which must not count as a grid that it cannot fill")
    return _from_json(process)


def _qxw(program: str, task: Task) -> Attempt:
    grid = task.grid
    weights = (f"{word} {(score - 50) / 25}" for word, score in task.scores.items())
    lines = [f".DICTIONARY 1 {task.file('list', chr(10).join(weights))}", ".UNIQUE 1"]
    for slot in grid.slots:
        fixed = ["" if grid[cell] == "." else f" ={grid[cell]}" for cell in slot.cells]
        cells = zip(slot.cells, fixed, strict=True)
        lines.append(" ".join(f"r{y}c{x}{letter}" for (x, y), letter in cells))
    deck = task.file("deck", "\n".join(lines))
    process = run_process([program, "-b", deck], task.seconds + _QXW_STARTUP)
    words = re.findall(r"^W\d+ (\w+)", process.output, re.MULTILINE)
    if len(words) != len(grid.slots):
        return Attempt(None, None, process)
    letters = {
        cell: letter
        for slot, word in zip(grid.slots, words, strict=True)
        for cell, letter in zip(slot.cells, word.upper(), strict=True)
    }
    return Attempt(with_letters(grid.rows, letters), None, process)
