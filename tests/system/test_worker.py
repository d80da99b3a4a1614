"""Long work in a process that can be ended."""

import os
import stat
import threading
import time

import psutil
import pytest
from support import THEMED, grid_of, words_of

import gridwright
from gridwright import InputError, Options
from gridwright.api import Ended, Worker, give_way


@pytest.fixture
def worker():
    with Worker() as worker:
        yield worker


def test_a_cancelled_fill_returns_the_best_that_it_has_shown(worker, default_words):
    cancel, shown = threading.Event(), []

    def watch(progress):
        if progress.grid:
            shown.append(progress)
            cancel.set()

    arguments = (
        gridwright.read_grid(THEMED),
        default_words,
        Options(time_limit=600, engine="search"),
    )
    try:
        result = worker.call(gridwright.solve, *arguments, progress=watch, cancel=cancel)
    except Ended:  # On a busy machine, the moment that it is given may be too short.
        assert shown[-1].grid.is_filled
    else:
        assert result.cancelled and result.filled and result.weak <= shown[0].weak


def test_a_job_that_does_not_listen_is_ended_and_leaves_nothing(worker):
    threads, first = threading.active_count(), worker.call(os.getpid)
    assert worker.call(os.getpid) == first != os.getpid()
    cancel = threading.Event()
    with pytest.raises(Ended):
        worker.call(time.sleep, 600, cancel=cancel, meanwhile=cancel.set)
    assert threading.active_count() == threads
    assert worker.call(os.getpid) != first


def test_a_process_that_dies_is_told_from_a_job_that_fails(worker):
    with pytest.raises(InputError, match="no entry 9A"):
        worker.call(gridwright.suggest, grid_of("..."), "9A", words_of("CAT"))
    with pytest.raises(Ended):
        worker.call(os._exit, 1)


def test_nothing_reads_the_standard_input_of_a_job(worker):
    """On Windows, importing NumPy would wait for that reader."""
    assert stat.S_ISCHR(worker.call(os.fstat, 0).st_mode)  # The null device, and not a pipe.
    assert worker.call(os.read, 0, 1) == b""


def test_a_worker_can_give_way_to_other_processes(worker):
    process = psutil.Process(worker.call(os.getpid))
    before = process.nice()
    worker.call(give_way, 1)
    assert process.nice() == (
        psutil.BELOW_NORMAL_PRIORITY_CLASS if os.name == "nt" else min(before + 1, 19)
    )


def test_an_argument_is_sent_once(worker):
    words = words_of("CAT")
    assert worker.call(id, words) == worker.call(id, words) != worker.call(id, words_of("CAT"))
