"""Corpus formats, each as a stream of numbered records. A record that is broken comes as its `InputError`."""

import csv
import io
import json
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from ilpsum.errors import InputError, first_line, require
from ilpsum.inputs.columns import Columns
from ilpsum.inputs.decoding import MAX_BYTES, check_size, decode, read_all, read_lines

Records = Iterator[tuple[int, Any]]
_ABOVE_HEADER = 30  # lines of titles and notes


def json_lines(stream: io.BufferedReader, columns: Columns) -> Records:
    return _json_lines(read_lines(stream))


def _json_lines(lines: Iterable[str]) -> Records:
    for number, line in enumerate(lines, 1):
        if line.strip():
            try:
                yield number, json.loads(line, strict=False)
            except (ValueError, RecursionError) as error:
                yield (
                    number,
                    InputError(
                        f"the line is not valid JSON ({getattr(error, 'msg', 'too deep')}); write one object a line"
                    ),
                )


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


def delimited(stream: io.BufferedReader, columns: Columns) -> Records:
    """CSV or TSV. The header is the early line that names the most known columns, under any usual delimiter."""
    csv.field_size_limit(MAX_BYTES)
    lines = read_lines(stream)
    opening = list(islice(lines, _ABOVE_HEADER))
    guesses = [
        (
            sum(columns.find(role, cells) is not None for role in ("id", "document", "summary")),
            -at,
            len(cells),
            mark,
            cells,
        )
        for at, line in enumerate(opening)
        for mark in ",;\t|"
        if columns.find(columns.needs, cells := next(csv.reader([line], delimiter=mark, skipinitialspace=True), []))
        is not None
    ]
    if not guesses:
        raise columns.missing(columns.needs, [line.strip() for line in opening[:1]])
    _, before, _, delimiter, header = max(guesses)
    reader = csv.reader(chain(opening[1 - before :], lines), delimiter=delimiter, strict=True, skipinitialspace=True)
    while True:
        number = reader.line_num + 2 - before
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            last = reader.line_num + 1 - before
            yield (
                number,
                InputError(
                    f"the quotes are broken up to line {last} ({first_line(error)!r}); double each quote inside a cell"
                ),
            )
            continue
        if any(cell.strip() for cell in cells[len(header) :]):
            yield (
                number,
                InputError(f"the row has more cells than the header; put quotes around text that holds {delimiter!r}"),
            )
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
