"""Map a function over a stream, in order and in constant memory, on local processes."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from itertools import chain, islice
from typing import Any, TypeVar

from threadpoolctl import threadpool_limits

from ilpsum.errors import IlpsumError
from ilpsum.support.startup import collect_garbage_rarely, skip_optional_imports

Item = TypeVar("Item")
Result = TypeVar("Result")
_IN_FLIGHT = 8  # tasks for each worker
_WORTH_WORKERS = 24  # fewer items than this are done sooner than workers start
_MOST_ON_WINDOWS = 61  # ProcessPoolExecutor refuses more there


class WorkersLost(IlpsumError):
    """The work stopped for no fault of the input, so the same run can go on later."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def ordered_map(
    function: Callable[[Item], Result],
    items: Iterable[Item],
    jobs: int | None = 1,
    most: int | None = None,
    *,
    lean: bool = False,
) -> Iterator[Result]:
    """`jobs=None` uses all cores where there are enough items to repay starting them.

    It then starts no more than `most` workers, whose threads share the cores.
    `lean` workers skip their libraries' optional imports.
    """
    items = iter(items)
    opening = list(islice(items, _WORTH_WORKERS if jobs is None else 2))
    threads = 1
    if jobs is None:
        jobs = min(cores(), most or cores()) if len(opening) == _WORTH_WORKERS else 1
        threads = cores() // jobs
    if sys.platform == "win32":
        jobs = min(jobs, _MOST_ON_WINDOWS)
    if jobs == 1 or len(opening) < 2:
        yield from map(function, chain(opening, items))
        return
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _start_worker, (threads, lean))
    try:
        yield from in_order(lambda item: pool.submit(function, item), chain(opening, items), jobs)
    except BrokenProcessPool as error:
        raise WorkersLost("a worker process died, perhaps for lack of memory; try fewer --jobs") from error
    finally:
        pool.shutdown(cancel_futures=True)


def in_batches(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    items = iter(items)
    while batch := list(islice(items, size)):
        yield batch


def in_order(submit: Callable[[Item], "Future[Any]"], items: Iterable[Item], workers: int) -> Iterator[Any]:
    pending: deque[Future[Any]] = deque()
    for item in items:
        pending.append(submit(item))
        while len(pending) >= _IN_FLIGHT * workers:
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()


def _start_worker(threads: int, lean: bool) -> None:
    collect_garbage_rarely()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent handles Ctrl-C
    for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "RAYON_NUM_THREADS"):
        os.environ[name] = str(threads)
    threadpool_limits(threads)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    if lean:
        skip_optional_imports()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
