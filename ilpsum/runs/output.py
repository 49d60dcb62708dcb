"""Write outcomes to a stream, or through a journal to a file that appears whole."""

import json
import sys
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from itertools import chain
from pathlib import Path
from typing import IO

from filelock import FileLock, Timeout

from ilpsum.errors import UsageError
from ilpsum.explain.page import page_frame
from ilpsum.inputs.row import Row
from ilpsum.runs.tasks import Outcome, row_key
from ilpsum.support.writing import replacing


def write_outcomes(outcomes: Iterable[Outcome], stream: IO[str], format: str) -> tuple[int, int]:
    """Return how many rows there were, and how many failed. In text, a blank line separates summaries."""
    opening, closing = page_frame() if format == "html" else ("", "")
    between = "\n" if format in ("text", "terminal") else ""
    stream.write(opening)
    rows = failed = 0
    for outcome in outcomes:
        stream.write(between * (rows > failed and not outcome.failed) + outcome.text)
        stream.flush()
        rows, failed = rows + 1, failed + outcome.failed
    stream.write(closing)
    return rows, failed


class Journal:
    """FILE.partial holds a line of settings, then a line for each finished row. A torn last line is redone."""

    def __init__(self, output: Path, settings: str, resume: bool) -> None:
        self.output, self.path = output, output.with_name(f"{output.name}.partial")
        self.heading = f"{settings}\n".encode()
        self.resume = resume and self.path.exists()
        self.done = 0
        self._lock = FileLock(f"{self.path}.lock", timeout=0)

    def __enter__(self) -> "Journal":
        self.output.parent.mkdir(parents=True, exist_ok=True)
        try:
            self._lock.acquire()
        except Timeout as error:
            raise UsageError(f"another run is writing {self.output}; wait for it, or name another file") from error
        return self

    def __exit__(self, *_: object) -> None:
        self._lock.release()
        Path(self._lock.lock_file).unlink(missing_ok=True)

    def _entries(self) -> Iterator[tuple[Outcome, int]]:
        """Each whole entry, and the offset after it."""
        with self.path.open("rb") as file:
            if file.readline() != self.heading:
                raise UsageError(
                    f"{self.path} comes from other options, or another model, scorer or version; "
                    "repeat those, or leave out --resume"
                )
            while (line := file.readline()).endswith(b"\n"):
                try:
                    yield Outcome(**json.loads(line)), file.tell()
                except (ValueError, TypeError):
                    return

    def remaining(self, rows: Iterator[Row]) -> Iterator[Row]:
        """Skip the rows that an earlier run finished."""
        if not self.resume or self.path.stat().st_size < len(self.heading):
            self.path.write_bytes(self.heading)
            return rows
        end = len(self.heading)
        for outcome, end in self._entries():  # noqa: B007
            row = next(rows, None)
            if row is None or row_key(row) != outcome.key:
                print(f"ilpsum: the input changed at row {self.done + 1}; going on from there", file=sys.stderr)
                end -= len(_entry(outcome))
                rows = chain([row] if row else [], rows)
                break
            self.done += 1
        with self.path.open("r+b") as file:
            file.truncate(end)
        return rows

    def finish(self, outcomes: Iterable[Outcome], format: str) -> tuple[int, int]:
        """Record the outcomes, then put the whole output in place. A run with no success replaces nothing."""
        with self.path.open("ab") as file:
            for outcome in outcomes:
                file.write(_entry(outcome))
                file.flush()
        succeeded = any(not outcome.failed for outcome, _ in self._entries())
        if succeeded or (format == "jsonl" and not self.output.exists()):
            with replacing(self.output) as new, new.open("w", encoding="utf-8", newline="") as stream:
                counts = write_outcomes((outcome for outcome, _ in self._entries()), stream, format)
        else:
            counts = (rows := sum(1 for _ in self._entries())), rows
        self.path.unlink()
        return counts


def _entry(outcome: Outcome) -> bytes:
    return json.dumps(asdict(outcome)).encode() + b"\n"
