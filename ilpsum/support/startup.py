"""A quick start for a process that belongs to the command. The Python interface, a guest in its process, has none."""

import atexit
import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module


def collect_garbage_rarely() -> None:
    """A library or a document is thousands of linked objects, which the default scans many times as they are built."""
    gc.set_threshold(50_000, 10, 20)
    atexit.register(gc.freeze)  # and nothing is scanned on the way out


def skip_optional_imports() -> None:
    """Import spaCy's thinc and LightGBM without the libraries that they take up wherever those are installed.

    That saves seconds. Those libraries can still be imported afterwards, but thinc cannot then wrap a torch model,
    and LightGBM lacks its scikit-learn classes.
    """
    with _absent("torch", "cupy", "sklearn", "pandas", "pyarrow", "dask", "distributed", "matplotlib"):
        import_module("thinc.compat")
        import_module("ilpsum.support.trees")


@contextmanager
def _absent(*names: str) -> Iterator[None]:
    hidden = [name for name in names if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]  # None makes an import fail
    try:
        yield
    finally:
        for name in hidden:
            del sys.modules[name]
