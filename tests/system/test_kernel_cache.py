"""The cache in trouble. A kernel of one line stands in for the real ones, which compile slowly."""

import subprocess
import sys

import pytest
from support import finished, posix_only

KERNEL = """
from gridwright.system import machine
from gridwright.system.jit import entry_point

@entry_point
def double(number):
    return 2 * number

print(double(21), "cached" if double.stats.cache_hits else "compiled", *machine.failures)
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

    resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))


def test_a_change_to_any_file_of_a_kernel_compiles_it_again(run_kernel, write):
    assert [run_kernel(), run_kernel()] == ["42 compiled", "42 cached"]
    write("helper.py", "STEP = 1")
    assert run_kernel() == "42 compiled"


@pytest.mark.parametrize("files", ["*.nbi", "*.nbc"])
def test_a_damaged_file_is_replaced(run_kernel, cache, files):
    run_kernel()
    (file,) = cache.rglob(files)
    file.write_bytes(file.read_bytes()[:100])
    assert [run_kernel(), run_kernel()] == ["42 compiled", "42 cached"]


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
    assert done.stderr.count("\n") == 1 and "cannot write the cache" in done.stderr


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
