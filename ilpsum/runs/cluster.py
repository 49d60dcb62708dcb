"""Ordered work on Dask Distributed. Rows, results and models travel over its connections, not a shared disk."""

import io
import threading
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from distributed import Client, KilledWorker, WorkerPlugin

from ilpsum.errors import IlpsumError, first_line
from ilpsum.runs.models import COPIES, ModelRef
from ilpsum.support.folders import MODES
from ilpsum.support.version import __version__
from ilpsum.support.workers import in_order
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
    if version != __version__:
        raise IlpsumError(f"a worker has ilpsum {__version__} and this machine {version}; install the same on both")
    with _ONE_AT_A_TIME:
        return function(packed[0])


class _Opaque(list[Any]):
    """Dask looks inside plain lists, tuples and dataclasses for its own task keys."""


def cluster_map(
    function: Callable[[Any], Any], items: Iterable[Any], address: str, models: Sequence[ModelRef] = ()
) -> Iterator[Any]:
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise IlpsumError(
            f"no scheduler answers at {address} ({first_line(error)}); start one with 'dask scheduler'"
        ) from error
    with client:
        try:
            client.wait_for_workers(1, timeout=_WORKER_SECONDS)
        except TimeoutError as error:
            raise IlpsumError(f"the cluster has no workers; start some with 'dask worker {address}'") from error
        for ref in models:
            if ref.name not in MODES:
                client.register_plugin(_ModelCopy(ref))
        workers = len(client.nthreads()) or 1
        try:
            yield from in_order(
                lambda item: client.submit(_run, __version__, function, _Opaque([item]), pure=False), items, workers
            )
        except KilledWorker as error:
            raise IlpsumError(
                "one row killed several workers, perhaps for lack of memory; raise their --memory-limit"
            ) from error
