"""Write a blind, shuffled reading sheet: for each document, a row for each summary and then one for the source."""

import random
import re
from collections.abc import Sequence
from pathlib import Path
from string import ascii_uppercase

from ilpsum.analysis.pipeline import outline_of
from ilpsum.errors import InputError, UsageError, warn
from ilpsum.evaluation.comparison import Record
from ilpsum.evaluation.sheet_key import Entry, key_path, key_text, read_key
from ilpsum.evaluation.spreadsheets import LONGEST_CELL, read_csv, to_csv
from ilpsum.inputs.row import Row
from ilpsum.support.hashing import digest
from ilpsum.support.writing import write_text

FAULTS = {
    "broken": "a line is not a sentence, or lacks words that it needs",
    "false": "it states or clearly implies something that the source does not. That includes a lost condition or "
    "scope, and two lines that mislead side by side",
    "dangling": "it leans on something that it left out: a pronoun, a bare surname of someone not widely known, "
    "'the treaty' with no treaty named, a quotation with no speaker, an opening 'Rather,'",
    "debris": "a line is not the text's prose: a heading, caption, link teaser, table row, reference, formula, menu "
    "or filler of speech",
    "empty": "a line tells the reader nothing, or repeats another",
    "misses": "a reader could not say what the document is mainly about",
}
GUIDE, SOURCE = "guide", "source"  # the items that are not summaries
_COLUMNS = ("item", "text", "faults", "rank", "notes")
_GUIDE_TEXT = "\n".join(
    [
        "Judge each summary, first alone as its reader meets it, then against the source below it.",
        "Under 'faults', name each fault that it has, with spaces between, or write 'fit' if it has none.",
        *(f"{name}: {meaning}." for name, meaning in FAULTS.items()),
        "A fault that is already in the source sentence, such as a typing error, does not count.",
        "Under 'rank', order a document's summaries as stand-ins for it. 1 is best, and equal numbers are a tie.",
    ]
)
_SHORTENED = "\n[Shortened to fit a cell. The whole text has {:,} characters.]"
_NO_SUMMARY = "[No summary.]"


def check_unrated(path: Path) -> None:
    """Refuse to write over a sheet on which a reader has written anything."""
    try:
        rows = read_csv(path, ["item", "faults"]) if path.is_file() else None
    except InputError:
        return  # not a sheet
    for number, cells in rows or []:
        if any(cell for column, cell in cells.items() if column not in ("item", "text")):
            raise UsageError(f"{path} holds ratings (row {number}), which would be lost; name another file")


def write_sheet(
    path: Path, labels: Sequence[str], rows: Sequence[Row], records: Sequence[Sequence[Record]], seed: int
) -> None:
    """`records` has a list for each label, with a record for each row."""
    shuffler = random.Random(digest(seed, [row.id for row in rows]))  # so that no two corpora share an order
    texts, entries = {GUIDE: _GUIDE_TEXT}, []
    for number, index in enumerate(shuffler.sample(range(len(rows)), len(rows)), 1):
        document, source = f"D{number:0{len(str(len(rows)))}}", _source_text(rows[index])
        for place, system in enumerate(shuffler.sample(range(len(labels)), len(labels))):
            item, record = f"{document}-{_letters(place)}", records[system][index]
            offsets = record.get("offsets") or _find_lines(record["summary"], source)
            entries.append(Entry(item, rows[index].id, labels[system], offsets, record["summary"]))
            texts[item] = record["summary"]
        texts[f"{document}-{SOURCE}"] = source
    if long := [item for item, text in texts.items() if _SHORTENED[:20] in cell_text(text)]:
        warn(f"{len(long)} texts (first {long[0]}) are too long for a spreadsheet's cell, and are shortened in {path}")
    check_unrated(path)
    _check_key(path, entries)
    write_text(key_path(path), key_text(entries))
    table = [_COLUMNS, *((item, cell_text(text), "", "", "") for item, text in texts.items())]
    write_text(path, "\ufeff" + to_csv(table, quote_all=True))  # the mark tells Excel that this is UTF-8


def cell_text(text: str) -> str:
    """Without control characters or blank lines, and short enough for a cell."""
    lines = (re.sub(r"[\s\x00-\x1f\x7f-\x9f\ud800-\udfff]+", " ", line).strip() for line in text.splitlines())
    shown = "\n".join(filter(None, lines)) or _NO_SUMMARY
    units = shown.encode("utf-16-le")
    if len(units) // 2 < LONGEST_CELL:  # a quotation mark may go in front
        return shown
    note = _SHORTENED.format(len(text))
    room = LONGEST_CELL - 1 - len(note)
    return units[: 2 * room].decode("utf-16-le", errors="ignore") + note


def _check_key(sheet: Path, entries: list[Entry]) -> None:
    """A key whose sheet is elsewhere, perhaps with a reader, is the only way to count that sheet."""
    if not key_path(sheet).exists():
        return
    earlier = read_key(sheet)
    if not sheet.exists() and key_text(earlier) != key_text(entries):
        raise UsageError(f"{key_path(sheet)} is the key of another sheet; name another sheet, or delete that key")


def _source_text(row: Row) -> str:
    try:
        return outline_of(row.content).text
    except InputError as error:
        raise InputError(f"{row.where}: {error}") from error


def _find_lines(summary: str, source: str) -> list[list[int]] | None:
    """Where an extract's lines stand in the source. None if some line is not there."""
    offsets = []
    for line in filter(str.strip, summary.splitlines()):
        found = re.search(r"\s+".join(map(re.escape, line.split())), source)
        if found is None:
            return None
        offsets.append(list(found.span()))
    return offsets


def _letters(place: int) -> str:
    """A to Z, then AA, as a spreadsheet names its columns."""
    rounds, letter = divmod(place, len(ascii_uppercase))
    return (_letters(rounds - 1) if rounds else "") + ascii_uppercase[letter]
