"""A store of results that can always be made again. Processes share it without locks."""

import json
import os
import re
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

import platformdirs

from ilpsum.support.writing import remove, replacing

_OURS = re.compile(  # ILPSUM_CACHE may name a folder that has a user's own results/ or downloads/
    r"([0-9a-f]{2})/\1[0-9a-f]{30}"  # an entry
    r"|[\w-]*-[0-9a-f]{12}\.jsonl"  # a system's results
    r"|en_core_web_sm-[\d.]+(?:lock)?"  # the parser, and the lock of its download
    r"|(?:[0-9a-f]{2}/)?\..+\.[0-9a-f]{8}\.tmp"  # what a killed writer left
)


def directory() -> Path:
    return Path(os.environ.get("ILPSUM_CACHE") or platformdirs.user_cache_dir("ilpsum"))


def _entry(area: str, key: str) -> Path:
    return directory() / area / key[:2] / key


def get(area: str, key: str) -> Any:
    """The stored value, or None where it is missing or fails its checksum."""
    try:
        return json.loads(zlib.decompress(_entry(area, key).read_bytes()))
    except (OSError, zlib.error, ValueError):
        return None


def put(area: str, key: str, value: Any) -> None:
    with replacing(_entry(area, key)) as new:
        new.write_bytes(zlib.compress(json.dumps(value, separators=(",", ":")).encode(), 3))


def usage(area: str) -> tuple[int, int]:
    """The number of files in an area, and their bytes."""
    count = size = 0
    for file in (directory() / area).rglob("*"):
        with suppress(FileNotFoundError):
            if file.is_file():
                count, size = count + 1, size + file.stat().st_size
    return count, size


def clear(area: str) -> None:
    folder = directory() / area
    for path in [*folder.glob("*/*"), *folder.glob("*")]:
        with suppress(FileNotFoundError):
            if _OURS.fullmatch(path.relative_to(folder).as_posix()):
                remove(path)
