"""Set the bad rows of a training corpus aside, and count its words."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from pathlib import Path

import numpy as np

from ilpsum.analysis.pipeline import outline_of
from ilpsum.errors import InputError
from ilpsum.features.vocabulary import Vocabulary
from ilpsum.inputs.row import Row
from ilpsum.support.hashing import digest
from ilpsum.support.progress import progress, report
from ilpsum.support.words import stems
from ilpsum.support.workers import ordered_map
from ilpsum.support.writing import replacing

FOLDS = 5
FEWEST_ROWS = 6
_MOST_VALIDATION = 1_000


@dataclass(slots=True)
class Corpus:
    rows: list[Row] = field(default_factory=list)
    folds: list[Vocabulary] = field(default_factory=lambda: [Vocabulary() for _ in range(FOLDS)])
    skipped: int = 0

    def signature(self) -> str:
        return digest([digest(row.content, row.references) for row in self.rows])


def fold_of(number: int) -> int:
    return number % FOLDS


def split_validation(rows: list[Row], seed: int) -> tuple[list[Row], list[Row]]:
    """Hold a seeded tenth of the rows out."""
    count = int(np.clip(len(rows) // 10, 1, _MOST_VALIDATION))
    held = set(np.random.default_rng(seed).permutation(len(rows))[:count].tolist())
    return [row for i, row in enumerate(rows) if i not in held], [row for i, row in enumerate(rows) if i in held]


def _stems_of(parser: str, row: Row) -> set[str] | str:
    """The document's stems, or what is wrong with the row."""
    if row.error:
        return row.error
    if not any(map(stems, row.references)):
        return "the row has no reference with an English word; add a 'summary' field"
    try:
        found = set(chain.from_iterable(outline_of(row.content, parser).stems))
    except InputError as error:
        return str(error)
    return found or "the document has no English word"


def prepare_corpus(given: Iterable[Row], parser: str, jobs: int | None, fewest: int = 1) -> Corpus:
    rows, corpus = list(given), Corpus()
    results = progress(ordered_map(partial(_stems_of, parser), rows, jobs), "counting words", len(rows))
    for row, found in zip(rows, results, strict=True):
        if isinstance(found, str):
            report(f"ilpsum: {row.where}: {found}")
            corpus.skipped += 1
        else:
            corpus.folds[fold_of(len(corpus.rows))].add(found, set(stems(" ".join(row.references))))
            corpus.rows.append(row)
    if len(corpus.rows) < fewest:
        raise InputError(f"only {len(corpus.rows)} rows are usable here, and training needs {fewest}; give more pairs")
    return corpus


def prepare_corpora(
    train: list[Row], validation: list[Row] | None, parser: str, jobs: int | None, seed: int
) -> tuple[Corpus, Corpus]:
    if validation is None:
        readable = [row for row in train if row.references and not row.error]
        kept, validation = split_validation(readable, seed)
        train = kept + [row for row in train if row.error or not row.references]
    return prepare_corpus(train, parser, jobs, FEWEST_ROWS), prepare_corpus(validation, parser, jobs)


def write_vocabularies(corpus: Corpus, work: Path) -> None:
    """Write `vocabulary`, and for each fold K a `vocabulary-K` that leaves the fold out."""
    choices = {f"-{fold}": corpus.folds[:fold] + corpus.folds[fold + 1 :] for fold in range(FOLDS)}
    for suffix, parts in {**choices, "": corpus.folds}.items():
        with replacing(work / f"vocabulary{suffix}") as new:
            Vocabulary.merged(parts).save(new)
