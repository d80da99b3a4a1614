"""Ctrl-C at a terminal, which reaches every process of the command."""

import ctypes
import itertools
import json
import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from ortools.sat.python import cp_model
from PIL import Image
from support import THEMED, at_a_terminal, posix_only, wait_until

from gridwright import read_grid
from gridwright.cli.live import cancel_on_interrupt, repeat_lost_interrupts
from gridwright.system.cpsat import new_solver, solve_until

pytestmark = posix_only

LONG_COMMANDS = {
    "build --rules sunday --theme letterhead --time-limit 600": b"Trying block|Improving",
    "pattern --size 50 --max-threes 0 --time-limit 600": b"Trying block",
    "arrowword 40x40 --time-limit 600": b"Trying block|Improving",
    "suggest open.txt 1A --time-limit 600": b"Searching",
    "enumerate open.txt --count": b"Searching",
    "bench --time-limit 600": b"Starting",
    "pix make pictures -o made --threads 2": rb"Image [1-9]\d* of",
    "pix solve vague.json --time-limit 600": b"Solving",
    "pix site puzzles --base-url https://example.com/": b"Puzzle ",
}


def interrupted(arguments, once):
    """The exit code and the screen."""
    with at_a_terminal(*arguments) as (process, read_until):
        read_until(once)
        os.killpg(process.pid, signal.SIGINT)
        return process.wait(120), read_until(None)


@pytest.fixture
def long_jobs(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    Path("open.txt").write_text(".........\n" * 9)
    Path("pictures").mkdir()
    Path("puzzles").mkdir()
    for number in range(60):
        Image.new("RGB", (20, 20 + number)).save(f"pictures/{number}.png")
    blank = {"width": 30, "height": 30, "palette": ["#000000"]}
    far_apart = [[x, y, 26, 0] for x in range(2, 30, 5) for y in range(2, 30, 5)]
    Path("vague.json").write_text(json.dumps(blank | {"clues": far_apart}))
    for number in range(2000):
        Path(f"puzzles/{number}.json").write_text(json.dumps(blank | {"clues": [[0, 0, 1, 0]]}))


@pytest.mark.parametrize("command", LONG_COMMANDS)
def test_a_long_command_stops_without_a_traceback(command, long_jobs):
    code, screen = interrupted(command.split(), LONG_COMMANDS[command])
    assert code == 130
    assert b"Traceback" not in screen and b"Warning" not in screen


def test_the_exit_code_is_130_if_it_lands_in_generated_code(tmp_path):
    (tmp_path / "unlucky.py").write_text(
        "import signal, gridwright.__main__, gridwright.cli.main as cli\n"
        "cli.app.make_context = lambda *_: exec('signal.raise_signal(signal.SIGINT)')\n"
        "cli.api.cache_warnings()  # Or else its imports would hide the fault.\n"
        "gridwright.__main__.main()\n"
    )
    assert (
        subprocess.run([sys.executable, "-m", "unlucky"], cwd=tmp_path, check=False).returncode
        == 130
    )


def test_the_best_fill_so_far_is_kept(tmp_path):
    saved = tmp_path / "filled.txt"
    code, _ = interrupted(["fill", THEMED, "--time-limit", 600, "-o", saved], b"Improving")
    assert code == 130 and read_grid(saved).is_filled


def test_it_is_heard_while_cp_sat_works():
    model = cp_model.CpModel()
    marks = [model.new_int_var(0, 900, "") for _ in range(25)]  # A Golomb ruler: years of work.
    model.add_all_different([b - a for at, a in enumerate(marks) for b in marks[at + 1 :]])
    for a, b in itertools.pairwise(marks):
        model.add(a < b)
    model.minimize(marks[-1])
    solver = new_solver(0, 1)
    solver.parameters.max_time_in_seconds = 60
    heard_in_time = []

    def is_over():
        heard_in_time.append(cancel.is_set())
        return cancel.is_set()

    with cancel_on_interrupt() as cancel:
        threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
        solve_until(solver, model, is_over)
    assert any(heard_in_time)


def test_it_is_not_lost_in_a_callback_from_c(monkeypatch):
    monkeypatch.setattr(sys, "unraisablehook", sys.unraisablehook)
    repeat_lost_interrupts()
    with pytest.raises(KeyboardInterrupt):
        ctypes.CFUNCTYPE(None)(lambda: signal.raise_signal(signal.SIGINT))()
        wait_until(lambda: False, 30)
