"""The file beside an output that holds its finished rows, so that a run can resume."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from itertools import chain
from pathlib import Path

from filelock import FileLock, Timeout

from ilpsum.errors import UsageError
from ilpsum.inputs.row import Row
from ilpsum.runs.output import write_outcomes
from ilpsum.runs.tasks import Outcome, row_key
from ilpsum.support.progress import report
from ilpsum.support.writing import replacing

_MARK = b"ilpsum journal\n"


def journal_files(output: Path) -> tuple[Path, Path]:
    """The journal, and its lock."""
    return Path(f"{output}.partial"), Path(f"{output}.partial.lock")


class Journal:
    """FILE.partial holds a mark, the settings and the inputs' names, then a line for each finished row.

    A torn last line is redone. `settings` and `inputs` are digests, so the heading's length never varies.
    """

    def __init__(self, output: Path, settings: str, inputs: str, resume: bool) -> None:
        self.output, self.resume = output, resume
        self.path, self._lock_path = journal_files(output)
        self._settings, self._inputs = f"{settings}\n".encode(), f"{inputs}\n".encode()
        self._heading = _MARK + self._settings + self._inputs
        self._lock = FileLock(self._lock_path, timeout=0)
        self.done = 0
        self._kept = 0  # the bytes that hold the heading and those rows

    def __enter__(self) -> "Journal":
        self._check_ours()
        self.output.parent.mkdir(parents=True, exist_ok=True)
        try:
            self._lock.acquire()
        except Timeout as error:
            raise UsageError(f"another run is writing {self.output}; wait for it, or name another file") from error
        return self

    def __exit__(self, *_: object) -> None:
        self._lock.release()
        self._lock_path.unlink(missing_ok=True)

    def _check_ours(self) -> None:
        """A journal opens with the mark, or with as much of it as was written. A lock is empty."""
        for path, opening in ((self.path, _MARK), (self._lock_path, b"")):
            if path.is_symlink() or (path.exists() and not (path.is_file() and opening.startswith(_start(path)))):
                raise UsageError(f"the run needs {path}, which holds something else; move it, or name another output")

    def _has_rows(self) -> bool:
        return self.path.exists() and self.path.stat().st_size > len(self._heading)

    def _entries(self) -> Iterator[tuple[Outcome, int]]:
        """Each whole entry, and the offset after it."""
        with self.path.open("rb") as file:
            file.seek(len(self._heading))
            while (line := file.readline()).endswith(b"\n"):
                try:
                    yield Outcome(**json.loads(line)), file.tell()
                except (ValueError, TypeError):
                    return

    def remaining(self, rows: Iterator[Row]) -> Iterator[Row]:
        """Skip the rows that an earlier run finished. This only reads the journal."""
        if not (self.resume and self._has_rows()):
            return rows
        with self.path.open("rb") as file:
            _, settings, inputs = (file.readline() for _ in range(3))
        if settings != self._settings:
            raise self._other_run("other options, or another model, scorer or version")
        for outcome, end in self._entries():
            row = next(rows, None)
            if row is None or row_key(row) != outcome.key:
                if not self.done and inputs != self._inputs:
                    raise self._other_run("other inputs")
                report(f"ilpsum: the input changed at row {self.done + 1}; going on from there")
                return chain([row] if row else [], rows)
            self.done, self._kept = self.done + 1, end
        return rows

    def _other_run(self, difference: str) -> UsageError:
        return UsageError(f"{self.path} comes from {difference}; repeat those, or leave out --resume to start again")

    def finish(self, outcomes: Iterator[Outcome], format: str) -> tuple[int, int]:
        """Record the outcomes, then put the whole output in place. Return how many rows there were, and failed.

        A run with no success replaces nothing, neither the output nor an earlier run's rows.
        """
        opening: list[Outcome] = []
        if self._has_rows() and not self.done:
            opening = list(_through_first_success(outcomes))
            if all(outcome.failed for outcome in opening):
                return len(opening), len(opening)
        self._record(chain(opening, outcomes))
        succeeded = any(not outcome.failed for outcome, _ in self._entries())
        if succeeded or (format == "jsonl" and not self.output.exists()):
            with replacing(self.output) as new, new.open("w", encoding="utf-8", newline="") as stream:
                counts = write_outcomes((outcome for outcome, _ in self._entries()), stream, format)
        else:
            counts = (rows := sum(1 for _ in self._entries())), rows
        self.path.unlink()
        return counts

    def _record(self, outcomes: Iterable[Outcome]) -> None:
        with self.path.open("ab") as file:
            file.truncate(self._kept)
            if not self._kept:
                file.write(self._heading)
            for outcome in outcomes:
                file.write(json.dumps(asdict(outcome)).encode() + b"\n")
                file.flush()


def _start(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(len(_MARK))


def _through_first_success(outcomes: Iterator[Outcome]) -> Iterator[Outcome]:
    for outcome in outcomes:
        yield outcome
        if not outcome.failed:
            return
