"""The search's one entry point, whose machine code numba keeps on disk where it can."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numba import njit
from numba.core import event

from ilpsum.decode.problem import Problem, membership
from ilpsum.decode.search.core import Array, Core
from ilpsum.decode.search.layout import lay_out
from ilpsum.decode.search.rounds import search_in_rounds
from ilpsum.support.hashing import digest, fingerprint


def _entry_point() -> Any:
    """numba's cache notices changes only to a function's own file and closure, so the closure names the other files."""
    sources = digest([fingerprint(file) for file in sorted(Path(__file__).parent.glob("*.py"))])

    def search(core: Core, floor: int, budget: int, max_roots: int, rounds: int) -> tuple[Array, bool, bool]:
        _ = sources
        return search_in_rounds(core, floor, budget, max_roots, rounds)

    try:
        return njit(search, cache=True)
    except RuntimeError:  # no folder is writable, so each process compiles for itself
        return njit(search)


search = _entry_point()


class _NotStored(Exception):
    pass


def load_stored() -> bool:
    """Make `search` ready if that needs no compiling, and say whether it is."""

    def refuse() -> None:
        raise _NotStored

    try:
        with _before_compiling(refuse):
            _run_once()
    except _NotStored:
        return False
    return True


def load_or_compile() -> None:
    def tell() -> None:
        if sys.stderr.isatty():
            print("ilpsum: compiling the solver (once; up to a minute)", file=sys.stderr)

    if not search.signatures:
        with _before_compiling(tell):
            _run_once()


def _run_once() -> None:
    one = np.ones(1, np.int64)
    problem = Problem(
        parents=-one, lengths=one, scores=np.ones(1), budget=1, covers=membership([], 1), weights=np.ones(0)
    )
    search(lay_out(problem), 0, 1, 1, 1)


@contextmanager
def _before_compiling(action: Callable[[], None]) -> Iterator[None]:
    class Listener(event.Listener):
        def on_start(self, started: Any) -> None:
            if started.data["dispatcher"] is search:
                action()

        def on_end(self, ended: Any) -> None:
            pass

    with event.install_listener("numba:compile", Listener()):
        yield
