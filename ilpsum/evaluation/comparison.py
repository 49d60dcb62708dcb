"""Run systems over a corpus, keep their per-document results, and reduce those to a table."""

import json
import re
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from ilpsum.analysis.pipeline import outline_of
from ilpsum.errors import BudgetError, InputError, UsageError
from ilpsum.evaluation import significance
from ilpsum.evaluation.matching import by_id, read_predictions
from ilpsum.evaluation.readability import has_unclear_pronoun, malformed
from ilpsum.evaluation.rouge import METRICS, Rouge, check_references, named
from ilpsum.evaluation.systems import System
from ilpsum.inputs.row import Row
from ilpsum.runs.pool import Pool
from ilpsum.support import cache
from ilpsum.support.hashing import digest
from ilpsum.support.progress import progress
from ilpsum.support.writing import write_text

Record = dict[str, Any]


@dataclass(slots=True)
class Estimate:
    mean: float
    low: float
    high: float
    p_value: float | None = None  # against the baseline, corrected


@dataclass(frozen=True, slots=True)
class Result:
    system: str
    rouge: dict[str, Estimate]
    words: float
    compression_rate: float | None  # this and the next two are percentages
    unclear_pronouns: float  # of summaries
    malformed_sentences: float
    documents_per_second: float | None  # in one process, without parsing
    failed: int


@dataclass(frozen=True, slots=True)
class Table:
    results: list[Result]
    baseline: str
    measure: str
    documents: int
    signature: str


def find_baseline(systems: Sequence[System], label: str | None) -> int:
    for names in ([system.label for system in systems], [system.name for system in systems]):
        if label is None or label in names:
            return names.index(label) if label else 0
    raise UsageError(
        f"the baseline '{label}' is not among the systems; choose from {', '.join(s.label for s in systems)}"
    )


def _records(systems: Sequence[System], rouge: Rouge, task: tuple[Row, list[str | None]]) -> list[Record]:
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
                text, record["compression_rate"] = system.summarize(document, row)
                parsing = document.parses.seconds - parsing
                record["seconds"] = time.perf_counter() - started - parsing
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
        records.append(record | named(rouge.score(text, row.references)))
    return records


def run_systems(
    systems: Sequence[System], rows: Sequence[Row], rouge: Rouge, pool: Pool, folder: Path | None = None
) -> list[list[Record]]:
    """Each system's records. Only those that `folder` lacks are run."""
    by_id(rows)
    check_references(rows)
    corpus = digest([digest(row.id, row.content, row.references) for row in rows], rouge.signature)
    paths = [
        (folder or cache.directory() / "results")
        / f"{re.sub(r'[^A-Za-z0-9]+', '-', Path(s.name).name)[:40]}-{digest(s.key, corpus)[:12]}.jsonl"
        for s in systems
    ]
    kept = {path: _stored(path, len(rows)) for path in paths}
    todo = {path: system for path, system in zip(paths, systems, strict=True) if kept[path] is None}
    if todo:
        new = list(todo.values())
        given = [read_predictions(s.name, rows) if s.is_file else [None] * len(rows) for s in new]
        tasks = [(row, list(texts)) for row, *texts in zip(rows, *given, strict=True)]
        done = pool.map(partial(_records, new, rouge), tasks, [system.model for system in new if system.model])
        for path, records in zip(todo, zip(*progress(done, "comparing", len(rows)), strict=True), strict=True):
            write_text(path, "".join(json.dumps(record, default=str) + "\n" for record in records))
            kept[path] = list(records)
    return [kept[path] or [] for path in paths]


def _stored(path: Path, size: int) -> list[Record] | None:
    with suppress(OSError, ValueError):
        records = list(map(json.loads, path.read_text(encoding="utf-8").splitlines()))
        if len(records) == size:
            return records
    return None


def tabulate_results(
    systems: Sequence[System], records: list[list[Record]], rouge: Rouge, baseline: int, seed: int, words: int | str
) -> Table:
    scores = [{m: np.array([record[m][rouge.measure] for record in own]) for m in METRICS} for own in records]
    estimates = [
        {m: Estimate(float(s.mean()), *significance.interval(s, seed)) for m, s in own.items()} for own in scores
    ]
    tests = [(i, m) for i in range(len(systems)) if i != baseline for m in METRICS]
    p_values = [significance.paired_p_value(scores[i][m], scores[baseline][m], seed) for i, m in tests]
    for (i, m), p_value in zip(tests, significance.corrected(p_values), strict=True):
        estimates[i][m].p_value = p_value
    signature = f"{rouge.signature}|words:{words}|parser:{systems[0].parser}"
    signature += f"|resamples:{significance.RESAMPLES}|correction:BY|seed:{seed}"
    results = list(map(_result, (system.label for system in systems), estimates, records))
    return Table(results, systems[baseline].label, rouge.measure, len(records[0]), signature)


def _result(label: str, estimates: dict[str, Estimate], records: list[Record]) -> Result:
    def column(name: str) -> list[float]:
        return [record[name] for record in records if name in record]

    rates, seconds = column("compression_rate"), column("seconds")
    return Result(
        system=label,
        rouge=estimates,
        words=float(np.mean(column("words"))),
        compression_rate=100 * float(np.mean(rates)) if rates else None,
        unclear_pronouns=100 * float(np.mean(column("unclear_pronoun"))),
        malformed_sentences=100 * sum(column("malformed")) / max(sum(column("sentences")), 1),
        documents_per_second=1 / max(float(np.median(seconds)), 1e-6) if seconds else None,
        failed=len(column("error")),
    )
