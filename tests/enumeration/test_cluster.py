"""Against a real scheduler and worker processes on loopback."""

import json
import os
import shutil
import socket
import sys
from contextlib import ExitStack, contextmanager
from subprocess import DEVNULL

import pytest
from distributed import Client
from support import PICTURES, SQUARE, THEMED, started, wait_until

from gridwright import InputError, Options, enumerate_fills, read_grid
from gridwright.system.cluster import connected

QUIET = {"module": "dask", "stdout": DEVNULL, "stderr": DEVNULL}
LOOPBACK = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"
OPTIONS = Options(min_score=45)


class Cluster:
    def __init__(self, stack, folder):
        self._stack, file = stack, folder / "scheduler.json"
        command = started("scheduler", *LOOPBACK, "--port", 0, "--scheduler-file", file, **QUIET)
        self.scheduler = stack.enter_context(command)
        wait_until(lambda: file.exists() and file.read_text().endswith("}"))
        self.address = json.loads(file.read_text())["address"]

    def add_worker(self, **settings):
        options = *LOOPBACK, "--nthreads", 1, "--no-nanny"
        command = started("worker", self.address, *options, **QUIET, **settings)
        return self._stack.enter_context(command)

    @contextmanager
    def client(self):
        with Client(self.address, set_as_default=False) as client:
            yield client


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with ExitStack() as stack:
        cluster = Cluster(stack, tmp_path_factory.mktemp("cluster"))
        cluster.workers = [cluster.add_worker(), cluster.add_worker()]
        with cluster.client() as client:
            client.wait_for_workers(2, timeout=120)
        yield cluster


@pytest.fixture(scope="module")
def local_fills(default_words):
    return fills_of(default_words, None)


def fills_of(words, scheduler, on_fill=lambda count: None):
    found = []

    def take(fill):
        found.append(fill.rows)
        on_fill(len(found))

    tally = enumerate_fills(read_grid(SQUARE), words, OPTIONS, each=take, scheduler=scheduler)
    assert tally.complete
    return sorted(found)


def test_the_same_fills_and_nothing_left_behind(cluster, default_words, local_fills):
    assert len(local_fills) > 1000
    assert fills_of(default_words, cluster.address) == local_fills
    with cluster.client() as client:

        def plugins():
            return client.run(lambda dask_worker: list(dask_worker.plugins))

        wait_until(lambda: "gridwright" not in str(plugins()), 30)


def test_pictures(cluster, cli, tmp_path):
    shutil.copytree(PICTURES, "pictures")
    (tmp_path / "pictures" / "broken.png").write_text("no picture")
    for folder, more in {
        "here": ["--threads", 1],
        "there": ["--scheduler", cluster.address],
    }.items():
        code, out, _ = cli("pix", "make", "pictures", "-o", folder, "--seed", 1, *more)
        assert code == 2 and "made 2" in out and "failed 1" in out
    for name in ("sailboat.json", "pictures/mushroom.png"):
        assert (tmp_path / "here" / name).read_bytes() == (tmp_path / "there" / name).read_bytes()


def test_bench(cluster, cli, write):
    write("few.txt", "CAT\n")
    lists = "-w", "default", "-w", "few.txt"
    out = cli(
        "bench", THEMED, SQUARE, *lists, "--first", "--json", "--scheduler", cluster.address
    ).out
    assert [run["status"] for run in json.loads(out)["runs"]] == ["filled"] * 2 + ["impossible"] * 2


def test_the_same_fills_when_a_worker_is_killed_midway(cluster, default_words, local_fills):
    def kill_one(count):
        if count == len(local_fills) // 10:
            cluster.workers[0].kill()

    assert fills_of(default_words, cluster.address, kill_one) == local_fills
    assert cluster.workers[0].poll() is not None


def test_it_waits_for_a_worker_and_reports_a_lost_scheduler(tmp_path, default_words):
    stages = []

    def react(progress):
        if not stages:
            cluster.add_worker()
        stages.append(progress.stage)
        if progress.count:
            cluster.scheduler.kill()

    with ExitStack() as stack, pytest.raises(InputError, match="scheduler was lost"):
        cluster = Cluster(stack, tmp_path)
        grid = read_grid(THEMED)
        enumerate_fills(grid, default_words, scheduler=cluster.address, progress=react)
    assert stages[0] == "waiting"


def test_a_worker_of_another_version_ends_the_run_even_if_it_is_late(tmp_path):
    record = tmp_path / "site" / "gridwright-99.dist-info"
    record.mkdir(parents=True)
    (record / "METADATA").write_text("Name: gridwright\nVersion: 99\n")
    path = os.pathsep.join([str(record.parent), *sys.path])
    refusal = "need this same Gridwright: a worker has Gridwright 99, not"
    with ExitStack() as stack:
        cluster = Cluster(stack, tmp_path)
        with pytest.raises(InputError, match=refusal), connected(cluster.address) as workers:
            cluster.add_worker(env=os.environ | {"PYTHONPATH": path})
            list(workers.in_order(abs, [-1]))
        with pytest.raises(InputError, match=refusal), connected(cluster.address):
            pass


def test_an_unreachable_scheduler(cli, write, tmp_path):
    write("fills.txt", "earlier work")
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = "tcp://{}:{}".format(*unused.getsockname())
        code, _, err = cli("enumerate", SQUARE, "-o", "fills.txt", "--scheduler", address)
    assert (code, err) == (2, f"error: {address}: no Dask scheduler answered in 4 seconds\n")
    assert (tmp_path / "fills.txt").read_text() == "earlier work"


@pytest.mark.parametrize("address", ["", "pigeon://127.0.0.1:1", "127.0.0.1:port"])
def test_what_is_no_address(cli, address):
    assert "is not a scheduler's address" in cli("enumerate", SQUARE, "--scheduler", address).err


def test_without_dask_the_extra_is_named(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    monkeypatch.delitem(sys.modules, "gridwright.system.cluster", raising=False)
    assert "[cluster]" in cli("bench", SQUARE, "--scheduler", "").err
