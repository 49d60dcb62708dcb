"""Files, folders and standard input as one stream of rows. A bad row or file never stops the others."""

import gzip
import io
import re
import sys
import zlib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from importlib import import_module
from itertools import count
from pathlib import Path
from typing import Any

from ilpsum.errors import InputError, ModelError, first_line
from ilpsum.inputs import records, research, tables
from ilpsum.inputs.columns import Columns
from ilpsum.inputs.decoding import encoding_of, read_all, read_text
from ilpsum.inputs.documents.pieces import to_source
from ilpsum.inputs.formats import format_by_suffix, format_of
from ilpsum.inputs.row import Row

# Each format's reader in `documents`, which is imported with its library only when such a file is read.
_DOCUMENTS = {
    "markdown": ("markdown", "read"),
    "mdx": ("markdown", "read_mdx"),
    "rst": ("rst", "read"),
    "html": ("web", "read"),
    "pdf": ("pdf", "read"),
    "word": ("word", "read"),
    "rtf": ("rtf", "read"),
    "subtitles": ("subtitles", "read"),
    "email": ("mail", "read"),
}
_RECORDS = {
    "jsonl": records.json_lines,
    "json": records.json_file,
    "csv": tables.delimited,
    "parquet": records.parquet,
}
_OPENING = 4096  # bytes that may tell a file's format


@dataclass(frozen=True, slots=True)
class Reader:
    columns: Columns = field(default_factory=Columns)
    format: str | None = None  # None goes by the file's suffix, or else by its first bytes
    nyt50: bool = False

    def rows(self, inputs: Sequence[str]) -> Iterator[Row]:
        numbers = count(1)
        for given in inputs or ["-"]:
            path = Path(given)
            files = (
                [(p, p.relative_to(path).as_posix()) for p in files_in(path)] if path.is_dir() else [(path, path.name)]
            )
            if not files:
                yield Row(given, where=given, error="the folder holds no file of a known format; name the files")
            for file, name in files:
                where = "standard input" if given == "-" else str(file)
                try:
                    yield from self._file_rows(file, name, where, numbers)
                except (InputError, ModelError) as error:
                    yield Row(name, where=where, error=str(error))
                except FileNotFoundError:
                    yield Row(name, where=where, error="there is no such file; check the path")
                except (OSError, EOFError, zlib.error, UnicodeError, RecursionError) as error:
                    yield Row(
                        name,
                        where=where,
                        error=f"it cannot be read ({first_line(error)}); check that the file is whole",
                    )

    def count(self, inputs: Sequence[str]) -> int | None:
        """The total for a progress bar. None where there is no bar, or the input can be read only once."""
        corpora = [Path(name) for name in inputs]
        if not (sys.stderr.isatty() and corpora and all(path.is_file() or path.is_dir() for path in corpora)):
            return None
        files = [file for path in corpora for file in (files_in(path) if path.is_dir() else [path])]
        return sum(
            sum(1 for _ in self.rows([str(f)])) if (self.format or format_by_suffix(f)) in _RECORDS else 1
            for f in files
        )

    def all_rows(self, inputs: Sequence[str]) -> list[Row]:
        """For scoring, where a row left out would change the result."""
        rows = list(self.rows(inputs))
        if bad := next((row for row in rows if row.error), None):
            raise InputError(f"{bad.where}: {bad.error}")
        if not rows:
            raise InputError(f"no row of {', '.join(inputs)} is left to use; check the files and any filter")
        return rows

    def _file_rows(self, path: Path, name: str, where: str, numbers: Iterator[int]) -> Iterator[Row]:
        with ExitStack() as stack:
            stream: Any = sys.stdin.buffer if str(path) == "-" else stack.enter_context(path.open("rb"))
            if stream.peek(2)[:2] == b"\x1f\x8b":
                stream = io.BufferedReader(gzip.GzipFile(fileobj=stream))
            kind = self.format or self._format(path, stream.peek(_OPENING)[:_OPENING])
            if kind not in _RECORDS:
                plain = replace(self.columns, document=None, summary=None, id=None)
                for record in self._documents(kind, read_all(stream)):
                    row = plain.row(record, re.sub(r"(?i)\.story(\.gz)?$", "", name), where)
                    yield replace(row, extracted=kind != "text")
                return
            number = 0
            for number, record in _RECORDS[kind](stream, self.columns) if stream.peek(1) else ():
                place = f"{where}:{number}" if kind in ("jsonl", "csv") else f"{where}, row {number}"
                if isinstance(record, InputError):
                    yield Row(next(numbers), where=place, error=str(record))
                else:
                    yield self.columns.row(record, next(numbers), place)
            if not number:
                raise InputError("the file has no rows; give one with at least one document")

    def _documents(self, kind: str, data: bytes) -> list[dict[str, Any]]:
        if kind == "conll":
            return list(research.conll_documents(data))
        if kind == "nyt":
            return list(filter(None, [research.new_york_times(data, self.nyt50)]))
        if kind == "story":
            return [research.story(data)]
        if kind == "text":
            return [{self.columns.needs: read_text(data)}]
        module, function = _DOCUMENTS[kind]
        source = to_source(getattr(import_module(f"ilpsum.inputs.documents.{module}"), function)(data))
        return [{"document": source} if self.columns.needs == "document" else {"summary": source.prose}]

    def _format(self, path: Path, first_bytes: bytes) -> str:
        opening = first_bytes.decode(encoding_of(first_bytes), errors="replace").removeprefix("\ufeff")
        kind = format_of(path, first_bytes, opening)
        return "csv" if kind == "text" and tables.is_table(opening, self.columns) else kind


def files_in(folder: Path) -> list[Path]:
    """The files that a folder gives as input."""

    def visible(path: Path) -> bool:
        return not any(part.startswith((".", "~$", "__MACOSX")) for part in path.relative_to(folder).parts)

    return sorted(path for path in folder.rglob("*") if format_by_suffix(path) and path.is_file() and visible(path))
