"""Fit the second stage, so that no training document's probabilities depend on its own summary."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray

from ilpsum.analysis.codes import Table
from ilpsum.analysis.pipeline import outline_of
from ilpsum.features.targets import TARGETS, labels, stemmed_tokens
from ilpsum.features.word_model import BASE_COLUMNS, Reading
from ilpsum.features.word_table import CATEGORICAL
from ilpsum.inputs.row import Row
from ilpsum.learn.boosting import binned, boost, stack
from ilpsum.learn.corpus import FOLDS, fold_of
from ilpsum.learn.stages import Stages
from ilpsum.scoring.linear import two_stage_room
from ilpsum.scoring.shortlist import best_sentences
from ilpsum.support.progress import progress, report
from ilpsum.support.trees import Booster, as_table, save_trees
from ilpsum.support.workers import ordered_map
from ilpsum.support.writing import replacing

_HELD_OUT = 1_500  # of a large corpus, this many documents train the SVM and the others the trees
_LARGE = 5_000
_MOST_WORDS = 3_000_000  # in all shortlists; a larger corpus is sampled, and its long shortlists the most


def held_out(size: int) -> list[int]:
    """The rows that train the SVM. Of a large corpus, they are spread over the first fold."""
    if size < _LARGE:
        return list(range(size))
    fold = range(0, size, FOLDS)
    return [fold[i] for i in np.unique(np.linspace(0, len(fold) - 1, _HELD_OUT).astype(int))]


def _sample(budgets: Sequence[int], seed: int) -> list[int]:
    """The rows whose shortlists are parsed for the trees."""
    sizes = np.array([two_stage_room(budget) for budget in budgets])
    if sizes.sum() <= _MOST_WORDS:
        return list(range(len(sizes)))
    chances = _MOST_WORDS / len(sizes) / sizes
    return np.flatnonzero(np.random.default_rng(seed).random(len(sizes)) < chances).tolist()


def _rows_of(stages: Stages, item: tuple[int, Row, int]) -> tuple[list[str], Table, np.ndarray] | None:
    number, row, budget = item
    model, outline = stages.model(fold_of(number), "ranker"), outline_of(row.content, stages.parser, store=True)
    reading = Reading(model, outline)
    entered = best_sentences(outline, reading.worth, two_stage_room(budget))
    document = outline.parse(None if model.parses_all else entered)
    tokens = stemmed_tokens(document.sentences)
    if not tokens:
        return None
    columns = reading.word_table(document)
    keep = np.isin([token.sentence for token in tokens], [raw.index for raw in entered])
    return list(columns), as_table(columns, list(columns))[keep], labels(tokens, row.references)[keep]


def fit_word_trees(rows: Sequence[Row], budgets: Sequence[int], stages: Stages, jobs: int | None, seed: int) -> None:
    """Write the trees to ship, and those that score the held-out rows of each fold."""
    if stages.path("trees").exists():
        return
    sample = _sample(budgets, seed)
    results = ordered_map(partial(_rows_of, stages), [(i, rows[i], budgets[i]) for i in sample], jobs)
    tables, truths, owners = [], [], []
    for number, result in zip(sample, progress(results, "parsing shortlists", len(sample)), strict=True):
        if result:
            names, table, truth = result
            tables.append(table)
            truths.append(truth)
            owners.append(np.full(len(table), number))
    table, truth, owner = stack(tables), np.vstack(truths), np.concatenate(owners)
    starts = [table[:, names.index(name)].astype(float) if name in names else None for name in BASE_COLUMNS]
    data = binned(table, names, CATEGORICAL, "binary", jobs, seed)
    del table

    def fit(held: NDArray[np.bool_], rounds: Sequence[int | None] = (None, None)) -> list[Booster]:
        report(f"fitting word and bigram trees on {(~held).sum():,} tokens")
        return [boost(data, truth[:, i], held, start=starts[i], rounds=rounds[i]) for i in range(len(TARGETS))]

    if len(rows) >= _LARGE:
        folds = [fit(np.isin(owner, held_out(len(rows))))]
        final = folds[0]
    else:
        folds = [fit(owner % FOLDS == fold) for fold in range(FOLDS)]
        rounds = np.mean([[booster.current_iteration() for booster in pair] for pair in folds], axis=0)
        final = fit(np.zeros(len(owner), bool), [max(round(count), 1) for count in rounds])
    for fold, boosters in [*enumerate(folds), (None, final)]:
        with replacing(stages.path("trees", fold)) as new:
            new.mkdir()
            for target, booster in zip(TARGETS, boosters, strict=True):
                save_trees(booster, new / target)
