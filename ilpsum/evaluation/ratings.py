"""Read a filled reading sheet, and check it against its key."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ilpsum.errors import InputError, UsageError, warn
from ilpsum.evaluation.comparison import Record
from ilpsum.evaluation.sheet import FAULTS, GUIDE, SOURCE, cell_text
from ilpsum.evaluation.sheet_key import Entry, key_path, read_key
from ilpsum.evaluation.spreadsheets import read_csv
from ilpsum.inputs.row import Row

_NO_FAULT = {"fit", "none"}


@dataclass(frozen=True, slots=True)
class Label:
    """What a reader said of one summary. It holds no text, so it can be published for anyone to recount."""

    id: Any
    system: str
    offsets: list[list[int]] | None
    faults: list[str] | None  # empty for a fit summary, and None for one that was not judged
    rank: int | None


@dataclass(frozen=True, slots=True)
class Ratings:
    path: Path
    key: list[Entry]
    labels: list[Label]

    @property
    def systems(self) -> list[str]:
        return list(dict.fromkeys(entry.system for entry in self.key))

    def check_run(self, systems: Sequence[str], rows: Sequence[Row]) -> None:
        """The table must hold the systems and the documents that were read."""
        if absent := [system for system in self.systems if system not in systems]:
            raise UsageError(f"{self.path} rates '{absent[0]}', which is not among the systems; add it, by that label")
        ids = {str(row.id) for row in rows}
        if other := next((entry for entry in self.key if str(entry.id) not in ids), None):
            raise InputError(
                f"{self.path}: {other.item} is about '{other.id}', which this corpus lacks; give the sheet's corpus"
            )

    def changed(self, system: str, records: Sequence[Record]) -> int:
        """How many of a system's summaries are no longer those on the sheet."""
        now = {str(record["id"]): record["summary"] for record in records}
        return sum(entry.summary != now[str(entry.id)] for entry in self.key if entry.system == system)


def read_ratings(path: Path) -> Ratings:
    if not path.is_file():
        raise InputError(f"{path}: there is no such file; give a sheet that --sheet wrote and a reader filled")
    rows = read_csv(path, ["item", "faults"])
    if rows is None:
        raise InputError(f"{path} has no 'item' and 'faults' columns; give a sheet that --sheet wrote, with its header")
    key = read_key(path)
    entries = {entry.item.lower(): entry for entry in key}
    seen: dict[str, int] = {}
    labels: dict[str, Label] = {}
    for number, cells in rows:
        item = cells.get("item", "").lower()
        try:
            if item in entries:
                if seen.setdefault(item, number) != number:
                    raise InputError(f"{entries[item].item} is also in row {seen[item]}; keep one of them")
                labels[item] = _label(entries[item], cells)
            elif item and item != GUIDE and not item.endswith(f"-{SOURCE}"):
                raise InputError(f"'{cells['item'][:40]}' is not in {key_path(path)}; give this sheet's own key")
            elif cells.get("faults") or cells.get("rank"):
                raise InputError("this row is not a summary; move its rating to the summary's row")
        except InputError as error:
            raise InputError(f"{path}, row {number}: {error}") from error
    in_order = [labels[item] for item in entries if item in labels]
    filled = [label for label in in_order if label.faults is not None or label.rank is not None]
    if not filled:
        raise InputError(f"{path} holds no ratings; fill in its 'faults' and 'rank' columns, and save it as CSV")
    if unread := len(key) - sum(label.faults is not None for label in filled):
        warn(f"{unread} of {len(key)} summaries in {path} have nothing under 'faults', and count as unread, not as fit")
    return Ratings(path, key, filled)


def _label(entry: Entry, cells: dict[str, str]) -> Label:
    if cells.get("text") and not _same_text(cell_text(entry.summary), cells["text"]):
        raise InputError(f"the text is not what the key has for {entry.item}; restore it, or give this sheet's own key")
    return Label(entry.id, entry.system, entry.offsets, _faults(cells.get("faults", "")), _rank(cells.get("rank", "")))


def _same_text(written: str, returned: str) -> bool:
    """Another encoding may turn each character beyond ASCII into a few others, but it leaves the rest in order."""
    before, after = (re.sub(r"[^A-Za-z0-9]", "", text) for text in (written, returned))
    remaining = iter(after)
    in_order = all(letter in remaining for letter in before)
    return in_order and len(after) - len(before) <= 3 * sum(not character.isascii() for character in written)


def _faults(cell: str) -> list[str] | None:
    if not cell:
        return None
    names = set(re.findall(r"\w+", cell.lower())) or {cell}
    if names <= _NO_FAULT:
        return []
    if unknown := sorted(names - FAULTS.keys()):
        raise InputError(f"'{unknown[0][:40]}' is not a fault; write 'fit' alone, or any of {', '.join(FAULTS)}")
    return [name for name in FAULTS if name in names]


def _rank(cell: str) -> int | None:
    if not cell:
        return None
    found = re.fullmatch(r"([1-9][0-9]{0,5})(?:[.,]0+)?", cell)  # pandas writes 1.0 in a column with gaps
    if found is None:
        raise InputError(
            f"the rank '{cell[:40]}' is not a whole number; write 1 for the best, and repeat one for a tie"
        )
    return int(found[1])
