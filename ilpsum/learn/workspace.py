"""The folder beside a model in which training keeps its finished stages, so that it can resume."""

import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from ilpsum.errors import UsageError
from ilpsum.support.hashing import digest
from ilpsum.support.progress import report
from ilpsum.support.saving import check_replaceable

_RUN = re.compile(r"ilpsum-[0-9a-f]{32}")  # a folder for each choice of settings. Nothing else there is ours
_LOCK = "ilpsum-training.lock"


def _root(output: Path) -> Path:
    return Path(f"{output.resolve()}.training")


def _runs(output: Path) -> list[Path]:
    return [folder for folder in _root(output).glob("*") if _RUN.fullmatch(folder.name) and not folder.is_symlink()]


def workspace_files(output: Path) -> list[Path]:
    """What a finished run will remove."""
    return [file for folder in _runs(output) for file in folder.rglob("*")]


def workspace_path(output: Path, *settings: object) -> Path:
    return _root(output) / f"ilpsum-{digest(*settings)}"


@contextmanager
def workspace(output: Path, *settings: object) -> Iterator[Path]:
    """Yield a folder that survives an interruption. Only a run with the same settings gets it back."""
    check_replaceable(output)
    root, folder = _root(output), workspace_path(output, *settings)
    if root.exists() and not root.is_dir():
        raise UsageError(f"training keeps its stages in {root}, but that is a file; move it, or name another folder")
    if folder.is_dir():
        report(f"resuming from {root}")
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(root / _LOCK, timeout=0):
            yield folder
            for run in _runs(output):
                shutil.rmtree(run)
    except Timeout as error:
        raise UsageError(f"another run is training {output}; wait for it, or name another folder") from error
    (root / _LOCK).unlink(missing_ok=True)
    with suppress(OSError):  # it holds someone else's files
        root.rmdir()
