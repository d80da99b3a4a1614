"""Workers on a dask.distributed cluster. Dask places the jobs, and reruns a lost worker's."""

import asyncio
import time
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import partial
from importlib.metadata import version
from typing import Any, TypeVar

from gridwright.model.messages import InputError, quoted
from gridwright.system.parallel import Pool

try:
    from distributed import Client, KilledWorker, SchedulerPlugin, WorkerPlugin, get_worker
    from distributed.client import ClosedClientError
except ModuleNotFoundError:
    raise InputError(
        "`scheduler` needs Dask, which the extra [cluster] brings: pip install 'dask[distributed]'"
    ) from None

Value = TypeVar("Value")

_SECONDS_TO_CONNECT = 4
_SECONDS_OF_SILENCE = 60
_SECONDS_BETWEEN_COUNTS = 1.0
_VERSION = version("gridwright")
_NOT_THE_SAME = "the scheduler and its workers need this same Gridwright"


class _OtherVersion(Exception):
    pass


def _check(wanted: str) -> None:
    if wanted != _VERSION:
        raise _OtherVersion(f"a worker has Gridwright {_VERSION}, not {wanted}")


def _checked(wanted: str, job: Callable[..., Value], *arguments: Any) -> Value:
    """Each job checks its worker, since Dask only logs a plugin's failure on one that is late."""
    _check(wanted)
    return job(*arguments)


class _Parcel(WorkerPlugin):  # type: ignore[misc]
    """Dask gives a plugin to each worker once, also to those that join later."""

    def __init__(self, value: object) -> None:
        self.value, self._version = value, _VERSION

    def setup(self, worker: Any) -> None:
        _check(self._version)


class _Recall(SchedulerPlugin):  # type: ignore[misc]
    """Takes a parcel back when its sender leaves, even if the sender was killed."""

    def __init__(self, sender: str, name: str) -> None:
        self._sender, self.name = sender, name

    def remove_client(self, scheduler: Any, client: str) -> None:
        if client == self._sender:
            scheduler.remove_plugin(self.name)
            if self.name in scheduler.worker_plugins:
                self._task = asyncio.create_task(
                    scheduler.unregister_worker_plugin(None, self.name)
                )


def _unpack(name: str) -> Any:
    return get_worker().plugins[name].value


class _Cluster(Pool):
    def __init__(self, client: Client, address: str) -> None:
        super().__init__(partial(client.get_executor(pure=False).submit, _checked, _VERSION), 0)
        self._client, self._address, self._counted_at = client, address, -float("inf")

    def count(self) -> int:
        if time.monotonic() > self._counted_at + _SECONDS_BETWEEN_COUNTS:
            client = self._client
            try:
                threads = client.sync(client.scheduler.ncores, callback_timeout=_SECONDS_OF_SILENCE)
            except (OSError, AttributeError):  # A client that has closed has no scheduler.
                raise ClosedClientError from None
            self._count, self._counted_at = sum(threads.values()), time.monotonic()
        return self._count

    def share(self, value: Value) -> Callable[[], Value]:
        name = f"gridwright-{uuid.uuid4().hex}"
        try:
            self._client.register_plugin(_Recall(self._client.id, name), name=name)
            self._client.register_plugin(_Parcel(value), name=name)
        except OSError:
            raise ClosedClientError from None
        except Exception as error:  # Whatever went wrong on the other machine.
            raise InputError(f"{_NOT_THE_SAME}: {error}", self._address) from None
        return partial(_unpack, name)


@contextmanager
def connected(address: str) -> Iterator[Pool]:
    client = _connect(address)
    try:
        workers = _Cluster(client, address)
        workers.share(None)  # A cluster without Gridwright is refused before any work is done.
        yield workers
    except (CancelledError, ClosedClientError):
        raise InputError("the connection to the scheduler was lost", address) from None
    except _OtherVersion as error:
        raise InputError(f"{_NOT_THE_SAME}: {error}", address) from None
    except KilledWorker:
        cause = "one job outlived several workers; they may be short of memory"
        raise InputError(cause, address) from None
    finally:
        with suppress(OSError):
            client.close(timeout=_SECONDS_TO_CONNECT)


def _connect(address: str) -> Client:
    if address.strip():  # With no address, Dask would start a cluster of its own.
        try:
            return Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
        except OSError:
            cause = f"no Dask scheduler answered in {_SECONDS_TO_CONNECT} seconds"
            raise InputError(cause, address) from None
        except (ValueError, TypeError, OverflowError, AssertionError):
            pass
    raise InputError(f"{quoted(address)} is not a scheduler's address, such as tcp://host:8786")
