"""The folder beside a model in which training keeps its finished stages, so that it can resume."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from ilpsum.errors import UsageError
from ilpsum.support.folders import check_replaceable
from ilpsum.support.hashing import digest
from ilpsum.support.progress import report


def workspace_path(output: Path, *settings: object) -> Path:
    return output.resolve().with_name(f"{output.resolve().name}.training") / digest(*settings)


@contextmanager
def workspace(output: Path, *settings: object) -> Iterator[Path]:
    """Yield a folder that survives an interruption. Only a run with the same settings gets it back."""
    check_replaceable(output)
    folder = workspace_path(output, *settings)
    root = folder.parent
    if folder.is_dir():
        report(f"resuming from {root}")
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(root / "lock", timeout=0):
            yield folder
    except Timeout as error:
        raise UsageError(f"another run is training {output}; wait for it, or name another folder") from error
    shutil.rmtree(root)
