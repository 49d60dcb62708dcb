"""The file beside a reading sheet that says which system wrote each summary."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from ilpsum.errors import InputError, first_line

_FORMAT = 1


@dataclass(frozen=True, slots=True)
class Entry:
    item: str  # its name on the sheet
    id: Any  # the corpus row's
    system: str
    offsets: list[list[int]] | None  # the stretches of the source that it prints, where they are known
    summary: str


def key_path(sheet: Path) -> Path:
    return sheet.parent / f"{sheet.stem}.key.json"


def key_text(entries: list[Entry]) -> str:
    lines = ",\n".join(json.dumps(asdict(entry), default=str) for entry in entries)
    return f'{{"format": {_FORMAT}, "summaries": [\n{lines}\n]}}\n'


def read_key(sheet: Path) -> list[Entry]:
    path = key_path(sheet)
    if not path.is_file():
        raise InputError(f"{sheet} has no key beside it; copy the one that --sheet wrote to {path}")
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] > _FORMAT:
            raise InputError(f"its format is {stored['format']}, from a later ilpsum")
        return [Entry(**entry) for entry in stored["summaries"]]
    except (ValueError, LookupError, TypeError) as error:
        raise InputError(
            f"{path} is not a reading sheet's key ({first_line(error)}); put the one that --sheet wrote there"
        ) from error
