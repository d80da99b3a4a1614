"""What only a real process shows."""

import os
import signal
import subprocess
import sys

import pytest
from support import THEMED

COMMAND = [sys.executable, "-m", "gridwright"]


def read_until(terminal, marker):
    seen = b""
    while marker not in seen:
        seen += os.read(terminal, 4096)
    return seen


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_ctrl_c_keeps_the_best_fill_so_far():
    terminal, its_end = os.openpty()
    with subprocess.Popen(
        [*COMMAND, "fill", THEMED, "--time-limit", "600"],
        stdout=subprocess.PIPE,
        stderr=its_end,
        env=os.environ | {"TERM": "xterm"},
    ) as process:
        os.close(its_end)
        read_until(terminal, b"Improving")
        process.send_signal(signal.SIGINT)
        read_until(terminal, b"Interrupted")
        rows = process.stdout.read().decode().split()
    os.close(terminal)
    assert process.returncode == 130
    assert len(rows) == 15 and "." not in "".join(rows)


def test_commands_that_fill_nothing_load_no_solver():
    code = "import sys, gridwright.cli.main; print({'numba', 'ortools'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
