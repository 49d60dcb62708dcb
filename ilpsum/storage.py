"""Files and folders that are written whole or not at all, and versioned model metadata."""

import gzip
import hashlib
import json
import shutil
import uuid
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ilpsum import __version__
from ilpsum.errors import ModelError, UsageError, first_line

FORMAT_VERSION = 1
SHIPPED = Path(__file__).parent / "models"
METADATA = "model.json"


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
        if new.is_dir() and path.is_dir():
            path.rename(old)
        new.replace(path)
    finally:
        if old.exists() and not path.exists():
            old.rename(path)
        for leftover in (new, old):
            if leftover.is_dir():
                shutil.rmtree(leftover)
            leftover.unlink(missing_ok=True)


def write_text(path: Path, text: str) -> None:
    with replacing(path) as new:
        new.write_text(text, encoding="utf-8", newline="")


def write_packed(path: Path, text: str) -> None:
    path.write_bytes(gzip.compress(text.encode(), mtime=0))


def read_packed(path: Path) -> str:
    return gzip.decompress(path.read_bytes()).decode()


def digest(*parts: object) -> str:
    """A stable name for JSON-like values."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True, default=str).encode()).hexdigest()[:32]


def fingerprint(path: Path) -> str:
    """A name for the contents of a file or folder."""
    total = hashlib.sha256()
    for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
        if file.is_file() and file.name != "README.md":
            total.update(file.read_bytes())
    return total.hexdigest()[:16]


def check_replaceable(folder: Path) -> None:
    """Refuse an output folder whose contents are not a model, since saving replaces all of it."""
    if folder.exists() and (folder.is_file() or (any(folder.iterdir()) and not (folder / METADATA).exists())):
        raise UsageError(f"{folder} exists and is not a model folder; name a new or empty folder")


def write_metadata(folder: Path, kind: str, **fields: Any) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    metadata = {"format": FORMAT_VERSION, "kind": kind, "ilpsum": __version__, **fields}
    (folder / METADATA).write_text(json.dumps(metadata, indent=1) + "\n", encoding="utf-8")


@contextmanager
def reading_model(folder: Path, kind: str | None = None) -> Iterator[dict[str, Any]]:
    """Yield a model's metadata. Any failure to read the rest becomes a `ModelError`."""
    if not (folder / METADATA).is_file():
        raise ModelError(f"{folder} has no {METADATA}; give 'ilp', 'cups' or a folder made by ilpsum train")
    try:
        metadata = json.loads((folder / METADATA).read_text(encoding="utf-8-sig"))
        if metadata["format"] > FORMAT_VERSION:
            raise ModelError(f"{folder} has model format {metadata['format']}; upgrade ilpsum to read it")
        if kind and metadata["kind"] != kind:
            raise ModelError(f"{folder} holds a model of kind '{metadata['kind']}'; give one of kind '{kind}'")
        yield metadata
    except (OSError, ValueError, LookupError, TypeError, EOFError, zlib.error, zipfile.BadZipFile) as error:
        raise ModelError(f"the model in {folder} is damaged ({first_line(error)}); copy or train it again") from error
