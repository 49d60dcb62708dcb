"""Files, folders and standard input as one stream of rows. A bad row or file never stops the others."""

import gzip
import io
import re
import sys
import zlib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path
from typing import Any

from ilpsum.errors import InputError, ModelError, first_line
from ilpsum.inputs import prose, records, research
from ilpsum.inputs.columns import Columns
from ilpsum.inputs.decoding import decode, read_all
from ilpsum.inputs.formats import SUFFIXES
from ilpsum.inputs.row import Row

_PROSE = {
    "text": decode,
    "markdown": prose.from_markdown,
    "html": prose.from_html,
    "pdf": prose.from_pdf,
    "word": prose.from_word,
}
_RECORDS = {
    "jsonl": records.json_lines,
    "json": records.json_file,
    "csv": records.delimited,
    "parquet": records.parquet,
}
_SIGNATURES = {
    "pdf": rb"%PDF-",
    "parquet": rb"PAR1",
    "word": rb"PK\x03\x04",
    "jsonl": rb'\s*\{\s*"[^\n]*\}\s*(?:\n|$)|\{"',
    "json": rb'\s*(?:\[\s*)?\{\s*"|\s*\[\s*"',
    "html": rb"(?i)\s*<(?:!doctype html|html)",
    "conll": rb"#begin document",
}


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
            sum(1 for _ in self.rows([str(f)])) if (self.format or _format_of(f)) in _RECORDS else 1 for f in files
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
            kind = self.format or _format_of(path) or _sniff(stream.peek(4096))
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
        return [research.story(data) if kind == "story" else {self.columns.needs: _PROSE[kind](data)}]


def _format_of(path: Path) -> str | None:
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    return "conll" if suffix.endswith("_conll") else SUFFIXES.get(suffix)


def _sniff(opening: bytes) -> str:
    opening = opening.removeprefix(b"\xef\xbb\xbf")
    return next((kind for kind, signature in _SIGNATURES.items() if re.match(signature, opening)), "text")


def files_in(folder: Path) -> list[Path]:
    def visible(path: Path) -> bool:
        return not any(part.startswith((".", "~$", "__MACOSX")) for part in path.relative_to(folder).parts)

    return sorted(path for path in folder.rglob("*") if _format_of(path) and path.is_file() and visible(path))
