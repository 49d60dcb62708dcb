"""Corpus formats, each as a stream of numbered records. A record that is broken comes as its `InputError`."""

import csv
import io
import json
import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from itertools import chain, islice, product
from typing import Any

from ilpsum.errors import InputError, first_line, require
from ilpsum.inputs.columns import Columns
from ilpsum.inputs.decoding import MAX_BYTES, check_size, decode, read_all, read_lines

Records = Iterator[tuple[int, Any]]
_ABOVE_HEADER = 30  # lines of titles and notes


def json_lines(stream: io.BufferedReader, columns: Columns) -> Records:
    listed = re.match(rb"\s*\[\s*\{", stream.peek(64))  # one JSON list under the other suffix
    return json_file(stream, columns) if listed else _json_lines(read_lines(stream))


def _json_lines(lines: Iterable[str]) -> Records:
    for number, line in enumerate(lines, 1):
        if line.strip():
            try:
                yield number, json.loads(line, strict=False)
            except (ValueError, RecursionError) as error:
                cause = getattr(error, "msg", "too deep")
                yield number, InputError(f"the line is not valid JSON ({cause}); write one object a line")


def json_file(stream: io.BufferedReader, columns: Columns) -> Records:
    """A list of rows, an object that holds one, a single row, or one document's list of sentences."""
    text = decode(read_all(stream))
    try:
        value = json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        if error.msg != "Extra data":
            raise InputError(f"line {error.lineno} is not valid JSON ({error.msg}); correct it") from error
        return _json_lines(io.StringIO(text, newline=None))
    if isinstance(value, dict) and columns.find(columns.needs, value) is None:
        lists = [item for item in value.values() if isinstance(item, list) and item and isinstance(item[0], dict)]
        value = lists[0] if len(lists) == 1 else value
    if isinstance(value, list) and value and all(isinstance(item, str) for item in value):
        value = {getattr(columns, columns.needs) or columns.needs: value}
    return enumerate(value if isinstance(value, list) else [value], 1)


def _header(opening: list[str], columns: Columns) -> tuple[int, str, list[str]]:
    """The number, delimiter and cells of the earliest line that names the most known columns."""
    guesses = []
    for (number, line), mark in product(enumerate(opening, 1), ",;\t|"):
        cells = next(csv.reader([line], delimiter=mark, skipinitialspace=True), [])
        if columns.find(columns.needs, cells) is not None:
            known = sum(columns.find(role, cells) is not None for role in ("id", "document", "summary"))
            guesses.append(((known, -number, len(cells)), (number, mark, cells)))
    if not guesses:
        raise columns.missing(columns.needs, [line.strip() for line in opening[:1]])
    return max(guesses)[1]


def delimited(stream: io.BufferedReader, columns: Columns) -> Records:
    """CSV or TSV, as spreadsheets export them."""
    csv.field_size_limit(MAX_BYTES)
    lines = read_lines(stream)
    opening = list(islice(lines, _ABOVE_HEADER))
    above, delimiter, header = _header(opening, columns)
    reader = csv.reader(chain(opening[above:], lines), delimiter=delimiter, strict=True, skipinitialspace=True)
    while True:
        number = above + reader.line_num + 1
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            cause = f"the quotes are broken up to line {above + reader.line_num} ({first_line(error)!r})"
            yield number, InputError(f"{cause}; double each quote inside a cell")
            continue
        if any(cell.strip() for cell in cells[len(header) :]):
            fix = f"put quotes around text that holds {delimiter!r}"
            yield number, InputError(f"the row has more cells than the header; {fix}")
        elif any(cell.strip() for cell in cells) and cells != header:
            yield number, dict(zip(header, cells + [""] * len(header), strict=False))


def parquet(stream: io.BufferedReader, columns: Columns) -> Records:
    arrow, reader = (require(name, "formats", "reading Parquet") for name in ("pyarrow", "pyarrow.parquet"))
    with tempfile.TemporaryFile() as spool:
        if not stream.seekable():
            shutil.copyfileobj(stream, spool)
        try:
            file = reader.ParquetFile(stream if stream.seekable() else spool)
            for group in map(file.metadata.row_group, range(file.num_row_groups)):
                check_size(group.total_byte_size // max(group.num_rows, 1))
            yield from enumerate((row for batch in file.iter_batches(64) for row in batch.to_pylist()), 1)
        except arrow.ArrowException as error:
            raise InputError(f"this is not a readable Parquet file ({first_line(error)}); export it again") from error
