"""Corpus formats, each as a stream of numbered records. A record that is broken comes as its `InputError`."""

import io
import json
import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from typing import Any

from ilpsum.errors import InputError, first_line, require
from ilpsum.inputs.columns import Columns
from ilpsum.inputs.decoding import check_size, decode, read_all, read_lines

Records = Iterator[tuple[int, Any]]


def json_lines(stream: io.BufferedReader, columns: Columns) -> Records:
    listed = re.match(
        rb"[\xef\xbb\xbf\xff\xfe\0\s]*\[[\0\s]*\{", stream.peek(64)
    )  # one JSON list under the other suffix
    return json_file(stream, columns) if listed else _json_lines(read_lines(stream))


def _json_lines(lines: Iterable[str | InputError]) -> Records:
    for number, line in enumerate(lines, 1):
        if isinstance(line, InputError):
            yield number, line
        elif line.strip():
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


def parquet(stream: io.BufferedReader, columns: Columns) -> Records:
    arrow, reader = (require(name, "formats", "reading Parquet") for name in ("pyarrow", "pyarrow.parquet"))
    with tempfile.TemporaryFile() as spool:
        if not stream.seekable():
            shutil.copyfileobj(stream, spool)
        try:
            file = reader.ParquetFile(stream if stream.seekable() else spool)
            for group in map(file.metadata.row_group, range(file.num_row_groups)):
                check_size(group.total_byte_size // max(group.num_rows, 1))
            batches = file.iter_batches(64, columns=columns.used(file.schema_arrow.names))
            yield from enumerate((row for batch in batches for row in _python_rows(batch)), 1)
        except InputError:
            raise
        except (arrow.ArrowException, ValueError, OverflowError) as error:
            raise InputError(f"this is not a readable Parquet file ({first_line(error)}); export it again") from error


def _python_rows(batch: Any) -> Iterator[dict[str, Any]]:
    """Python has no type for a time in nanoseconds, so that comes as text."""
    values = [
        (column.cast("string") if getattr(column.type, "unit", None) == "ns" else column).to_pylist()
        for column in batch.columns
    ]
    return (dict(zip(batch.schema.names, row, strict=True)) for row in zip(*values, strict=True))
