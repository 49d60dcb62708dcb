"""Ordered work on Dask Distributed. Rows, results and models travel over its connections, not a shared disk."""

import io
import logging
import threading
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError
from pathlib import Path
from typing import Any

from distributed import Client, KilledWorker, WorkerPlugin
from distributed.comm import CommClosedError

from ilpsum.errors import IlpsumError, first_line
from ilpsum.runs.models import COPIES, ModelRef
from ilpsum.support.folders import SHIPPED_NAMES
from ilpsum.support.installation import package_version
from ilpsum.support.workers import WorkersLost, in_order
from ilpsum.support.writing import replacing

_CONNECT_SECONDS = 15
_WORKER_SECONDS = 120
_ONE_AT_A_TIME = threading.Lock()  # a worker's threads share one parser


class _ModelCopy(WorkerPlugin):
    """Unpacks a model folder on every worker, also on those that join later."""

    idempotent = True

    def __init__(self, ref: ModelRef) -> None:
        self.name, self.version = f"ilpsum-{ref.version}", ref.version
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            for file in Path(ref.name).rglob("*"):
                archive.write(file, file.relative_to(ref.name))
        self.packed = packed.getvalue()

    def setup(self, worker: Any) -> None:
        folder = Path(worker.local_directory) / self.name
        with replacing(folder) as new:
            zipfile.ZipFile(io.BytesIO(self.packed)).extractall(new)
        COPIES[self.version] = folder


def _run(version: str, function: Callable[[Any], Any], packed: list[Any]) -> Any:
    if version != package_version():
        raise IlpsumError("a worker has another ilpsum than this machine; install the same on both, and restart it")
    with _ONE_AT_A_TIME:
        return function(packed[0])


class _Opaque(list[Any]):
    """Dask looks inside plain lists, tuples and dataclasses for its own task keys."""


def cluster_map(
    function: Callable[[Any], Any], items: Iterable[Any], address: str, models: Sequence[ModelRef] = ()
) -> Iterator[Any]:
    for name in ("distributed", "distributed.client"):  # they log tracebacks of what is reported below
        logging.getLogger(name).setLevel(logging.CRITICAL)
    with _connect(address) as client:

        def submit(item: Any) -> Any:
            return client.submit(_run, package_version(), function, _Opaque([item]), pure=False)

        try:
            yield from in_order(submit, items, _ready_workers(client, address, models))
        except KilledWorker as error:
            raise WorkersLost(
                "one row killed several workers, perhaps for lack of memory; raise their --memory-limit"
            ) from error
        except Exception as error:
            if client.status == "running" and not isinstance(error, CancelledError | CommClosedError):
                raise
            raise WorkersLost(f"the scheduler at {address} was lost; start it again") from error


def _connect(address: str) -> Client:
    try:
        return Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise IlpsumError(
            f"no scheduler answers at {address} ({first_line(error)}); start one with 'dask scheduler'"
        ) from error


def _ready_workers(client: Client, address: str, models: Sequence[ModelRef]) -> int:
    """Wait for a worker, send the models, and return how many workers there are."""
    try:
        client.wait_for_workers(1, timeout=_WORKER_SECONDS)
    except TimeoutError as error:
        raise IlpsumError(f"the cluster has no workers; start some with 'dask worker {address}'") from error
    for ref in models:
        if ref.name not in SHIPPED_NAMES:
            client.register_plugin(_ModelCopy(ref))
    return len(client.nthreads()) or 1
