"""Stable names for values and for the contents of files."""

import hashlib
import json
from pathlib import Path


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
