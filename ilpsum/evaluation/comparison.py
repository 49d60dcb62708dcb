"""Run systems over a corpus, and keep their per-document results."""

import json
import re
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from ilpsum.analysis.pipeline import outline_of
from ilpsum.errors import BudgetError, InputError
from ilpsum.evaluation.matching import by_id, read_predictions
from ilpsum.evaluation.predictions import truncated
from ilpsum.evaluation.readability import has_unclear_pronoun, malformed
from ilpsum.evaluation.rouge import Rouge, named
from ilpsum.evaluation.systems import System
from ilpsum.inputs.row import Row
from ilpsum.runs.pool import Pool
from ilpsum.support import cache
from ilpsum.support.hashing import digest
from ilpsum.support.progress import progress
from ilpsum.support.protection import Protection
from ilpsum.support.writing import write_text

Record = dict[str, Any]


def _records(systems: Sequence[System], rouge: Rouge | None, task: tuple[Row, list[str | None]]) -> list[Record]:
    """One row under each system, which share its parse. A file's prediction comes with the task."""
    row, predictions = task
    document, records = None, []
    for system, text in zip(systems, predictions, strict=True):
        record: Record = {"id": row.id}
        if text is None:
            try:
                document = document or outline_of(row.content, system.parser, store=True)
                parsing = document.parses.seconds
                started = time.perf_counter()
                written = system.summarize(document, row)
                parsing = document.parses.seconds - parsing
                record["seconds"] = time.perf_counter() - started - parsing
                record |= {"compression_rate": written.compression_rate, "offsets": written.offsets}
                text = written.text
            except InputError as error:
                if not (isinstance(error, BudgetError) or document):
                    raise InputError(f"{row.where}: {error}") from error
                text, record["error"] = "", str(error)
        lines = [line for line in text.splitlines() if line.strip()]
        record |= {"summary": text, "words": len(text.split()), "sentences": len(lines)}
        record |= {
            "malformed": sum(malformed(line) is not None for line in lines),
            "unclear_pronoun": has_unclear_pronoun(text),
        }
        records.append(record | (named(rouge.score(text, row.references)) if rouge else {}))
    return records


def run_systems(
    systems: Sequence[System],
    rows: Sequence[Row],
    rouge: Rouge | None,
    pool: Pool,
    protection: Protection,
    folder: Path | None = None,
) -> list[list[Record]]:
    """Each system's records. Only those that `folder` lacks are run.

    A user's scorer always runs, since nothing shows what other code or data it reads.
    """
    by_id(rows)
    corpus = digest([digest(row.id, row.content, row.references) for row in rows], rouge and rouge.signature)
    files = {name: read_predictions(name, rows) for name in dict.fromkeys(s.name for s in systems if s.is_file)}
    paths, kept, todo = [], {}, {}
    for system in systems:
        name = re.sub(r"[^A-Za-z0-9]+", "-", system.settings.get("scorer", Path(system.name).name))[:40]
        version = digest(system.key, corpus, files.get(system.name))[:12]
        paths.append(path := (folder or cache.directory() / "results") / f"{name}-{version}.jsonl")
        if not system.is_users and (stored := _stored(path, len(rows))):
            kept[path] = stored
        else:
            protection.check_file(path, "the stored results")
            todo[path] = system
    if todo:
        new = list(todo.values())
        tasks = [
            (row, [_given(s, row, files[s.name][i]) if s.is_file else None for s in new]) for i, row in enumerate(rows)
        ]
        done = pool.map(partial(_records, new, rouge), tasks, [system.model for system in new if system.model])
        for path, records in zip(todo, zip(*progress(done, "comparing", len(rows)), strict=True), strict=True):
            write_text(path, "".join(json.dumps(record, default=str) + "\n" for record in records))
            kept[path] = list(records)
    return [kept[path] for path in paths]


def _given(system: System, row: Row, prediction: str) -> str:
    """An outside system has a budget only under --truncate."""
    return truncated(prediction, system.options(row).words or 0) if system.words else prediction


def _stored(path: Path, size: int) -> list[Record] | None:
    with suppress(OSError, ValueError):
        records = list(map(json.loads, path.read_text(encoding="utf-8").splitlines()))
        if len(records) == size:
            return records
    return None
