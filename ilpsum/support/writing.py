"""Files and folders that are written whole or not at all."""

import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

from ilpsum.support.protection import is_stream


def _beside(path: Path) -> Path:
    return path.with_name(f".{path.name}.{uuid.uuid4().hex[:8]}.tmp")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a path to write a file or folder to. It takes the place of `path` only on success."""
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    new, old = _beside(path), _beside(path)
    try:
        yield new
        with suppress(OSError):  # there is none yet, or the disk keeps no permissions
            if path.is_dir() == new.is_dir():
                shutil.copymode(path, new)  # what was private stays so
        if new.is_dir() and path.is_dir():
            path.rename(old)
        new.replace(path)
    finally:
        if old.exists() and not path.exists():
            old.rename(path)
        remove(new)
        remove(old)


def remove(path: Path) -> None:
    """A file or folder of our own, if it is there."""
    if path.is_dir():
        shutil.rmtree(path)
    path.unlink(missing_ok=True)


def write_text(path: Path, text: str) -> None:
    with nullcontext(path) if is_stream(path) else replacing(path) as new:
        new.write_text(text, encoding="utf-8", newline="")
