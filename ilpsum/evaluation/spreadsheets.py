"""CSV that is safe to open in a spreadsheet, and CSV that a spreadsheet has saved."""

import csv
import io
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from ilpsum.errors import InputError, first_line
from ilpsum.inputs.decoding import MAX_BYTES, decode

LONGEST_CELL = 32_767  # Excel's limit, in UTF-16 code units
_FORMULA_OPENINGS = ("=", "+", "-", "@", "\t", "\r")


def _as_text(value: object) -> object:
    """A spreadsheet would run text that opens like a formula."""
    if isinstance(value, str) and value.lstrip(" \n").startswith(_FORMULA_OPENINGS):
        return f"'{value}"
    return value


def to_csv(rows: Iterable[Sequence[object]], *, quote_all: bool = False) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n", quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL)
    writer.writerows([_as_text(value) for value in row] for row in rows)
    return text.getvalue()


def read_csv(path: Path, needed: Collection[str]) -> list[tuple[int, dict[str, str]]] | None:
    """Each row's number as a spreadsheet shows it, and its cells by column. None without the needed columns.

    The header may stand anywhere, since sorting can move it.
    """
    csv.field_size_limit(MAX_BYTES)
    try:
        text = decode(path.read_bytes())
        for delimiter in ",;\t":
            rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))
            if header := next((row for row in map(_names, rows) if set(needed) <= set(row)), None):
                return [(n, _by_column(header, row)) for n, row in enumerate(rows, 1) if _names(row) != header]
    except (InputError, csv.Error) as error:
        raise InputError(f"{path} cannot be read ({first_line(error)}); save it as CSV") from error
    return None


def _names(row: list[str]) -> list[str]:
    return [cell.strip('\ufeff" ').lower() for cell in row]


def _by_column(header: list[str], row: list[str]) -> dict[str, str]:
    """A cell under no heading gets the number of its column as a name."""
    names = [*header, *[""] * len(row)]
    return {names[column] or str(column + 1): cell.strip() for column, cell in enumerate(row)}
