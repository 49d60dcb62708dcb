"""CSV and TSV, as spreadsheets export them and as scripts write them."""

import csv
import io
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice, product
from typing import Any, NamedTuple

from ilpsum.errors import InputError, first_line
from ilpsum.inputs.columns import Columns
from ilpsum.inputs.decoding import MAX_BYTES, read_lines

_ABOVE_HEADER = 30  # lines of titles and notes
_DELIMITERS = ",;\t|"


class _Header(NamedTuple):
    known: int  # how many of the id, the document and the summary it names
    number: int
    delimiter: str
    cells: list[str]


def is_table(opening: str, columns: Columns) -> bool:
    """Whether text that no suffix marks as a table starts with a row of column names, and not with prose."""
    lines = opening.splitlines(keepends=True)
    header = _header(lines[:5], columns)
    if header is None or len(header.cells) < 2 or not lines[header.number :]:
        return False
    if any(len(cell.split()) > 3 or cell.endswith((".", "?", "!")) for cell in header.cells):
        return False
    if header.known > 1 or header.delimiter == "\t":
        return True
    first_row = next(csv.reader(lines[header.number :], delimiter=header.delimiter))
    is_spaced = f"{header.delimiter} " in lines[header.number - 1]
    return header.number == 1 and not is_spaced and len(first_row) <= len(header.cells)


def _header(opening: list[str], columns: Columns) -> _Header | None:
    """The earliest line that names the most known columns."""
    guesses = []
    for (number, line), mark in product(enumerate(opening, 1), _DELIMITERS):
        cells = next(csv.reader([line], delimiter=mark, skipinitialspace=True), [])
        if columns.find(columns.needs, cells) is not None:
            known = sum(columns.find(role, cells) is not None for role in ("id", "document", "summary"))
            guesses.append(_Header(known, number, mark, cells))
    return max(guesses, key=lambda guess: (guess.known, -guess.number, len(guess.cells)), default=None)


def delimited(stream: io.BufferedReader, columns: Columns) -> Iterator[tuple[int, Any]]:
    csv.field_size_limit(MAX_BYTES)
    lines = map(_line_or_raise, read_lines(stream))
    opening = list(islice(lines, _ABOVE_HEADER))
    header = _header(opening, columns)
    if header is None:
        raise columns.missing(columns.needs, [line.strip() for line in opening[:1]])
    width = len(header.cells)
    for number, cells in _rows(chain(opening[header.number :], lines), header):
        if isinstance(cells, InputError):
            yield number, cells
        elif any(cell.strip() for cell in cells[width:]):
            fix = f"put quotes around text that holds {header.delimiter!r}"
            yield number, InputError(f"the row has more cells than the header; {fix}")
        elif any(cell.strip() for cell in cells) and cells != header.cells:
            yield number, dict(zip(header.cells, cells + [""] * width, strict=False))


def _line_or_raise(line: str | InputError) -> str:
    if isinstance(line, InputError):
        raise line
    return line


class _Lines:
    """Lines that can be put back, so that a quote which never closes does not swallow the rows after it."""

    def __init__(self, lines: Iterable[str]) -> None:
        self.source = iter(lines)
        self.waiting: deque[str] = deque()
        self.taken: list[str] = []

    def __iter__(self) -> Iterator[str]:
        while line := self.waiting.popleft() if self.waiting else next(self.source, ""):
            self.taken.append(line)
            yield line

    def keep_only(self, count: int) -> None:
        self.waiting.extendleft(reversed(self.taken[count:]))
        del self.taken[count:]


def _rows(source: Iterable[str], header: _Header) -> Iterator[tuple[int, list[str] | InputError]]:
    lines = _Lines(source)
    number = header.number + 1
    while True:
        row: list[str] | InputError | None
        try:
            row = next(csv.reader(lines, delimiter=header.delimiter, strict=True, skipinitialspace=True), None)
        except csv.Error as error:
            row = InputError(f"the quotes are broken ({first_line(error)!r}); double each quote inside a cell")
        if row is None:
            return
        if _has_plain_quotes(row, lines.taken, header):
            lines.keep_only(1)
            row = lines.taken[0].rstrip("\r\n").split("\t")
        elif isinstance(row, InputError):
            later_rows = (i for i, line in enumerate(lines.taken) if i and _starts_row(line, header))
            lines.keep_only(next(later_rows, len(lines.taken)))
        yield number, row
        number += len(lines.taken)
        lines.taken.clear()


def _has_plain_quotes(row: list[str] | InputError, taken: list[str], header: _Header) -> bool:
    """Much TSV has no quoting, and then a quotation mark that opens a cell is just text."""
    tabs = len(header.cells) - 1
    if header.delimiter != "\t" or taken[0].count("\t") != tabs:
        return False
    if isinstance(row, InputError) or len(row) != len(header.cells):
        return True
    return len(taken) > 1 and all(line.count("\t") == tabs for line in taken if line.strip())


def _starts_row(line: str, header: _Header) -> bool:
    """Whether a line is a row by itself, and not a line of a long cell that happens to hold as many commas."""
    cells = next(csv.reader([line], delimiter=header.delimiter), [])
    is_spaced = header.delimiter != "\t" and any(cell.startswith(" ") for cell in cells)
    return 1 < len(cells) <= len(header.cells) and not is_spaced
