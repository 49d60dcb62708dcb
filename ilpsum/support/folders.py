"""Model folders: versioned metadata, and the packed text files beside it."""

import gzip
import json
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Any

from ilpsum.errors import ModelError, first_line
from ilpsum.support.version import __version__

FORMAT_VERSION = 2
SHIPPED = Path(__file__).parent.parent / "models"
METADATA = "model.json"
MODES = ("ilp", "cups")
SHIPPED_NAMES = (*MODES, "cups-large")


def model_folder(model: str | PathLike[str]) -> Path:
    return SHIPPED / str(model) if model in SHIPPED_NAMES else Path(model)


def write_packed(path: Path, text: str) -> None:
    path.write_bytes(gzip.compress(text.encode(), mtime=0))


def read_packed(path: Path) -> str:
    return gzip.decompress(path.read_bytes()).decode()


def write_metadata(folder: Path, kind: str, **fields: Any) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    metadata = {"format": FORMAT_VERSION, "kind": kind, "ilpsum": __version__, **fields}
    (folder / METADATA).write_text(json.dumps(metadata, indent=1) + "\n", encoding="utf-8")


@contextmanager
def reading_model(folder: Path, kind: str | None = None) -> Iterator[dict[str, Any]]:
    """Yield a model's metadata. Any failure to read the rest becomes a `ModelError`."""
    if not (folder / METADATA).is_file():
        raise ModelError(
            f"{folder} has no {METADATA}; give 'ilp', 'cups', 'cups-large' or a folder made by ilpsum train"
        )
    try:
        metadata = json.loads((folder / METADATA).read_text(encoding="utf-8-sig"))
        if metadata["format"] > FORMAT_VERSION:
            raise ModelError(f"{folder} has model format {metadata['format']}; upgrade ilpsum to read it")
        if kind and metadata["kind"] != kind:
            raise ModelError(f"{folder} holds a model of kind '{metadata['kind']}'; give one of kind '{kind}'")
        yield metadata
    except (OSError, ValueError, LookupError, TypeError, EOFError, zlib.error, zipfile.BadZipFile) as error:
        raise ModelError(f"the model in {folder} is damaged ({first_line(error)}); copy or train it again") from error
