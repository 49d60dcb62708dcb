"""Reduce per-document records, and a reader's labels, to a table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ilpsum.evaluation import significance
from ilpsum.evaluation.comparison import Record
from ilpsum.evaluation.ratings import Label, Ratings
from ilpsum.evaluation.rouge import METRICS, Rouge
from ilpsum.evaluation.systems import System
from ilpsum.evaluation.tally import Reading, rankings, tally
from ilpsum.inputs.row import Row
from ilpsum.support.version import __version__


@dataclass(slots=True)
class Estimate:
    mean: float
    low: float
    high: float
    p_value: float | None = None  # against the baseline, corrected


@dataclass(frozen=True, slots=True)
class Result:
    system: str
    rouge: dict[str, Estimate]  # empty for a corpus without references
    words: float
    compression_rate: float | None  # this and the next two are percentages
    unclear_pronouns: float  # of summaries
    malformed_sentences: float
    documents_per_second: float | None  # in one process, without parsing
    failed: int
    over_budget: int  # an outside system's summaries that are longer than the shared budget
    truncated: bool
    oracle: bool
    reading: Reading | None = None


@dataclass(frozen=True, slots=True)
class Table:
    results: list[Result]
    baseline: str
    measure: str | None
    documents: int
    signature: str
    labels: list[Label] | None = None


def tabulate_results(
    systems: Sequence[System],
    rows: Sequence[Row],
    records: list[list[Record]],
    rouge: Rouge | None,
    baseline: int,
    seed: int,
    words: int | str,
) -> Table:
    budgets: list[int | str] = list(dict.fromkeys(system.words for system in systems if system.words)) or [words]
    signature = rouge.signature if rouge else f"ilpsum:{__version__}"
    signature += f"|words:{','.join(map(str, budgets))}|parser:{systems[0].parser}"
    estimates: list[dict[str, Estimate]] = [{} for _ in systems]
    if rouge:
        estimates = _estimates(records, rouge.measure, baseline, seed)
        signature += f"|resamples:{significance.RESAMPLES}|correction:BY|seed:{seed}"
    limits = [max(row.reference_words if isinstance(size, str) else size for size in budgets) for row in rows]
    results = [_result(*each, limits) for each in zip(systems, estimates, records, strict=True)]
    return Table(results, systems[baseline].label, rouge.measure if rouge else None, len(rows), signature)


def with_ratings(table: Table, ratings: Ratings, records: list[list[Record]]) -> Table:
    ranked, results = rankings(ratings), []
    for result, own in zip(table.results, records, strict=True):
        if result.system in ratings.systems:
            changed = ratings.changed(result.system, own)
            result = replace(result, reading=tally(result.system, table.baseline, ratings.labels, ranked, changed))
        results.append(result)
    return replace(table, results=results, labels=ratings.labels)


def _estimates(records: list[list[Record]], measure: str, baseline: int, seed: int) -> list[dict[str, Estimate]]:
    scores = [{m: np.array([record[m][measure] for record in own]) for m in METRICS} for own in records]
    estimates = [
        {m: Estimate(float(s.mean()), *significance.interval(s, seed)) for m, s in own.items()} for own in scores
    ]
    tests = [(i, m) for i in range(len(records)) if i != baseline for m in METRICS]
    p_values = [significance.paired_p_value(scores[i][m], scores[baseline][m], seed) for i, m in tests]
    for (i, m), p_value in zip(tests, significance.corrected(p_values), strict=True):
        estimates[i][m].p_value = p_value
    return estimates


def _result(system: System, estimates: dict[str, Estimate], records: list[Record], limits: list[int]) -> Result:
    def column(name: str) -> list[float]:
        return [record[name] for record in records if name in record]

    rates, seconds = column("compression_rate"), column("seconds")
    return Result(
        system=system.label,
        rouge=estimates,
        words=float(np.mean(column("words"))),
        compression_rate=100 * float(np.mean(rates)) if rates else None,
        unclear_pronouns=100 * float(np.mean(column("unclear_pronoun"))),
        malformed_sentences=100 * sum(column("malformed")) / max(sum(column("sentences")), 1),
        documents_per_second=1 / max(float(np.median(seconds)), 1e-6) if seconds else None,
        failed=len(column("error")),
        over_budget=int(np.greater(column("words"), limits).sum()) if system.is_file else 0,
        truncated=system.is_file and system.words is not None,
        oracle=system.is_oracle,
    )
