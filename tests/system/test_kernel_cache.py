"""The cache in trouble. A kernel of one line stands in for the real ones, which compile slowly."""

import os
import subprocess
import sys
import time

import pytest
from support import finished, posix_only

KERNEL = """
from gridwright.system import saving
from gridwright.system.jit import entry_point

@entry_point
def double(number) -> int:
    return 2 * number

print(double(21), "compiled" if double.compilations else "cached", *saving.cache_failures)
"""


@pytest.fixture
def cache(monkeypatch, tmp_path):
    monkeypatch.setenv("GRIDWRIGHT_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def run_kernel(cache, write):
    command = [sys.executable, write("kernel.py", KERNEL)]
    return lambda **settings: subprocess.check_output(command, text=True, **settings).strip()


def fill_the_disk():
    import resource

    resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200))


def test_a_change_to_any_file_of_a_kernel_compiles_it_again(run_kernel, write):
    assert [run_kernel(), run_kernel()] == ["42 compiled", "42 cached"]
    write("helper.py", "STEP = 1")
    assert run_kernel() == "42 compiled"


def age(folder, days):
    folder.mkdir(parents=True, exist_ok=True)
    os.utime(folder, (time.time() - days * 24 * 3600,) * 2)


def test_compiling_removes_only_the_kernels_that_have_long_been_unused(run_kernel, cache, write):
    run_kernel()
    (in_use,) = (cache / "kernel").iterdir()
    dead, recent, foreign = (cache / "kernel" / x for x in ("a" * 16, "b" * 16, "notes"))
    dead.mkdir()
    (dead / "old.o").touch()
    for folder, days in (in_use, 99), (dead, 31), (recent, 29), (foreign, 99):
        age(folder, days)
    assert run_kernel() == "42 cached"
    write("helper.py", "STEP = 1")
    assert run_kernel() == "42 compiled"
    assert [x.exists() for x in (in_use, dead, recent, foreign)] == [True, False, True, True]


def flip_a_stretch(data):
    middle = len(data) // 3
    return data[:middle] + bytes(byte ^ 0x55 for byte in data[middle:][:400]) + data[middle + 400 :]


@pytest.mark.parametrize("damage", [lambda data: data[:100], lambda _: b"", flip_a_stretch])
def test_a_damaged_file_is_replaced(run_kernel, cache, damage):
    run_kernel()
    (file,) = (path for path in cache.rglob("*") if path.is_file())
    file.write_bytes(damage(file.read_bytes()))
    assert [run_kernel(), run_kernel()] == ["42 compiled", "42 cached"]


LOADING = """
import threading
from gridwright.system.jit import Kernel
import kernel

cancel = threading.Event()
Kernel(kernel.double, kernel.call).load(cancel, {meanwhile})
print(len(kernel.double.loaded), bool(kernel.double.compilations), threading.active_count())
"""


@pytest.mark.parametrize(
    ("meanwhile", "can_write", "state"),
    [("int", True, "1 False 1"), ("int", False, "1 False 1"), ("cancel.set", True, "0 False 1")],
)
def test_a_kernel_compiles_in_another_process(cache, write, meanwhile, can_write, state):
    write("kernel.py", KERNEL.partition("print")[0] + "def call(): double(1)")
    if not can_write:
        cache.write_text("a file where the folder should be")
    command = [sys.executable, write("load.py", LOADING.format(meanwhile=meanwhile))]
    assert subprocess.check_output(command, text=True).strip() == state


@posix_only
def test_a_full_disk_costs_only_time(run_kernel):
    assert run_kernel(preexec_fn=fill_the_disk) == "42 compiled File too large"
    assert [run_kernel(), run_kernel()] == ["42 compiled", "42 cached"]
    assert run_kernel(preexec_fn=fill_the_disk) == "42 cached"


def test_a_folder_that_cannot_be_written_gets_one_warning(run_kernel, cache, write):
    cache.write_text("a file where the folder should be")
    assert run_kernel().startswith("42 compiled ")
    done = finished("words", "search", "C*", "-w", write("words.txt", "CAT"))
    assert (done.returncode, done.stdout) == (0, "CAT;50\n")
    assert done.stderr.count("warning: ") == 1 and "cannot write the cache" in done.stderr


def test_two_first_runs_at_once(run_kernel, cache, write):
    code = f"import gridwright; print(len(gridwright.WordList.load('words.txt')))\n{KERNEL}"
    write("words.txt", "CAT\nDOG")
    command = [sys.executable, write("kernel.py", code)]
    settings = {"stdout": subprocess.PIPE, "text": True, "cwd": cache.parent}
    runs = [subprocess.Popen(command, **settings) for _ in range(3)]
    for run in runs:
        assert run.communicate()[0].split() in (["2", "42", "compiled"], ["2", "42", "cached"])
    assert run_kernel(cwd=cache.parent).split() == ["2", "42", "cached"]
    assert len(list(cache.glob("words/*"))) == 1
